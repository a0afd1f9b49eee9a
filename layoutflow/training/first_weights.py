"""The weights that training starts from: fresh, or another model's, carried over to new types."""

from collections.abc import Sequence

from ..layout import name_key
from ..model.config import ModelConfig
from ..model.folder import Model, build_network
from ..model.network import Network


def first_network(config: ModelConfig, dropout: float, base: Model | None = None) -> Network:
    network = build_network(config, dropout)
    if base is None:
        network.initialise()
        return network
    old, new = ([name_key(name) for name in one.types] for one in (base.config, config))
    same = old == new
    network.load_state_dict(
        base.network.state_dict() if same else network.retyped(base.network, _sources(old, new))
    )
    return network


def _sources(old: Sequence[str], new: Sequence[str]) -> list[int]:
    """Each new type takes after its namesake, or else after one of the commonest that are left."""
    spare = [index for index, name in enumerate(old) if name not in new] or range(len(old))
    unmatched = [name for name in new if name not in old]
    return [
        old.index(name) if name in old else spare[unmatched.index(name) % len(spare)]
        for name in new
    ]
