"""The paper's network. Its parameters are named as in the authors' checkpoints.

It always sees 20 slots, with no attention mask, and outputs the path's target: the velocity, or
for diffusion the noise.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..flow.paths import Path
from ..layout.relations import Relations
from .network import Network, NetworkConfig, Weights

# Turns analog bits into probabilities. The likeliest type does not depend on it.
BIT_SHARPNESS = 8.0


class TimedNorm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.emb = nn.Sequential(
            nn.Identity(), nn.Linear(1, width // 2), nn.ReLU(), nn.Linear(width // 2, width)
        )
        self.linear = nn.Linear(width, 2 * width)

    def forward(self, h: Tensor, t: Tensor) -> Tensor:
        scale, shift = self.linear(F.silu(self.emb(t))).chunk(2, -1)
        return F.layer_norm(h, h.shape[-1:]) * (1 + scale) + shift


class Layer(nn.Module):
    def __init__(self, size: NetworkConfig, dropout: float) -> None:
        super().__init__()
        self.norm1 = TimedNorm(size.width)
        self.self_attn = nn.MultiheadAttention(size.width, size.heads, dropout, batch_first=True)
        self.norm2 = nn.LayerNorm(size.width)
        self.linear1 = nn.Linear(size.width, size.hidden)
        self.linear2 = nn.Linear(size.hidden, size.width)
        self.drop = nn.Dropout(dropout)

    def forward(self, h: Tensor, t: Tensor) -> Tensor:
        h = self.norm1(h, t)  # the residual starts after this norm
        h = h + self.drop(self.self_attn(h, h, h, need_weights=False)[0])
        return h + self.drop(self.linear2(self.drop(F.relu(self.linear1(self.norm2(h))))))


class Transformer(nn.Module):
    def __init__(self, size: NetworkConfig, dropout: float) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(size, dropout) for _ in range(size.depth))
        self.norm = nn.LayerNorm(size.width)

    def forward(self, h: Tensor, t: Tensor) -> Tensor:
        for layer in self.layers:
            h = layer(h, t)
        return self.norm(h)


class PaperNetwork(Network):
    def __init__(self, size: NetworkConfig, codes: np.ndarray, path: Path, dropout: float) -> None:
        super().__init__(size, codes, path, dropout)
        bits = codes.shape[1]
        self.cond_enc = nn.Embedding(6, size.embedding)
        self.geom_embed = nn.Linear(4, size.embedding)
        self.type_embed = nn.Linear(bits, size.embedding)
        self.elem_embed = nn.Linear(2 * size.embedding, size.width)
        self.transformer = Transformer(size, dropout)
        self.linear = nn.Linear(size.width, 4 + bits)

    def forward(self, x: Tensor, known: Tensor, t: Tensor) -> Tensor:
        free = (~known).long()
        geometry = self.geom_embed(x[..., :4]) + self.cond_enc(free[..., :4].sum(-1))
        kind = self.type_embed(x[..., 4:]) + self.cond_enc(free[..., 4])
        h = self.elem_embed(torch.cat([geometry, kind], -1))
        return self.linear(self.transformer(h, t[:, None, None]))

    def predict(
        self, x: Tensor, known: Tensor, t: Tensor, relations: Relations | None = None
    ) -> tuple[Tensor, Tensor]:
        """The clean state, and probabilities that favour the type whose bits are nearest."""
        clean = self.path.clean(x, self(x, known, t), t[:, None, None])
        return clean, (BIT_SHARPNESS * clean[..., 4:] @ self.codes.T).softmax(-1)

    def retyped(self, base: Network, sources: Sequence[int]) -> Weights:
        """Layers whose shape follows the number of bits start anew."""
        fresh = self.state_dict()
        return {
            k: v if v.shape == fresh[k].shape else fresh[k] for k, v in base.state_dict().items()
        }
