"""Which device and runtime to use."""

import torch

from ...errors import LayoutFlowError, unknown
from ..folder import Model
from .cuda import CudaRuntime
from .eager import Runtime
from .onnx import fast_runtime

RUNTIMES = ("auto", "torch", "compiled")


def choose_runtime(model: Model, device: str | None, runtime: str) -> Runtime:
    if runtime not in RUNTIMES:
        raise unknown("runtime", runtime, RUNTIMES)
    place = choose_device(device)
    if runtime != "torch" and place.type == "cuda":
        return CudaRuntime(model, place, compiled=runtime == "compiled")
    if runtime == "compiled":
        raise LayoutFlowError("the compiled runtime needs a CUDA device")
    if runtime == "auto" and place.type == "cpu":
        return fast_runtime(model) or Runtime(model, place)
    return Runtime(model, place)


def choose_device(device: str | None) -> torch.device:
    try:
        place = torch.device(device or ("cuda" if torch.cuda.is_available() else "cpu"))
    except RuntimeError:
        raise unknown("device", device, ("cpu", "cuda", "mps")) from None
    if device is None:
        return place
    present = {"cpu": 1, "cuda": torch.cuda.device_count(), "mps": torch.mps.device_count()}
    if (place.index or 0) >= present.get(place.type, 0):
        raise LayoutFlowError(f"this machine has no device {device!r}")
    return place
