"""Noise that a caller brings, in place of the seed's."""

from typing import Any

import numpy as np
import torch

from ..errors import LayoutFlowError


def checked_noise(noise: Any) -> np.ndarray:
    if not isinstance(noise, np.ndarray | torch.Tensor) or noise.ndim != 3 or 0 in noise.shape:
        found = tuple(noise.shape) if hasattr(noise, "shape") else type(noise).__name__
        raise LayoutFlowError(
            f"should be a tensor or array of shape (samples, elements, 4 + bits), not {found}"
        )
    tensor = noise if isinstance(noise, torch.Tensor) else torch.tensor(noise.astype(np.float32))
    if not tensor.isfinite().all():
        raise LayoutFlowError("should be finite")
    return tensor.float().numpy(force=True)


def samples_in(noise: np.ndarray, asked: int | None, best_of: int) -> int:
    """There is a row for each candidate of each sample."""
    samples = asked or max(1, len(noise) // best_of)
    if len(noise) != samples * best_of:
        raise LayoutFlowError(
            f"noise has {len(noise)} rows, but samples × best_of is {samples} × {best_of}"
        )
    return samples
