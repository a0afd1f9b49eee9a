"""Which boxes collide, how best to part them, and the nudge that steers a flow clear of them.

Pair arrays are (B, axis, i, j), or (B, i, j) where the axis does not matter.
"""

from typing import NamedTuple

import numpy as np

from ..layout.geometry import NESTED_SHARE, PARTED_SHARE, covered_shares
from ..system.arrays import Array, namespace
from .habits import Tables
from .pins import NO_ROOM, Pins

IMPOSSIBLE = 1e3  # added to the cost of a way out that has no room
USUAL_NESTING = 0.1
DRAWN_IN_SHARES = 0.35, 0.7  # of a box that must lie in its holder already: usual nesting, and rare
# Where boxes nest, a deeper overlap is a layer, such as a drawer, and stays. Parting boxes of given
# sizes trims neither, so there the limit is wider.
DEEPEST = 0.055, 0.08
KEPT_SIZE = 0.5  # the clean-up never shrinks a box to less than this, unless a rule asks
FOLLOW = 0.5  # how far a box's other edge follows a pushed one: 0 shrinks it, 1 slides it
TINY_AREA, LEAST_GIVE = 1e-4, 1e-9  # so that neither a sliver nor two fixed boxes divide by zero


class Scene(NamedTuple):
    """What the clean-up knows of a batch, besides its boxes and types."""

    pins: Pins
    ruled_inside: Array  # (B, i, j): rules put i in j
    tables: Tables

    @property
    def length(self) -> int:
        return self.ruled_inside.shape[1]

    def in_float32(self) -> "Scene":
        """As the flow needs it. The repair works in float64."""
        return self._replace(pins=Pins.of(*np.array(self.pins.numbers, np.float32)))

    def only(self, layouts: Array) -> "Scene":
        return Scene(self.pins.only(layouts), self.ruled_inside[layouts], self.tables)


class Collisions(NamedTuple):
    part: Array  # i and j should be parted
    enclose: Array  # i pokes out of j, and should be drawn in


class Exits(NamedTuple):
    """The ways to part each pair: i before j, across or down."""

    gutter: Array  # the gap to leave
    depth: Array  # how far the two must move in all
    blocked: Array  # pins or margins leave no room, or it is too far


def find_collisions(corners: Array, types: Array, scene: Scene) -> Collisions:
    xp, covered = namespace(corners), covered_shares(corners)
    holds = scene.tables.holds[types[:, :, None], types[:, None, :]]
    # A box that is mostly in a likely holder belongs there. It takes more to be drawn into a rare
    # holder or one of its own kind, since that could just be hiding a collision.
    common, unlike = holds >= USUAL_NESTING, types[:, :, None] != types[:, None, :]
    needed = xp.where(common & unlike, *DRAWN_IN_SHARES)
    usual = (holds > 0) & (covered > needed) & (common | unlike)
    nested = scene.ruled_inside | usual | ((holds > 0) & (covered >= NESTED_SHARE))
    overlapping = (covered > PARTED_SHARE) & ~(nested | _flip(nested))
    enclose = usual & (covered >= _flip(covered)) & (covered < 1 - PARTED_SHARE / 2)
    return Collisions(overlapping | _flip(overlapping), enclose & ~_flip(scene.ruled_inside))


def find_exits(corners: Array, types: Array, scene: Scene) -> Exits:
    xp, pins, margins = namespace(corners), scene.pins, scene.tables.margins
    low, high = corners[..., :2], corners[..., 2:]
    # Boxes of a given size were often made to fit edge to edge, so they ask for no gutter.
    resizes = _flip(pins.resizes)
    gutter = _flip(scene.tables.gutter[types]) * resizes
    gutter = xp.minimum(gutter[..., :, None], gutter[..., None, :])
    depth = _flip(high)[..., :, None] - _flip(low)[..., None, :] + gutter

    least = xp.where(pins.resizes, (high - low) * KEPT_SIZE, high - low)
    earliest_end = xp.where(pins.slides, xp.minimum(low, margins[:2]), low) + least
    latest_start = xp.where(pins.slides, xp.maximum(high, margins[2:]), high) - least
    latest_start = xp.where(xp.isnan(pins.start), latest_start, low)
    blocked = _flip(earliest_end)[..., :, None] > _flip(latest_start)[..., None, :] + NO_ROOM
    free = ~(pins.frozen[:, :, None] | pins.frozen[:, None, :])
    deepest = xp.where(resizes[..., :, None] | resizes[..., None, :], *DEEPEST)
    layered = (depth > deepest) & free[:, None] & scene.tables.holds.any()
    return Exits(gutter, depth, blocked | layered)


def nudge(corners: Array, types: Array, scene: Scene) -> Array:
    """Push each colliding pair the cheapest way apart, and children into holders."""
    xp, found = namespace(corners), find_collisions(corners, types, scene)
    exits = find_exits(corners, types, scene)
    cost = exits.depth + IMPOSSIBLE * exits.blocked
    cheapest = xp.minimum(cost[:, 0], cost[:, 1])
    cheapest = xp.minimum(cheapest, _flip(cheapest)).clip(max=IMPOSSIBLE / 2)
    push = exits.depth * ((cost == cheapest[:, None]) & found.part[:, None])

    low, high = _flip(corners[..., :2]), _flip(corners[..., 2:])
    size, resizes = high - low, _flip(scene.pins.resizes)
    # The smaller of two boxes gives way: large ones are the frame of a layout.
    give = (resizes | _flip(scene.pins.slides)) / (
        size[:, :1] * size[:, 1:] + TINY_AREA
    ) + LEAST_GIVE
    share = give[..., :, None] / (give[..., :, None] + give[..., None, :])
    past_end = (high[..., :, None] - high[..., None, :]) * found.enclose[:, None]
    past_start = (low[..., None, :] - low[..., :, None]) * found.enclose[:, None]
    back = xp.amax(xp.maximum(push * share, past_end), -1)
    forth = xp.amax(xp.maximum(_flip(push) * share, past_start), -1)

    # The edge that is not pushed follows, as far as the margins; the box shrinks by the rest.
    margins = scene.tables.margins[:, None]
    rise = xp.minimum(xp.where(resizes, FOLLOW * back, back), (low - margins[:2]).clip(min=0))
    sink = xp.minimum(xp.where(resizes, FOLLOW * forth, forth), (margins[2:] - high).clip(min=0))
    spare = size * resizes * ((1 - KEPT_SIZE) / 2)
    back, forth = xp.minimum(back, rise + spare), xp.minimum(forth, sink + spare)
    return _flip(xp.concatenate([low + forth - rise, high - back + sink], -2))


def _flip(array: Array) -> Array:
    return array.swapaxes(-1, -2)
