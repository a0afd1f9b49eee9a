"""What the user chooses for a run, and how it combines with the presets."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..errors import LayoutFlowError, explain, require_between, unknown
from ..layout import Canvas
from ..limits import MAX_SEED
from ..model.config import FlowConfig, ModelConfig, NetworkConfig
from .recipe import NETWORKS, Recipe, choose_recipe


@dataclass(frozen=True, kw_only=True)
class Options:
    """None leaves a choice to the preset, the data and the device."""

    base: str | Path | None = None  # a model to fine-tune
    preset: str | NetworkConfig | None = None  # "default", "paper", or a network's sizes
    minutes: float | None = None
    steps: int | None = None
    rows: int | None = None
    learning_rate: float | None = None
    l1_weight: float | None = None
    seed: int | None = None
    path: str | None = None
    prior: str | None = None
    conditioning: str | None = None
    canvas: Canvas | None = None
    device: str | None = None
    compiled: bool = True
    resume: bool = False
    overwrite: bool = False

    def __post_init__(self) -> None:
        bounds = {
            "minutes": (0.01, 1e5), "steps": (1, 10**9), "rows": (1, 8192),
            "learning_rate": (1e-8, 1e3), "l1_weight": (0.0, 100.0), "seed": (0, MAX_SEED),
        }  # fmt: skip
        for name, value in self.chosen(*bounds).items():
            require_between(name, value, *bounds[name])
        if isinstance(self.preset, str) and self.preset not in NETWORKS:
            raise unknown("preset", self.preset, NETWORKS)
        if self.preset and self.base:
            raise LayoutFlowError("a model that is fine-tuned keeps its network, so give no preset")

    def chosen(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}

    def architecture(self, base: ModelConfig | None) -> tuple[NetworkConfig, FlowConfig]:
        preset = self.preset or "default"
        size = base.network if base else NETWORKS[preset] if isinstance(preset, str) else preset
        inherited = base.flow.model_dump() if base else {}
        try:
            flow = FlowConfig(**inherited | self.chosen("path", "prior", "conditioning"))
        except ValidationError as error:
            raise explain(error) from None
        if size.kind == "magnet" and flow.path != "linear":
            raise LayoutFlowError(
                f"the {flow.path} path needs the paper's network: add --preset paper"
            )
        if flow.path == "diffusion" and flow.prior != "gaussian":
            raise LayoutFlowError("diffusion needs the gaussian prior")
        return size, flow

    def recipe(self, kind: str, layouts: int, on_gpu: bool) -> Recipe:
        recipe = choose_recipe(kind, layouts, on_gpu, bool(self.minutes), bool(self.base))
        return replace(recipe, **self.chosen("steps", "rows", "learning_rate", "l1_weight", "seed"))
