"""The judge: a network whose features tell real layouts from flawed ones, and FID over them."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor, nn

from ..datasets.boxes import Boxes, identity, stacks
from ..model.folder import fill, read_weights, weight_bytes
from ..system.files import staged

WIDTH = 256
_TRAINED_ON = "trained_on"


def transformer() -> nn.TransformerEncoder:
    layer = nn.TransformerEncoderLayer(WIDTH, nhead=4, dim_feedforward=128, batch_first=True)
    return nn.TransformerEncoder(layer, num_layers=4, enable_nested_tensor=False)


class Judge(nn.Module):
    def __init__(self, types: int) -> None:
        super().__init__()
        self.box = nn.Linear(4, WIDTH)
        self.label = nn.Embedding(types, WIDTH)
        self.join = nn.Linear(2 * WIDTH, WIDTH)
        self.summary = nn.Parameter(torch.randn(WIDTH))
        self.encoder = transformer()

    @classmethod
    def load(cls, path: Path, types: int) -> "Judge":
        return fill(lambda: cls(types), read_weights(path), path)

    def save(self, path: Path, trained_on: Sequence[Boxes]) -> None:
        notes = {_TRAINED_ON: _digest(trained_on)}
        with staged(path.parent) as scratch:
            (scratch / path.name).write_bytes(weight_bytes(self.state_dict(), torch.float16, notes))

    def forward(self, corners: Tensor, types: Tensor) -> Tensor:
        """One feature vector for each layout of a stack."""
        slots = self.join(torch.cat([self.box(corners), self.label(types)], -1)).relu()
        return self.encoder(torch.cat([self.summary.expand(len(slots), 1, -1), slots], 1))[:, 0]

    @torch.inference_mode()
    def features(self, layouts: Sequence[Boxes]) -> np.ndarray:
        features, device = np.empty((len(layouts), WIDTH)), self.summary.device
        for positions, (corners, types) in stacks(layouts, most=128):
            inputs = (
                torch.tensor(corners, device=device).float(),
                torch.tensor(types, device=device),
            )
            features[positions] = self(*inputs).cpu().numpy()
        return features


def was_trained_on(path: Path, layouts: Sequence[Boxes]) -> bool:
    """Whether the judge in this file learned from exactly these."""
    with safe_open(path, "pt") as file:
        return (file.metadata() or {}).get(_TRAINED_ON) == _digest(layouts)


def _digest(layouts: Sequence[Boxes]) -> str:
    return hashlib.sha256(b"".join(map(identity, layouts))).hexdigest()


def frechet_distance(first: np.ndarray, second: np.ndarray) -> float:
    """|μ₁ − μ₂|² + tr(Σ₁ + Σ₂ − 2·√(Σ₁Σ₂)) between Gaussians fitted to two sets of vectors."""
    one, other = np.cov(first.T), np.cov(second.T)
    values, vectors = np.linalg.eigh(one)
    root = vectors * np.sqrt(values.clip(min=0))
    shared = np.sqrt(np.linalg.eigvalsh(root.T @ other @ root).clip(min=0)).sum()
    shift = first.mean(0) - second.mean(0)
    return max(0.0, float(shift @ shift + np.trace(one + other) - 2 * shared))
