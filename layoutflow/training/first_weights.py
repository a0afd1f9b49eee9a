"""The weights that training starts from: fresh, or another model's, carried over to new types."""

from collections.abc import Sequence

from ..layout import name_key
from ..model.config import ModelConfig
from ..model.folder import Model, build_network
from ..model.network import ADAPTER, Network, Weights
from .recipe import Recipe


def first_network(config: ModelConfig, recipe: Recipe, base: Model | None = None) -> Network:
    network = build_network(config, recipe.dropout)
    if base is None:
        network.initialise()
    else:
        # An adapter that the base lacks keeps its fresh weights, which add nothing.
        network.load_state_dict(network.state_dict() | _carried_over(base, network, config))
    for name, weight in network.named_parameters():
        weight.requires_grad = name.startswith(ADAPTER) or not recipe.adapter_only
    return network


def _carried_over(base: Model, network: Network, config: ModelConfig) -> Weights:
    old, new = ([name_key(name) for name in one.types] for one in (base.config, config))
    if old == new:
        return base.network.state_dict()
    return network.retyped(base.network, _sources(old, new))


def _sources(old: Sequence[str], new: Sequence[str]) -> list[int]:
    """Each new type takes after its namesake, or else after one of the commonest that are left."""
    spare = [index for index, name in enumerate(old) if name not in new] or range(len(old))
    unmatched = [name for name in new if name not in old]
    return [
        old.index(name) if name in old else spare[unmatched.index(name) % len(spare)]
        for name in new
    ]
