"""What every family's network has in common."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import torch
from pydantic import BaseModel, ConfigDict, Field, model_validator
from torch import Tensor, nn

from ..flow.paths import Path
from ..layout.relations import Relations

Weights = dict[str, Tensor]
ADAPTER = "adapter."  # how the names of its weights begin


class NetworkConfig(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: str = "magnet"  # its key in `FAMILIES`
    width: int = Field(256, ge=1, le=4096)
    depth: int = Field(6, ge=1, le=64)
    heads: int = Field(8, ge=1, le=64)
    hidden: int = Field(768, ge=1, le=16384)
    bands: int = Field(8, ge=1, le=16)  # the magnet network's Fourier frequencies
    adapter: int = Field(0, ge=0, le=4096)  # the width of the part that hears relations, if any
    embedding: int = Field(128, ge=1, le=4096)  # the paper's network's box and type embeddings

    @model_validator(mode="after")
    def _check_heads(self) -> Self:
        if self.width % self.heads:
            raise ValueError("width should be a multiple of heads")
        return self


class Network(nn.Module):
    """Shapes: B layouts, N slots, K types, and a state of 4 + bits numbers a slot."""

    def __init__(self, size: NetworkConfig, codes: np.ndarray, path: Path, dropout: float) -> None:
        """`codes` (K, bits) spell the types."""
        super().__init__()
        self.codes, self.path = nn.Buffer(torch.from_numpy(codes), persistent=False), path

    def predict(
        self, x: Tensor, known: Tensor, t: Tensor, relations: Relations | None = None
    ) -> tuple[Tensor, Tensor]:
        """The clean state (B, N, 4 + bits) and the type probabilities (B, N, K).

        Only a network with an adapter is given `relations`.
        """
        raise NotImplementedError

    def initialise(self) -> None:
        """Set the weights for training from nothing, where torch's own choice will not do."""

    def retyped(self, base: "Network", sources: Sequence[int]) -> Weights:
        """The weights of `base`, fitted to this one's types, each of which takes after a source."""
        raise NotImplementedError

    def mix_precision(self, dtype: torch.dtype) -> None:
        """Compute in 16 bits wherever the network can bear it."""

    def large_layers(self) -> list[nn.Linear]:
        """Those that `mix_precision` covers, and that the time goes to."""
        return []
