"""Solves and inverses that start from the matrix."""

from __future__ import annotations

from typing import Any, cast

import numpy as np

from . import _host_memory
from ._arguments import (
    GENERAL,
    RightSides,
    batched,
    conclude,
    for_each,
    matrices,
    members,
    require_finite,
    trans_letter,
    uplo,
    working_dtype,
)
from ._arrays import COLUMN_MAJOR, Array
from ._library import NOT_FINITE, FactorsHandle, Outcome, call
from ._structures import read_assumption, spelled_out
from ._types import AnyArray, ArrayT, HostArray, Trans


def _is_kept_on_host(a: Array, dtype: np.dtype[Any], overwrite: bool) -> bool:
    """Whether `a` would be copied only to keep it. The library can do that on the way to a GPU."""
    return not a.on_gpu and a.suits(dtype) and not (overwrite and a.can_hold_result(dtype))


def _solve_one(structure: str, a: Array, x: Array, overwrite: bool) -> Outcome:
    if _is_kept_on_host(a, x.dtype, overwrite):
        factors = FactorsHandle()
        outcome = factors.factorize(structure, a.matrix())
        if outcome.code == 0:
            return call("factors_solve", factors.address, "N", x.matrix())
        if outcome.code != NOT_FINITE:  # Such factors are not kept, but may yet be wanted.
            return outcome
    scratch = a.workspace(x.dtype, overwrite)
    return call("solve", structure, scratch.matrix(), x.matrix(), checks_condition=True)


def _solve_mixed(structure: str, a: Array, x: Array) -> Outcome:
    readable = a.readable(x.dtype)
    return call("solve_mixed", structure, readable.matrix(), x.matrix(), checks_condition=True)


def _solve_stack(a: Array, x: Array, overwrite: bool) -> Outcome:
    scratch = a.workspace(x.dtype, overwrite, COLUMN_MAJOR, x.batch)
    left, right = scratch.matrix(), x.matrix()
    n, nrhs = right.rows, right.columns
    arguments = (left.address, left.stride, n * n, 0, right.address, right.stride, n * nrhs)
    routine = left.precision + "gesv_batched"
    return batched(x, lambda info, count: call(routine, n, nrhs, *arguments, info, count))


def solve(
    a: AnyArray,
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

    Raises LinAlgError if `a` is singular, or is not positive definite as assumed. Gives a
    LinAlgWarning if it is singular to working precision.
    """
    given = matrices("a", a)
    assumption = read_assumption(assume_a)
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
    matrix, structure, overwrite = spelled_out(given, assumption, lower, dtype, overwrite)
    if mixed and dtype.char in "dD":
        outcome = for_each(
            sides.systems(), lambda index, x: _solve_mixed(structure, matrix.member(index), x)
        )
    elif not matrix.batch:
        outcome = _solve_one(structure, matrix, sides.x.side_by_side(), overwrite)
    elif structure == GENERAL:
        outcome = _solve_stack(matrix, sides.x, overwrite)
    else:
        outcome = for_each(
            sides.systems(), lambda index, x: _solve_one(structure, matrix.member(index), x, False)
        )
    conclude(outcome, check_finite, given, sides.b)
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
    outcome = for_each(
        sides.systems(),
        lambda index, x: call(
            "solve_triangular", *letters, triangles.member(index).matrix(), x.matrix()
        ),
    )
    conclude(outcome, check_finite, a, sides.b)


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


def _invert_beside(structure: str, a: Array) -> tuple[Array, Outcome]:
    """Inverts a host matrix into a new one, with no copy before the graph starts."""
    matrix = a.matrix()
    x = a.empty(a.shape, a.dtype, matrix.layout)
    with _host_memory.paging_in(np.asarray(x.data)):
        return x, call("invert_into", structure, matrix, x.matrix(), checks_condition=True)


def _invert(
    structure: str, a: Array, dtype: np.dtype[Any], overwrite: bool
) -> tuple[Array, Outcome]:
    is_large = not a.batch and a.shape[-1] ** 2 * dtype.itemsize >= _host_memory.LARGE_BYTES
    if is_large and _is_kept_on_host(a, dtype, overwrite):
        return _invert_beside(structure, a)

    x = a.workspace(dtype, overwrite)
    if x.batch and structure == GENERAL:
        # The layout does not matter: the inverse of the transpose is the transpose of the inverse.
        first = x.matrix()
        arguments = (first.rows, first.address, first.stride, first.rows**2)
        routine = first.precision + "geinv_batched"
        return x, batched(x, lambda info, count: call(routine, *arguments, info, count))
    outcome = for_each(
        members(x),
        lambda _, member: call("invert", structure, member.matrix(), checks_condition=True),
    )
    if structure != GENERAL and outcome.code <= 0:
        x.complete(structure == uplo(lower=True), "hermitian")
    return x, outcome


def inv(
    a: ArrayT | HostArray,
    overwrite_a: bool = False,
    check_finite: bool = True,
    *,
    assume_a: str | None = None,
    lower: bool = False,
) -> ArrayT:
    """Inverts a matrix, or each one of a stack, as `scipy.linalg.inv` does.

    `assume_a` and `lower` are as in `solve`. Raises LinAlgError if `a` is singular, or is not
    positive definite as assumed. Gives a LinAlgWarning if it is singular to working precision.
    """
    given = matrices("a", a)
    dtype = working_dtype(given)
    matrix, structure, overwrite = spelled_out(
        given, read_assumption(assume_a), lower, dtype, overwrite_a
    )
    x, outcome = _invert(structure, matrix, dtype, overwrite)
    conclude(outcome, check_finite, given)
    return cast(ArrayT, x.data)
