"""How much a placing disturbs a layout, in canvas heights that one edge travels."""

from typing import NamedTuple

import numpy as np

from ..layout.geometry import centres, sizes

# What a move costs beside one up or down a column.
SIDEWAYS, OUT_OF_ROW, UNDOCKED, CARRIED = 3.0, 2.0, 3.0, 0.2
TRIMMED, IN_MARGIN = 30.0, 6.0
NARROW, LEVEL = 0.3, 0.01  # a box that is this narrow, and this level with another, is in a row
BAR_WIDTH, BAR_HEIGHT, DOCKED = 0.95, 0.15, 0.004  # a bar this near a margin rests on it


class Disturbance(NamedTuple):
    """Arrays are flat, with an entry for each edge."""

    start: np.ndarray
    weights: np.ndarray
    outward: np.ndarray  # −1 for a low edge, 1 for a high one
    margins: np.ndarray
    opposite: np.ndarray  # the box's other edge on that axis

    @classmethod
    def of(
        cls, start: np.ndarray, margins: np.ndarray, parents: np.ndarray, aspect: float
    ) -> "Disturbance":
        """Boxes would rather slide up and down their column; those in a row, along it."""
        in_row = _in_rows(start, parents)[:, None]
        weights = np.where(in_row, [aspect, OUT_OF_ROW], [SIDEWAYS * aspect, 1])
        weights[_docked(start, margins)] *= UNDOCKED
        weights[parents.any(1)] *= CARRIED
        edges = np.arange(start.size)
        outward = np.where(edges % 4 < 2, -1.0, 1.0)
        opposite = edges - 2 * outward.astype(int)
        return cls(start.ravel(), np.tile(weights, 2).ravel(), outward, margins.ravel(), opposite)

    def of_placing(self, places: np.ndarray) -> float:
        moves = places - self.start
        resized = abs(moves - moves[self.opposite]) * (TRIMMED / 2)
        in_margin = np.maximum((places - self.margins) * self.outward, 0) * IN_MARGIN
        return float((abs(moves) + resized + in_margin) @ self.weights)


def _in_rows(corners: np.ndarray, parents: np.ndarray) -> np.ndarray:
    holder = np.where(parents.any(1), parents.argmax(1), -1)
    level = centres(corners)[:, 1]
    beside = (abs(level - level[:, None]) < LEVEL) & (holder == holder[:, None])
    return (sizes(corners)[:, 0] < NARROW) & (beside.sum(1) > 1)  # each is beside itself


def _docked(corners: np.ndarray, margins: np.ndarray) -> np.ndarray:
    width, height = sizes(corners).T
    on_margin = (abs(corners - margins)[:, 1::2] < DOCKED).any(1)
    return on_margin & (width > BAR_WIDTH) & (height < BAR_HEIGHT)
