"""Progress of long calls."""

from __future__ import annotations

import contextlib
import functools
import importlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

Progress = Callable[[float], object]

_watcher: ContextVar[Callable[[str], contextlib.AbstractContextManager[Progress | None]]]
_watcher = ContextVar("basalt.progress")


@contextlib.contextmanager
def _bar(tqdm: Any, routine: str) -> Iterator[Progress]:
    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(total=1000, desc=routine, delay=0.5, leave=False, bar_format=layout) as bar:
        yield lambda fraction: bar.update(int(1000 * fraction) - bar.n)


@contextlib.contextmanager
def progress(function: Progress | None = None) -> Iterator[None]:
    """Shows a bar, by tqdm, for each long call in a `with` block on this thread.

    If `function` is given, it is called instead, about ten times a second, with the fraction of
    the work that is done. An exception from it stops the call.
    """
    if function is None:
        token = _watcher.set(functools.partial(_bar, importlib.import_module("tqdm.auto").tqdm))
    else:
        token = _watcher.set(lambda _: contextlib.nullcontext(function))
    try:
        yield
    finally:
        _watcher.reset(token)


def watch(routine: str) -> contextlib.AbstractContextManager[Progress | None]:
    watcher = _watcher.get(None)
    return watcher(routine) if watcher else contextlib.nullcontext()
