"""The room that boxes should leave each other after an edit, read from how they stood before it.

Pair arrays are (axis, i, j), and speak of i ending before j starts.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..layout.geometry import centres
from .edit import Edit
from .shoving import TOUCH, Link

WIDEST_GUTTER = np.array([0.04, 0.03])[:, None, None]  # any more is free room
PADDING = 0.015  # that a holder keeps around contents that are rearranged
# The cost of a side that keeps a passed box ahead, and of one that changes an order unasked.
HELD_BACK, SWAPPED = 0.25, 0.45


class Choices(NamedTuple):
    """Fours of links, of which one each should hold. Arrays are (choices, 4) unless noted."""

    first: np.ndarray
    second: np.ndarray
    least: np.ndarray
    wanted: np.ndarray
    reluctance: np.ndarray  # the cost of taking this side, besides that of the movement
    ruled: np.ndarray  # (choices,): a rule asks for it

    @classmethod
    def of_rules(cls, fours: Sequence[Sequence[Link]]) -> "Choices":
        first, second, least, wanted = np.reshape(fours, (-1, 4, 4)).transpose(2, 0, 1)
        ruled = np.ones(len(fours), bool)
        return cls(first.astype(int), second.astype(int), least, wanted, 0 * least, ruled)

    def joined(self, other: "Choices") -> "Choices":
        return Choices(*map(np.concatenate, zip(self, other, strict=True)))

    def links(self, choice: int) -> list[Link]:
        return list(map(Link, *(part[choice].tolist() for part in self[:4])))

    def gaps(self, places: np.ndarray) -> np.ndarray:
        return places[self.second] - places[self.first]


def keeping_apart(edit: Edit, enclosed: np.ndarray, usual_gutters: np.ndarray) -> Choices:
    """Each pair's four sides. `enclosed` (N, N) says that links keep i wholly in j."""
    gaps = _gaps(edit.earlier)
    widest = np.maximum(gaps, _swapped(gaps)).max(0)
    # An overlap that was there may stay, but it may not deepen.
    stood = (gaps > -TOUCH) | (gaps == widest)
    least = np.where(stood, gaps.clip(max=0), 0)
    wanted = _wanted_gaps(edit, gaps, stood, usual_gutters)
    reluctance = _reluctance(edit, reverses=_swapped(stood) & _facing(gaps))

    apart = ~(edit.inside | edit.inside.T | np.eye(len(enclosed), dtype=bool))
    by_holder = enclosed @ (apart & (widest > -TOUCH))  # parting the holder parts these too
    a, b = np.nonzero(np.triu(apart & ~by_holder & ~by_holder.T))
    axis, i, j = np.array([0, 0, 1, 1]), np.stack([a, b, a, b], 1), np.stack([b, a, b, a], 1)
    least, wanted, reluctance = (table[axis, i, j] for table in (least, wanted, reluctance))
    end, start = 4 * i + axis + 2, 4 * j + axis
    return Choices(end, start, least, wanted, reluctance, np.zeros(len(a), bool))


def _wanted_gaps(edit: Edit, gaps: np.ndarray, stood: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """Neighbours keep the gap that they had, and new ones take a gutter that one of them has."""
    own = _own_gutters(gaps, usual)
    one, other = own[:, :, None], own[:, None]
    narrower, wider = np.minimum(one, other), np.maximum(one, other)
    kept = np.minimum(gaps, np.where(edit.with_held, wider, WIDEST_GUTTER))
    return np.where(stood, kept, np.where(edit.with_held, wider, narrower))


def _reluctance(edit: Edit, reverses: np.ndarray) -> np.ndarray:
    """A box is passed by one that is dragged beyond its middle, but not by one that is stretched."""
    middle = np.where(edit.resized.T, centres(edit.earlier).T, centres(edit.corners).T)
    against_drop = middle[:, :, None] > middle[:, None]
    unwanted = np.where(edit.with_held, against_drop, reverses)
    return unwanted * np.where(reverses, SWAPPED, HELD_BACK)


def keeping_inside(edit: Edit) -> Iterator[tuple[int, int, list[Link]]]:
    """Each box that has a holder, the holder, and the links that keep it there."""
    stirred = edit.stirred
    for inner, outer in np.argwhere(edit.parents).tolist():
        source = edit.corners if edit.held[inner] else edit.earlier
        insets = (source[inner] - source[outer]) * [1, 1, -1, -1]
        least = insets.clip(max=0) * ~edit.entered[inner, outer]
        wanted = insets.clip(max=PADDING) if stirred[outer] else insets
        if edit.held[inner] or stirred[inner]:
            wanted = least
        ends = [(outer, inner)] * 2 + [(inner, outer)] * 2
        links = [
            Link(4 * first + edge, 4 * second + edge, least.item(edge), wanted.item(edge))
            for edge, (first, second) in enumerate(ends)
        ]
        yield inner, outer, links


def _gaps(corners: np.ndarray) -> np.ndarray:
    return corners.T[:2, None, :] - corners.T[2:, :, None]


def _swapped(pairs: np.ndarray) -> np.ndarray:
    return pairs.swapaxes(1, 2)


def _facing(gaps: np.ndarray) -> np.ndarray:
    """The two overlap on the other axis."""
    return (np.maximum(gaps, _swapped(gaps)) < -TOUCH)[::-1]


def _own_gutters(gaps: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """(axis, N): the gap to each box's nearest neighbour, or that of its type if none is near."""
    between = np.maximum(gaps, _swapped(gaps))
    near = _facing(gaps) & (between > -TOUCH) & (between < 2 * WIDEST_GUTTER)
    nearest = np.where(near, between.clip(0, WIDEST_GUTTER), np.inf).min(2)
    return np.where(near.any(2), nearest, usual.T)
