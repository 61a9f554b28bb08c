"""Factors as arrays, in SciPy's form, and what is computed from them."""

from __future__ import annotations

import math
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ._arguments import matrices, trans_letter, uplo, working_dtype
from ._array_kinds import NumpyArray, wrap
from ._arrays import COLUMN_MAJOR, Array, Index, Matrix
from ._library import NOT_FINITE, Outcome, call, warn_of_numbers
from ._outcomes import (
    Outcomes,
    batched,
    conclude,
    describe,
    for_each,
    raise_for_overflow,
    require_finite,
)
from ._right_sides import RightSides
from ._types import AnyArray, ArrayT, HostArray, Trans


def factor_lu(lu: Array) -> tuple[NDArray[Any], Outcomes]:
    """Factors column-major matrices in place. The pivots count from 0."""
    m, n = lu.shape[-2:]
    pivots = np.empty((*lu.batch, min(m, n)), np.int64)
    if lu.batch and m == n:
        # With no right-hand sides, gesv only factors.
        first = lu.matrix()
        arguments = (first.address, first.stride, n * n, pivots.ctypes.data, 0, first.stride, 0)
        routine = first.precision + "gesv_batched"
        outcomes = batched(lu, lambda info, count: call(routine, n, 0, *arguments, info, count))
        return pivots - 1, outcomes

    outcomes = {}
    for index in np.ndindex(lu.batch):
        a = lu[index].matrix()
        outcome = call(a.precision + "getrf", m, n, a.address, a.stride, pivots[index].ctypes.data)
        if outcome.code != 0:
            outcomes[index] = outcome
    return pivots - 1, outcomes


def _checked_lu(
    a: Any, overwrite_a: bool, check_finite: bool, warns_of_zeros: bool
) -> tuple[Array, NDArray[Any]]:
    given = matrices("a", a, square=False)
    factors = given.workspace(working_dtype(given), overwrite_a, COLUMN_MAJOR)
    pivots, outcomes = factor_lu(factors)
    if outcomes and check_finite and not given.is_overwritten:
        require_finite(given)
    raise_for_overflow(outcomes, check_finite, given)
    for index, outcome in outcomes.items():
        if outcome.code != NOT_FINITE and (outcome.code < 0 or warns_of_zeros):
            warn_of_numbers(describe(outcomes, index))
            break
    return factors, pivots


def lu_factor(
    a: ArrayT | HostArray, overwrite_a: bool = False, check_finite: bool = True
) -> tuple[ArrayT, ArrayT]:
    """Factors an m x n matrix with partial pivoting, as `scipy.linalg.lu_factor` does.

    Returns `lu`, which holds U and, below it, L without its unit diagonal, and `piv`: row i was
    exchanged with row `piv[i]`, counting from 0. A zero pivot gives a LinAlgWarning, as do
    factors that growth or underflow has spoiled; `solve` and `LU` repair those.
    """
    factors, pivots = _checked_lu(a, overwrite_a, check_finite, True)
    return factors.data, factors.from_host(pivots.astype(np.int32))


def _rows_of_l(pivots: NDArray[Any], m: int) -> NDArray[np.int32]:
    """For each row of a matrix, the row of its factors that it became."""
    order = np.tile(np.arange(m), (math.prod(pivots.shape[:-1]), 1))
    members = np.arange(len(order))
    for i, others in enumerate(pivots.reshape(len(order), pivots.shape[-1]).T):
        order[members, i], order[members, others] = order[members, others], order[members, i]
    return order.argsort().astype(np.int32).reshape(*pivots.shape[:-1], m)


def lu(
    a: AnyArray,
    permute_l: bool = False,
    overwrite_a: bool = False,
    check_finite: bool = True,
    p_indices: bool = False,
) -> tuple[Any, ...]:
    """Returns `(p, l, u)` with `a = p @ l @ u`, as `scipy.linalg.lu` does.

    With `p_indices`, `a = l[p] @ u`. With `permute_l`, it returns `(p @ l, u)`.
    """
    factors, pivots = _checked_lu(a, overwrite_a, check_finite, False)
    m, k = factors.shape[-2], min(factors.shape[-2:])
    upper = factors[..., :k, :].copy(factors.dtype)
    upper[..., :k].complete(False, "triangular")
    lower = factors if factors.shape[-1] == k else factors[..., :k].copy(factors.dtype)
    lower[..., :k, :].complete(True, "triangular")
    lower.data[..., list(range(k)), list(range(k))] = 1
    rows = _rows_of_l(pivots, m)
    if permute_l:
        places = np.indices(rows.shape, sparse=True)[:-1]
        return lower.data[tuple(map(lower.from_host, (*places, rows.astype(np.int64))))], upper.data
    matrix = (
        rows if p_indices else (rows[..., None] == np.arange(m)).astype(np.finfo(upper.dtype).dtype)
    )
    return upper.from_host(matrix), lower.data, upper.data


def unpack_pair(name: str, value: Any, maker: str) -> tuple[Any, Any]:
    if isinstance(value, (tuple, list)) and len(value) == 2:
        return value[0], value[1]
    raise TypeError(
        f"{name} is of type {type(value).__name__}; it must be the pair that {maker} returns"
    )


