"""The models on offer. They are loaded at the start, so a visitor can only choose among them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from layoutflow import LayoutFlow, LayoutFlowError
from layoutflow.drawing.boxes import colour
from layoutflow.drawing.looks import look_named
from layoutflow.errors import unknown
from layoutflow.system.bundled import BUNDLED

from .presets import examples_for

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

    def describe(self) -> dict[str, Any]:
        """What the canvas needs to know of each model."""
        return {
            name: {
                "types": [
                    {"name": t, "colour": colour(t), "look": look_named(t).kind}
                    for t in pipeline.types
                ],
                "page": pipeline.config.canvas.to_dict(),
                "limit": pipeline.config.element_limit,
                "examples": examples_for(pipeline),
            }
            for name, pipeline in self.pipelines.items()
        }
