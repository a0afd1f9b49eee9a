"""Which of an outline's orders the given positions leave room for."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from ..layout.geometry import centres, sizes
from ..layout.relations import transitive
from .pins import Pins

LEAST_ROOM, MOST_OF_CANVAS = 0.03, 0.5  # a free box needs the first, and all of them the second
ROUNDING = 1e-6


@dataclass(frozen=True)
class Room:
    """Arrays are (N, 2), across and down."""

    low: np.ndarray  # the box starts here or earlier; NaN if nothing places it
    high: np.ndarray  # and ends here or later
    least: np.ndarray  # the room that it needs
    margins: np.ndarray  # (4,)
    shapes: Sequence[Hashable]  # equal for elements that may be set alike

    @classmethod
    def of_pins(
        cls, pins: Pins, inside: np.ndarray, margins: np.ndarray, shapes: Sequence[Hashable]
    ) -> "Room":
        """A holder reaches at least as far as what is placed in it."""
        least = np.where(pins.resizes, min(LEAST_ROOM, MOST_OF_CANVAS / len(inside)), pins.size)
        own_low = pins.low(least)
        contents = (inside | np.eye(len(inside), dtype=bool))[..., None]
        low = np.fmin.reduce(np.where(contents, own_low[:, None], np.nan))
        high = np.fmax.reduce(np.where(contents, (own_low + least)[:, None], np.nan))
        return cls(low, high, least, margins, shapes)

    @classmethod
    def of_sketch(cls, corners: np.ndarray, shapes: Sequence[Hashable]) -> "Room":
        """An order stands if the boxes' middle halves keep to it."""
        centre, half = centres(corners), sizes(corners) / 2
        return cls(centre - half / 2, centre + half / 2, half, np.array([0, 0, 1, 1]), shapes)

    @property
    def placed(self) -> np.ndarray:
        return ~np.isnan(self.low).any(-1)

    def nearest_order(self, order: np.ndarray, axis: int) -> np.ndarray:
        """`allows`; but a free box that has no room on its side of a given one takes the other."""
        allowed, free = self.allows(order, axis), np.isnan(self.low[:, axis])
        swapped = (order & ~allowed & (free != free[:, None])).T
        return self.allows(allowed | swapped, axis) if swapped.any() else allowed

    def allows(self, order: np.ndarray, axis: int) -> np.ndarray:
        """`order` (N, N) says that i comes before j on this axis. Gives the pairs that can."""
        low, high, least = self.low[:, axis], self.high[:, axis], self.least[:, axis]
        free = np.isnan(low)
        if free.all():
            return order
        in_turn = transitive(order).sum(0).argsort(kind="stable")

        # A free box must start early enough for the free ones after it to fit.
        latest_start = np.where(free, self.margins[axis + 2] - least, low)
        for box in in_turn[::-1]:
            if free[box]:
                following = latest_start[order[box] & free] - least[box]
                latest_start[box] = following.min(initial=latest_start[box])

        allowed, earliest_end = order.copy(), high.copy()
        for box in in_turn:
            both_free = free & free[box]
            allowed[:, box] &= both_free | (earliest_end <= latest_start[box] + ROUNDING)
            if free[box]:
                start = earliest_end[allowed[:, box]].max(initial=self.margins[axis])
                earliest_end[box] = start + least[box]
        return allowed
