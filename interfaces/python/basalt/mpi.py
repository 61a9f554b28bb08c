"""Basalt across MPI ranks, for mpi4py. It needs a Basalt that was built with MPI."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import operator
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.linalg import LinAlgError
from numpy.typing import NDArray

from ._arguments import trans_letter, uplo
from ._array_kinds import wrap
from ._arrays import COLUMN_MAJOR, PRECISIONS, Matrix
from ._library import NOT_FINITE, current_settings, outcome_of, warn_of_numbers
from ._loading import native
from ._types import AnyArray, SlogdetResult, Trans

__all__ = ["Grid"]


@functools.cache
def _library() -> ctypes.CDLL:
    """The one beside the libbasalt that is in use."""
    found = (ctypes.c_char_p * 4)()  # a Dl_info, which starts with the file's name
    ctypes.CDLL(None).dladdr(ctypes.CDLL(native.__file__).basalt_version, found)
    beside = Path((found[0] or b"").decode()).with_name("libbasalt_mpi.so.0")
    try:
        library = ctypes.CDLL(str(beside) if beside.exists() else beside.name)
    except OSError as error:
        raise ImportError(f"basalt.mpi needs a Basalt that was built with MPI: {error}") from None
    library.basalt_last_error.restype = library.basalt_report_warning.restype = ctypes.c_char_p
    library.basalt_options_create.restype = library.basalt_report_create.restype = ctypes.c_void_p
    return library


@contextlib.contextmanager
def _options_and_report() -> Iterator[tuple[ctypes.c_void_p, ctypes.c_void_p]]:
    library = _library()
    options = ctypes.c_void_p(library.basalt_options_create())
    report = ctypes.c_void_p(library.basalt_report_create())
    try:
        for name, value in current_settings().items():
            library.basalt_options_set(options, name.encode(), value)
        yield options, report
    finally:
        library.basalt_options_destroy(options)
        library.basalt_report_destroy(report)


class _Part:
    """This rank's array, and the shape of the whole matrix."""

    def __init__(self, own: Matrix, rows: int, columns: int, block: int) -> None:
        self.rows, self.columns, self.precision = rows, columns, own.precision
        descriptor = (ctypes.c_int64 * 7)(block, block, own.stride)
        self.arguments = (ctypes.c_void_p(own.address), descriptor)


