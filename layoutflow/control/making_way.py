"""Move boxes out of an edit's way: link what must hold, search for sides, and ease into place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..layout import RULE_TOLERANCE
from ..layout.geometry import sizes
from ..system.blas import one_blas_thread
from .clearances import Choices, keeping_apart, keeping_inside
from .constraints import MET, THINNEST, consistent
from .disturbance import Disturbance
from .easing import eased
from .edit import Edit
from .habits import Tables
from .leeway import Leeway, fixed_edges, with_canvas
from .linear import EXACT, SIZE, Conditions
from .pins import Pins
from .rule_links import as_link, links_of
from .rule_set import RuleSet, nesting
from .rules import Demand
from .shoving import TOUCH, Edges, Link
from .side_search import choose_sides
from .springs import nearest

NUDGE = 0.004  # a pixel or two
RESIZE_SOFTNESS = 1e-2


@dataclass
class Gesture:
    """A layout as an edit found it. Corners are (N, 4)."""

    earlier: np.ndarray
    types: np.ndarray
    pins: Pins
    rules: RuleSet
    tables: Tables
    aspect: float  # the canvas's width over its height

    @one_blas_thread()
    def make_way(self, edited: np.ndarray) -> np.ndarray:
        """A holder takes in what is dropped on it, unless it has no room and could step aside."""
        holds = self.tables.holds[self.types[:, None], self.types]
        given = self.earlier, edited, self.pins, holds, self._ruled_inside
        edit = Edit.of(*given, may_enter=True)
        corners, clashes = self._arranged(edit)
        if clashes and edit.entered.any():
            aside, clashes_aside = self._arranged(Edit.of(*given, may_enter=False))
            return aside if clashes_aside < clashes else corners
        return corners

    @cached_property
    def _demands(self) -> list[Demand]:
        """Those that held. If not all still can, the earlier win; so holders come first."""
        broken = self.rules.unmet(self.earlier) if self.rules else []
        held = (demand for index, demand in enumerate(self.rules.demands) if index not in broken)
        return sorted(held, key=lambda demand: demand.nested is None)

    @cached_property
    def _ruled_inside(self) -> np.ndarray:
        pairs = [demand.nested for demand in self._demands if demand.nested]
        return nesting(len(self.types), pairs)

    def _arranged(self, edit: Edit) -> tuple[np.ndarray, int]:
        """The boxes, and how many clashes are left."""
        matched = _meeting_equations(edit.corners, self.pins, self._demands)
        may_grow = edit.stirred | self._ruled_inside.any(0)
        leeway = Leeway.of(edit, sizes(matched), self.pins, may_grow, self.tables.margins)
        edges, links, enclosed = self._linked(edit, with_canvas(matched), leeway)

        apart = keeping_apart(edit, enclosed, self.tables.gutter[self.types])
        choices = _ruled_choices(self.rules, with_canvas(self.earlier)).joined(apart)
        start, parents = with_canvas(edit.corners), np.pad(edit.parents, (0, 1))
        disturbance = Disturbance.of(start, leeway.margins, parents, self.aspect)
        is_nudge = abs(edit.corners - self.earlier).max() < NUDGE
        found = choose_sides(edges, choices, disturbance, is_nudge)
        return eased(start, leeway, links, choices, found)[:-1], len(found.given_up)

    def _linked(
        self, edit: Edit, corners: np.ndarray, leeway: Leeway
    ) -> tuple[Edges, list[Link], np.ndarray]:
        """Rules, and then holders, as far as they fit; and which boxes that keeps wholly in which."""
        edges = Edges.of_boxes(leeway.within(corners), leeway.reach, leeway.least, leeway.most)
        links: list[Link] = []
        enclosed = np.zeros_like(edit.parents)
        for demand in self._demands:
            asked = links_of(demand, corners)
            if linked := edges.with_all(asked):
                edges, links = linked, links + asked
        for inner, outer, asked in keeping_inside(edit):
            if linked := edges.with_all(asked):
                edges, links = linked, links + asked
                enclosed[inner, outer] = min(link.least for link in asked) > -TOUCH
        return edges, links, enclosed


def _meeting_equations(corners: np.ndarray, pins: Pins, demands: Sequence[Demand]) -> np.ndarray:
    """Boxes that must line up with a held one, or match its size, follow it first."""
    equations = RuleSet([Demand(equal=demand.equal) for demand in demands if demand.equal])
    if not equations or equations.conditions.errors(corners).max() < TOUCH:
        return corners
    size, (edges,) = sizes(corners), np.nonzero(fixed_edges(pins).ravel())
    conditions = [
        consistent(equations, pins).conditions,
        Conditions.pairs(edges, edges, corners.ravel()[edges], EXACT, (1, 0), equal=True),
        Conditions.on_boxes(pins.size, SIZE, EXACT, equal=True),
        Conditions.on_boxes(size, SIZE, RESIZE_SOFTNESS, equal=True),
        Conditions.on_boxes(size.clip(max=THINNEST), SIZE, EXACT),
    ]
    moved = nearest(corners[None], Conditions.join(conditions), corners[None])[0]
    size = np.where(abs(sizes(moved) - size) < MET, size, sizes(moved))
    low = np.where(pins.slides, moved[:, :2], corners[:, :2])
    return np.hstack([low, low + size])


def _ruled_choices(rules: RuleSet, earlier: np.ndarray) -> Choices:
    """Those that held before the edit, each as nearly as it did then."""
    fours = [four for demand in rules.demands for four in demand.choices]
    choices = Choices.of_rules([[as_link(side, earlier) for side in four] for four in fours])
    gaps = choices.gaps(earlier.ravel())
    held = choices.least - gaps <= RULE_TOLERANCE
    least = np.where(held, np.minimum(choices.least, gaps), choices.least)
    return Choices(*(part[held.any(1)] for part in choices._replace(least=least, wanted=least)))
