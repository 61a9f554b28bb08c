"""A matrix that a function computes block by block."""

from __future__ import annotations

import contextlib
import ctypes
import importlib
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import LinAlgError
from numpy.typing import DTypeLike

from ._arrays import PRECISIONS, ROW_MAJOR, Array, Matrix
from ._library import NOT_FINITE, Outcome, call
from ._right_sides import RightSides


class _Block(ctypes.Structure):
    """A `basalt_block`."""

    _fields_ = (
        ("address", ctypes.c_void_p),
        *((name, ctypes.c_int64) for name in ("rows", "columns", "stride")),
        *((name, ctypes.c_int) for name in ("precision", "layout")),
        *((name, ctypes.c_int64) for name in ("first_row", "first_column", "gpu")),
        ("stream", ctypes.c_void_p),
    )

    def __cuda_stream__(self) -> tuple[int, int]:
        """CUDA's stream protocol: its version, and the stream."""
        return 0, self.stream or 0


_Fill = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(_Block), ctypes.c_void_p)


class _Function(ctypes.Structure):
    """A `basalt_function`."""

    _fields_ = (
        ("fill", _Fill),
        ("user_data", ctypes.c_void_p),
        ("layout", ctypes.c_int),
        ("on_device", ctypes.c_int),
    )


class MatrixFunction:
    """A matrix that is never held whole: `function(rows, columns)` returns that block of it.

    Its arguments are slices. It runs on several of Basalt's threads, and must give the same entries
    whenever it is asked for them. An exception from it ends the call, and reaches the caller. With
    `device`, it runs with a GPU and a stream of CuPy's current, and returns a CuPy array.

    `solve`, `solve_expert`, `lstsq`, `LU`, `Cholesky` and `LDL` take one in place of `a`.
    """

    def __init__(
        self,
        function: Callable[[slice, slice], Any],
        shape: tuple[int, int],
        dtype: DTypeLike = np.float64,
        *,
        device: bool = False,
    ) -> None:
        self.function = function
        self.shape = tuple(map(operator.index, shape))
        self.dtype: np.dtype[Any] = np.dtype(dtype)
        self.device = device
        if not callable(function):
            raise TypeError(f"function is {function!r}; it must be callable")
        if len(self.shape) != 2 or min(self.shape) < 0:
            raise ValueError(f"shape is {shape!r}; it must be the numbers of rows and columns")
        if self.dtype.char not in PRECISIONS or not self.dtype.isnative:
            raise TypeError(f"dtype is {self.dtype}; it must be float32, float64 or their complex")
        self._cupy = importlib.import_module("cupy") if device else None

    def _fill(self, block: _Block) -> None:
        shape = (block.rows, block.columns)
        size = self.dtype.itemsize
        strides = (block.stride * size, size)
        extent = (block.rows - 1) * strides[0] + block.columns * size
        with contextlib.ExitStack() as scope:
            if cupy := self._cupy:
                scope.enter_context(cupy.cuda.Device(block.gpu))
                scope.enter_context(cupy.cuda.Stream.from_external(block))
                memory = cupy.cuda.UnownedMemory(block.address, extent, None, block.gpu)
                entries = cupy.ndarray(
                    shape, self.dtype, cupy.cuda.MemoryPointer(memory, 0), strides
                )
            else:
                buffer = (ctypes.c_byte * extent).from_address(block.address)
                entries = np.ndarray(shape, self.dtype, memoryview(buffer), 0, strides)
            library = self._cupy or np
            values = library.asarray(
                self.function(
                    slice(block.first_row, block.first_row + block.rows),
                    slice(block.first_column, block.first_column + block.columns),
                )
            )
            if values.shape != shape:
                raise ValueError(f"the function gave shape {values.shape} for a block of {shape}")
            library.copyto(entries, values)


@contextlib.contextmanager
def described(a: MatrixFunction) -> Iterator[Matrix]:
    """For calls in the block, whose failure becomes the function's own exception."""
    raised: list[BaseException] = []

    def fill(block: Any, _: object) -> int:
        try:
            a._fill(block.contents)
        except BaseException as error:  # noqa: BLE001
            raised.append(error)
            return 1
        return 0

    function = _Function(_Fill(fill), None, ord(ROW_MAJOR), a.device)
    rows, columns = a.shape
    try:
        yield Matrix(ctypes.addressof(function), rows, columns, 0, PRECISIONS[a.dtype.char], "F")
    except RuntimeError:
        if raised:
            raise raised[0] from None
        raise


def require_square(a: MatrixFunction) -> None:
    if a.shape[0] != a.shape[1]:
        raise LinAlgError(f"a has shape {a.shape}; it must be a square matrix")


def require_fitting(a: MatrixFunction, dtype: np.dtype[Any]) -> None:
    """A function cannot be converted to the type of `b`, as an array would be."""
    if not np.can_cast(dtype, a.dtype, "same_kind"):
        raise TypeError(f"b is of type {dtype}, so the function's dtype must be complex too")


def require_finite_result(outcome: Outcome) -> Outcome:
    if outcome.code == NOT_FINITE:
        raise ValueError("the function or b gives NaN or Inf, or a value overflows")
    return outcome


def transpose(a: MatrixFunction) -> MatrixFunction:
    rows, columns = a.shape
    return MatrixFunction(
        lambda i, j: a.function(j, i).T, (columns, rows), a.dtype, device=a.device
    )


def sides_for(a: MatrixFunction, b: Any, overwrite: bool) -> RightSides:
    require_square(a)
    sides = RightSides(b, a.shape)
    require_fitting(a, sides.b.dtype)
    sides.prepare(a.dtype, overwrite)
    return sides


def solve_with(routine: str, letters: str, a: MatrixFunction, x: Array) -> Outcome:
    with described(a) as matrix:
        outcome = call(routine, *letters, matrix, x.matrix(), order=min(a.shape))
    return require_finite_result(outcome)
