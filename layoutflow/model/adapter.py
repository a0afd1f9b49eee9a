"""The part of the network that hears the relations. With none, it adds exactly nothing.

Shapes: B layouts, N slots, R relations, D the network's width, A the adapter's.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..layout.relations import IMPLIED, PLACES, Relations
from .network import NetworkConfig

MESSAGE_WIDTH = 24
BIAS_GAIN = 4  # so that attention learns to follow a relation as fast as the rest learns
ORDERS = 4  # above, left of, inside and before: the first relations
CONVERSES = 6  # where the same follow, the other way round
FREQUENCIES = (1.5, 3.0, 6.0, 12.0)
FEW = 3  # partners: counts are told apart most finely below this


class Advice(NamedTuple):
    """For one block."""

    bias: Tensor  # (B, heads, N, N): added to its attention's scores
    message: Callable[[Tensor], Tensor]  # from its normed input, what to add to its output


class Exchange(nn.Module):
    """Each element hears the mean of its partners in each relation."""

    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.speak = nn.Linear(width, MESSAGE_WIDTH + inner)
        self.hear = nn.Linear(IMPLIED * MESSAGE_WIDTH + inner, inner, bias=False)
        self.out = nn.Linear(inner, width, bias=False)

    def forward(self, means: Tensor, standing: Tensor, h: Tensor) -> Tensor:
        said, gate = self.speak(h).split([MESSAGE_WIDTH, standing.shape[-1]], -1)
        heard = (means @ said).reshape(*h.shape[:2], IMPLIED * MESSAGE_WIDTH)
        return self.out(self.hear(torch.cat([heard, standing], -1)) * F.silu(gate + 1))


class Adapter(nn.Module):
    def __init__(self, size: NetworkConfig) -> None:
        super().__init__()
        self.frequencies = nn.Buffer(torch.tensor(FREQUENCIES, device="cpu"), persistent=False)
        features = 3 * IMPLIED + PLACES + 2 * ORDERS * len(FREQUENCIES)
        self.standing = nn.Linear(features, size.adapter, bias=False)
        self.embed = nn.Linear(size.adapter, size.width, bias=False)
        self.biases = nn.Parameter(torch.zeros(size.depth * size.heads, IMPLIED))
        self.exchanges = nn.ModuleList(
            Exchange(size.width, size.adapter) for _ in range(size.depth)
        )
        for silent in (self.embed, *(one.get_submodule("out") for one in self.exchanges)):
            nn.init.zeros_(silent.get_parameter("weight"))

    def forward(self, relations: Relations, count: Tensor) -> tuple[Tensor, list[Advice]]:
        """What to add to the embedding (B, N, D), and each block's advice."""
        pairs = relations.pairs.float()  # (B, R, N, N)
        by_element = pairs.transpose(1, 2)
        partners = by_element.sum(-1)  # (B, N, R)
        means = (by_element / partners.clamp(min=1)[..., None]).flatten(1, 2)  # (B, N·R, N)
        features = [2 * partners / count, partners.clamp(max=1), partners / (partners + FEW)]
        features += [relations.places.float(), *self.rank_waves(partners)]
        standing = F.gelu(self.standing(torch.cat(features, -1)))  # (B, N, A)

        biases = (BIAS_GAIN * self.biases @ pairs.flatten(2)).unflatten(2, pairs.shape[2:])
        return self.embed(standing), [
            Advice(bias, partial(exchange, means, standing))
            for bias, exchange in zip(
                biases.chunk(len(self.exchanges), 1), self.exchanges, strict=True
            )
        ]

    def rank_waves(self, partners: Tensor) -> tuple[Tensor, Tensor]:
        """Of how far along each order an element is, from −1 to 1. They are 0 if it is in none."""
        ahead, behind = partners[..., :ORDERS], partners[..., CONVERSES : CONVERSES + ORDERS]
        rank = (behind - ahead) / (behind + ahead + 1)
        phase = (rank[..., None] * self.frequencies).flatten(-2)
        return phase.sin(), phase.cos() - 1

    def large_layers(self) -> list[nn.Linear]:
        return [layer for layer in self.exchanges.modules() if isinstance(layer, nn.Linear)]
