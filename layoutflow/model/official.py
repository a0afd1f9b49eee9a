"""Load the checkpoints that the paper's authors released, without running their pickled code."""

from pathlib import Path
from typing import Any

import torch

from ..errors import LayoutFlowError
from ..system.bundled import bundled_folder
from .folder import Model, build_network, fill, read_config
from .network import NetworkConfig

RELEASED = {
    "rico": "checkpoints/checkpoint_RICO_LayoutFlow.ckpt",
    "publaynet": "checkpoints/checkpoint_PubLayNet_LayoutFlow.ckpt",
}
_DATA_BY_BITS = {5: "rico", 3: "publaynet"}  # whose types are in the bundled models' order
_COUNT_HISTOGRAMS = {
    "rico": [483, 351, 504, 619, 614, 700, 727, 636, 625, 636,
             552, 523, 400, 461, 534, 373, 333, 322, 276, 333],
    "publaynet": [32, 334, 423, 422, 540, 723, 825, 905, 950, 959,
                  895, 781, 620, 478, 359, 262, 188, 140, 97, 66],
}  # fmt: skip


class _Inert:
    """Stands in for every class and function that a checkpoint names, and does nothing."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __setstate__(self, state: Any) -> None:
        pass


def load_official(path: Path) -> Model:
    try:
        names = torch.serialization.get_unsafe_globals_in_checkpoint(path)
        with torch.serialization.safe_globals([(_Inert, name) for name in names]):
            state = torch.load(path, map_location="cpu", weights_only=True)["state_dict"]
        weights = {
            key.removeprefix("model."): value
            for key, value in state.items()
            if key.startswith("model.") and key != "model.pos_enc.pe"  # a buffer they never use
        }
        embedding, bits = weights["type_embed.weight"].shape
        hidden, width = weights["transformer.layers.0.linear1.weight"].shape
        depth = sum(key.endswith(".linear1.weight") for key in weights)
        size = NetworkConfig(
            kind="paper", width=width, depth=depth, hidden=hidden, embedding=embedding
        )
        data = _DATA_BY_BITS[bits]
    except Exception as error:  # a broken archive or pickle can raise nearly anything
        message = f"it is damaged, or not one of the paper's checkpoints ({type(error).__name__})"
        raise LayoutFlowError(message, str(path)) from None
    facts = {"network": size, "most_elements": 20, "count_histogram": _COUNT_HISTOGRAMS[data]}
    config = read_config(bundled_folder(data)).model_copy(update=facts)
    return Model(config, fill(lambda: build_network(config), weights, path))
