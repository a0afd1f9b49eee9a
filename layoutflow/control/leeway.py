"""How far each box may slide, shrink and grow to make way. The canvas is one more box, the last."""

from typing import NamedTuple

import numpy as np

from ..layout.geometry import sizes
from .constraints import THINNEST
from .edit import Edit
from .pins import Pins

KEPT_SIZE = 0.72  # of a side, however little room there is
CANVAS_BOX = np.array([[0.0, 0.0, 1.0, 1.0]])


class Leeway(NamedTuple):
    size: np.ndarray  # (N, 2), as are the next two: the size that it should have
    least: np.ndarray
    most: np.ndarray
    reach: np.ndarray  # (2, N, 4): the earliest and the latest place of each edge
    margins: np.ndarray  # (N, 4): what it should stay within

    @classmethod
    def of(
        cls, edit: Edit, size: np.ndarray, pins: Pins, may_grow: np.ndarray, margins: np.ndarray
    ) -> "Leeway":
        """What was off the canvas, or in a margin, may stay there."""
        corners, fixed = edit.corners, fixed_edges(pins)
        first = np.where(fixed[:, :2], corners[:, :2], edit.earlier[:, :2].clip(max=0))
        last = np.where(fixed[:, 2:], corners[:, 2:], edit.earlier[:, 2:].clip(min=1))
        gives = pins.resizes & ~fixed[:, 2:]
        size = np.where(gives, size.clip(max=(last - first).clip(min=THINNEST)), sizes(corners))
        last = np.maximum(last, first + size)
        reach = np.where(fixed, corners, [np.tile(first, 2), np.tile(last, 2)])
        least = np.where(gives, np.minimum(size, KEPT_SIZE * sizes(corners)), size)
        most = np.where(gives & may_grow[:, None], last - first, size)

        low = np.minimum(corners, edit.earlier)[:, :2].clip(max=margins[:2]).clip(min=first)
        high = np.maximum(corners, edit.earlier)[:, 2:].clip(min=margins[2:]).clip(max=last)
        size, least, most = (np.vstack([part, sizes(CANVAS_BOX)]) for part in (size, least, most))
        reach = np.stack([with_canvas(places) for places in reach])
        return cls(size, least, most, reach, with_canvas(np.hstack([low, high])))

    def within(self, corners: np.ndarray) -> np.ndarray:
        """The boxes at the sizes that they should have, slid back into reach."""
        earliest, latest = self.reach
        low = corners[:, :2].clip(earliest[:, :2], latest[:, 2:] - self.size)
        return np.hstack([low, low + self.size])


def fixed_edges(pins: Pins) -> np.ndarray:
    """(N, 4). A box with only its centre pinned keeps both edges."""
    return np.hstack([~pins.slides, ~pins.slides & ~pins.anchored])


def with_canvas(corners: np.ndarray) -> np.ndarray:
    return np.vstack([corners, CANVAS_BOX])
