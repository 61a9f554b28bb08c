"""Solves and inverses that start from the matrix."""

from __future__ import annotations

import math
from typing import Any, cast

import numpy as np

from . import _host_memory
from ._arguments import GENERAL, matrices, trans_letter, uplo, working_dtype
from ._arrays import COLUMN_MAJOR, Array, Index
from ._factors_handle import FactorsHandle
from ._functions import MatrixFunction, sides_for, solve_with, transpose
from ._library import NOT_FINITE, Outcome, call
from ._outcomes import Outcomes, batched, conclude, for_each, repair, require_finite
from ._right_sides import RightSides
from ._structures import ldl_structure, read_assumption, spelled_out, structure_of_function
from ._types import AnyArray, ArrayT, HostArray, Trans


def _is_kept_on_host(a: Array, dtype: np.dtype[Any], overwrite: bool) -> bool:
    """Whether `a` would be copied only to keep it. The library can do that on the way to a GPU."""
    return not a.on_gpu and a.suits(dtype) and not (overwrite and a.can_hold_result(dtype))


def _factor_member(
    a: Array, index: Index, assumption: str, lower: bool, dtype: np.dtype[Any]
) -> FactorsHandle:
    member, structure, _ = spelled_out(a[index], assumption, lower, dtype, False)
    return FactorsHandle.of(structure, member.readable(dtype))


def _solve_in_scratch(structure: str, a: Array, x: Array, overwrite: bool) -> Outcome:
    scratch = a.workspace(x.dtype, overwrite)
    return call("solve", structure, scratch.matrix(), x.matrix(), order=a.shape[-1])


def _solve_keeping(structure: str, a: Array, sides: RightSides, index: Index) -> Outcome:
    factors = FactorsHandle.of(structure, a)
    if factors.address:
        return factors.solve("factors_solve", "N", sides, index)
    if factors.outcome.code == NOT_FINITE:  # Such factors are not kept, but may yet be wanted.
        return _solve_in_scratch(structure, a, sides.x[index], False)
    return factors.outcome


def _solve_mixed(structure: str, a: Array, x: Array) -> Outcome:
    readable = a.readable(x.dtype)
    return call("solve_mixed", structure, readable.matrix(), x.matrix(), order=a.shape[-1])


def _solve_stack(a: Array, x: Array, overwrite: bool) -> Outcomes:
    scratch = a.workspace(x.dtype, overwrite, COLUMN_MAJOR)
    left, right = scratch.matrix(), x.matrix()
    n, nrhs = right.rows, right.columns
    arguments = (left.address, left.stride, n * n, 0, right.address, right.stride, n * nrhs)
    routine = left.precision + "gesv_batched"
    return batched(x, lambda info, count: call(routine, n, nrhs, *arguments, info, count))


def solve(
    a: AnyArray | MatrixFunction,
    b: ArrayT | HostArray,
    lower: bool = False,
    overwrite_a: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = True,
    assume_a: str | None = None,
    transposed: bool = False,
    *,
    mixed: bool = False,
) -> ArrayT:
    """Solves `a @ x == b`, as `scipy.linalg.solve` does.

    `a` has shape (..., n, n), and `b` has shape (n,) or (..., n, k); stacks are broadcast.
    `assume_a="pos"` solves by Cholesky from the upper triangle, or the lower one if `lower`.
    `transposed` solves with the transpose of `a`, not conjugated.
    `mixed` factors a double-precision `a` in single precision, and refines x to double; if that
    would not work or not pay, it solves in double.

    Raises LinAlgError if `a` is singular or is not positive definite as assumed, if x overflows,
    or if the elimination was unstable and `overwrite_a` left nothing to repair it with. Gives a
    LinAlgWarning if `a` is singular to working precision.
    """
    assumption = read_assumption(assume_a)
    if isinstance(a, MatrixFunction):
        is_mixed = mixed and a.dtype.char in "dD"
        structure = structure_of_function(assumption, lower != transposed, not is_mixed)
        sides = sides_for(a, b, overwrite_b)
        routine = "solve_mixed" if is_mixed else "solve"
        outcome = solve_with(routine, structure, transpose(a) if transposed else a, sides.x)
        conclude({(): outcome}, False)
        return cast(ArrayT, sides.solution())

    given = matrices("a", a)
    sides = RightSides(b, given.shape)
    dtype = working_dtype(given, sides.b)
    if assumption.endswith("triangular"):
        is_lower = assumption.startswith("lower")
        trans = "T" if transposed else "N"
        _solve_triangular(given, sides, trans, is_lower, False, overwrite_b, check_finite)
        return cast(ArrayT, sides.solution())

    sides.prepare(dtype, overwrite_b, given)
    if transposed:
        given, lower = given.transposed, not lower
    overwrite = overwrite_a and not given.may_overlap(sides.b)
    if not mixed and (by_ldl := ldl_structure(given, assumption, lower)):
        matrix, structure = given, by_ldl
    else:
        matrix, structure, overwrite = spelled_out(given, assumption, lower, dtype, overwrite)
    is_batched = structure == GENERAL and math.prod(matrix.batch) > 1
    overwrite = overwrite and (is_batched or not matrix.batch)

    def solve_again(index: Index) -> Outcome:
        factors = _factor_member(given, index, assumption, lower, dtype)
        sides.refill(index)
        if not factors.address:
            return factors.outcome
        return factors.solve("factors_solve", "N", sides, index)

    if mixed and dtype.char in "dD":
        outcomes = for_each(sides.x, lambda index, x: _solve_mixed(structure, matrix[index], x))
    elif not is_batched and _is_kept_on_host(matrix, dtype, overwrite):
        outcomes = for_each(
            sides.x, lambda index, _: _solve_keeping(structure, matrix[index], sides, index)
        )
    else:
        if not overwrite_a:
            sides.keep_b()
        if is_batched:
            outcomes = _solve_stack(matrix, sides.x, overwrite)
        else:
            outcomes = for_each(
                sides.x, lambda index, x: _solve_in_scratch(structure, matrix[index], x, overwrite)
            )
        repair(outcomes, solve_again, given, sides)
    conclude(outcomes, check_finite, given, sides)
    return cast(ArrayT, sides.solution())


