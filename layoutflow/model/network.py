"""The bundled network: from a noisy state, the clean layout that it points to.

Shapes: B layouts, N rows, K types, D the model's width.
"""

from collections.abc import Sequence
from contextlib import nullcontext

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .config import ModelConfig, NetworkConfig
from .encoding import edges, from_edges, type_codes

TIME_WIDTH = 64
PRODUCTS = ("qkv", "out", "up", "down")  # a block's large layers, where the time goes
HINTS = 4  # auxiliary, mirrored, warped, thinned
CERTAIN = 50.0  # the weight of a known type's bits
UNSEEN = -1e9  # a score that softmax turns into zero


class Attention(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, qkv: Tensor, together: Tensor | None) -> Tensor:
        q, k, v = qkv.unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)  # (B, heads, N, ·)
        mask = None if together is None else together[:, None]
        return F.scaled_dot_product_attention(q, k, v, mask).transpose(1, 2).flatten(2)


class Block(nn.Module):
    """Attention and a feed-forward layer, each scaled and shifted by the time."""

    def __init__(self, size: NetworkConfig, dropout: float) -> None:
        super().__init__()
        self.modulation = nn.Linear(TIME_WIDTH, 4 * size.width)
        self.qkv = nn.Linear(size.width, 3 * size.width)
        self.attention = Attention(size.heads)
        self.out = nn.Linear(size.width, size.width)
        self.up = nn.Linear(size.width, size.hidden)
        self.down = nn.Linear(size.hidden, size.width)
        self.drop = nn.Dropout(dropout)

    def forward(self, h: Tensor, modulation: Sequence[Tensor], together: Tensor | None) -> Tensor:
        gain1, shift1, gain2, shift2 = modulation
        h = h + self.drop(self.out(self.attention(self.qkv(_modulate(h, gain1, shift1)), together)))
        return h + self.drop(self.down(self.drop(F.gelu(self.up(_modulate(h, gain2, shift2))))))


def _modulate(h: Tensor, gain: Tensor, shift: Tensor) -> Tensor:
    if gain.ndim == 1:  # one time for the whole batch, as in sampling: one fused operation
        return F.layer_norm(h, h.shape[-1:], gain, shift)
    return F.layer_norm(h, h.shape[-1:]) * gain + shift


