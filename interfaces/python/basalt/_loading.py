"""Loads libbasalt, on the CUDA libraries that PyTorch and CuPy will want."""

from __future__ import annotations

import contextlib
import ctypes
import importlib.util
import os
from pathlib import Path


def _load_cuda_wheels() -> None:
    """Prefers NVIDIA's wheels, if they are installed, to the toolkit that Basalt was built with.

    A process gets one library of each name. Were it the toolkit's, a PyTorch imported later would
    run on a cuBLAS other than the one that it pins, and might miss symbols.
    """
    wheels = importlib.util.find_spec("nvidia")
    folders = (wheels and wheels.submodule_search_locations) or []
    for name in ("libcudart", "libcublasLt", "libcublas"):
        for folder in folders:
            for path in Path(folder).glob(f"*/lib/{name}.so.[0-9][0-9]"):
                try:
                    ctypes.CDLL(path.name, os.RTLD_NOLOAD)
                except OSError:
                    # A broken wheel leaves the toolkit's library to be found.
                    with contextlib.suppress(OSError):
                        ctypes.CDLL(str(path))


_load_cuda_wheels()

from . import _native as native

__all__ = ["native"]
