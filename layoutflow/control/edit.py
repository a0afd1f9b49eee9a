"""What an edit says before anything makes way: which box is in which, and what goes along."""

from typing import NamedTuple

import numpy as np

from ..layout.geometry import areas, covered_shares, sizes
from .pins import Pins

NO_EDIT = 1e-9  # a smaller change is rounding
SAME_SIZE = 1e-4
USUAL_HOLDING = 0.2  # a type that holds another this often takes it in when it is dropped there
SMALL = 0.6  # of the holder's area, at most
# How much of a box lies in a holder that has it, that takes it in, and that it has not yet left.
HELD_SHARE, ENTERED_SHARE, LINGERING_SHARE = 0.85, 0.7, 0.3


class Edit(NamedTuple):
    """Boxes are (N, 4). In a table (N, N), entry (i, j) says that i is in j."""

    earlier: np.ndarray
    corners: np.ndarray  # as edited, and with what goes along
    held: np.ndarray  # (N,): the edit moved or resized it
    parents: np.ndarray  # i is directly in j
    inside: np.ndarray  # directly or through others
    entered: np.ndarray  # of `parents`: the edit dropped it there

    @classmethod
    def of(
        cls,
        earlier: np.ndarray,
        edited: np.ndarray,
        pins: Pins,
        holds: np.ndarray,
        ruled: np.ndarray,
        may_enter: bool,
    ) -> "Edit":
        """`holds` is how often j's type holds i's, and `ruled` says that rules put i in j."""
        held = (abs(edited - earlier) > NO_EDIT).any(1)
        parents = _innermost(_inside_by_place(earlier, holds) & ~ruled.T, ruled, earlier)
        was_inside = _through_others(parents)
        corners = _with_contents(earlier, edited, held, was_inside, pins)

        covered, area = covered_shares(corners), areas(corners)
        welcome = (holds >= USUAL_HOLDING) & (area[:, None] < SMALL * area) & ~was_inside.T
        entered = (
            welcome & (covered > ENTERED_SHARE) & ~was_inside & ~held & held[:, None] & may_enter
        )
        lingers = was_inside & (covered > LINGERING_SHARE)
        # A box that is pinned in a dragged holder is left behind, as if it had been dragged out.
        parted = held | (was_inside @ held & ~pins.slides.all(1))
        new_parents = _innermost(entered | lingers, ruled, earlier)
        parents = _without_circles(np.where(parted[:, None], new_parents, parents))
        inside, entered = _through_others(parents), entered & parents
        corners = _with_holders(corners, held, parents & (entered | ruled), inside, pins)
        return cls(earlier, corners, held, parents, inside, entered)

    @property
    def with_held(self) -> np.ndarray:
        """(N, N): one of the two is held."""
        return self.held | self.held[:, None]

    @property
    def resized(self) -> np.ndarray:
        """(N, 2), across and down."""
        return abs(sizes(self.corners) - sizes(self.earlier)) > SAME_SIZE

    @property
    def stirred(self) -> np.ndarray:
        """The holders whose contents may have to be rearranged; any other moves as one piece."""
        return self.inside[self.held].any(0) | self.resized.any(1)


def _inside_by_place(corners: np.ndarray, holds: np.ndarray) -> np.ndarray:
    """Of two boxes that lie in each other, the likelier holder is the outer, or else the earlier."""
    within = (covered_shares(corners) > HELD_SHARE) & (holds > 0)
    likelier = (holds > holds.T) | (holds == holds.T) & np.tri(len(holds), k=-1, dtype=bool)
    return within & (~within.T | likelier)


def _innermost(candidates: np.ndarray, ruled: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """One holder for each box that has any: the smallest, of those by rule if there are some."""
    candidates = np.where(ruled.any(1, keepdims=True), ruled, candidates)
    depth = (candidates | ruled).sum(1)
    rank = np.where(candidates, areas(corners) - SAME_SIZE * depth, np.inf)
    return _without_circles(candidates & (np.arange(len(rank)) == rank.argmin(1)[:, None]))


def _through_others(parents: np.ndarray) -> np.ndarray:
    inside = parents
    while ((deeper := inside | inside @ inside) != inside).any():
        inside = deeper
    return inside


def _without_circles(parents: np.ndarray) -> np.ndarray:
    return parents & ~_through_others(parents).diagonal()[:, None]


def _with_contents(
    earlier: np.ndarray, edited: np.ndarray, held: np.ndarray, inside: np.ndarray, pins: Pins
) -> np.ndarray:
    """What lies in a held box goes with it, on each axis that was not resized."""
    corners, change = edited.copy(), edited - earlier
    moves = change[:, :2] * (abs(sizes(change)) < SAME_SIZE)
    for holder in sorted(np.flatnonzero(held), key=lambda box: inside[box].sum()):
        contents = inside[:, holder] & ~held
        corners[contents] = edited[contents] + np.tile(moves[holder] * pins.slides[contents], 2)
    return corners


def _with_holders(
    corners: np.ndarray, held: np.ndarray, bound: np.ndarray, inside: np.ndarray, pins: Pins
) -> np.ndarray:
    """A holder that must have a held box in it slides after it, with the rest of its contents."""
    corners = corners.copy()
    with_held = held | inside @ held
    for box in np.flatnonzero(held):
        while bound[box].any():
            holder = bound[box].argmax()
            beyond = corners[box] - corners[holder]
            move = beyond[:2].clip(max=0) + beyond[2:].clip(min=0)
            move = move.clip(
                -corners[holder, :2].clip(min=0), (1 - corners[holder, 2:]).clip(min=0)
            )
            along = inside[:, holder] & ~inside[:, box] & ~with_held
            along[[box, holder]] = False, True
            corners[along] += np.tile(move * pins.slides[holder] * pins.slides[along], 2)
            box = holder
    return corners
