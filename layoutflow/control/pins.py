"""Given numbers, and fitting boxes to them and to the canvas."""

from typing import NamedTuple

from ..geometry import Array, namespace

NO_ROOM = 1e-4


class Pins(NamedTuple):
    """Each is (..., N, 2), across and down, NaN where free. Two on an axis imply the third."""

    start: Array
    centre: Array
    size: Array

    @property
    def resizes(self) -> Array:
        return namespace(self.size).isnan(self.size)

    @property
    def slides(self) -> Array:
        isnan = namespace(self.size).isnan
        return isnan(self.start) & isnan(self.centre)

    @property
    def frozen(self) -> Array:
        """Elements (..., N) whose whole box is given."""
        return ~(self.resizes | self.slides).any(-1)


def fit(corners: Array, pins: Pins, least: Array) -> Array:
    """Make the pins exact, and put boxes of at least `least` on the canvas as far as they allow."""
    xp = namespace(corners)
    low, high = corners[..., :2], corners[..., 2:]
    no_start, no_centre = xp.isnan(pins.start), xp.isnan(pins.centre)
    slides = no_start & no_centre

    room = xp.where(no_start, 1 - abs(2 * pins.centre - 1), 1 - pins.start)
    size = xp.where(slides, high.clip(max=1) - low.clip(min=0), high - low)
    size = xp.maximum(size, least)
    size = xp.where(room > NO_ROOM, xp.minimum(size, room), size)  # NaN, if it slides, fails this
    size = xp.where(pins.resizes, size, pins.size)

    slack = 1 - size  # negative where a given size is larger than the canvas
    low = xp.minimum(xp.maximum(low, slack.clip(max=0)), slack.clip(min=0))
    low = xp.where(slides, low, xp.where(no_start, pins.centre - size / 2, pins.start))
    return xp.concatenate([low, low + size], -1)
