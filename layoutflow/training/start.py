"""The weights that training starts from: fresh, or another model's, carried over to new types."""

import torch
from torch import Tensor, nn

from ..layout import name_key
from ..model.config import ModelConfig
from ..model.folder import Model, Network, build_network
from ..model.network import MagnetNetwork


def first_network(config: ModelConfig, dropout: float, base: Model | None = None) -> Network:
    network = build_network(config, dropout)
    if base is not None:
        network.load_state_dict(_carry_over(base, network, config))
    elif isinstance(network, MagnetNetwork):
        for name, weight in network.named_parameters():
            if "modulation" in name or name.startswith("head"):
                nn.init.zeros_(weight)
            elif name.startswith("magnet"):
                nn.init.normal_(weight, std=0.01)
    return network


def _carry_over(base: Model, network: Network, config: ModelConfig) -> dict[str, Tensor]:
    weights = {key: value.float() for key, value in base.network.state_dict().items()}
    old_keys, new_keys = ([name_key(name) for name in c.types] for c in (base.config, config))
    if old_keys == new_keys:
        return weights
    if not isinstance(network, MagnetNetwork):  # layers that change shape with the bits start anew
        fresh = network.state_dict()
        return {k: v if v.shape == fresh[k].shape else fresh[k] for k, v in weights.items()}

    # Each type takes after its namesake, or else after one of the commonest that are left.
    spare = [i for i, key in enumerate(old_keys) if key not in new_keys] or range(len(old_keys))
    unmatched = [key for key in new_keys if key not in old_keys]
    sources = [
        old_keys.index(key) if key in old_keys else spare[unmatched.index(key) % len(spare)]
        for key in new_keys
    ]
    embed = weights["embed.weight"]
    widths = [4, base.config.bits, 6, len(old_keys)]
    box, bits, flags, types, waves = embed.split([*widths, embed.shape[1] - sum(widths)], 1)
    # The bits spell other types now, so what they contributed moves to the types' own columns.
    types = (types + bits @ base.network.codes.T)[:, sources]
    bits = torch.zeros(len(embed), config.bits)
    weights["embed.weight"] = torch.cat([box, bits, flags, types, waves], 1)
    for key in ("head.weight", "head.bias"):
        weights[key] = torch.cat([weights[key][:4], weights[key][4:][sources]])
    return weights
