"""The kinds of network, and everything that differs between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import torch

from .magnet import MagnetNetwork
from .network import Network, NetworkConfig
from .paper import PaperNetwork


@dataclass(frozen=True, kw_only=True)
class Family:
    description: str  # for its model card
    network: type[Network]
    preset: str  # its name for `train --preset`
    size: NetworkConfig  # which that preset has
    objective: Literal["clean", "velocity"]  # what it learns to predict
    solvers: Mapping[str, str]  # the paths that it can learn, each with its default solver
    first_code: int  # the number whose bits spell the first type
    padded_slots: int | None  # it always sees this many; else only the elements
    training_slots: int  # the longest layout that it learns from
    stored_as: torch.dtype
    # Of its fast graph, if it has one. Raise it when the network computes something new.
    graph_version: int | None


FAMILIES = {
    "magnet": Family(
        description="a transformer",
        network=MagnetNetwork,
        preset="default",
        size=NetworkConfig(kind="magnet", adapter=128),
        objective="clean",
        solvers={"linear": "corrected"},
        first_code=0,
        padded_slots=None,
        training_slots=48,
        stored_as=torch.float16,
        graph_version=2,
    ),
    "paper": Family(
        description="the LayoutFlow paper's network",
        network=PaperNetwork,
        preset="paper",
        size=NetworkConfig(kind="paper", width=512, depth=4, heads=8, hidden=2048),
        objective="velocity",
        solvers={"linear": "euler", "sine": "euler", "sincos": "euler", "diffusion": "ddim"},
        first_code=1,  # 0 is padding
        padded_slots=20,
        training_slots=20,
        stored_as=torch.float32,  # it is known to be sensitive to less
        graph_version=None,
    ),
}
PRESETS = {family.preset: family.size for family in FAMILIES.values()}
