"""A score that prefers what a designer would. Arrays are (B, N, ·), or (B, i, j, ·) for pairs."""

from collections.abc import Collection

import numpy as np

from ..layout.geometry import NESTED_SHARE, NOTICED_SHARE, covered_shares, others, six_lines, sizes
from .habits import Tables

UNMET_RULE = 100.0
WEIGHTS = {
    "collisions": 4.0,
    "odd_nesting": 3.0,
    "empty_holders": 1.0,
    "unaligned": 2.0,
    "near_misses": 1.5,
    "unequal_siblings": 1.0,
    "unequal_pairs": 2.0,
    "split_pairs": 0.7,
    "uneven_gaps": 1.0,
    "touching": 0.5,
    "undersized": 1.5,
    "lopsided": 1.0,
}
HOLDER = 0.75  # a type that holds another this often looks wrong when empty
NEAR = 0.01  # lines and sizes closer than this start to count as equal
TOUCHING = NEAR / 3
NEAR_MISS = 0.001, 0.04  # sides that differ by less are aligned, and by more are meant to differ
GAP_LENIENCE, CENTRING_LENIENCE = 10, 20  # these flaws are full only at so many times NEAR
LEAST_SEVERITY = 0.25  # even a slight collision is a flaw
SIMILAR_WIDTHS = 0.3  # as the logarithm of their ratio
NO_NEIGHBOUR = 9  # larger than any gap


class Flaws:
    """Each method says how much of one flaw each layout has."""

    def __init__(
        self, corners: np.ndarray, types: np.ndarray, ruled_inside: np.ndarray, tables: Tables
    ) -> None:
        self.corners, self.types, self.tables, pairs = corners, types, tables, others(corners)
        self.covered, self.sizes = covered_shares(corners), sizes(corners)
        self.holds = np.maximum(tables.holds[types[:, :, None], types[:, None]], ruled_inside)
        self.nested = self.covered >= NESTED_SHARE
        self.separate = pairs & ~self.nested & ~self.nested.swapaxes(1, 2)
        self.siblings = pairs & (types[:, :, None] == types[:, None])
        self.twins = self.siblings & (self.siblings.sum(2, keepdims=True) == 1)

        lines = six_lines(corners)
        self.off_centre = abs(lines[..., 4] - 0.5)
        self.apart = np.where(pairs[..., None], abs(lines[:, :, None] - lines[:, None]), 1)
        self.gaps = corners[:, None, :, :2] - corners[:, :, None, 2:]  # from i across or down to j
        self.under = pairs & (self.gaps[..., 1] > -NEAR)
        self.unlike = _far(abs(self.sizes[:, :, None] - self.sizes[:, None])).mean(-1)

    def collisions(self) -> np.ndarray:
        severity = np.minimum(LEAST_SEVERITY + self.covered, 1)
        return (self.separate * (self.covered > NOTICED_SHARE) * severity).sum((1, 2))

    def odd_nesting(self) -> np.ndarray:
        return (self.nested * (1 - 2 * self.holds).clip(min=0)).max(2).sum(1)

    def empty_holders(self) -> np.ndarray:
        return ((self.tables.holds.max(0)[self.types] >= HOLDER) & ~self.nested.any(1)).sum(1)

    def unaligned(self) -> np.ndarray:
        any_line, column = self.apart.min((2, 3)), self.apart[..., ::2].min((2, 3))
        return _far(np.minimum([any_line, column], self.off_centre)).sum(0).mean(1)

    def near_misses(self) -> np.ndarray:
        sides = self.apart[..., [0, 2]]
        return (
            (self.separate[..., None] & (sides > NEAR_MISS[0]) & (sides < NEAR_MISS[1]))
            .any(2)
            .mean((1, 2))
        )

    def unequal_siblings(self) -> np.ndarray:
        unlike = (self.unlike + _far(self.apart[..., :2].min(-1))) / 2
        return _mean(np.where(self.siblings, unlike, 1).min(2), self.siblings.any(2))

    def unequal_pairs(self) -> np.ndarray:
        """The only two of a type, such as a form's two inputs, are expected to match."""
        # Less so where one is far smaller, as a link beside a button is: that looks meant.
        widths = self.sizes[:, :, None, 0] / self.sizes[:, None, :, 0]
        return (self.twins * self.unlike * (abs(np.log(widths)) < SIMILAR_WIDTHS)).sum((1, 2)) / 2

    def split_pairs(self) -> np.ndarray:
        return (self.twins & (self.under @ self.under)).sum((1, 2))

    def uneven_gaps(self) -> np.ndarray:
        stacked = self.under & (self.apart[..., ::2].min(-1) < NEAR)
        below, above = (
            np.where(stacked, self.gaps[..., 1], NO_NEIGHBOUR).min(axis) for axis in (2, 1)
        )
        return _mean(_far(abs(below - above) / GAP_LENIENCE), stacked.any(2) & stacked.any(1))

    def touching(self) -> np.ndarray:
        """Boxes of different types with no gutter between them, outside any holder."""
        distance = np.maximum(self.gaps, self.gaps.swapaxes(1, 2)).max(-1)
        loose = ~(self.nested.any(1) | self.nested.any(2))
        pairs = loose[:, :, None] & loose[:, None] & self.separate & ~self.siblings
        return (pairs & (distance < TOUCHING)).sum((1, 2)) / 2

    def undersized(self) -> np.ndarray:
        return (1 - self.sizes / self.tables.small_size[self.types]).clip(min=0).max(-1).sum(1)

    def lopsided(self) -> np.ndarray:
        """Content that is off centre, or fills less than half the height."""
        low, high = self.corners[..., :2].min(1), self.corners[..., 2:].max(1)
        return _far(abs(low[:, 0] + high[:, 0] - 1) / CENTRING_LENIENCE) + (
            1 - 2 * (high - low)[:, 1]
        ).clip(min=0)


def score(
    corners: np.ndarray,
    types: np.ndarray,
    ruled_inside: np.ndarray,
    tables: Tables,
    only: Collection[str] = WEIGHTS,
) -> np.ndarray:
    """0 is flawless, and lower is worse."""
    flaws = Flaws(corners, types, ruled_inside, tables)
    return -np.sum([WEIGHTS[name] * getattr(flaws, name)() for name in only], axis=0)


def _far(distance: np.ndarray) -> np.ndarray:
    return np.minimum(distance / NEAR, 1)


def _mean(values: np.ndarray, counted: np.ndarray) -> np.ndarray:
    return (values * counted).sum(1) / counted.sum(1).clip(min=1)