def lapack_pivots(piv: Any, lu: Array) -> Array:
    """One row of pivots for each matrix, counting from 1."""
    pivots = wrap("piv", piv).to_host()
    n = lu.shape[-1]
    if pivots.shape != lu.shape[:-1]:
        raise ValueError(f"the shapes {lu.shape} of lu and {pivots.shape} of piv do not match")
    if pivots.size and (pivots.dtype.kind not in "iu" or pivots.min() < 0 or pivots.max() >= n):
        raise ValueError(f"piv must hold integers from 0 to {n - 1}")
    return NumpyArray(np.ascontiguousarray(pivots, np.int64)[..., None, :] + 1)


def _operands(a: Matrix, x: Matrix, *between: int) -> tuple[int, ...]:
    return x.rows, x.columns, a.address, a.stride, *between, x.address, x.stride


def lu_solve(
    lu_and_piv: tuple[AnyArray, AnyArray],
    b: ArrayT | HostArray,
    trans: Trans = 0,
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> ArrayT:
    """Solves from the result of `lu_factor`, as `scipy.linalg.lu_solve` does.

    `trans` is 0 for the matrix, 1 for its transpose and 2 for its conjugate transpose. Factors in
    host memory travel to the GPUs at every call; `LU` keeps them there.
    """
    lu, piv = unpack_pair("lu_and_piv", lu_and_piv, "lu_factor")
    given = matrices("lu", lu)
    pivots = lapack_pivots(piv, given)
    letter = trans_letter(trans)
    sides = RightSides(b, given.shape)
    dtype = working_dtype(given, sides.b)
    sides.prepare(dtype, overwrite_b, given)
    factors = given.readable(dtype, COLUMN_MAJOR)

    def solve_one(index: Index, x: Array) -> Outcome:
        a = factors.member(index).matrix()
        ipiv = pivots.member(index).memory()[0]
        return call(a.precision + "getrs", letter, *_operands(a, x.matrix(), ipiv))

    # As in SciPy, only b is checked.
    conclude(for_each(sides.x, solve_one), check_finite, sides, unchecked=(given,))
    return cast(ArrayT, sides.solution())


def _stored_triangle(a: Matrix, lower: bool) -> str:
    """A row-major matrix, read by columns, is its transpose: for a Hermitian one, its conjugate."""
    return uplo(lower if a.layout == COLUMN_MAJOR else not lower)


def _factor_cholesky(a: Any, lower: bool, overwrite_a: bool, check_finite: bool) -> Array:
    given = matrices("a", a)
    factors = given.workspace(working_dtype(given), overwrite_a)

    def factor_one(_: Index, member: Array) -> Outcome:
        c = member.matrix()
        return call(c.precision + "potrf", _stored_triangle(c, lower), c.rows, c.address, c.stride)

    conclude(for_each(factors, factor_one), check_finite, given)
    return factors


def cholesky(
    a: ArrayT | HostArray, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True
) -> ArrayT:
    """Returns U of `a = U^H U`, or L of `a = L L^H`, as `scipy.linalg.cholesky` does.

    Only that triangle of `a` is read. NumPy's function of this name is `lower=True`. Raises
    LinAlgError if `a` is not positive definite.
    """
    factors = _factor_cholesky(a, lower, overwrite_a, check_finite)
    factors.complete(lower, "triangular")
    return cast(ArrayT, factors.data)


def cho_factor(
    a: ArrayT | HostArray, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True
) -> tuple[ArrayT, bool]:
    """As `cholesky`, but leaves the other triangle as it was, and returns `(c, lower)`."""
    return _factor_cholesky(a, lower, overwrite_a, check_finite).data, lower


def cho_solve(
    c_and_lower: tuple[AnyArray, bool],
    b: ArrayT | HostArray,
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> ArrayT:
    """Solves from the result of `cho_factor`, as `scipy.linalg.cho_solve` does.

    Factors in host memory travel to the GPUs at every call; `Cholesky` keeps them there.
    """
    c, lower = unpack_pair("c_and_lower", c_and_lower, "cho_factor")
    given = matrices("c", c)
    sides = RightSides(b, given.shape)
    dtype = working_dtype(given, sides.b)
    # For a stack, SciPy's cho_factor returns one flag for each matrix.
    triangles = NumpyArray(np.broadcast_to(lower, given.batch)[..., None, None])
    if check_finite:
        require_finite(given.diagonal())  # Dividing by Inf leaves no trace.
    sides.prepare(dtype, overwrite_b, given)
    factors = given.readable(dtype)

    def solve_one(index: Index, x: Array) -> Outcome:
        a = factors.member(index).matrix()
        triangle = _stored_triangle(a, bool(triangles.member(index).data.item()))
        if a.layout != COLUMN_MAJOR:
            x.conjugate()
        outcome = call(a.precision + "potrs", triangle, *_operands(a, x.matrix()))
        if a.layout != COLUMN_MAJOR:
            x.conjugate()
        return outcome

    conclude(for_each(sides.x, solve_one), check_finite, given, sides)
    return cast(ArrayT, sides.solution())
