"""Times basalt.solve and basalt.inv beside the C calls, NumPy, CuPy and PyTorch.

Usage: python bench_python.py [-n ORDER] [--runs RUNS]
"""

from __future__ import annotations

import argparse
import ctypes
import importlib
import importlib.util
import statistics
import time
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

import basalt

Contender = Callable[[Any, Any], Any]  # takes a and b


class CMatrix(ctypes.Structure):
    _fields_: ClassVar = [
        ("data", ctypes.c_void_p),
        *((name, ctypes.c_int64) for name in ("rows", "columns", "stride")),
        *((name, ctypes.c_int) for name in ("precision", "layout")),
    ]


def call_c(routine: str, *arrays: Any) -> Any:
    """Runs basalt_solve or basalt_invert in place, on packed row-major doubles."""
    function = getattr(ctypes.CDLL(f"libbasalt.so.{basalt.__version__.split('.')[0]}"), routine)
    function.restype = ctypes.c_int64
    matrices = [
        CMatrix(
            x.ctypes.data if isinstance(x, np.ndarray) else x.data.ptr,
            *(x.shape[0], x.shape[1], x.shape[1], ord("d"), ord("R")),
        )
        for x in arrays
    ]
    if function(ord("G"), *map(ctypes.byref, matrices), None, None) != 0:
        raise RuntimeError(f"{routine} failed")
    return arrays[-1]


def contenders(routine: str, on_gpu: bool, cupy: Any, torch: Any) -> dict[str, Contender]:
    def run(function: Any, a: Any, b: Any, **options: bool) -> Any:
        return function(a, b, **options) if routine == "solve" else function(a, **options)

    def by_cupy(a: Any, b: Any) -> Any:
        x = run(getattr(cupy.linalg, routine), cupy.asarray(a), cupy.asarray(b))
        return x if on_gpu else x.get(order="A")

    def by_torch(a: Any, b: Any) -> Any:
        x = run(getattr(torch.linalg, routine), *(torch.from_dlpack(x).cuda() for x in (a, b)))
        return cupy.from_dlpack(x) if on_gpu else x.cpu().numpy()

    c_routine = "basalt_solve" if routine == "solve" else "basalt_invert"
    found: dict[str, Contender] = {
        "C call": lambda a, b: run(lambda *arrays: call_c(c_routine, *arrays), a, b),
        "basalt": lambda a, b: run(getattr(basalt, routine), a, b),
        "basalt, overwrite_a": lambda a, b: run(getattr(basalt, routine), a, b, overwrite_a=True),
    }
    if cupy is not None:
        found["CuPy"] = by_cupy
    if torch is not None:
        found["PyTorch"] = by_torch
    if not on_gpu:
        found["NumPy"] = lambda a, b: run(getattr(np.linalg, routine), a, b)
    return found


def compare(routine: str, a: Any, b: Any, runs: int, cupy: Any, torch: Any) -> None:
    on_gpu = not isinstance(a, np.ndarray)
    wait = cupy.cuda.Device().synchronize if cupy is not None else lambda: None
    scratch = a.copy()
    baseline = None
    for name, contender in contenders(routine, on_gpu, cupy, torch).items():
        overwrites = name == "C call" or name.endswith("overwrite_a")
        times = []
        for _ in range({"NumPy": 1, "CuPy": 3, "PyTorch": 3}.get(name, runs + 1)):
            if overwrites:
                scratch[...] = a
            x = None
            right_side = b.copy()
            wait()
            start = time.perf_counter()
            x = contender(scratch if overwrites else a, right_side)
            wait()
            times.append(time.perf_counter() - start)
        solution = x if routine == "solve" else x @ b
        if not float(abs(a @ solution - b).max()) < 1e-4:
            raise RuntimeError(f"{name} got {routine} wrong")
        seconds = statistics.median(times[1:] or times)
        baseline = baseline or seconds
        memory = "GPU" if on_gpu else "host"
        print(
            f"{routine:6}{memory:5}{name:20}{seconds:8.3f} s {seconds / baseline:7.2f} x C",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Times basalt.solve and basalt.inv.")
    parser.add_argument("-n", type=int, default=16384, help="the order")
    parser.add_argument("--runs", type=int, default=5, help="Basalt's runs after the first")
    arguments = parser.parse_args()
    has_gpu = len(basalt.devices()) > 1
    cupy, torch = (
        importlib.import_module(name) if has_gpu and importlib.util.find_spec(name) else None
        for name in ("cupy", "torch")
    )
    random = np.random.default_rng(1)
    a, b = random.random((arguments.n, arguments.n)), random.random((arguments.n, 1))
    systems = [(a, b)] if cupy is None else [(cupy.asarray(a), cupy.asarray(b)), (a, b)]
    for system in systems:
        for routine in ("solve", "inv"):
            compare(routine, *system, arguments.runs, cupy, torch)


if __name__ == "__main__":
    main()
