"""The solve that says how good its answer is."""

from __future__ import annotations

import numpy as np
from numpy.linalg import LinAlgError

from ._arguments import matrices, trans_letter, working_dtype
from ._functions import MatrixFunction, sides_for, solve_with
from ._library import call
from ._outcomes import conclude
from ._right_sides import RightSides
from ._structures import read_assumption, spelled_out, structure_of_function
from ._types import AnyArray, ExpertSolution, Trans


def _one_system(sides: RightSides) -> RightSides:
    if sides.batch:
        raise LinAlgError("solve_expert takes one system, not a stack")
    return sides


def solve_expert(
    a: AnyArray | MatrixFunction,
    b: AnyArray,
    *,
    assume_a: str | None = None,
    lower: bool = False,
    trans: Trans = 0,
) -> ExpertSolution:
    """Equilibrates, solves, refines and bounds the error, as LAPACK's gesvx and posvx do.

    `a` is one matrix, and `b` has shape (n,) or (n, k). `assume_a` and `lower` are as in `solve`,
    and `trans` is as in `lu_solve`.

    Raises LinAlgError as `solve` does, and warns if `a` is singular to working precision.
    """
    assumption, letter = read_assumption(assume_a), trans_letter(trans)
    if isinstance(a, MatrixFunction):
        sides = _one_system(sides_for(a, b, False))
        structure = structure_of_function(assumption, lower, False)
        outcome = solve_with("solve_expert", structure + letter, a, sides.x)
        conclude({(): outcome}, False)
    else:
        given = matrices("a", a)
        sides = _one_system(RightSides(b, given.shape))
        dtype = working_dtype(given, sides.b)
        sides.prepare(dtype, False)
        full, structure, _ = spelled_out(given, assumption, lower, dtype, False)
        matrix = full.readable(dtype)
        arguments = (structure, letter, matrix.matrix(), sides.x.matrix())
        outcome = call("solve_expert", *arguments, order=given.shape[0])
        conclude({(): outcome}, True, given, sides)

    accuracy = outcome.accuracy
    forward, backward = np.transpose(accuracy.errors).reshape(2, *sides.given.shape[1:])
    rcond = accuracy.rcond
    return ExpertSolution(sides.solution(), rcond, forward, backward, accuracy.pivot_growth)
