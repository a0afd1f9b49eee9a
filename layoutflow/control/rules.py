"""What each rule asks of the edges."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise, product

import numpy as np

from ..layout import CANVAS, Layout, Rule
from ..layout.geometry import corners_from_xywh
from ..layout.outline import row_length
from .linear import Condition

LEFT, TOP, RIGHT, BOTTOM = range(4)
Pair = tuple[int, int]
Gaps = tuple[float, float]  # the least distance that a rule asks for, across and down

# Each quantity of one box, as coefficients of its edges.
_QUANTITIES: dict[str, dict[int, float]] = {
    "left": {LEFT: 1},
    "top": {TOP: 1},
    "right": {RIGHT: 1},
    "bottom": {BOTTOM: 1},
    "center_x": {LEFT: 0.5, RIGHT: 0.5},
    "center_y": {TOP: 0.5, BOTTOM: 0.5},
    "width": {LEFT: -1, RIGHT: 1},
    "height": {TOP: -1, BOTTOM: 1},
}
_ORDERS = {"left_of": (0, 1), "above": (1, 1), "right_of": (0, -1), "below": (1, -1)}
ORDER_NAMES = ("left_of", "above")  # on each axis
_CANVAS_EDGES = (0, 0, 1, 1)


def quantity(name: str, element: int, sign: int = 1) -> dict[int, float]:
    return {4 * element + edge: sign * weight for edge, weight in _QUANTITIES[name].items()}


def difference(name: str, first: int, second: int, bound: float = 0) -> Condition:
    """The quantity of the first box, less that of the second, against the bound."""
    if CANVAS not in (first, second):
        return quantity(name, first) | quantity(name, second, -1), bound
    value = sum(weight * _CANVAS_EDGES[edge] for edge, weight in _QUANTITIES[name].items())
    if second == CANVAS:
        return quantity(name, first), bound + value
    return quantity(name, second, -1), bound - value


def same_offset(name: str, one: Pair, other: Pair) -> Condition:
    """From its first box to its second, each pair differs by as much in this quantity."""
    terms = Counter(difference(name, one[1], one[0])[0])
    terms.subtract(difference(name, other[1], other[0])[0])
    return dict(terms), 0


def before(first: int, second: int, axis: int, gaps: Gaps) -> Condition:
    return {4 * first + axis + 2: -1, 4 * second + axis: 1}, gaps[axis]


def onwards(first: int, second: int, gaps: Gaps) -> list[Condition]:
    """The first is to the left or above. A choice has four sides, so each is offered twice."""
    return [before(first, second, axis, gaps) for axis in (0, 1)] * 2


def either_side(a: int, b: int, gaps: Gaps) -> list[Condition]:
    return [before(*pair, axis, gaps) for pair in ((a, b), (b, a)) for axis in (0, 1)]


def inside(inner: int, outer: int, gaps: Gaps) -> list[Condition]:
    across, down = gaps
    starts = [difference("left", inner, outer, across), difference("top", inner, outer, down)]
    ends = [difference("right", outer, inner, across), difference("bottom", outer, inner, down)]
    return starts + ends


@dataclass
class Demand:
    """One rule, in canvas fractions."""

    equal: list[Condition] = field(default_factory=list)
    at_least: list[Condition] = field(default_factory=list)
    choices: list[list[Condition]] = field(default_factory=list)  # one of each four must hold
    orders: list[Condition] = field(default_factory=list)  # of `at_least`: one box before another
    repeated: list[int] = field(default_factory=list)  # the elements of its rows
    nested: tuple[int, int] | None = None
    region: np.ndarray | None = None  # the corners of a keep-out rectangle
    subject: int | None = None  # the element that an order speaks of, as "it is below that" does
    # What the network is told: relations between two elements, or with the canvas; and the sides
    # of their holders that elements keep to.
    facts: list[tuple[str, int, int]] = field(default_factory=list)
    sides: list[tuple[int, str]] = field(default_factory=list)

    def put_equal(self, name: str, first: int, second: int) -> None:
        self.equal.append(difference(name, first, second))
        self.facts.append((name, first, second))

    def put_before(self, first: int, second: int, axis: int, gaps: Gaps) -> None:
        self.orders.append(before(first, second, axis, gaps))
        self.at_least.append(self.orders[-1])
        self.facts.append((ORDER_NAMES[axis], first, second))


def translate(rule: Rule, layout: Layout, frozen: np.ndarray) -> Demand:
    """`frozen` marks the elements whose whole box is given."""
    demand, gaps = Demand(), layout.gaps(rule)
    members = layout.members(rule)
    if rule.rule == "keep_out":
        box = np.array([rule.x, rule.y, rule.width, rule.height]) / np.tile(layout.size, 2)
        demand.region = corners_from_xywh(box) + np.outer([-1, 1], gaps).ravel()
        left, top, right, bottom = demand.region
        sides = ("right", -1, left), ("bottom", -1, top), ("left", 1, right), ("top", 1, bottom)
        demand.choices = [
            [(quantity(side, index, sign), sign * limit) for side, sign, limit in sides]
            for index in np.flatnonzero(~frozen).tolist()
        ]
    elif rule.rule == "rows":
        _demand_rows(demand, np.reshape(members, (len(rule.rows or ()), -1)).tolist(), gaps)
    elif rule.rule == "group":
        _demand_group(demand, [list(map(layout.index, part)) for part in rule.parts], rule, gaps)
    elif rule.rule == "inside":
        inner, outer = members
        demand.at_least = inside(inner, outer, gaps)
        if outer != CANVAS:
            demand.nested, demand.facts = (inner, outer), [("inside", inner, outer)]
    elif rule.rule == "apart":
        demand.choices = [either_side(members[0], members[1], gaps)]
    elif rule.rule in _ORDERS:
        axis, direction = _ORDERS[rule.rule]
        first, second = members[::direction]
        demand.put_before(first, second, axis, gaps)
        demand.subject = members[0]
    else:
        name = str(rule.edge) if rule.rule == "align" else rule.rule.removeprefix("same_")
        demand.put_equal(name, members[0], members[1])
    return demand


def _demand_rows(demand: Demand, rows: list[list[int]], gaps: Gaps) -> None:
    """Every row is the one before it, moved down by the step between the first two."""
    demand.repeated = [member for row in rows for member in row]
    for upper, lower in pairwise(rows):
        demand.put_before(upper[0], lower[0], 1, gaps)
        for above, below in zip(upper, lower, strict=True):
            for name in ("left", "width", "height"):
                demand.put_equal(name, below, above)
            demand.equal.append(same_offset("top", (above, below), (rows[0][0], rows[1][0])))


def _demand_group(demand: Demand, parts: list[list[int]], rule: Rule, gaps: Gaps) -> None:
    """A wide canvas gives a grid more columns, so past its first row a part may follow either way."""
    length = row_length(rule.own, len(parts))
    for number, (one, other) in enumerate(pairwise(parts) if length else (), 1):
        for first, second in product(one, other):
            if length == 1 or number < (length or 0):
                demand.put_before(first, second, int(length == 1), gaps)
            else:
                demand.choices.append(onwards(first, second, gaps))
