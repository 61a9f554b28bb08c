"""Calls into libbasalt: settings, and results as outcomes or exceptions."""

from __future__ import annotations

import contextlib
import importlib
import numbers
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from types import FrameType
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ._loading import native
from ._progress import watch

OUT_OF_MEMORY = -100
BAD_SETTING = -102
NOT_FINITE = -103
UNSTABLE = -107
BAD_FILE = -108
NEARLY_SINGULAR = -1  # Stands for the library's n + 1.

Function = TypeVar("Function", bound=Callable[..., Any])

_settings: ContextVar[dict[str, bytes]] = ContextVar("basalt.settings")


class Device(NamedTuple):
    """The cores together, or one GPU."""

    name: str
    gpu: int | None
    """CUDA's number for the GPU; None for the cores."""
    memory: int
    """In bytes."""


class Accuracy(NamedTuple):
    """What a report says of accuracy. A number that was not measured is -1."""

    rcond: float = -1
    is_nearly_singular: int = 0
    pivot_growth: float = -1
    errors: Sequence[tuple[float, float]] = ()
    """Forward and backward, for each column."""


class Outcome(NamedTuple):
    """How a routine that ran to its end came out: 0, a bad pivot's position, or a code above."""

    code: int = 0
    message: str = ""
    accuracy: Accuracy = Accuracy()


def warn(message: str, category: type[Warning]) -> None:
    """Warns at the line that called into the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(message, category, stacklevel=level)


def outcome_of(code: int, error: str, warning: str) -> Outcome:
    if code >= 0 or code in (NOT_FINITE, UNSTABLE):
        if warning:
            warn(f"basalt: {warning}", RuntimeWarning)
        # The C routine's name would mean nothing to the caller.
        return Outcome(code, error.partition(": ")[2])
    if code == OUT_OF_MEMORY:
        raise MemoryError(error)
    if code == BAD_FILE:
        raise OSError(error.partition(": ")[2])
    if code == BAD_SETTING or code > OUT_OF_MEMORY:
        raise ValueError(error)
    raise RuntimeError(error)


def call(
    routine: str, *arguments: Any, order: int | None = None, defaults: Mapping[str, bytes] = {}
) -> Outcome:
    """Calls a routine that native.cpp binds. Letters are strings, and pointers are addresses.

    `order` is the matrix's, for a routine that may find it singular to working precision.
    `defaults` are settings that yield to the caller's.
    """
    handles_signals = threading.get_ident() == threading.main_thread().ident
    chosen = {**defaults, **_settings.get({})}
    with watch(routine) as progress:
        result, accuracy = getattr(native, routine)(arguments, chosen, handles_signals, progress)
    code, message, _ = outcome_of(*result)
    is_nearly_singular = order is not None and code > order
    return Outcome(NEARLY_SINGULAR if is_nearly_singular else code, message, Accuracy(*accuracy))


def warn_of_numbers(message: str) -> None:
    warn(message, importlib.import_module("._warning", __package__).LinAlgWarning)


def warn_if_nearly_singular(accuracy: Accuracy) -> None:
    if accuracy.is_nearly_singular:
        warn_of_numbers(
            f"the matrix is singular to working precision (rcond={accuracy.rcond:.3g}): "
            "the result may have no correct digit"
        )


@contextlib.contextmanager
def _in_force(texts: dict[str, bytes]) -> Iterator[None]:
    token = _settings.set({**_settings.get({}), **texts})
    try:
        yield
    finally:
        _settings.reset(token)


class SettingsBlock:
    """What `settings` returns. Dropped unused, it warns: the caller believes the settings made."""

    def __init__(self, texts: dict[str, bytes]) -> None:
        self._manager = _in_force(texts)
        self._is_used = False

    def __enter__(self) -> None:
        self._is_used = True
        self._manager.__enter__()

    def __exit__(self, *exception: object) -> None:
        self._manager.__exit__(None, None, None)

    def __call__(self, function: Function) -> Function:
        self._is_used = True
        return self._manager(function)

    def __del__(self) -> None:
        if not self._is_used and not sys.is_finalizing():
            warn("basalt.settings() has no effect outside a `with` statement", RuntimeWarning)


def _setting_text(name: str, value: object) -> bytes:
    """Not `str(value)`: None would name a trace file, or turn the GPUs off."""
    if isinstance(value, (str, os.PathLike)):
        return os.fsencode(value)
    if name.lower() in ("trace", "dag", "scratch"):
        raise TypeError(f"{name} is {value!r}; it must be the name of a file or folder")
    if isinstance(value, (bool, np.bool_)):
        return b"1" if value else b"0"
    if isinstance(value, numbers.Real):
        return str(value).encode()
    raise TypeError(f"{name} is {value!r}; it must be a number, or text such as '1,3' or 'auto'")


def settings(**values: str | float | os.PathLike[str]) -> SettingsBlock:
    """Sets, for the calls in a `with` block on this thread, what the BASALT_ variables set.

    >>> with basalt.settings(gpus="1,3", verbose=True):
    ...     x = basalt.solve(a, b)
    """
    texts = {name.lower(): _setting_text(name, value) for name, value in values.items()}
    native.check_settings(texts)
    return SettingsBlock(texts)


def current_settings() -> dict[str, bytes]:
    return _settings.get({})


def devices() -> list[Device]:
    """The cores, and then the GPUs, that a large problem in host memory would use."""
    result, found = native.devices(_settings.get({}))
    outcome_of(*result)
    return [Device(name, None if gpu < 0 else gpu, memory) for name, gpu, memory in found]


def read_header(path: bytes) -> tuple[str, str, int]:
    """The structure, precision and order of saved factors."""
    result, header = native.read_header(path)
    outcome_of(*result)
    return header


def release_memory() -> None:
    """Frees the GPU and pinned memory that Basalt caches between calls."""
    outcome_of(*native.release_memory())