class Grid:
    """The ranks of `comm`, row by row in a grid of this shape. Matrices are dealt out in blocks.

    Each rank passes its own entries, those that `indices` names, as a column-major NumPy, CuPy or
    PyTorch array. The methods are collective, and work in place as LAPACK's routines of the same
    names do. They raise LinAlgError or ValueError on all ranks or on none. Pivots count from 0.
    """

    def __init__(self, comm: Any, rows: int, columns: int, block: int = 256) -> None:
        self.comm, self.shape, self.block = comm, (rows, columns), operator.index(block)
        if min(rows, columns, block) < 1 or rows * columns != comm.Get_size():
            raise ValueError(
                f"the grid is {rows} x {columns} with blocks of {block}; it must have "
                f"{comm.Get_size()} ranks, and blocks of at least 1"
            )
        self.place: tuple[int, int] = divmod(comm.Get_rank(), columns)
        _library()

    def indices(self, rows: int, columns: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """This rank's rows and columns of a matrix. Its part of a whole `a` is `a[np.ix_(...)]`."""
        return self._own(0, rows, self.place[0]), self._own(1, columns, self.place[1])

    def _own(self, axis: int, count: int, process: int) -> NDArray[Any]:
        return np.flatnonzero(np.arange(count) // self.block % self.shape[axis] == process)

    def _part(self, name: str, value: AnyArray, like: _Part | None = None) -> _Part:
        own: Matrix | None = None
        with contextlib.suppress(TypeError, ValueError):
            array = wrap(name, value) if hasattr(value, "__dlpack__") else None
            is_typed = array and len(array.shape) == 2 and array.dtype.char in PRECISIONS
            if array and is_typed and array.can_hold_result(array.dtype, COLUMN_MAJOR):
                own = array.matrix()
        parts = self.comm.allgather(own)
        for rank, part in enumerate(parts):
            if part is None or part.precision != (like or parts[0]).precision:
                raise ValueError(
                    f"on rank {rank}, {name} must be a writable, column-major matrix, and all arrays "
                    "must be of one floating-point type"
                )
        grid_rows, grid_columns = self.shape
        rows = sum(part.rows for part in parts[::grid_columns])
        columns = sum(part.columns for part in parts[:grid_columns])
        heights = [len(self._own(0, rows, process)) for process in range(grid_rows)]
        widths = [len(self._own(1, columns, process)) for process in range(grid_columns)]
        for rank, part in enumerate(parts):
            expected = heights[rank // grid_columns], widths[rank % grid_columns]
            if (part.rows, part.columns) != expected:
                raise ValueError(
                    f"on rank {rank}, {name} has shape {part.rows, part.columns}; as a part of "
                    f"{rows} x {columns} it must have {expected}"
                )
        return _Part(parts[self.comm.Get_rank()], rows, columns, self.block)

    def _square(self, a: AnyArray) -> _Part:
        part = self._part("a", a)
        if part.rows != part.columns:
            raise LinAlgError(f"a is {part.rows} x {part.columns}; it must be square")
        return part

    def _sides(self, b: AnyArray, a: _Part) -> _Part:
        part = self._part("b", b, a)
        if part.rows != max(a.rows, a.columns):
            raise ValueError(f"b has {part.rows} rows; it must have {max(a.rows, a.columns)}")
        return part

    def _pivots(self, piv: AnyArray, a: _Part) -> NDArray[np.int64]:
        """Those of a wrong length become ones that the library refuses, on all ranks."""
        pivots = np.ascontiguousarray(piv, np.int64) + 1
        return pivots if pivots.shape == (a.rows,) else np.zeros(a.rows, np.int64)

    def _call(self, routine: str, a: _Part, *arguments: Any, may_be_singular: bool = True) -> None:
        values: list[Any] = []
        for x in arguments:
            if isinstance(x, _Part):
                values += x.arguments
            elif isinstance(x, np.ndarray):
                values.append(ctypes.c_void_p(x.ctypes.data))
            elif isinstance(x, str):
                values.append(ctypes.c_char(x.encode()))
            else:
                values.append(ctypes.c_double(x) if isinstance(x, float) else ctypes.c_int64(x))
        library = _library()
        function = getattr(library, f"basalt_grid_{a.precision}{routine}_ex")
        function.restype = ctypes.c_int64
        grid = (ctypes.c_int * 5)(self.comm.py2f(), *self.shape, *self.place)
        with _options_and_report() as (options, report):
            code = function(grid, *values, options, report)
            texts = (library.basalt_last_error(), library.basalt_report_warning(report))
            outcome = outcome_of(code, *(text.decode(errors="replace") for text in texts))
        if may_be_singular and code > min(a.rows, a.columns):
            warn_of_numbers(outcome.message)
        elif code != 0:
            raise (ValueError if code == NOT_FINITE else LinAlgError)(outcome.message)

    def getrf(self, a: AnyArray) -> NDArray[np.int64]:
        """Returns the pivots, all of them on every rank."""
        x = self._part("a", a)
        pivots = np.zeros(min(x.rows, x.columns), np.int64)
        self._call("getrf", x, x.rows, x.columns, x, pivots)
        return pivots - 1

    def getrs(self, a: AnyArray, piv: AnyArray, b: AnyArray, trans: Trans = 0) -> None:
        lu = self._square(a)
        x = self._sides(b, lu)
        letter = trans_letter(trans)
        self._call("getrs", lu, letter, lu.rows, x.columns, lu, self._pivots(piv, lu), x)

    def gesv(self, a: AnyArray, b: AnyArray) -> NDArray[np.int64]:
        """Returns the pivots."""
        lu = self._square(a)
        x = self._sides(b, lu)
        pivots = np.zeros(lu.rows, np.int64)
        self._call("gesv", lu, lu.rows, x.columns, lu, pivots, x)
        return pivots - 1

    def getri(self, a: AnyArray, piv: AnyArray) -> None:
        x = self._square(a)
        self._call("getri", x, x.rows, x, self._pivots(piv, x))

    def geinv(self, a: AnyArray) -> None:
        x = self._square(a)
        self._call("geinv", x, x.rows, x)

    def _on_triangle(self, routine: str, a: AnyArray, lower: bool) -> None:
        x = self._square(a)
        self._call(routine, x, uplo(lower), x.rows, x)

    def _with_triangle(self, routine: str, a: AnyArray, b: AnyArray, lower: bool) -> None:
        factor = self._square(a)
        x = self._sides(b, factor)
        self._call(routine, factor, uplo(lower), factor.rows, x.columns, factor, x)

    def potrf(self, a: AnyArray, lower: bool = False) -> None:
        self._on_triangle("potrf", a, lower)

    def potri(self, a: AnyArray, lower: bool = False) -> None:
        self._on_triangle("potri", a, lower)

    def poinv(self, a: AnyArray, lower: bool = False) -> None:
        self._on_triangle("poinv", a, lower)

    def potrs(self, a: AnyArray, b: AnyArray, lower: bool = False) -> None:
        self._with_triangle("potrs", a, b, lower)

    def posv(self, a: AnyArray, b: AnyArray, lower: bool = False) -> None:
        self._with_triangle("posv", a, b, lower)

    def gels(self, a: AnyArray, b: AnyArray, trans: Trans = 0) -> None:
        """`b` has as many rows as `a` has rows or columns, whichever is more."""
        qr = self._part("a", a)
        x = self._sides(b, qr)
        sizes = (qr.rows, qr.columns, x.columns)
        self._call("gels", qr, trans_letter(trans), *sizes, qr, x, may_be_singular=False)

    def _number(self, routine: str, a: _Part, *arguments: Any) -> float:
        result = np.zeros(1)
        self._call(routine, a, *arguments, result)
        return float(result[0])

    def lange(self, a: AnyArray, norm: str = "1") -> float:
        """`norm` is "1", "I", "M" or "F"."""
        x = self._part("a", a)
        return self._number("lange", x, norm, x.rows, x.columns, x)

    def lanhe(self, a: AnyArray, norm: str = "1", lower: bool = False) -> float:
        x = self._square(a)
        routine = "lansy" if x.precision in "sd" else "lanhe"
        return self._number(routine, x, norm, uplo(lower), x.rows, x)

    def gecon(self, a: AnyArray, anorm: float, norm: str = "1") -> float:
        x = self._square(a)
        return self._number("gecon", x, norm, x.rows, x, float(anorm))

    def pocon(self, a: AnyArray, anorm: float, lower: bool = False) -> float:
        x = self._square(a)
        return self._number("pocon", x, uplo(lower), x.rows, x, float(anorm))

    def gedet(self, a: AnyArray, piv: AnyArray) -> SlogdetResult:
        """The determinant, from getrf's results."""
        x = self._square(a)
        log_abs, sign = np.zeros(1), np.zeros(1, complex)
        self._call("gedet", x, x.rows, x, self._pivots(piv, x), log_abs, sign)
        return SlogdetResult(sign[0].real if x.precision in "sd" else sign[0], log_abs[0])

    def podet(self, a: AnyArray) -> float:
        """The logarithm of the determinant, from potrf's factor."""
        x = self._square(a)
        return self._number("podet", x, x.rows, x)