class Magnet(nn.Module):
    """Moves each edge to a weighted mean of other elements' edges, the borders and itself."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 4 * 36)

    def forward(self, h: Tensor, sides: Tensor, left: Tensor, together: Tensor | None) -> Tensor:
        """`sides` is (B, N, 4); `left` is the time that is left, which sharpens the pull."""
        count = h.shape[1]
        # Each axis alone, its 2N edges in a line: (B, N, side, axis, ·) -> (B, axis, 2N, ·)
        values = self.project(h).unflatten(-1, (2, 2, 36)).permute(0, 3, 2, 1, 4).flatten(2, 3)
        edge = sides.unflatten(-1, (2, 2, 1)).permute(0, 3, 2, 1, 4).flatten(2, 3)
        q, k, stay, sharp, border_scores = values.split([16, 16, 1, 1, 2], -1)
        sharpness = (sharp.clamp(-4, 4) + 1).exp() / left[..., None]

        owner = torch.arange(count, device=h.device).repeat(2)
        reachable = owner[:, None] != owner
        if together is not None:
            reachable = reachable & together.repeat(1, 2, 2)[:, None]
        affinity = torch.where(reachable, q @ k.transpose(-1, -2) / 4, UNSEEN)

        # How far each target lies: every edge, the two borders, and where the edge is now.
        offsets = torch.cat([edge.transpose(-1, -2) - edge, -1 - edge, 1 - edge, edge * 0], -1)
        scores = torch.cat([affinity, border_scores, stay + 3], -1) - sharpness * offsets.abs()
        moves = (scores.softmax(-1) * offsets).sum(-1)
        return sides + moves.unflatten(-1, (2, -1)).permute(0, 3, 2, 1).flatten(2)


class MagnetNetwork(nn.Module):
    def __init__(self, config: ModelConfig, dropout: float = 0.0) -> None:
        super().__init__()
        size, types = config.network, len(config.types)
        self.codes = nn.Buffer(torch.from_numpy(type_codes(config)), persistent=False)
        frequencies = torch.pi * 2.0 ** torch.arange(size.bands, device="cpu")
        self.frequencies = nn.Buffer(frequencies, persistent=False)

        self.embed = nn.Linear(4 + config.bits + 5 + 1 + types + 16 * size.bands, size.width)
        self.hint = nn.Linear(HINTS, size.width, bias=False)
        self.time = nn.Sequential(
            nn.Linear(2, TIME_WIDTH), nn.SiLU(), nn.Linear(TIME_WIDTH, TIME_WIDTH), nn.SiLU()
        )
        self.blocks = nn.ModuleList(Block(size, dropout) for _ in range(size.depth))
        self.norm = nn.LayerNorm(size.width)
        self.head = nn.Linear(size.width, 4 + types)
        self.magnet = Magnet(size.width)
        self.block_dtype: torch.dtype | None = None  # mixed precision, for the blocks alone

    def forward(
        self,
        x: Tensor,
        known: Tensor,
        t: Tensor,
        together: Tensor | None = None,
        hints: Tensor | None = None,
        modulations: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """The clean geometry (B, N, 4) and type logits (B, N, K), at times `t`: (B,) or (1,).

        Training packs several layouts into one line of rows: `together` (B, N, N) says which rows
        share a layout, and `hints` (B, N, 4) how each layout differs from the real thing.
        """
        modulations = self.modulations(t) if modulations is None else modulations
        t = t[:, None, None]
        left = 1.001 - t
        geometry, fixed = x[..., :4], known[..., :4]
        trust = torch.where(known[..., 4:], CERTAIN, (t / left**2).clamp(max=CERTAIN))
        evidence = x[..., 4:] @ self.codes.T * trust

        # One logarithm for the batch: a vector's last few round differently from the rest.
        one = torch.ones_like(x[..., :1])
        count = one[:1].sum() if together is None else together.sum(-1, True)
        length = (count.log() - 2) * one
        waves = self.fourier_features(geometry, fixed, t)
        h = self.embed(torch.cat([x, known.float(), length, evidence.softmax(-1), *waves], -1))
        if hints is not None:
            h = h + self.hint(hints)

        h = self.norm(self.run_blocks(h, modulations, together))
        step, logits = self.head(h).split([4, len(self.codes)], -1)
        rough = torch.where(fixed, geometry, geometry + (1 - t) * step)
        clean = from_edges(self.magnet(h, edges(rough), left, together))
        return torch.where(fixed, geometry, clean), logits + evidence

    def predict(
        self, x: Tensor, known: Tensor, t: Tensor, modulations: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The clean state and the type probabilities: what samplers ask of either network."""
        geometry, logits = self(x, known, t, modulations=modulations)
        probabilities = logits.softmax(-1)
        return torch.cat([geometry, probabilities @ self.codes], -1), probabilities

    def fourier_features(self, geometry: Tensor, fixed: Tensor, t: Tensor) -> tuple[Tensor, Tensor]:
        """Sines and cosines of the likely box, each faded while noise would drown it."""
        signal = torch.where(fixed, 1.0, t.clamp(min=0.01))
        guess, blur = geometry / signal, ((1 - signal) / signal) ** 2
        edge_blur = blur[..., :2] + blur[..., 2:] / 4
        phase = torch.cat([guess, edges(guess)], -1)[..., None] * self.frequencies
        blur = torch.cat([blur, edge_blur, edge_blur], -1)[..., None]
        # Below exp(−30) nothing is left, and subnormal numbers would slow the next product.
        fade = (blur * (self.frequencies**2 / -8)).clamp(min=-30).exp()
        return (phase.sin() * fade).flatten(-2), (phase.cos() * fade).flatten(-2)

    def modulations(self, t: Tensor) -> Tensor:
        """Every block's gains and shifts, side by side. They depend on nothing but the time."""
        time = self.time(torch.stack([2 * t - 1, (1.001 - t).log() / 2 + 1], -1))
        parts = torch.stack([block.get_submodule("modulation")(time) for block in self.blocks], 1)
        scale, shift = parts.unflatten(-1, (2, 2, -1)).unbind(-2)  # each (B, depth, 2, D)
        flat = torch.stack([1 + scale, shift], -2).flatten(1)
        return flat[0] if len(t) == 1 else flat[:, None]

    def run_blocks(self, h: Tensor, modulations: Tensor, together: Tensor | None) -> Tensor:
        parts = modulations.chunk(4 * len(self.blocks), -1)
        with torch.autocast(h.device.type, self.block_dtype) if self.block_dtype else nullcontext():
            for index, block in enumerate(self.blocks):
                h = block(h, parts[4 * index : 4 * index + 4], together)
        return h
