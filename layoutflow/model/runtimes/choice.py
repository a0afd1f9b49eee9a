"""Which device and runtime to use."""

import logging
import re

import torch

from ...errors import LayoutFlowError, unknown
from ...system.cores import fit_threads_to_quota
from ..folder import Model
from .cuda import CudaRuntime
from .eager import Runtime
from .onnx import fast_runtime

RUNTIMES = ("auto", "torch", "compiled")
_warn = logging.getLogger("layoutflow").warning


def choose_runtime(model: Model, device: str | None, runtime: str) -> Runtime:
    if runtime not in RUNTIMES:
        raise unknown("runtime", runtime, RUNTIMES)
    place = choose_device(device)
    fit_threads_to_quota()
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
    if device is not None:
        present = {"cpu": 1, "cuda": torch.cuda.device_count(), "mps": torch.mps.device_count()}
        if (place.index or 0) >= present.get(place.type, 0):
            raise LayoutFlowError(f"this machine has no device {device!r}")
    if place.type != "cuda" or _has_kernels_for(place):
        return place
    cause = f"torch {torch.__version__} has no kernels for the {torch.cuda.get_device_name(place)}"
    remedy = "docs/install.md names a build that has"
    if device is not None:
        raise LayoutFlowError(f"{cause}; {remedy}")
    _warn(f"{cause}, so this runs on the CPU; {remedy}")
    return torch.device("cpu")


def _has_kernels_for(card: torch.device) -> bool:
    """Machine code (`sm_86`) runs on later cards of its generation, and PTX (`compute_86`) on all
    later ones. Only NVIDIA's builds list either."""
    builds = re.findall(r"(sm|compute)_(\d+)(\d)", " ".join(torch.cuda.get_arch_list()))
    capability = torch.cuda.get_device_capability(card)
    return not builds or any(
        (int(major), int(minor)) <= capability
        and (kind == "compute" or int(major) == capability[0])
        for kind, major, minor in builds
    )
