"""What the user chooses for a run, and how it combines with the presets."""

from pathlib import Path
from typing import Annotated, Any, Self, TypedDict

from pydantic import BeforeValidator, model_validator

from ..errors import LayoutFlowError, unknown
from ..layout import Canvas
from ..limits import MAX_SEED
from ..model.config import FlowConfig, ModelConfig
from ..model.families import FAMILIES, PRESETS, Family
from ..model.network import NetworkConfig
from ..system.choices import Choices, between
from .objectives import OBJECTIVES
from .recipe import Recipe


class Keywords(TypedDict, total=False):
    """The keywords of `train`. None leaves a choice to the preset, the data and the device."""

    base: str | Path | None
    """A model to fine-tune."""
    only_relations: bool
    """Teach `base` to follow outlines and rules, and leave the rest of it as it is."""
    preset: str | NetworkConfig | None
    """`default`, `paper`, or a network's sizes."""
    minutes: float | None
    steps: int | None
    rows: int | None
    """Packs of layouts in a step."""
    learning_rate: float | None
    l1_weight: float | None
    seed: int | None
    path: str | None
    prior: str | None
    conditioning: str | None
    canvas: Canvas | None
    device: str | None
    compiled: bool
    resume: bool
    overwrite: bool


def _sizes(preset: Any) -> Any:
    if isinstance(preset, str) and preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    return PRESETS[preset] if isinstance(preset, str) else preset


def _with_adapter(size: NetworkConfig) -> NetworkConfig:
    """A network from before there were adapters gains one, in proportion to its width."""
    usual = FAMILIES[size.kind].size
    adapter = size.adapter or usual.adapter * size.width // usual.width
    return size.model_copy(update={"adapter": adapter})


class Options(Choices):
    base: str | Path | None = None
    only_relations: bool = False
    preset: Annotated[NetworkConfig | None, BeforeValidator(_sizes)] = None
    minutes: Annotated[float, between(0.01, 100_000)] | None = None
    steps: Annotated[int, between(1, 10**9)] | None = None
    rows: Annotated[int, between(1, 8192)] | None = None
    learning_rate: Annotated[float, between(1e-8, 1000)] | None = None
    l1_weight: Annotated[float, between(0, 100)] | None = None
    seed: Annotated[int, between(0, MAX_SEED)] | None = None
    path: str | None = None
    prior: str | None = None
    conditioning: str | None = None
    canvas: Canvas | None = None
    device: str | None = None
    compiled: bool = True
    resume: bool = False
    overwrite: bool = False

    @model_validator(mode="after")
    def _check_base(self) -> Self:
        if self.preset and self.base:
            raise ValueError("a model that is fine-tuned keeps its network, so give no preset")
        if self.only_relations and not (self.base or self.resume):
            raise ValueError("relations are added to a model, so name one to start from")
        return self

    def _chosen(self, *names: str) -> dict[str, Any]:
        return self.model_dump(include=set(names), exclude_none=True)

    def architecture(self, base: ModelConfig | None) -> tuple[NetworkConfig, FlowConfig]:
        size = _with_adapter(base.network) if base else self.preset or PRESETS["default"]
        inherited = base.flow.model_dump() if base else {}
        flow_config = FlowConfig.of(inherited | self._chosen("path", "prior", "conditioning"))
        if flow_config.path not in FAMILIES[size.kind].solvers:
            able = next(
                family for family in FAMILIES.values() if flow_config.path in family.solvers
            )
            message = (
                f"the {flow_config.path} path needs {able.description}: add --preset {able.preset}"
            )
            raise LayoutFlowError(message)
        if flow_config.path == "diffusion" and flow_config.prior != "gaussian":
            raise LayoutFlowError("diffusion needs the gaussian prior")
        return size, flow_config

    def recipe(self, family: Family, layouts: int, on_gpu: bool) -> Recipe:
        objective = OBJECTIVES[family.objective]
        recipe = objective.full_recipe(layouts)
        if not on_gpu:
            recipe = recipe.for_cpu(objective.cpu_packs, bool(self.minutes), bool(self.base))
        if self.only_relations:
            recipe = recipe.for_adapter()
        chosen = self._chosen("steps", "learning_rate", "l1_weight", "seed")
        return recipe.model_copy(update=chosen | {"packs": self.rows or recipe.packs})
