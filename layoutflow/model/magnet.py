"""The bundled network: from a noisy state, the clean layout that it points to.

Shapes: B layouts, N slots, K types, D the model's width.
"""

from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..flow.paths import Path
from ..layout.relations import Relations
from .adapter import Adapter, Advice
from .encoding import edges, from_edges
from .network import Network, NetworkConfig, Weights

TIME_WIDTH = 64
PRODUCTS = ("qkv", "out", "up", "down")  # a block's large layers, where the time goes
HINTS = 4  # auxiliary, mirrored, warped, thinned
CERTAIN = 50.0  # the weight of a known type's bits
END = 1.001  # of time, as the network counts it, so that some is always left
LEAST_SIGNAL = 0.01  # below it, the state says nothing of the box
USUAL_LOG_LENGTH = 2  # of about seven elements
UNSEEN = -1e9  # a score that softmax turns into zero


class Attention(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, qkv: Tensor, together: Tensor | None, bias: Tensor | None) -> Tensor:
        q, k, v = qkv.unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)  # (B, heads, N, ·)
        mask = None if together is None else together[:, None]
        if bias is not None:
            mask = bias if mask is None else torch.where(mask, bias, UNSEEN)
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

    def forward(
        self,
        h: Tensor,
        modulation: Sequence[Tensor],
        together: Tensor | None,
        advice: Advice | None,
    ) -> Tensor:
        gain1, shift1, gain2, shift2 = modulation
        normed = _modulate(h, gain1, shift1)
        attended = self.attention(self.qkv(normed), together, advice.bias if advice else None)
        h = h + self.drop(self.out(attended))
        if advice:
            h = h + self.drop(advice.message(normed))
        return h + self.drop(self.down(self.drop(F.gelu(self.up(_modulate(h, gain2, shift2))))))


def _modulate(h: Tensor, gain: Tensor, shift: Tensor) -> Tensor:
    if gain.ndim == 1:  # one time for the whole batch, as in sampling: one fused operation
        return F.layer_norm(h, h.shape[-1:], gain, shift)
    return F.layer_norm(h, h.shape[-1:]) * gain + shift


class Magnet(nn.Module):
    """Moves each edge to a weighted mean of other elements' edges, the borders and itself."""

    KEY_WIDTH = 16
    # For each edge: a query, a key, its wish to stay, its sharpness, and a score for each border.
    PARTS = (KEY_WIDTH, KEY_WIDTH, 1, 1, 2)
    STAY_BIAS = 3  # so that a new magnet moves nothing
    MOST_LOG_SHARPNESS = 4

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 4 * sum(self.PARTS))

    def forward(self, h: Tensor, sides: Tensor, left: Tensor, together: Tensor | None) -> Tensor:
        """`sides` is (B, N, 4); `left` is the time that is left, which sharpens the pull."""
        q, k, stay, sharp, border_scores = _by_axis(self.project(h)).split(list(self.PARTS), -1)
        edge = _by_axis(sides)  # (B, axis, 2N, 1)
        limit = self.MOST_LOG_SHARPNESS
        sharpness = (sharp.clamp(-limit, limit) + 1).exp() / left[..., None]

        # An edge may follow either edge of any other element of its layout: (B, 1, 2N, 2N).
        owner = torch.arange(h.shape[1], device=h.device).repeat(2)
        reachable = owner[:, None] != owner
        if together is not None:
            reachable = reachable & together.repeat(1, 2, 2)[:, None]
        affinity = torch.where(reachable, q @ k.transpose(-1, -2) / self.KEY_WIDTH**0.5, UNSEEN)

        # Its targets are every edge, the two borders, and where it is now: (B, axis, 2N, 2N + 3).
        offsets = torch.cat([edge.transpose(-1, -2) - edge, -1 - edge, 1 - edge, edge * 0], -1)
        appeal = torch.cat([affinity, border_scores, stay + self.STAY_BIAS], -1)
        pull = (appeal - sharpness * offsets.abs()).softmax(-1)
        moves = (pull * offsets).sum(-1)  # (B, axis, 2N)
        return sides + moves.unflatten(-1, (2, -1)).permute(0, 3, 2, 1).flatten(2)


def _by_axis(values: Tensor) -> Tensor:
    """Each axis alone, with its low edges and then its high ones: (B, N, 4·V) → (B, axis, 2N, V)."""
    return values.unflatten(-1, (2, 2, -1)).permute(0, 3, 2, 1, 4).flatten(2, 3)


