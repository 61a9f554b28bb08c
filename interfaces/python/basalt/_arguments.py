"""What the functions share: checking arguments, pairing stacks, and raising for an outcome."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import LinAlgError
from numpy.typing import NDArray

from ._array_kinds import wrap
from ._arrays import COLUMN_MAJOR, Array
from ._library import NOT_FINITE, Outcome

Index = tuple[int, ...]

GENERAL = "G"

_NOT_FINITE_INPUT = "array must not contain infs or NaNs"


def uplo(lower: bool) -> str:
    """LAPACK's letter for a triangle, which is also Basalt's for a positive definite matrix."""
    return "L" if lower else "U"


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


def working_dtype(*arrays: Array) -> np.dtype[Any]:
    """NumPy's rule: integers count as float64. As in SciPy, float16 counts as float32."""
    dtypes = [array.dtype for array in arrays]
    for dtype in dtypes:
        if dtype.kind not in "biu" and dtype.char not in "efdFD":
            raise TypeError(f"arrays of type {dtype} are not supported; use float64 or complex128")
    is_single = all(dtype.char in "efF" for dtype in dtypes)
    is_complex = any(dtype.kind == "c" for dtype in dtypes)
    return np.dtype(("DF" if is_complex else "df")[is_single])


class RightSides:
    """`b` as a matrix or a stack, and `x`, the column-major array that becomes the solution."""

    def __init__(self, b: Any, a_shape: tuple[int, ...]) -> None:
        self.given = given = wrap("b", b)
        self._is_vector = len(given.shape) == 1
        self._has_one_matrix = len(a_shape) == 2
        self.b = given[:, None] if self._is_vector else given
        mismatch = ValueError(f"the shapes {a_shape} of a and {given.shape} of b do not match")
        if self.b.shape[-2:-1] != a_shape[-1:]:
            raise mismatch
        try:
            self.batch = np.broadcast_shapes(a_shape[:-2], self.b.batch)
        except ValueError:
            raise mismatch from None

    def prepare(self, dtype: np.dtype[Any], overwrite: bool, a: Array | None = None) -> None:
        """Makes `x`. It is never memory that `a` needs."""
        overwrite = overwrite and (a is None or not self.b.may_overlap(a))
        self.x = self.b.workspace(dtype, overwrite, COLUMN_MAJOR, self.batch)

    def systems(self) -> Iterator[tuple[Index, Array]]:
        """The parts of `x` that share a matrix, each with its index in the stack."""
        if self._has_one_matrix:
            yield (), self.x.side_by_side()
        else:
            yield from members(self.x)

    def solution(self) -> Any:
        return self.x.data[..., 0] if self._is_vector else self.x.data


def members(stack: Array) -> Iterator[tuple[Index, Array]]:
    """Each matrix with its index. A lone matrix has the index ()."""
    return ((index, stack[index]) for index in np.ndindex(stack.batch))


def _of_member(outcome: Outcome, index: Index) -> Outcome:
    place = f" (at index {', '.join(map(str, index))} of the stack)" if index else ""
    return Outcome(outcome.code, outcome.message + place)


def for_each(
    parts: Iterable[tuple[Index, Array]], routine: Callable[[Index, Array], Outcome]
) -> Outcome:
    """Runs `routine` on each part, up to the first that has a bad pivot."""
    worst = Outcome()
    for index, part in parts:
        outcome = routine(index, part)
        if outcome.code > 0:
            return _of_member(outcome, index)
        if outcome.code != 0:
            worst = outcome
    return worst


def batched(stack: Array, routine: Callable[[int, int], Outcome]) -> Outcome:
    """Runs a batched routine, which is given the address of `info` and the count."""
    info: NDArray[Any] = np.zeros(stack.batch, np.int64)
    if routine(info.ctypes.data, math.prod(stack.batch)).code == 0:
        return Outcome()
    if not (info > 0).any():
        return Outcome(NOT_FINITE)
    index = tuple(int(i) for i in np.argwhere(info > 0)[0])
    pivot = int(info[index])
    outcome = Outcome(pivot, f"the matrix is singular: pivot {pivot} is exactly zero")
    return _of_member(outcome, index)


def require_finite(*inputs: Array) -> None:
    if not all(array.is_finite() for array in inputs):
        raise ValueError(_NOT_FINITE_INPUT)


def conclude(outcome: Outcome, check_finite: bool, *inputs: Array) -> None:
    """Raises for a failure.

    The routines notice NaN and Inf as they go, so the inputs are scanned only after one complains.
    A scan before the call would take longer than a GPU's solve.
    """
    if outcome.code == NOT_FINITE and check_finite:
        if any(array.is_overwritten for array in inputs):
            raise ValueError(f"{_NOT_FINITE_INPUT}, and its result must not overflow")
        require_finite(*inputs)
    if outcome.code > 0:
        if check_finite:
            # A factorization that breaks down may itself leave NaN behind.
            require_finite(*(array for array in inputs if not array.is_overwritten))
        raise LinAlgError(outcome.message)
