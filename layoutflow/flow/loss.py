"""Training losses. `free` marks the entries that were not given, in slots that hold an element."""

from torch import Tensor
from torch.nn import functional as F

TYPE_WEIGHT = 0.2


def velocity_loss(output: Tensor, target: Tensor, free: Tensor, l1_weight: float) -> Tensor:
    """The paper's: mean squared error, plus λ × the mean absolute error of the geometry."""
    error = (output - target) * free
    squared = error.square().sum() / free.sum().clamp(min=1)
    return squared + l1_weight * error[..., :4].abs().sum() / free[..., :4].sum().clamp(min=1)


def geometry_loss(
    clean: Tensor, truth: Tensor, t: Tensor, free: Tensor, l1_weight: float
) -> Tensor:
    """The same on a clean estimate, summed: Σ (d² + λ·|d|)/4 with d = (clean − truth)/(1 − t)."""
    error = (clean - truth) / (1 - t) * free
    return (error.square() + l1_weight * error.abs()).sum() / 4


def type_loss(logits: Tensor, types: Tensor, free: Tensor) -> Tensor:
    """Cross-entropy, summed."""
    each = F.cross_entropy(logits.flatten(0, -2), types.flatten(), reduction="none")
    return TYPE_WEIGHT * (each * free.flatten()).sum()
