"""NumPy, PyTorch and CuPy behind one small interface.

Results are allocated by the caller's own library and computed on its current stream, so they obey
its rules for memory and order. PyTorch and CuPy are never imported here.
"""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

Array = Any  # of any of the three libraries
Shape = tuple[int, ...]

DLPACK_ON_GPU = (2, 13)  # kDLCUDA and kDLCUDAManaged
NO_STREAM_ORDER = -1  # for __dlpack__: the work is queued on the producer's own stream


class NumpyArrays:
    def __init__(self) -> None:
        self.stream: int | None = None  # a cudaStream_t, for arrays on a GPU
        self.device_number: int | None = None
        self.float_types: tuple[Any, ...] = np.dtype(np.float64), np.dtype(np.float32)
        self.empty: Callable[[Shape, str], Array] = np.empty
        self.capsule: Callable[[Array], object] = operator.attrgetter("__array_struct__")

    def adopt(self, value: Any) -> Array:
        """As an array of this kind. One that already is stays as it is."""
        array = np.asarray(value)
        return array if array.flags.aligned else array.copy()

    def is_real(self, array: Array) -> bool:
        return array.dtype.kind in "biuf"

    def cast(self, array: Array, dtype: str) -> Array:
        with np.errstate(invalid="ignore"):
            return array.astype(dtype, copy=False)

    def dense(self, array: Array, shape: Shape) -> Array:
        return np.ascontiguousarray(
            array if array.shape == shape else np.broadcast_to(array, shape)
        )

    def to_numpy(self, array: Array) -> Array:
        return array


class TorchArrays(NumpyArrays):
    def __init__(self, torch: Any, device: Any) -> None:
        if device.type not in ("cpu", "cuda"):
            raise TypeError(f"the momenta are on the device {device}, not on the CPU or CUDA")
        super().__init__()
        self.torch, self.device = torch, device
        self.float_types = torch.float64, torch.float32
        self.empty = lambda shape, dtype: torch.empty(
            shape, dtype=getattr(torch, dtype), device=device
        )
        self.capsule = lambda tensor: tensor.numpy().__array_struct__
        if device.type == "cuda":
            self.stream = torch.cuda.current_stream(device).cuda_stream
            self.device_number = device.index
            self.capsule = self._dlpack

    def _dlpack(self, tensor: Array) -> object:
        with self.torch.cuda.device(self.device):
            return tensor.__dlpack__(stream=NO_STREAM_ORDER)

    def adopt(self, value: Any) -> Array:
        if not isinstance(value, self.torch.Tensor):
            value = np.array(value)  # PyTorch would round Python's floats to single precision
        tensor = self.torch.as_tensor(value, device=self.device)
        if tensor.requires_grad and self.torch.is_grad_enabled():
            raise TypeError("only calling a process passes gradients on; use tensor.detach()")
        return tensor.detach()

    def is_real(self, array: Array) -> bool:
        return not array.is_complex()

    def cast(self, array: Array, dtype: str) -> Array:
        return array.to(getattr(self.torch, dtype))

    def dense(self, array: Array, shape: Shape) -> Array:
        return array.expand(shape).contiguous()

    def to_numpy(self, array: Array) -> Array:
        return array.cpu().numpy()


class CupyArrays(NumpyArrays):
    def __init__(self, cupy: Any, device: Any) -> None:
        if device.id != cupy.cuda.Device().id:
            raise ValueError(f"the momenta are on {device}, which is not CuPy's current device")
        super().__init__()
        self.cupy = cupy
        self.stream = cupy.cuda.get_current_stream().ptr
        self.device_number = device.id
        self.empty = cupy.empty
        self.capsule = lambda array: array.__dlpack__(stream=NO_STREAM_ORDER)

    def adopt(self, value: Any) -> Array:
        return self.cupy.asarray(value)

    def dense(self, array: Array, shape: Shape) -> Array:
        return self.cupy.ascontiguousarray(self.cupy.broadcast_to(array, shape))

    def to_numpy(self, array: Array) -> Array:
        return array.get()


NUMPY = NumpyArrays()


def requires_gradient(value: Any) -> bool:
    return getattr(value, "requires_grad", False) and sys.modules["torch"].is_grad_enabled()


def as_number(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else value


def arrays_like(momenta: Any) -> NumpyArrays:
    if isinstance(momenta, np.ndarray):
        return NUMPY
    torch, cupy = sys.modules.get("torch"), sys.modules.get("cupy")
    if torch and isinstance(momenta, torch.Tensor):
        return TorchArrays(torch, momenta.device)
    if cupy and isinstance(momenta, cupy.ndarray):
        return CupyArrays(cupy, momenta.device)
    if hasattr(momenta, "__dlpack_device__") and momenta.__dlpack_device__()[0] in DLPACK_ON_GPU:
        raise TypeError("pass this GPU array through torch.from_dlpack or cupy.from_dlpack")
    return NUMPY
