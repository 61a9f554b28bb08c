"""The owner of factors that the library keeps, and solves with them across the exponent range."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ._arrays import COLUMN_MAJOR, Array, Index
from ._library import NEARLY_SINGULAR, NOT_FINITE, Outcome, call
from ._loading import native
from ._right_sides import RightSides


class FactorsHandle:
    """Owns a `basalt_factors`. The library repairs growth and overflow as it makes them.

    Its address is 0 unless `outcome` is.
    """

    def __init__(
        self, routine: str, *arguments: Any, order: int, dtype: np.dtype[Any], **defaults: bytes
    ) -> None:
        # The library fills this in itself, so that no interruption can lose the factors.
        self._pointer = np.zeros(1, np.uintp)
        self._destroy = native.destroy_factors  # Globals may be gone when the interpreter exits.
        self.order, self.dtype = order, dtype
        self.outcome = call(routine, *arguments, self._pointer.ctypes.data, defaults=defaults)

    @classmethod
    def of(cls, structure: str, a: Array, **defaults: bytes) -> FactorsHandle:
        return cls("factorize", structure, a.matrix(), order=a.shape[-1], dtype=a.dtype, **defaults)

    def __del__(self) -> None:
        if self.address:
            self._destroy(self.address)

    @property
    def address(self) -> int:
        return int(self._pointer[0])

    def log_determinant(self) -> tuple[complex, float]:
        return native.log_determinant(self.address)

    def inertia(self) -> tuple[int, int, int]:
        return native.inertia(self.address)

    def invert(self, x: Array) -> Outcome:
        return self._call("factors_invert", "", x)

    def solve(self, routine: str, letters: str, sides: RightSides, index: Index = ()) -> Outcome:
        """Solves for `sides.x[index]`, whose precision may be higher than the factors'."""
        x = sides.x[index]
        if x.dtype == self.dtype:
            outcome = self._call(routine, letters, x)
            is_repairable = not sides.is_overwritten and outcome.code == NOT_FINITE
            if not is_repairable or not sides.member(index).is_finite():
                return outcome
            sides.refill(index)
        return self._solve_rescaled(routine, letters, x) if 0 not in x.shape else Outcome()

    def _call(self, routine: str, letters: str, x: Array) -> Outcome:
        return call(routine, self.address, *letters, x.matrix(), order=self.order)

    def _solve_rescaled(self, routine: str, letters: str, x: Array) -> Outcome:
        """With each column at the root of the matrix's size, nothing on the way overflows."""
        log_abs = self.log_determinant()[1]  # A singular matrix has LDL factors too.
        wanted = round(log_abs / math.log(2) / self.order / 2) if math.isfinite(log_abs) else 0
        with np.errstate(all="ignore"):
            sizes = np.minimum(x.largest_in_columns(), np.finfo(x.dtype).max)
            shifts: Any = wanted - np.frexp(sizes)[1]
            x.shift_columns(shifts)
            narrow = x.readable(self.dtype, COLUMN_MAJOR)
            outcome = self._call(routine, letters, narrow)
            x.assign(narrow.data)
            x.shift_columns(-shifts)
        is_done = outcome.code in (0, NEARLY_SINGULAR)
        return Outcome(NOT_FINITE) if is_done and not x.is_finite() else outcome
