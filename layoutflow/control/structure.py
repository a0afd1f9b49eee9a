"""What an outline's order, nesting and arrangements ask of the boxes. It yields to pins and rules.

Tables are (N, N). Entry (i, j) speaks of siblings, or of members of sibling groups, with i first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..layout import CANVAS, Layout, name_key
from ..layout.outline import ACROSS, DOWN, axis_between, row_length, word_of
from ..layout.relations import direct, transitive, with_contents
from ..layout.roles import BACKDROPS, OVERLAYS
from ..layout.tree import tree_of
from .likeness import like_neighbours
from .room import Room
from .rule_set import nesting
from .rules import ORDER_NAMES, Demand, Pair, either_side, onwards

NO_GAPS = (0.0, 0.0)
LEVEL = ("top", "bottom", "center_y")  # boxes that share one of these lines are side by side
ROW_OVERLAP = 0.004  # that neighbours in a row have at least, down the canvas


@dataclass
class Outline:
    layout: Layout
    written: bool  # its elements read in the order listed
    stacked: bool  # and its top level is a column, unless it says otherwise

    def __post_init__(self) -> None:
        self.root, count = tree_of(self.layout), len(self.layout.elements)
        self.inside = nesting(count, self.layout.nested_pairs())
        self.holds: np.ndarray = self.inside.sum(0) > 0
        kinds = [name_key(element.type or "") for element in self.layout.elements]
        self.layers = np.isin(kinds, [*OVERLAYS]) | np.isin(kinds, [*BACKDROPS]) & ~self.holds
        self.listed = np.array([bool(kind) for kind in kinds]) & ~self.layers & self.written

    def demands(self, room: Room, ruled: Sequence[Demand]) -> list[Demand]:
        """`ruled` are the layout's own rules, as far as they can hold."""
        siblings, arranged, unarranged = self._pairs()
        by_rules = [self._closed(ruled, [name]) for name in ORDER_NAMES]
        bound = ~self._overruled(ruled, siblings)
        bound = bound & bound[:, None]
        beside = self._closed(ruled, [ORDER_NAMES[ACROSS], *LEVEL], both_ways=True)
        arranged[DOWN] &= ~beside

        orders = [room.nearest_order(arranged[axis] & bound, axis) for axis in (ACROSS, DOWN)]
        unarranged &= bound & ~by_rules[ACROSS] & ~by_rules[DOWN]
        unarranged = room.allows(unarranged, ACROSS) | room.allows(unarranged, DOWN)
        settled = unarranged | np.any([*orders, *by_rules], 0)
        settled |= settled.T | (room.placed & room.placed[:, None])
        solid = ~self.layers
        closed = self.holds | self.listed  # nothing strays into these
        apart = siblings & ~settled & (closed | closed[:, None]) & solid & solid[:, None]
        demands = [
            *(
                _in_order(first, second, axis)
                for axis in (ACROSS, DOWN)
                for first, second in _listed(direct(orders[axis]) & ~by_rules[axis])
            ),
            _either_way(unarranged, apart),
            *self._level_rows(orders[ACROSS]),
            *like_neighbours(self.root, room.shapes, orders),
            self._wishes(),
        ]
        return [demand for demand in demands if demand != Demand()]

    def _pairs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """All siblings; those that stand in order across and down (2, N, N); and those that read
        in order, either way."""
        siblings, arranged = np.zeros_like(self.inside), np.zeros((2, *self.inside.shape), bool)
        at_top = np.zeros_like(siblings)
        for node in self.root.walk():
            length = row_length(node.own, len(node.children))
            parts = [child.members for child in node.children]
            for (one, first), (other, second) in combinations(enumerate(parts), 2):
                pairs = np.ix_(first, second)
                siblings[pairs], at_top[pairs] = True, node is self.root
                if length:
                    arranged[axis_between(one, other, length)][pairs] = True
        unarranged = siblings & ~arranged.any(0) & self.listed & self.listed[:, None]
        in_column = unarranged & at_top & self.stacked
        arranged[DOWN] |= in_column
        return siblings, arranged, unarranged & ~in_column

    def _closed(
        self, ruled: Sequence[Demand], names: Sequence[str], both_ways: bool = False
    ) -> np.ndarray:
        """The pairs that rules of these kinds join, directly or through others."""
        table = np.zeros_like(self.inside)
        for name, first, second in (fact for demand in ruled for fact in demand.facts):
            if name in names and CANVAS not in (first, second):
                table[first, second] = True
        return transitive(table | table.T if both_ways else with_contents(table, self.inside))

    def _overruled(self, ruled: Sequence[Demand], siblings: np.ndarray) -> np.ndarray:
        """The elements that a rule moves past a sibling, and so out of the order."""
        within = self.inside | np.eye(len(siblings), dtype=bool)
        moved = np.zeros(len(siblings), bool)
        for demand in ruled:
            for name, first, second in demand.facts:
                if name in ORDER_NAMES:
                    against = siblings & np.outer(within[second], within[first])
                    moved |= against.any(1 if demand.subject == second else 0)
        return moved

    def _level_rows(self, across: np.ndarray) -> Iterator[Demand]:
        """One box left of another is not yet beside it."""
        for node in self.root.walk():
            for one, other in zip(node.children, node.children[1:], strict=False):
                first, second = one.element, other.element
                if first is not None and second is not None and across[first, second]:
                    pairs = (first, second), (second, first)
                    ends_past_start = [{4 * a + DOWN + 2: 1, 4 * b + DOWN: -1} for a, b in pairs]
                    yield Demand(at_least=[(terms, ROW_OVERLAP) for terms in ends_past_start])

    def _wishes(self) -> Demand:
        """The network is told `align` and `dock`, and nothing enforces them."""
        wishes = Demand()
        for node in list(self.root.walk())[1:]:
            side, dock = word_of(node.own, "align"), word_of(node.own, "dock")
            for member in node.members:
                wishes.sides += [
                    (member, word) for word in (side, dock) if word and word != "center"
                ]
            if side == "center" and node.element is not None:
                holder = next(iter(np.flatnonzero(direct(self.inside)[node.element])), CANVAS)
                wishes.facts.append(("center_x", node.element, int(holder)))
        return wishes


def _listed(table: np.ndarray) -> list[Pair]:
    return [(first, second) for first, second in np.argwhere(table).tolist()]


def _in_order(first: int, second: int, axis: int) -> Demand:
    demand = Demand()
    demand.put_before(first, second, axis, NO_GAPS)
    return demand


def _either_way(reading: np.ndarray, apart: np.ndarray) -> Demand:
    choices = [onwards(*pair, NO_GAPS) for pair in _listed(reading)]
    return Demand(
        choices=choices + [either_side(*pair, NO_GAPS) for pair in _listed(apart)],
        facts=[("before", first, second) for first, second in _listed(reading)],
    )
