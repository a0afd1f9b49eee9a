"""A model on disk. Each folder is a valid Hub repo: config, safetensors, fast graph and card."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch
from pydantic import ValidationError
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from ..errors import LayoutFlowError, explain
from ..flow.paths import PATHS
from ..system.files import staged
from . import graph
from .config import FORMAT_VERSION, ModelConfig
from .network import ADAPTER, Network, Weights

CONFIG, WEIGHTS, GRAPH = "config.json", "model.safetensors", "model.onnx"
JUDGE, CARD = "judge.safetensors", "README.md"
ADAPTER_WEIGHTS, ADAPTER_GRAPH = "relations.safetensors", "relations.onnx"
MODEL_FILES = (CONFIG, WEIGHTS, GRAPH, ADAPTER_WEIGHTS, ADAPTER_GRAPH, JUDGE, CARD)
# Each fast graph, and the weights that it is made from.
GRAPH_SOURCES = {GRAPH: (WEIGHTS,), ADAPTER_GRAPH: (WEIGHTS, ADAPTER_WEIGHTS)}


@dataclass(frozen=True)
class Model:
    config: ModelConfig
    network: Network
    folder: Path | None = None

    @cached_property
    def parameter_count(self) -> int:
        return sum(weight.numel() for weight in self.network.parameters())


def build_network(config: ModelConfig, dropout: float = 0.0) -> Network:
    return config.family.network(config.network, config.codes, PATHS[config.flow.path], dropout)


def read_config(folder: Path) -> ModelConfig:
    path = folder / CONFIG
    try:
        data = json.loads(path.read_bytes())
    except OSError as error:
        raise LayoutFlowError(
            f"not a model folder ({CONFIG}: {error.strerror})", str(folder)
        ) from None
    except ValueError as error:
        raise LayoutFlowError(f"the file is damaged ({error})", str(path)) from None
    version = data.get("format_version") if isinstance(data, dict) else None
    if not isinstance(version, int):
        raise LayoutFlowError("not a LayoutFlow model: it has no format_version", str(path))
    if version > FORMAT_VERSION:
        message = (
            f"a newer LayoutFlow wrote this (format {version}; this one reads {FORMAT_VERSION})"
        )
        raise LayoutFlowError(f"{message}; upgrade LayoutFlow", str(path))
    try:
        return ModelConfig.model_validate(data)
    except ValidationError as error:
        raise explain(error, str(path)) from None


def is_model_folder(folder: Path) -> bool:
    try:
        read_config(folder)
    except LayoutFlowError:
        return False
    return True


def read_weights(path: Path) -> dict[str, torch.Tensor]:
    try:
        return load_file(path)
    except FileNotFoundError:
        raise LayoutFlowError("the file is missing", str(path)) from None
    except (OSError, SafetensorError) as error:
        raise LayoutFlowError(f"the file is damaged or cut short ({error})", str(path)) from None


def fill[Module: torch.nn.Module](
    build: Callable[[], Module], weights: dict[str, torch.Tensor], where: Path
) -> Module:
    """Build a module from exactly these weights. Nothing is allocated on the config's word."""
    with torch.device("meta"):
        module = build()
    try:
        module.load_state_dict({key: value.float() for key, value in weights.items()}, assign=True)
    except RuntimeError as error:
        cause = str(error).splitlines()[1].strip()[:200]
        raise LayoutFlowError(f"the weights do not fit the model: {cause}", str(where)) from None
    if not all(weight.sum().isfinite() for weight in module.parameters()):
        raise LayoutFlowError("the weights are damaged: some are not finite", str(where))
    return module.eval().requires_grad_(False)


def load_folder(folder: Path) -> Model:
    config, path = read_config(folder), folder / WEIGHTS
    weights = read_weights(path)
    if config.network.adapter:
        weights |= read_weights(folder / ADAPTER_WEIGHTS)
    return Model(config, fill(lambda: build_network(config), weights, path), folder)


def weight_bytes(
    weights: Weights, dtype: torch.dtype = torch.float32, notes: dict[str, str] | None = None
) -> bytes:
    return save({key: value.to("cpu", dtype) for key, value in weights.items()}, notes)


def save_folder(model: Model, folder: Path, fast_graph: bool = True) -> None:
    """Write the config, the weights, and the fast graphs that are missing or out of date there."""
    config = model.config.model_copy(update={"format_version": FORMAT_VERSION})
    files: dict[str, Weights] = defaultdict(dict)
    for key, weight in model.network.state_dict().items():
        files[ADAPTER_WEIGHTS if key.startswith(ADAPTER) else WEIGHTS][key] = weight
    with staged(folder) as scratch:
        (scratch / CONFIG).write_text(config.model_dump_json(indent=1) + "\n", "utf-8")
        for name, weights in files.items():
            (scratch / name).write_bytes(weight_bytes(weights, config.family.stored_as))
        saved = load_folder(scratch)
        if fast_graph and config.family.graph_version:
            for name in GRAPH_SOURCES if config.network.adapter else [GRAPH]:
                sources = [scratch / source for source in GRAPH_SOURCES[name]]
                if not graph.file_is_current(folder / name, config, sources):
                    from .export import export

                    stamp, told = graph.stamp(config, sources), name == ADAPTER_GRAPH
                    export(saved.network, config, scratch / name, stamp, told=told)
