"""The examples as the page shows them: each with a picture of what it gives."""

from typing import Any

from layoutflow import Layout
from layoutflow.editing import text

from . import wire
from .catalogue import Catalogue


def previews(catalogue: Catalogue) -> dict[str, list[dict[str, Any]]]:
    """For each model, in the order of its examples. A sketch is shown as it is."""
    shown: dict[str, list[dict[str, Any]]] = {}
    for name, pipeline in catalogue.pipelines.items():
        for seed, example in enumerate(catalogue.examples[name]):
            layout = (
                text.read(example["outline"])
                if "outline" in example
                else Layout.from_dict(example["layout"])
            )
            if example["task"] != "refine":
                (layout,) = pipeline.generate(layout, seed=seed)
            shown.setdefault(name, []).append(
                {"layout": layout.to_dict(), "pieces": wire.pieces(layout)}
            )
    return shown
