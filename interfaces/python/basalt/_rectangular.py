"""QR, least squares and products."""

from __future__ import annotations

from typing import Any, Literal, cast

import numpy as np
from numpy.linalg import LinAlgError

from ._arguments import one_matrix, working_dtype
from ._array_kinds import wrap
from ._arrays import COLUMN_MAJOR, ROW_MAJOR, Array, Matrix
from ._functions import MatrixFunction, require_fitting, solve_with
from ._library import NEARLY_SINGULAR, call
from ._outcomes import conclude
from ._types import AnyArray, ArrayT, HostArray

Mode = Literal["full", "economic", "r", "raw"]


def _upper_rows(a: Array, count: int) -> Any:
    r = a[:count].copy(a.dtype)
    k = min(r.shape)
    r[:k, :k].complete(False, "triangular")
    r[k:].assign(0)
    return r.data


def qr(
    a: AnyArray, overwrite_a: bool = False, *, mode: Mode = "full", check_finite: bool = True
) -> tuple[Any, ...]:
    """Factors an m x n matrix as `q @ r`, as `scipy.linalg.qr` does without pivoting.

    The modes give `(q, r)` with a square q, `(q, r)` with min(m, n) columns in q, `(r,)`, and
    `((reflectors, tau), r)` in LAPACK's form.
    """
    if mode not in ("full", "economic", "r", "raw"):
        raise ValueError(f"mode is {mode!r}; it must be 'full', 'economic', 'r' or 'raw'")
    given = one_matrix("a", a)
    m, n = given.shape
    k = min(m, n)
    factors = given.workspace(working_dtype(given), overwrite_a, COLUMN_MAJOR)
    tau = np.empty(k, factors.dtype)
    v = factors.matrix()
    outcome = call(v.precision + "geqrf", m, n, v.address, v.stride, tau.ctypes.data)
    conclude({(): outcome}, check_finite, given)

    r = _upper_rows(factors, m if mode in ("full", "r") else k)
    if mode == "r":
        return (r,)
    if mode == "raw":
        return (factors.data, factors.from_host(tau)), r
    columns = m if mode == "full" else k
    q = factors
    if columns != n:
        q = factors.empty((m, columns), factors.dtype, COLUMN_MAJOR)
        q[:, :k].assign(factors.data[:, :k])
    v = q.matrix()
    call(v.precision + "orgqr", m, columns, k, v.address, v.stride, tau.ctypes.data)
    return q.data, r


def _by_columns(a: Matrix) -> str:
    """The BLAS's letter. Read by columns, a row-major matrix is its transpose."""
    return "N" if a.layout == COLUMN_MAJOR else "T"


def _second_factor(a: Array | MatrixFunction, b: Any, rows: int) -> tuple[Array, Any]:
    """`b` as a matrix, and the index that gives a result's columns the form of `b`'s."""
    given = wrap("b", b)
    if len(given.shape) not in (1, 2) or given.shape[0] != rows:
        raise ValueError(f"the shapes {a.shape} of a and {given.shape} of b do not match")
    return (given[:, None], 0) if len(given.shape) == 1 else (given, slice(None))


def _padded(sides: Array, rows: int, dtype: np.dtype[Any]) -> Array:
    """A copy of `sides`, with room below for a longer solution."""
    x = sides.empty((rows, sides.shape[1]), dtype, COLUMN_MAJOR)
    x[: sides.shape[0]].assign(sides.data)
    return x


def lstsq(
    a: AnyArray | MatrixFunction,
    b: ArrayT | HostArray,
    *,
    overwrite_a: bool = False,
    check_finite: bool = True,
) -> tuple[ArrayT, Any, int, None]:
    """Finds the x for which `a @ x - b` is least or, if `a` is wide, the least solution.

    Returns x, the squared residuals of a tall `a`, the rank and None, as `scipy.linalg.lstsq` does
    with its driver "gelsy". But this works by QR, and raises LinAlgError if `a` is rank deficient.
    """
    given = a if isinstance(a, MatrixFunction) else one_matrix("a", a)
    m, n = given.shape
    sides, columns = _second_factor(given, b, m)
    inputs: tuple[Array, ...] = ()
    if isinstance(given, MatrixFunction):
        require_fitting(given, sides.dtype)
        x = _padded(sides, max(m, n), given.dtype)
        outcome = solve_with("least_squares", "N", given, x)
    else:
        inputs = (given, sides)
        x = _padded(sides, max(m, n), working_dtype(given, sides))
        scratch = given.workspace(x.dtype, overwrite_a and not given.may_overlap(sides))
        outcome = call("least_squares", "N", scratch.matrix(), x.matrix(), order=min(m, n))
    if outcome.code == NEARLY_SINGULAR:
        raise LinAlgError(outcome.message)
    conclude({(): outcome}, check_finite, *inputs)

    squares = (abs(x.data[n:, columns]) ** 2).sum(0) if m > n else abs(x.data[:0, :0]).reshape(0)
    solution = x[:n].copy(x.dtype) if m > n else x
    return cast(ArrayT, solution.data[:, columns]), squares, min(m, n), None


def matmul(a: AnyArray, b: ArrayT | HostArray, check_finite: bool = True) -> ArrayT:
    """Gives `a @ b`, for a matrix and a matrix or vector that need not fit any GPU."""
    given = one_matrix("a", a)
    sides, columns = _second_factor(given, b, given.shape[1])
    dtype = working_dtype(given, sides)
    first, second = given.readable(dtype), sides.readable(dtype)
    result = sides.empty((given.shape[0], sides.shape[1]), dtype, ROW_MAJOR)

    # By columns, the result is the product of the transposes in the other order.
    left, right, c = (x.transposed.matrix() for x in (second, first, result))
    factors = np.array([1, 0], dtype)
    alpha, beta = (
        factors[i:].ctypes.data if dtype.kind == "c" else float(factors[i]) for i in range(2)
    )
    letters = (_by_columns(left), _by_columns(right))
    inputs = (left.address, left.stride, right.address, right.stride)
    sizes = (c.rows, c.columns, left.columns)
    outcome = call(
        c.precision + "gemm", *letters, *sizes, alpha, *inputs, beta, c.address, c.stride
    )
    conclude({(): outcome}, check_finite, given, sides)
    return cast(ArrayT, result.data[:, columns])