class MagnetNetwork(Network):
    def __init__(self, size: NetworkConfig, codes: np.ndarray, path: Path, dropout: float) -> None:
        super().__init__(size, codes, path, dropout)
        types, bits = codes.shape
        frequencies = torch.pi * 2.0 ** torch.arange(size.bands, device="cpu")
        self.frequencies = nn.Buffer(frequencies, persistent=False)

        # The box, the type's bits, the five flags and the length, the likely type, and the waves:
        # a sine and a cosine of the box's four numbers and of its four edges, in each band.
        self.input_widths = [4, bits, 5 + 1, types, 2 * 8 * size.bands]
        self.embed = nn.Linear(sum(self.input_widths), size.width)
        self.hint = nn.Linear(HINTS, size.width, bias=False)
        self.time = nn.Sequential(
            nn.Linear(2, TIME_WIDTH), nn.SiLU(), nn.Linear(TIME_WIDTH, TIME_WIDTH), nn.SiLU()
        )
        self.blocks = nn.ModuleList(Block(size, dropout) for _ in range(size.depth))
        self.norm = nn.LayerNorm(size.width)
        self.head = nn.Linear(size.width, 4 + types)
        self.magnet = Magnet(size.width)
        self.adapter = Adapter(size) if size.adapter else None
        self.block_dtype: torch.dtype | None = None  # mixed precision, for the blocks alone

    def forward(
        self,
        x: Tensor,
        known: Tensor,
        t: Tensor,
        together: Tensor | None = None,
        hints: Tensor | None = None,
        relations: Relations | None = None,
        modulations: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """The clean geometry (B, N, 4) and type logits (B, N, K), at times `t`: (B,) or (1,).

        Training packs several layouts into one line of slots: `together` (B, N, N) says which slots
        share a layout, and `hints` (B, N, 4) how each layout differs from the real thing.
        """
        modulations = self.modulations(t) if modulations is None else modulations
        t = t[:, None, None]
        left = END - t
        geometry, fixed = x[..., :4], known[..., :4]
        trust = torch.where(known[..., 4:], CERTAIN, (t / left**2).clamp(max=CERTAIN))
        evidence = x[..., 4:] @ self.codes.T * trust

        # One logarithm for the batch: a vector's last few round differently from the rest.
        one = torch.ones_like(x[..., :1])
        count = one[:1].sum() if together is None else together.sum(-1, True)
        length = (count.log() - USUAL_LOG_LENGTH) * one
        waves = self.fourier_features(geometry, fixed, t)
        h = self.embed(torch.cat([x, known.float(), length, evidence.softmax(-1), *waves], -1))
        if hints is not None:
            h = h + self.hint(hints)
        advice: Sequence[Advice | None] = [None] * len(self.blocks)
        if self.adapter and relations:
            standing, advice = self.adapter(relations, count)
            h = h + standing

        h = self.norm(self.run_blocks(h, modulations, together, advice))
        step, logits = self.head(h).split([4, len(self.codes)], -1)
        rough = torch.where(fixed, geometry, geometry + (1 - t) * step)
        clean = from_edges(self.magnet(h, edges(rough), left, together))
        return torch.where(fixed, geometry, clean), logits + evidence

    def predict(
        self,
        x: Tensor,
        known: Tensor,
        t: Tensor,
        relations: Relations | None = None,
        modulations: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        geometry, logits = self(x, known, t, relations=relations, modulations=modulations)
        probabilities = logits.softmax(-1)
        return torch.cat([geometry, probabilities @ self.codes], -1), probabilities

    def fourier_features(self, geometry: Tensor, fixed: Tensor, t: Tensor) -> tuple[Tensor, Tensor]:
        """Sines and cosines of the likely box, each faded while noise would drown it."""
        signal = torch.where(fixed, 1.0, t.clamp(min=LEAST_SIGNAL))
        guess, blur = geometry / signal, ((1 - signal) / signal) ** 2
        edge_blur = blur[..., :2] + blur[..., 2:] / 4
        phase = torch.cat([guess, edges(guess)], -1)[..., None] * self.frequencies
        blur = torch.cat([blur, edge_blur, edge_blur], -1)[..., None]
        # Below exp(−30) nothing is left, and subnormal numbers would slow the next product.
        fade = (blur * (self.frequencies**2 / -8)).clamp(min=-30).exp()
        return (phase.sin() * fade).flatten(-2), (phase.cos() * fade).flatten(-2)

    def modulations(self, t: Tensor) -> Tensor:
        """Every block's gains and shifts, side by side. They depend on nothing but the time."""
        time = self.time(torch.stack([2 * t - 1, (END - t).log() / 2 + 1], -1))
        parts = torch.stack([block.get_submodule("modulation")(time) for block in self.blocks], 1)
        scale, shift = parts.unflatten(-1, (2, 2, -1)).unbind(-2)  # each (B, depth, 2, D)
        flat = torch.stack([1 + scale, shift], -2).flatten(1)
        return flat[0] if len(t) == 1 else flat[:, None]

    def run_blocks(
        self,
        h: Tensor,
        modulations: Tensor,
        together: Tensor | None,
        advice: Sequence[Advice | None],
    ) -> Tensor:
        parts = modulations.chunk(4 * len(self.blocks), -1)
        with torch.autocast(h.device.type, self.block_dtype) if self.block_dtype else nullcontext():
            for index, block in enumerate(self.blocks):
                h = block(h, parts[4 * index : 4 * index + 4], together, advice[index])
        return h

    def initialise(self) -> None:
        """It starts by predicting no change."""
        for name, weight in self.named_parameters():
            if "modulation" in name or name.startswith("head"):
                nn.init.zeros_(weight)
            elif name.startswith("magnet"):
                nn.init.normal_(weight, std=0.01)

    def retyped(self, base: Network, sources: Sequence[int]) -> Weights:
        assert isinstance(base, MagnetNetwork)
        weights = base.state_dict()
        box, bits, flags, types, waves = weights["embed.weight"].split(base.input_widths, 1)
        # The bits spell other types now, so what they contributed moves to the types' own columns.
        types = (types + bits @ base.codes.T)[:, sources]
        bits = torch.zeros(len(box), self.codes.shape[1])
        weights["embed.weight"] = torch.cat([box, bits, flags, types, waves], 1)
        for key in ("head.weight", "head.bias"):
            weights[key] = torch.cat([weights[key][:4], weights[key][4:][sources]])
        return weights

    def mix_precision(self, dtype: torch.dtype) -> None:
        self.block_dtype = dtype

    def large_layers(self) -> list[nn.Linear]:
        return [getattr(block, name) for block in self.blocks for name in PRODUCTS]
