"""One face for NumPy, CuPy and PyTorch arrays. Each holds a matrix, or a stack of them."""

from __future__ import annotations

import contextlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._loading import native

COLUMN_MAJOR = "C"
ROW_MAJOR = "R"

PRECISIONS = {"f": "s", "d": "d", "F": "c", "D": "z"}
_DLPACK_CUDA = (2, 13)  # device, managed
_DLPACK_DEFAULT_STREAM = 1
_SMALL_TRIANGLE = 256

# Makes an array's GPU current for a `with` block.
DeviceScope = contextlib.AbstractContextManager[Any]
# A matrix's place in a stack.
Index = tuple[int, ...]


class Matrix(NamedTuple):
    """A `basalt_matrix`."""

    address: int
    rows: int
    columns: int
    stride: int
    precision: str
    layout: str


class Array(ABC):
    """Wraps `data`. What is done to it is done by its own library, where it lies."""

    library: ClassVar[str]

    def __init__(self, data: Any) -> None:
        self.data = data
        self.shape: tuple[int, ...] = tuple(data.shape)
        self.is_overwritten = False

    @property
    def dtype(self) -> np.dtype[Any]:
        dtype: np.dtype[Any] = self.data.dtype
        return dtype

    @property
    def on_gpu(self) -> bool:
        return self.data.__dlpack_device__()[0] in _DLPACK_CUDA

    @abstractmethod
    def to_host(self) -> NDArray[Any]: ...

    @abstractmethod
    def _allocate(self, shape: tuple[int, ...], dtype: DTypeLike) -> Any: ...

    @abstractmethod
    def from_host(self, values: NDArray[Any]) -> Any:
        """The values, as this kind of array on this device."""

    def _device(self) -> DeviceScope:
        return contextlib.nullcontext()

    def _assign(self, target: Any, source: Any) -> None:
        target[...] = source

    def _is_writable(self) -> bool:
        return True

    def _is_addressable(self) -> bool:
        return bool(self.memory()[0] % self.dtype.itemsize == 0)

    def memory(self) -> tuple[int, tuple[int, ...]]:
        """The address, and the strides in elements.

        DLPack makes the default stream wait for the work queued so far on the array's current
        stream, and Basalt waits for the default stream. So take addresses after the last change.
        """
        with self._device():
            stream = _DLPACK_DEFAULT_STREAM if self.on_gpu else None
            return native.read_dlpack(self.data.__dlpack__(stream=stream))

    @property
    def batch(self) -> tuple[int, ...]:
        return self.shape[:-2]

    @property
    def transposed(self) -> Array:
        return type(self)(self.data.swapaxes(-1, -2))

    def __getitem__(self, index: Any) -> Array:
        return type(self)(self.data[index]) if index != () else self

    def member(self, index: Index) -> Array:
        """The matrix at `index` of the stack that this one is broadcast to."""
        own = index[len(index) - len(self.batch) :]
        return self[tuple(i if size > 1 else 0 for i, size in zip(own, self.batch))]

    def diagonal(self) -> Array:
        return type(self)(self.data.diagonal(0, -2, -1))

    def move_axes(self, source: Sequence[int], destination: Sequence[int]) -> Array:
        if list(source) == list(destination):
            return self
        moved = sys.modules[self.library].moveaxis(self.data, tuple(source), tuple(destination))
        return type(self)(moved)

    def regrouped(self, batch: tuple[int, ...], columns: int) -> Array:
        """A packed, column-major stack as another, whose matrices have so many columns."""
        if batch == self.batch:
            return self
        return type(self)(self.transposed.data.reshape(*batch, columns, self.shape[-2])).transposed

    def _layout(self, strides: tuple[int, ...]) -> tuple[str, int] | None:
        rows, columns = (max(size, 1) for size in self.shape[-2:])
        down, across = strides[-2:]
        if 0 in self.shape:
            return COLUMN_MAJOR, rows
        if (down == 1 or rows == 1) and (across >= rows or columns == 1):
            return COLUMN_MAJOR, across if columns > 1 else rows
        if (across == 1 or columns == 1) and (down >= columns or rows == 1):
            return ROW_MAJOR, down if rows > 1 else columns
        return None

    def matrix(self) -> Matrix:
        """Describes the first matrix of an array that `suits` Basalt."""
        address, strides = self.memory()
        layout = self._layout(strides)
        assert layout is not None
        rows, columns = self.shape[-2:]
        return Matrix(address, rows, columns, layout[1], PRECISIONS[self.dtype.char], layout[0])

    def suits(self, dtype: DTypeLike, layout: str | None = None) -> bool:
        """Whether Basalt can read the matrices where they lie."""
        if self.dtype != dtype or not self._is_addressable():
            return False
        found = self._layout(self.memory()[1])
        return found is not None and layout in (None, found[0])

    def can_hold_result(self, dtype: DTypeLike, layout: str | None = None) -> bool:
        """Whether Basalt can also write there. A stack must be packed."""
        if not self.suits(dtype, layout) or not self._is_writable():
            return False
        if not self.batch:
            return True
        first = self.matrix()
        step = first.rows * first.columns
        if first.stride != (first.rows if first.layout == COLUMN_MAJOR else first.columns):
            return False
        for size, stride in reversed(list(zip(self.batch, self.memory()[1]))):
            if size > 1 and stride != step:
                return False
            step *= size
        return True

    def may_overlap(self, other: Array) -> bool:
        (low, high), (other_low, other_high) = self._bounds(), other._bounds()
        return low < other_high and other_low < high

    def _byte_strides(self) -> tuple[int, tuple[int, ...]]:
        address, strides = self.memory()
        return address, tuple(stride * self.dtype.itemsize for stride in strides)

    def _bounds(self) -> tuple[int, int]:
        address, strides = self._byte_strides()
        reaches = [(size - 1) * stride for size, stride in zip(self.shape, strides)]
        return (
            address + sum(min(reach, 0) for reach in reaches),
            address + sum(max(reach, 0) for reach in reaches) + self.dtype.itemsize,
        )

    def empty(self, shape: tuple[int, ...], dtype: DTypeLike, layout: str) -> Array:
        """A new, packed array of this kind on this device."""
        with self._device():
            if layout == ROW_MAJOR:
                return type(self)(self._allocate(shape, dtype))
            return type(self)(self._allocate((*shape[:-2], shape[-1], shape[-2]), dtype)).transposed

    def copy(
        self, dtype: DTypeLike, layout: str | None = None, batch: tuple[int, ...] | None = None
    ) -> Array:
        """A packed copy, broadcast to `batch`. By default it has the layout nearest its own."""
        if layout is None:
            down, across = self._byte_strides()[1][-2:]
            layout = COLUMN_MAJOR if abs(down) <= abs(across) else ROW_MAJOR
        shape = self.shape if batch is None else batch + self.shape[-2:]
        result = self.empty(shape, dtype, layout)
        with self._device():
            self._assign(result.data, self.data)
        return result

    def readable(self, dtype: DTypeLike, layout: str | None = None) -> Array:
        """Itself, or else a copy, for Basalt to read."""
        return self if self.suits(dtype, layout) else self.copy(dtype, layout)

    def workspace(
        self,
        dtype: DTypeLike,
        overwrite: bool,
        layout: str | None = None,
        batch: tuple[int, ...] | None = None,
    ) -> Array:
        """Itself, if that is allowed and possible, or else a copy, for Basalt to overwrite."""
        if overwrite and batch in (None, self.batch) and self.can_hold_result(dtype, layout):
            self.is_overwritten = True
            return self
        return self.copy(dtype, layout, batch)

    def assign(self, values: Any) -> None:
        with self._device():
            self._assign(self.data, values)

    def largest_in_columns(self) -> NDArray[Any]:
        with self._device():
            return type(self)(sys.modules[self.library].amax(abs(self.data), -2)).to_host()

    def shift_columns(self, exponents: NDArray[Any]) -> None:
        """Multiplies each column by its power of two, which may itself be out of range."""
        one = np.finfo(self.dtype).dtype.type(1)
        with self._device():
            for part in (exponents // 2, exponents - exponents // 2):
                self.data *= self.from_host(np.ldexp(one, part))

    def is_finite(self) -> bool:
        with self._device():
            return bool(sys.modules[self.library].isfinite(self.data).all())

    def conjugate(self) -> None:
        if self.dtype.kind == "c":
            with self._device():
                imaginary = self.data.imag
                imaginary *= -1

    def keep_band(self, below: int, above: int) -> None:
        """Zeroes all but the diagonal and so many of its neighbours."""
        library = sys.modules[self.library]
        with self._device():
            self._assign(self.data, library.triu(library.tril(self.data, above), -below))

    def complete(self, lower: bool, structure: str) -> None:
        """Fills the other triangle, for a "triangular", "symmetric" or "hermitian" matrix."""
        with self._device():
            self._complete_lower((self if lower else self.transposed).data, structure)

    def _complete_lower(self, square: Any, structure: str) -> None:
        def mirrored(part: Any) -> Any:
            if structure == "triangular":
                return 0
            return (part.conj() if structure == "hermitian" else part).swapaxes(-1, -2)

        order = square.shape[-1]
        if order > _SMALL_TRIANGLE:
            first, second = slice(order // 2), slice(order // 2, None)
            self._assign(square[..., first, second], mirrored(square[..., second, first]))
            self._complete_lower(square[..., first, first], structure)
            self._complete_lower(square[..., second, second], structure)
            return
        tril = sys.modules[self.library].tril
        if structure == "hermitian" and self.dtype.kind == "c":
            square.imag[...] = tril(square.imag, -1)
        square[...] = tril(square) + mirrored(tril(square, -1))
