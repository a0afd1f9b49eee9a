"""Given numbers, and fitting boxes to them and to the canvas."""

import math
from typing import NamedTuple

from ..system.arrays import Array, namespace

NO_ROOM = 1e-4  # less than this is rounding


class Pins(NamedTuple):
    """Each is (..., N, 2), across and down. Two given numbers on an axis imply the third."""

    start: Array  # NaN where free, as are the next two
    centre: Array
    size: Array
    resizes: Array
    slides: Array
    room: Array  # the largest size that keeps a box of given position on the canvas
    frozen: Array  # (..., N): the whole box is given

    @classmethod
    def of(cls, start: Array, centre: Array, size: Array) -> "Pins":
        xp = namespace(size)
        resizes, slides = xp.isnan(size), xp.isnan(start) & xp.isnan(centre)
        room = xp.where(xp.isnan(start), 1 - abs(2 * centre - 1), 1 - start)
        room = xp.where(room > NO_ROOM, room, math.inf)  # NaN, if it slides, fails this
        return cls(start, centre, size, resizes, slides, room, ~(resizes | slides).any(-1))

    @property
    def numbers(self) -> tuple[Array, Array, Array]:
        return self.start, self.centre, self.size

    @property
    def anchored(self) -> Array:
        """An edge is given without a size, which the network has no way to be told."""
        return self.resizes & ~namespace(self.start).isnan(self.start)

    def low(self, size: Array) -> Array:
        """Where boxes of this size must start; NaN where they slide."""
        xp = namespace(size)
        return xp.where(xp.isnan(self.start), self.centre - size / 2, self.start)

    def only(self, layouts: Array) -> "Pins":
        return Pins(*(part[layouts] for part in self))


def fit(corners: Array, pins: Pins, least: Array) -> Array:
    """Make the pins exact, and put boxes of at least `least` on the canvas as far as they allow."""
    xp = namespace(corners)
    low, high = corners[..., :2], corners[..., 2:]
    size = xp.where(pins.slides, high.clip(max=1) - low.clip(min=0), high - low)
    size = xp.where(pins.resizes, xp.minimum(xp.maximum(size, least), pins.room), pins.size)

    slack = 1 - size  # negative where a given size is larger than the canvas
    low = xp.minimum(xp.maximum(low, slack.clip(max=0)), slack.clip(min=0))
    low = xp.where(pins.slides, low, pins.low(size))
    return xp.concatenate([low, low + size], -1)
