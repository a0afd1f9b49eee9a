"""The models on offer. They are loaded at the start, so a visitor can only choose among them."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from layoutflow import Layout, LayoutFlow, LayoutFlowError
from layoutflow.drawing.boxes import colour
from layoutflow.drawing.looks import look_named
from layoutflow.errors import unknown
from layoutflow.system.bundled import BUNDLED

from .names import model_name
from .presets import examples_for
from .translating import Translation, best_informed
from .wire import editable

MODELS_VARIABLE = "LAYOUTFLOW_MODELS"


def name_sources(entries: Sequence[str] | None) -> dict[str, str]:
    """Each entry is a model, or `name=model`. A folder goes by its last part, not its path."""
    named: dict[str, str] = {}
    listed = entries or os.environ.get(MODELS_VARIABLE, "").split(",")
    for entry in [entry.strip() for entry in listed if entry.strip()] or BUNDLED:
        name, _, source = ("", "", entry) if Path(entry).exists() else entry.rpartition("=")
        name = name or (Path(source).resolve().name if Path(source).exists() else source)
        if name in named:
            raise LayoutFlowError(f"two models are called {name!r}; give one as name=model")
        named[name] = source
    return named


class Catalogue:
    def __init__(self, entries: Sequence[str] | None = None, device: str | None = None) -> None:
        sources = name_sources(entries)
        # ZeroGPU charges each call to the visitor and is slow to start, so only bulk goes there.
        zero_gpu = bool(os.environ.get("SPACES_ZERO_GPU"))
        self.pipelines = {
            name: LayoutFlow.from_pretrained(source, "cpu" if zero_gpu else device)
            for name, source in sources.items()
        }
        self.bulk_pipelines = {
            name: LayoutFlow.from_pretrained(source, device, runtime="torch")
            for name, source in sources.items()
            if zero_gpu
        }
        self.default = next(iter(self.pipelines))

    def name(self, model: str | None) -> str:
        name = self.default if model in (None, "") else model
        if not isinstance(name, str) or name not in self.pipelines:
            raise unknown("model", model, self.pipelines)
        return name

    def __getitem__(self, model: str | None) -> LayoutFlow:
        return self.pipelines[self.name(model)]

    def best_informed(self, layout: Layout, preferred: str | None) -> str:
        """The model that knows the most of its types."""
        first = [self.pipelines[preferred]] if preferred in self.pipelines else []
        best = best_informed(layout, [*first, *self.pipelines.values()])
        return next(name for name, pipeline in self.pipelines.items() if pipeline is best)

    def translated(self, layout: Layout, model: str | None) -> Translation:
        return Translation(layout, self[model], self.pipelines.values())

    def editable(self, layout: Layout, model: str | None) -> dict[str, Any]:
        return editable(layout, self[model], [*self.pipelines.values()])

    @cached_property
    def examples(self) -> dict[str, list[dict[str, Any]]]:
        return {name: examples_for(pipeline) for name, pipeline in self.pipelines.items()}

    def describe(self) -> dict[str, Any]:
        """What the canvas needs to know of each model."""
        return {name: self._described(name, pipeline) for name, pipeline in self.pipelines.items()}

    def _described(self, name: str, pipeline: LayoutFlow) -> dict[str, Any]:
        config, (title, line) = pipeline.config, model_name(name, pipeline)
        return {
            "title": title,
            "line": line,
            "types": [
                {"name": t, "colour": colour(t), "look": look_named(t).kind} for t in config.types
            ],
            "everyday": config.everyday,
            "page": config.canvas.to_dict(),
            "points": config.page_in_points.to_dict(),
            "solver": config.solver,
            "diffusion": config.flow.path == "diffusion",
            "limit": config.element_limit,
            "examples": self.examples[name],
        }
