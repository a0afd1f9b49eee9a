"""How far guidance lowers unlike losses, and what that costs in tidiness.

python -m benchmarks.guidance
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from layoutflow import Layout, LayoutFlow
from layoutflow.datasets.boxes import to_boxes
from layoutflow.evaluation.measures import measure

SAMPLES = 64
TYPES = {
    "rico": ["Image", "Toolbar", "Text", "Text", "Text", "Icon", "Input", "Text Button"],
    "publaynet": ["figure", "title", "text", "text", "text", "text", "text"],
}


def to_a_point(boxes: Tensor, t: float) -> Tensor:
    """The first box's centre goes to the lower right."""
    centre = boxes[:, 0, :2] + boxes[:, 0, 2:] / 2
    return (centre - torch.tensor([0.7, 0.75])).norm(dim=-1)


def symmetric(boxes: Tensor, t: float) -> Tensor:
    return (boxes[..., 0] + boxes[..., 2] / 2 - 0.5).abs().mean(1)


def left_half(boxes: Tensor, t: float) -> Tensor:
    return (boxes[..., 0] + boxes[..., 2] - 0.5).relu().square().mean(1)


def large_first(boxes: Tensor, t: float) -> Tensor:
    """The first box covers 40% of the canvas."""
    return (boxes[:, 0, 2] * boxes[:, 0, 3] - 0.4).abs()


def equal_widths(boxes: Tensor, t: float) -> Tensor:
    return boxes[..., 2].var(1)


def clear_band(boxes: Tensor, t: float) -> Tensor:
    """Nothing lies between 40% and 60% of the height."""
    top, bottom = boxes[..., 1], boxes[..., 1] + boxes[..., 3]
    return torch.minimum(bottom - 0.4, 0.6 - top).relu().sum(1)


LOSSES = (to_a_point, symmetric, left_half, large_first, equal_widths, clear_band)


def boxes_of(layouts: Sequence[Layout]) -> Tensor:
    return torch.tensor(np.array([layout.boxes() for layout in layouts]))


def main() -> None:
    print("| Loss left, collisions, crisp | Strength 0.3 | 1 | 3 | 1, raw |")
    for name, types in TYPES.items():
        pipeline = LayoutFlow.from_pretrained(name)
        brief = {"elements": [{"type": kind} for kind in types]}
        plain = pipeline.generate(brief, samples=SAMPLES, seed=0)
        print(f"| {name}, unguided | {_tidiness(pipeline, plain)} |")
        for loss in LOSSES:
            cells = []
            for strength, raw in ((0.3, False), (1, False), (3, False), (1, True)):
                guided = pipeline.generate(
                    brief,
                    samples=SAMPLES,
                    seed=0,
                    guidance=loss,
                    guidance_strength=strength,
                    raw=raw,
                )
                left = loss(boxes_of(guided), 1).mean() / loss(boxes_of(plain), 1).mean()
                cells.append(f"{left:.0%}, {_tidiness(pipeline, guided)}")
            print(f"| {loss.__name__} | {' | '.join(cells)} |")


def _tidiness(pipeline: LayoutFlow, layouts: Sequence[Layout]) -> str:
    scores = measure([to_boxes(layout, pipeline.config) for layout in layouts], pipeline.config)
    return "{collisions:.0%}, {crisp:.2f}".format(**scores)


if __name__ == "__main__":
    main()
