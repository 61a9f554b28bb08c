"""What differs between NumPy, CuPy and PyTorch arrays."""

from __future__ import annotations

import sys
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _host_memory
from ._arrays import Array, DeviceScope

_DLPACK_HOST = (1, 3)  # pageable, pinned


class NumpyArray(Array):
    """Read directly: DLPack refuses read-only, byte-swapped and oddly strided arrays."""

    library = "numpy"

    @property
    def on_gpu(self) -> bool:
        return False

    def to_host(self) -> NDArray[Any]:
        return np.asarray(self.data)

    def from_host(self, values: NDArray[Any]) -> Any:
        return values[()]

    def _allocate(self, shape: tuple[int, ...], dtype: DTypeLike) -> Any:
        return np.empty(shape, dtype)

    def _assign(self, target: Any, source: Any) -> None:
        _host_memory.assign(target, source)

    def _is_writable(self) -> bool:
        return bool(self.data.flags.writeable)

    def _is_addressable(self) -> bool:
        size = self.data.itemsize
        return self.data.flags.aligned and all(stride % size == 0 for stride in self.data.strides)

    def _byte_strides(self) -> tuple[int, tuple[int, ...]]:
        return self.data.ctypes.data, self.data.strides

    def memory(self) -> tuple[int, tuple[int, ...]]:
        address, strides = self._byte_strides()
        return address, tuple(stride // self.data.itemsize for stride in strides)


class CupyArray(Array):
    library = "cupy"

    def to_host(self) -> NDArray[Any]:
        return np.asarray(self.data.get())

    def from_host(self, values: NDArray[Any]) -> Any:
        with self._device():
            return sys.modules["cupy"].asarray(values)

    def _allocate(self, shape: tuple[int, ...], dtype: DTypeLike) -> Any:
        return sys.modules["cupy"].empty(shape, dtype)

    def _device(self) -> DeviceScope:
        return cast(DeviceScope, self.data.device)


class TorchArray(Array):
    library = "torch"

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(str(self.data.dtype).removeprefix("torch."))

    def to_host(self) -> NDArray[Any]:
        return np.asarray(self.data.cpu())

    def from_host(self, values: NDArray[Any]) -> Any:
        return sys.modules["torch"].as_tensor(values, device=self.data.device)

    def _allocate(self, shape: tuple[int, ...], dtype: DTypeLike) -> Any:
        return self.data.new_empty(shape, dtype=getattr(sys.modules["torch"], np.dtype(dtype).name))

    def _device(self) -> DeviceScope:
        return cast(DeviceScope, sys.modules["torch"].cuda.device_of(self.data))


def _wrap_tensor(name: str, tensor: Any) -> Array:
    torch = sys.modules["torch"]
    if tensor.layout != torch.strided:
        raise TypeError(f"{name} is sparse; Basalt takes dense arrays")
    if tensor.device.type not in ("cpu", "cuda") or (tensor.is_cuda and torch.version.hip):
        raise TypeError(f"{name} lies on '{tensor.device}', which is not the host or a CUDA GPU")
    if tensor.requires_grad and torch.is_grad_enabled():
        raise ValueError(f"{name} requires a gradient; use basalt.torch, or detach()")
    if tensor.dtype == torch.bfloat16:
        tensor = tensor.float()
    return TorchArray(tensor.detach().resolve_conj().resolve_neg())


def wrap(name: str, value: Any) -> Array:
    """Wraps the argument called `name`. Neither CuPy nor PyTorch is ever imported for this."""
    if type(value) is np.ndarray:
        return NumpyArray(value)
    if isinstance(value, getattr(sys.modules.get("cupy"), "ndarray", ())):
        return CupyArray(value)
    if isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ())):
        return _wrap_tensor(name, value)
    if isinstance(value, np.ma.MaskedArray):
        raise TypeError(f"{name} is a masked array, which Basalt does not take")
    if hasattr(value, "toarray"):
        raise TypeError(f"{name} is sparse; Basalt takes dense arrays, as from {name}.toarray()")
    if hasattr(value, "__dlpack_device__") and value.__dlpack_device__()[0] not in _DLPACK_HOST:
        raise TypeError(
            f"{name} is a GPU array of type {type(value).__name__}; pass it through"
            " cupy.from_dlpack or torch.from_dlpack, which do not copy it"
        )
    return NumpyArray(np.asarray(value))