def _solve_triangular(
    a: Array,
    sides: RightSides,
    trans: str,
    lower: bool,
    unit_diagonal: bool,
    overwrite_b: bool,
    check_finite: bool,
) -> None:
    dtype = working_dtype(a, sides.b)
    if check_finite and not unit_diagonal:
        require_finite(a.diagonal())  # Dividing by Inf leaves no trace.
    sides.prepare(dtype, overwrite_b, a)
    triangles = a.readable(dtype)
    letters = (uplo(lower), trans, "U" if unit_diagonal else "N")
    outcomes = for_each(
        sides.x,
        lambda index, x: call("solve_triangular", *letters, triangles[index].matrix(), x.matrix()),
    )
    conclude(outcomes, check_finite, a, sides)


def solve_triangular(
    a: AnyArray,
    b: ArrayT | HostArray,
    trans: Trans = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> ArrayT:
    """Solves with the upper or lower triangle of `a`, as `scipy.linalg.solve_triangular` does.

    `trans` is 0 or "N" for `a`, 1 or "T" for its transpose, and 2 or "C" for its conjugate
    transpose. Raises LinAlgError if a diagonal entry is zero.
    """
    given = matrices("a", a)
    sides = RightSides(b, given.shape)
    letter = trans_letter(trans)
    _solve_triangular(given, sides, letter, lower, unit_diagonal, overwrite_b, check_finite)
    return cast(ArrayT, sides.solution())


def _invert_beside(structure: str, a: Array) -> tuple[Array, Outcomes]:
    """Inverts a host matrix into a new one, with no copy before the graph starts."""
    matrix = a.matrix()
    x = a.empty(a.shape, a.dtype, matrix.layout)
    with _host_memory.paging_in(np.asarray(x.data)):
        return x, {(): call("invert_into", structure, matrix, x.matrix(), order=matrix.rows)}


def _invert_in_place(structure: str, x: Array) -> Outcomes:
    if x.batch and structure == GENERAL:
        # The layout does not matter: the inverse of the transpose is the transpose of the inverse.
        first = x.matrix()
        arguments = (first.rows, first.address, first.stride, first.rows**2)
        routine = first.precision + "geinv_batched"
        return batched(x, lambda info, count: call(routine, *arguments, info, count))
    outcomes = for_each(
        x, lambda _, member: call("invert", structure, member.matrix(), order=x.shape[-1])
    )
    if structure != GENERAL and all(outcome.code <= 0 for outcome in outcomes.values()):
        x.complete(structure == uplo(lower=True), "hermitian")
    return outcomes


def inv(
    a: ArrayT | HostArray,
    overwrite_a: bool = False,
    check_finite: bool = True,
    *,
    assume_a: str | None = None,
    lower: bool = False,
) -> ArrayT:
    """Inverts a matrix, or each one of a stack, as `scipy.linalg.inv` does.

    `assume_a`, `lower`, the errors and the warning are as in `solve`.
    """
    given = matrices("a", a)
    dtype = working_dtype(given)
    assumption = read_assumption(assume_a)
    matrix, structure, overwrite = spelled_out(given, assumption, lower, dtype, overwrite_a)

    def invert_again(index: Index) -> Outcome:
        factors = _factor_member(given, index, assumption, lower, dtype)
        return factors.invert(x[index]) if factors.address else factors.outcome

    if not matrix.batch and _is_kept_on_host(matrix, dtype, overwrite):
        x, outcomes = _invert_beside(structure, matrix)
    else:
        x = matrix.workspace(dtype, overwrite)
        outcomes = _invert_in_place(structure, x)
        if structure == GENERAL:
            repair(outcomes, invert_again, given)
    conclude(outcomes, check_finite, given)
    return cast(ArrayT, x.data)
