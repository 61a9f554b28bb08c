"""Checks of the arguments that the functions share."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.linalg import LinAlgError

from ._array_kinds import wrap
from ._arrays import Array

GENERAL = "G"


def uplo(lower: bool) -> str:
    """LAPACK's letter for a triangle, which is also Basalt's for a positive definite matrix."""
    return "L" if lower else "U"


def indefinite(hermitian: bool, lower: bool) -> str:
    """The `basalt_structure` of a symmetric or Hermitian matrix."""
    letter = "H" if hermitian else "S"
    return letter if lower else letter.lower()


def trans_letter(trans: int | str) -> str:
    letter = {0: "N", 1: "T", 2: "C", "N": "N", "T": "T", "C": "C"}.get(trans)
    if letter is None:
        raise ValueError(f"trans is {trans!r}; it must be 0, 1, 2, 'N', 'T' or 'C'")
    return letter


def matrices(name: str, value: Any, square: bool = True) -> Array:
    array = wrap(name, value)
    if len(array.shape) < 2 or (square and array.shape[-1] != array.shape[-2]):
        needed = "a square matrix" if square else "a matrix"
        raise LinAlgError(f"{name} has shape {array.shape}; it must be {needed} or a stack of them")
    return array


def one_matrix(name: str, value: Any, square: bool = False) -> Array:
    array = matrices(name, value, square)
    if array.batch:
        raise LinAlgError(f"{name} has shape {array.shape}; it must be one matrix, not a stack")
    return array


def working_dtype(*arrays: Array) -> np.dtype[Any]:
    """NumPy's rule: integers count as float64. As in SciPy, float16 counts as float32."""
    dtypes = [array.dtype for array in arrays]
    for dtype in dtypes:
        if dtype.kind not in "biu" and dtype.char not in "efdFD":
            raise TypeError(f"arrays of type {dtype} are not supported; use float64 or complex128")
    is_single = all(dtype.char in "efF" for dtype in dtypes)
    is_complex = any(dtype.kind == "c" for dtype in dtypes)
    return np.dtype(("DF" if is_complex else "df")[is_single])
