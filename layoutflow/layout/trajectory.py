"""Every step of one sample, from noise to layout."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from . import outlet
from .geometry import centres, corners_from_xywh
from .layout import Layout


class Frame(NamedTuple):
    time: float
    boxes: np.ndarray
    predicted: np.ndarray
    probabilities: np.ndarray


@dataclass(frozen=True, eq=False)
class Trajectory:
    """Boxes are x, y, width and height in canvas fractions. Early ones may lie off the canvas, or
    have a negative size; the last are those of `layout`."""

    layout: Layout
    types: list[str]  # the columns of `probabilities`
    times: np.ndarray  # (steps,)
    boxes: np.ndarray  # (steps, elements, 4)
    predicted: np.ndarray  # (steps, elements, 4): the final layout, as foreseen at each step
    probabilities: np.ndarray  # (steps, elements, types)

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, step: int) -> Frame:
        time = float(self.times[step])
        return Frame(time, self.boxes[step], self.predicted[step], self.probabilities[step])

    def __iter__(self) -> Iterator[Frame]:
        return (self[step] for step in range(len(self)))

    @property
    def path_length(self) -> float:
        """How far a box's centre travels on average, in canvas fractions."""
        moves = np.diff(centres(corners_from_xywh(self.boxes)), axis=0)
        return float(np.linalg.norm(moves, axis=-1).sum(0).mean())

    def save(self, path: str | Path, style: str = "mockup") -> None:
        """A `.gif` animates the flow; any other format gets the final layout."""
        outlet.formats().save(self, path, style)
