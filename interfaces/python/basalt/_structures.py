"""What `assume_a` says of a matrix, and the routine that this leads to."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._arguments import GENERAL, indefinite, uplo
from ._arrays import COLUMN_MAJOR, ROW_MAJOR, Array

_SHORT_NAMES = {
    "gen": "general",
    "pos": "positive definite",
    "sym": "symmetric",
    "her": "hermitian",
}
_ASSUMPTIONS = (
    *_SHORT_NAMES.values(),
    "lower triangular",
    "upper triangular",
    "diagonal",
    "tridiagonal",
    "banded",
)

# From these orders, LDL is faster than writing a symmetric matrix out and taking its LU.
_LEAST_LDL_ON_HOST = 1024
_LEAST_LDL_ON_GPU = 32768


def read_assumption(assume_a: str | None) -> str:
    name = "general" if assume_a is None else _SHORT_NAMES.get(assume_a, assume_a)
    if name not in _ASSUMPTIONS:
        choices = ", ".join(map(repr, (*_SHORT_NAMES, *_ASSUMPTIONS)))
        raise ValueError(f"assume_a is {assume_a!r}; it must be one of {choices}")
    return name


def ldl_structure(a: Array, assumption: str, lower: bool) -> str | None:
    """The `basalt_structure` for a solve by LDL, if that is the faster way."""
    least = _LEAST_LDL_ON_GPU if a.on_gpu else _LEAST_LDL_ON_HOST
    if assumption not in ("symmetric", "hermitian") or a.batch or a.shape[-1] < least:
        return None
    return indefinite(assumption == "hermitian", lower)


def structure_of_function(assumption: str, lower: bool, may_be_indefinite: bool) -> str:
    """The `basalt_structure` for a matrix that cannot be written out."""
    if assumption == "general":
        return GENERAL
    if assumption == "positive definite":
        return uplo(lower)
    if may_be_indefinite and assumption in ("symmetric", "hermitian"):
        return indefinite(assumption == "hermitian", lower)
    raise ValueError(f"assume_a is {assumption!r}, which this solve does not take for a function")


def spelled_out(
    a: Array, assumption: str, lower: bool, dtype: np.dtype[Any], overwrite: bool
) -> tuple[Array, str, bool]:
    """The matrix to factor, its `basalt_structure`, and whether it may be overwritten.

    Any but a positive definite matrix is written out in full, and goes through LU.
    """
    if assumption in ("general", "banded"):
        return a, GENERAL, overwrite
    if assumption == "positive definite":
        return a, uplo(lower), overwrite
    if assumption.endswith("triangular"):
        # Stored as an upper triangle, it is its own LU factorization: no rows are exchanged.
        is_lower = assumption.startswith("lower")
        full = a.workspace(dtype, overwrite, ROW_MAJOR if is_lower else COLUMN_MAJOR)
        full.complete(is_lower, "triangular")
        return full, GENERAL, True
    full = a.workspace(dtype, overwrite)
    if assumption in ("symmetric", "hermitian"):
        full.complete(lower, assumption)
    else:
        width = int(assumption == "tridiagonal")
        full.keep_band(width, width)
    return full, GENERAL, True
