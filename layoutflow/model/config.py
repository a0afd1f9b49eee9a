"""What a model folder's `config.json` holds: everything about a model but its weights."""

import math
from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..errors import unknown
from ..layout import Canvas, name_key
from ..layout.outline import PHONE_WIDTH, is_phone
from ..layout.roles import everyday_names, unknown_type
from ..limits import MAX_ELEMENTS
from ..system.choices import Choices
from .families import FAMILIES, Family
from .network import NetworkConfig

FORMAT_VERSION = 2  # format 1 is the same, with no adapter

Share = Annotated[float, Field(ge=0, le=1)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class FlowConfig(Choices):
    path: Literal["linear", "sine", "sincos", "diffusion"] = "linear"
    prior: Literal["gaussian", "uniform", "mixed"] = "gaussian"
    conditioning: Literal["mask", "guidance"] = "mask"


class Habits(_Section):
    """What the training layouts do, which the clean-up imitates. Lengths are (across, down)."""

    holds: dict[str, dict[str, Share]] = {}  # the types that each may contain, and how often
    least_size: dict[str, tuple[Share, Share]] = {}  # smaller than this is a sliver
    small_size: dict[str, tuple[Share, Share]] = {}  # a quarter of the type are smaller
    margins: tuple[Share, Share, Share, Share] = (0, 0, 1, 1)  # the usual corners of the content
    gutter: dict[str, tuple[Share, Share]] = {}  # the usual narrow gap to a neighbour


class ModelConfig(_Section):
    format_version: int = FORMAT_VERSION
    types: list[str] = Field(min_length=1, max_length=1024)
    canvas: Canvas
    most_elements: int = Field(ge=1, le=MAX_ELEMENTS)  # in a training layout
    count_histogram: list[Annotated[int, Field(ge=0)]] = Field(max_length=MAX_ELEMENTS)  # from 1 up
    network: NetworkConfig = NetworkConfig()
    flow: FlowConfig = FlowConfig()
    habits: Habits = Habits()
    overlap_ignores: list[str] = []  # types left out of the Overlap measure
    real_scores: dict[str, float] = {}  # measures of real layouts, to compare samples with

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        if self.network.kind not in FAMILIES:
            raise unknown("network", self.network.kind, FAMILIES)
        if self.flow.path not in self.family.solvers:
            raise unknown("path for this network", self.flow.path, self.family.solvers)
        if self.network.adapter and not self.family.size.adapter:
            raise ValueError(f"{self.family.description} has no adapter")
        if not any(self.count_histogram):
            raise ValueError("count_histogram is empty")
        if len(self._type_indexes) < len(self.types):
            raise ValueError("two types have the same name")
        habits = self.habits
        held = [name for names in habits.holds.values() for name in names]
        for name in (*habits.holds, *held, *habits.least_size, *habits.small_size, *habits.gutter):
            self.type_index(name)
        return self

    @cached_property
    def _type_indexes(self) -> dict[str, int]:
        return {name_key(name): index for index, name in enumerate(self.types)}

    def type_index(self, name: str, where: str = "") -> int:
        """Of one of its types, or of the one that stands for an everyday name."""
        key = name_key(name)
        index = self._type_indexes.get(
            name_key(self.everyday[key]) if key in self.everyday else key
        )
        if index is None:
            raise unknown_type(name, self.types, where)
        return index

    @cached_property
    def everyday(self) -> dict[str, str]:
        return everyday_names(self.types)

    @property
    def page_in_points(self) -> Canvas:
        """Screenshots count a phone's pixels, of which there are several to a point."""
        width, height = self.canvas.width, self.canvas.height
        if not is_phone(self.canvas) or width < 2 * PHONE_WIDTH:
            return self.canvas
        return Canvas(width=PHONE_WIDTH, height=round(PHONE_WIDTH * height / width))

    @property
    def family(self) -> Family:
        return FAMILIES[self.network.kind]

    @property
    def bits(self) -> int:
        return max(1, math.ceil(math.log2(len(self.types) + self.family.first_code)))

    @property
    def codes(self) -> np.ndarray:
        """Each type's number in binary, least significant bit first, as ±1: (types, bits)."""
        numbers = np.arange(len(self.types)) + self.family.first_code
        return (2 * (numbers[:, None] >> np.arange(self.bits) & 1) - 1).astype(np.float32)

    @property
    def element_limit(self) -> int:
        return self.family.padded_slots or MAX_ELEMENTS

    @property
    def solver(self) -> str:
        """The one that it samples with by default."""
        return self.family.solvers[self.flow.path]

    @property
    def nests(self) -> bool:
        return bool(self.habits.holds)

    @property
    def columns_first(self) -> bool:
        """Pages read down one column and then the next. Screens, whose boxes nest, read by rows."""
        return not self.nests
