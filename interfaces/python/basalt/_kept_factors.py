"""Factor once, solve many times: factors that Basalt keeps on the GPUs."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from ._arguments import GENERAL, indefinite, one_matrix, trans_letter, uplo, working_dtype
from ._array_kinds import NumpyArray
from ._arrays import COLUMN_MAJOR, ROW_MAJOR, Array
from ._determinants import slogdet_like
from ._factorizations import lapack_pivots, unpack_pair
from ._factors_handle import FactorsHandle
from ._functions import MatrixFunction, described, require_finite_result, require_square
from ._library import NEARLY_SINGULAR, Outcome, call, read_header, warn_if_nearly_singular
from ._outcomes import Outcomes, conclude, require_finite
from ._right_sides import RightSides
from ._types import AnyArray, ArrayT, HostArray, Inertia, SlogdetResult, Trans

if TYPE_CHECKING:
    from typing_extensions import Self


def _unless_warned(outcome: Outcome) -> Outcomes:
    """The warning came once, when the factors were made."""
    return {} if outcome.code == NEARLY_SINGULAR else {(): outcome}


class Factors:
    """What `LU`, `Cholesky` and `LDL` share. The factors never change, so threads may share them."""

    _rcond_setting = b"1"

    def __init__(self, structure: str, a: AnyArray | MatrixFunction) -> None:
        if isinstance(a, MatrixFunction):
            require_square(a)
            with described(a) as matrix:
                handle = FactorsHandle(
                    "factorize", structure, matrix, order=a.shape[0], dtype=a.dtype
                )
            require_finite_result(handle.outcome)
            self._adopt(handle, NumpyArray(np.empty(0)))
            self._layout = ROW_MAJOR
            return
        given = one_matrix("a", a, square=True)
        readable = given.readable(working_dtype(given))
        self._adopt(FactorsHandle.of(structure, readable, rcond=self._rcond_setting), given)
        self._layout = readable.matrix().layout

    def _adopt(self, handle: FactorsHandle, given: Array) -> None:
        """`given` is what the factors were made from, and decides the kind of their results."""
        outcome = handle.outcome
        conclude({(): outcome}, True, given)
        warn_if_nearly_singular(outcome.accuracy)
        self._handle: FactorsHandle | None = handle
        self.shape: tuple[int, ...] = (handle.order, handle.order)
        self.dtype: np.dtype[Any] = handle.dtype
        self.rcond: float | None = outcome.accuracy.rcond if outcome.accuracy.rcond >= 0 else None
        """An estimate of 1 / (norm(a) norm(inv(a))), in the 1-norm."""
        self._layout = COLUMN_MAJOR
        self._like = given.empty((0, 0), self.dtype, COLUMN_MAJOR)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file for `basalt.load`, whole or not at all. Raises OSError if it cannot."""
        handle = self._open_handle()
        call("factors_save", handle.address, os.fsencode(path))

    def __reduce__(self) -> tuple[Any, ...]:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "factors"))
            public = {
                name: value for name, value in vars(self).items() if name in ("rcond", "lower")
            }
            return _unpickle, (path.read_bytes(),), public

    def __repr__(self) -> str:
        state = "" if self._handle else ", closed"
        return f"<basalt.{type(self).__name__} of order {self.shape[0]}, {self.dtype}{state}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the factors, as soon as the calls that use them have ended."""
        self._handle = None

    def _open_handle(self) -> FactorsHandle:
        handle = self._handle
        if handle is None:
            raise ValueError("these factors have been closed")
        return handle

    def _solve(
        self, routine: str, letters: str, b: Any, overwrite_b: bool, check_finite: bool
    ) -> Any:
        handle = self._open_handle()
        sides = RightSides(b, self.shape)
        if working_dtype(sides.b).kind == "c" and self.dtype.kind != "c":
            if check_finite:
                require_finite(sides)
            whole = sides.given.data
            real, imaginary = (
                self._solve(routine, letters, part, False, False)
                for part in (whole.real, whole.imag)
            )
            return real + 1j * imaginary
        is_wider = np.finfo(working_dtype(sides.b)).bits > np.finfo(self.dtype).bits
        dtype = np.promote_types(self.dtype, np.float64) if is_wider else self.dtype
        sides.prepare(dtype, overwrite_b)
        conclude(_unless_warned(handle.solve(routine, letters, sides)), check_finite, sides)
        return sides.solution()

    def solve(
        self,
        b: ArrayT | HostArray,
        trans: Trans = 0,
        overwrite_b: bool = False,
        check_finite: bool = True,
    ) -> ArrayT:
        """Solves with the matrix, its transpose (`trans=1`) or its conjugate transpose (2).

        The solution is in double precision if the factors or `b` are, and is as accurate as the
        factors.
        """
        letters = trans_letter(trans)
        return cast(ArrayT, self._solve("factors_solve", letters, b, overwrite_b, check_finite))

    def inv(self) -> Any:
        """The whole inverse, as the kind of array that was factored."""
        handle = self._open_handle()
        x = self._like.empty(self.shape, self.dtype, self._layout)
        conclude(_unless_warned(handle.invert(x)), False)
        return x.data

    def slogdet(self) -> SlogdetResult:
        """As `basalt.slogdet`, at no further cost."""
        return slogdet_like(self._like, self.dtype, *self._open_handle().log_determinant())


