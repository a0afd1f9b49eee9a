"""Train a judge for a data set: it learns to spot jitter, and to rebuild a layout from its feature."""

import math
import time
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..datasets.boxes import Boxes, stacks
from ..limits import MAX_ELEMENTS
from ..model.folder import JUDGE, read_weights
from ..system.bundled import bundled_folder
from .judge import WIDTH, Judge, transformer

JITTER = 0.01
RATES = 1e-4, 5e-4  # of the judge, which knows much already, and of its new heads
MOST_STEPS = 7000
STACKS_PER_STEP = 2  # of different lengths


class _Heads(nn.Module):
    def __init__(self, types: int) -> None:
        super().__init__()
        self.real = nn.Linear(WIDTH, 1)
        self.slots = nn.Parameter(torch.randn(MAX_ELEMENTS, WIDTH))
        self.decoder = transformer()
        self.element = nn.Linear(WIDTH, 4 + types)

    def loss(self, features: Tensor, corners: Tensor, types: Tensor, real: Tensor) -> Tensor:
        rebuilt = self.element(self.decoder(features[:, None] + self.slots[: types.shape[1]]))
        return (
            F.binary_cross_entropy_with_logits(self.real(features)[:, 0], real)
            + F.cross_entropy(rebuilt[..., 4:].flatten(0, 1), types.flatten())
            + 10 * F.mse_loss(rebuilt[..., :4], corners)
        )


def _first_judge(types: int) -> Judge:
    """The bundled judge of pages, with new types. From nothing, minutes teach it no eye for jitter."""
    judge, weights = Judge(types), read_weights(bundled_folder("publaynet") / JUDGE)
    known = weights["label.weight"].float()
    weights["label.weight"] = known.mean(0) + known.std(0) * torch.randn(types, WIDTH)
    judge.load_state_dict(weights)
    return judge


def train_judge(
    layouts: Sequence[Boxes],
    types: int,
    minutes: float,
    device: torch.device,
    watch: Callable[[float], object] = lambda share: None,
) -> Judge:
    torch.manual_seed(0)
    judge, heads = _first_judge(types).to(device), _Heads(types).to(device)
    optimiser = torch.optim.AdamW(
        [{"params": part.parameters()} for part in (judge, heads)], fused=True
    )
    by_top = [
        Boxes(*(part[layout.corners[:, 1].argsort()] for part in layout)) for layout in layouts
    ]
    groups = [
        (
            torch.tensor(stack.corners, device=device).float(),
            torch.tensor(stack.types, device=device),
        )
        for _, stack in stacks(by_top, most=len(by_top))
    ]
    shares = np.array([len(kinds) for _, kinds in groups]) / len(layouts)
    random, size = np.random.default_rng(0), 128 if device.type == "cuda" else 16
    if device.type == "cpu":  # a short run cannot overfit, and dropout would double its cost
        judge.eval()
        heads.eval()

    started, step = time.perf_counter(), 0
    while (share := max(step / MOST_STEPS, (time.perf_counter() - started) / (60 * minutes))) < 1:
        for group, rate in zip(optimiser.param_groups, RATES, strict=True):
            group["lr"] = rate * min(share / 0.02, (1 + math.cos(math.pi * share)) / 2)
        optimiser.zero_grad()
        for index in random.choice(len(groups), STACKS_PER_STEP, p=shares):
            chosen = torch.randint(len(groups[index][0]), (size,), device=device)
            corners, kinds = (part[chosen] for part in groups[index])
            real = (torch.arange(size, device=device) % 2).float()
            corners = corners + JITTER * torch.randn_like(corners) * (1 - real)[:, None, None]
            heads.loss(judge(corners, kinds), corners, kinds, real).backward()
        optimiser.step()
        step += 1
        watch(share)
    return judge.eval()
