"""Muon: momentum, made nearly orthogonal before it is applied to a matrix.

Unlike `torch.optim.Muon`, it handles matrices of one shape together and takes its rate as a
tensor, so that a whole training step can be captured as one CUDA graph.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from .precision import has_bfloat16

MOMENTUM, WEIGHT_DECAY = 0.95, 0.1


def orthogonalise(matrices: Tensor) -> Tensor:
    """Five Newton–Schulz steps, which bring every singular value close to 1."""
    tall = matrices.shape[-2] > matrices.shape[-1]
    halved = matrices.is_cuda and has_bfloat16(matrices.device)
    x = (matrices.mT if tall else matrices).to(torch.bfloat16 if halved else torch.float32)
    x = x / x.norm(dim=(-2, -1), keepdim=True).clamp(min=1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(
            x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x.mT if tall else x


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], lr: Tensor) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        super().__init__([{"params": group} for group in by_shape.values()], {"lr": lr})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices, rate = group["params"], group["lr"]
            gradient, state = torch.stack([m.grad for m in matrices]), self.state[matrices[0]]
            if not state:
                state["momentum"] = torch.zeros_like(gradient)
            momentum = state["momentum"].lerp_(gradient, 1 - MOMENTUM)
            direction = orthogonalise(gradient.lerp(momentum, MOMENTUM))  # Nesterov's look ahead
            update = 0.2 * max(gradient.shape[1:]) ** 0.5 * direction.float()
            update = rate * (update + WEIGHT_DECAY * torch.stack(matrices))
            torch._foreach_sub_(matrices, update.contiguous().unbind())