class LU(Factors):
    """The LU factors of a square matrix, on the GPUs if they fit. `a` is left as it is.

    Raises LinAlgError if `a` is singular, and ValueError if it holds NaN or Inf.
    """

    def __init__(self, a: AnyArray | MatrixFunction) -> None:
        super().__init__(GENERAL, a)

    @classmethod
    def from_factors(cls, lu_and_piv: tuple[AnyArray, AnyArray]) -> Self:
        """Keeps a copy of the result of `lu_factor`, Basalt's or SciPy's."""
        lu, piv = unpack_pair("lu_and_piv", lu_and_piv, "lu_factor")
        given = one_matrix("lu", lu, square=True)
        pivots = lapack_pivots(piv, given)
        readable = given.readable(working_dtype(given), COLUMN_MAJOR)
        arguments = ("factors_from_lu", readable.matrix(), pivots.memory()[0])
        factors = cls.__new__(cls)
        factors._adopt(FactorsHandle(*arguments, order=given.shape[0], dtype=readable.dtype), given)
        return factors


class Cholesky(Factors):
    """The Cholesky factor of a matrix, on the GPUs if it fits. `a` is left as it is.

    Only the upper triangle is read, or the lower one if `lower`. Raises LinAlgError if `a` is not
    positive definite, and ValueError if it holds NaN or Inf.
    """

    lower = False

    def __init__(self, a: AnyArray | MatrixFunction, lower: bool = False) -> None:
        super().__init__(uplo(lower), a)
        self.lower = lower

    def solve_triangular(
        self,
        b: ArrayT | HostArray,
        trans: Trans = 0,
        overwrite_b: bool = False,
        check_finite: bool = True,
    ) -> ArrayT:
        """Solves with the factor alone: L of `a = L L^H` if `lower`, or else U of `a = U^H U`."""
        letters = uplo(self.lower) + trans_letter(trans)
        x = self._solve("factors_solve_triangular", letters, b, overwrite_b, check_finite)
        return cast(ArrayT, x)


class LDL(Factors):
    """The factors of a Hermitian matrix that need not be definite. `a` is left as it is.

    Only the upper triangle is read, or the lower one if `lower`. A complex symmetric matrix needs
    `hermitian=False`. A singular matrix gives a LinAlgWarning and still has an inertia; if a pivot
    is exactly zero, its solves raise LinAlgError. Raises ValueError if `a` holds NaN or Inf.
    """

    def __init__(
        self, a: AnyArray | MatrixFunction, lower: bool = False, hermitian: bool = True
    ) -> None:
        super().__init__(indefinite(hermitian, lower), a)

    def inertia(self) -> Inertia:
        """Counts the eigenvalues of each sign. Raises ValueError for a complex symmetric matrix."""
        return Inertia(*self._open_handle().inertia())


def load(path: str | os.PathLike[str]) -> LU | Cholesky | LDL:
    """Reads factors that `save` has written, on any machine. Raises OSError for a damaged file.

    Their `inv` and `slogdet` give NumPy's arrays. A `Cholesky` has `lower=False`, which may be set.
    """
    name = os.fsencode(path)
    structure, precision, order = read_header(name)
    dtype = np.dtype("fdFD"["sdcz".index(precision)])
    kind: Any = {GENERAL: LU, uplo(True): Cholesky}.get(structure, LDL)
    factors: LU | Cholesky | LDL = kind.__new__(kind)
    handle = FactorsHandle("factors_load", name, order=order, dtype=dtype)
    factors._adopt(handle, NumpyArray(np.empty(0)))
    return factors


def _unpickle(content: bytes) -> Factors:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "factors")
        path.write_bytes(content)
        return load(path)
