"""Move a batch's boxes as little as it takes to meet their rules and clear their collisions.

Keeping two boxes apart is a choice of four sides. Each round takes the cheapest side for every
pair that is new, and the next cheapest where the last choice could not be met. A layout takes
part in a round only while it is `live`, so its result does not depend on the others.
"""

import numpy as np

from ..layout.geometry import sizes
from .collisions import IMPOSSIBLE, KEPT_SIZE, Exits, Scene, find_collisions, find_exits
from .constraints import MET, Constraints
from .linear import MINUS_END, SIZE, START, Conditions
from .springs import nearest

# What gives way first, after the rules and pins, which never do.
SIZE_SOFTNESS, DOCK_SOFTNESS, COLLISION_SOFTNESS, GUTTER_SOFTNESS = 3e-3, 1e-2, 2e-2, 0.2
# A collision is best trimmed away, but a rule such as `above` asks for a move.
RESIZE_SOFTNESS = 0.8
ROUNDS, RULE_ROUNDS = 8, 24  # with the collisions, and then for the rules alone
DOCKED, DOCKED_SPAN = 0.004, 0.9  # a bar this near a margin, and this much of its length
NEIGHBOURING = 0.05  # boxes that face each other across less keep their gutter
AS_BAD, NEARLY_AS_BAD = 0.99, 0.5  # shares of a layout's worst miss
TO_HIGH_EDGE = 2  # from a box's left to its right, or from its top to its bottom


class Repair:
    def __init__(
        self, corners: np.ndarray, types: np.ndarray, scene: Scene, constraints: Constraints
    ) -> None:
        self.start, self.corners = corners, corners.copy()
        self.types, self.scene, self.count = types, scene, types.shape[1]
        self.live = np.ones(len(types), bool)
        size = np.where(scene.pins.resizes, sizes(corners), np.nan)
        least = np.maximum(scene.tables.least_size[types], KEPT_SIZE * size)
        self.conditions = [constraints.firm, Conditions.on_boxes(least, SIZE, SIZE_SOFTNESS)]
        self.sides, self.costs = constraints.alternatives, np.zeros((0, 4))
        if constraints.ruled.any():
            size[~constraints.ruled] = np.nan
            orders = constraints.orders
            gutters = np.tile(scene.tables.gutter[types], 2).ravel()[orders.edges].min(1)
            self.conditions += [
                Conditions.on_boxes(size, SIZE, RESIZE_SOFTNESS, equal=True),
                orders._replace(
                    bounds=np.maximum(gutters, orders.bounds),
                    softness=np.full(len(gutters), GUTTER_SOFTNESS),
                ),
            ]
            costs = self.sides.shortfall(corners) + IMPOSSIBLE * constraints.blocked
            self.costs = costs.reshape(-1, 4)

    def approach_rules(self, rounds: int) -> np.ndarray:
        for _ in range(rounds):
            if self.live.any():
                self.costs.flat[self._solve()] = IMPOSSIBLE
        return self.corners

    def meet_rules(self) -> np.ndarray:
        """Pairs that find no side in time are given up, or their boxes would be crushed."""
        self.approach_rules(RULE_ROUNDS)
        while self.live.any():
            self.costs[self._solve() // 4] = IMPOSSIBLE
        return self.corners

    def clear(self) -> np.ndarray:
        """Meet the rules, and clear the collisions too."""
        self._keep_surroundings()
        seen = np.zeros((*self.types.shape, self.count), bool)
        self._add_collisions(np.flatnonzero(self.live), seen)
        for _ in range(ROUNDS):
            if self.live.any():
                layouts = np.flatnonzero(self.live)
                self.costs.flat[self._solve()] = IMPOSSIBLE
                self.live[self._add_collisions(layouts, seen)] = True
        return self.meet_rules()  # for the layouts that are still live

    def _solve(self) -> np.ndarray:
        """Move the live layouts, and give the sides to blame where not all could be met. Only
        those layouts stay live."""
        owners = self.sides.layouts(self.count)[::4]
        pairs = np.flatnonzero((self.costs.min(1) < IMPOSSIBLE / 2) & self.live[owners])
        chosen = 4 * pairs + self.costs[pairs].argmin(1)
        sides = self.sides.select(chosen)
        conditions = Conditions.join([*self.conditions, sides])
        if not self.live.all():
            conditions = conditions.select(self.live[conditions.layouts(self.count)])
        self.corners[self.live] = nearest(self.start, conditions, self.corners)[self.live]

        blamed = _blame(sides, self.corners)
        self.live = np.bincount(owners[pairs[blamed]], minlength=len(self.live)) > 0
        return chosen[blamed]

    def _keep_surroundings(self) -> None:
        """No bar is pushed off the margin that it rests on, nothing further into the margins, and
        no gutter is closed to make room."""
        corners, margins = self.start, self.scene.tables.margins
        # A box that spans one axis rests on the margins of the other. (B, N, 4); NaN if it does not.
        spans_other_axis = (sizes(corners) > DOCKED_SPAN * sizes(margins))[..., ::-1]
        on_margin = (abs(corners - margins) < DOCKED) & np.tile(spans_other_axis, 2)
        docked = np.where(on_margin, corners, np.nan)
        earliest = np.minimum(corners, margins)[..., :2]
        latest = np.maximum(corners, margins)[..., 2:]

        gutter, depth, _ = find_exits(corners, self.types, self.scene)  # (B, axis, i, j)
        gap = gutter - depth  # from the end of i to the start of j
        overlap_on_axis = np.maximum(gap, gap.swapaxes(2, 3)) < 0
        facing = overlap_on_axis[:, ::-1]
        neighbours = np.nonzero(facing & (gap > 0) & (gap < NEIGHBOURING) & (gutter > 0))
        kept_gap = np.minimum(gap[neighbours], gutter[neighbours])
        self.conditions += [
            Conditions.on_boxes(docked[..., :2], START, DOCK_SOFTNESS, equal=True),
            Conditions.on_boxes(-docked[..., 2:], MINUS_END, DOCK_SOFTNESS, equal=True),
            Conditions.on_boxes(earliest, START, SIZE_SOFTNESS),
            Conditions.on_boxes(-latest, MINUS_END, SIZE_SOFTNESS),
            self._before(*neighbours, gap=kept_gap, softness=GUTTER_SOFTNESS),
        ]

    def _add_collisions(self, layouts: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """Set conditions for the pairs that are new in these layouts. Gives those that had any."""
        now = self.corners[layouts], self.types[layouts], self.scene.only(layouts)
        part, enclose = (pairs & ~seen[layouts] for pairs in find_collisions(*now))  # (L, i, j)
        new = part | enclose | enclose.swapaxes(1, 2)
        seen[layouts] |= new
        if enclose.any():
            self._draw_in(layouts, enclose)
        if part.any():
            self._offer_sides(layouts, np.triu(part), find_exits(*now))
        return layouts[new.any((1, 2))]

    def _draw_in(self, layouts: np.ndarray, enclose: np.ndarray) -> None:
        """On both axes, the holder starts before the box, and the box ends before the holder."""
        among, inner, outer = np.nonzero(enclose)
        layout, both_axes = layouts[among, None], np.array([0, 1])
        inner_start = self._low_edge(layout, inner[:, None], both_axes)  # (pairs, axis)
        outer_start = self._low_edge(layout, outer[:, None], both_axes)
        first = np.append(outer_start, inner_start + TO_HIGH_EDGE)
        second = np.append(inner_start, outer_start + TO_HIGH_EDGE)
        no_gap = np.zeros(len(first))
        self.conditions.append(Conditions.pairs(first, second, no_gap, COLLISION_SOFTNESS))

    def _offer_sides(self, layouts: np.ndarray, part: np.ndarray, exits: Exits) -> None:
        """Each pair's four: a before b and b before a, across and then down. Arrays are (4·pairs,)."""
        among, a, b = np.nonzero(part)
        among, axis = among.repeat(4), np.tile([0, 0, 1, 1], len(among))
        first, second = np.ravel([a, b, a, b], "F"), np.ravel([b, a, b, a], "F")
        gutter, depth, blocked = (table[among, axis, first, second] for table in exits)
        sides = self._before(
            layouts[among], axis, first, second, gap=gutter, softness=COLLISION_SOFTNESS
        )
        self.sides = Conditions.join([self.sides, sides])
        self.costs = np.vstack([self.costs, (depth + IMPOSSIBLE * blocked).reshape(-1, 4)])

    def _before(self, *pairs: np.ndarray, gap: np.ndarray, softness: float) -> Conditions:
        """In each layout and on each axis, the first box ends a gap before the second starts."""
        layout, axis, first, second = pairs
        end = self._low_edge(layout, first, axis) + TO_HIGH_EDGE
        return Conditions.pairs(end, self._low_edge(layout, second, axis), gap, softness)

    def _low_edge(self, layout: np.ndarray, box: np.ndarray, axis: np.ndarray) -> np.ndarray:
        """Its place among all the batch's edges."""
        return 4 * (self.count * layout + box) + axis


def _blame(sides: Conditions, corners: np.ndarray) -> np.ndarray:
    """The sides that were missed worst. Two that contradict each other are missed alike, and only
    the later is blamed, since the other may then hold."""
    # A collision's gutter may give way; only an overlap counts against its side.
    gutters = np.where(sides.softness == COLLISION_SOFTNESS, sides.bounds, 0)
    missed = sides.shortfall(corners) - gutters  # (sides,), as are all but `worst`
    if not (missed > MET).any():
        return np.zeros(0, int)
    layout, worst = sides.layouts(corners.shape[1]), np.zeros(len(corners))
    np.maximum.at(worst, layout, missed)

    # With few pairs there are rounds enough to change one a layout; else one a box.
    has_few = np.bincount(layout)[layout] < ROUNDS
    threshold = worst[layout] * np.where(has_few, AS_BAD, NEARLY_AS_BAD)
    latest_first = np.flatnonzero(missed > np.maximum(MET, threshold))[::-1]
    box = sides.edges[:, 0] // 4
    group = np.where(has_few, -1 - layout, box)  # negative, so that it is no box's number
    _, first_of_each = np.unique(group[latest_first], return_index=True)
    return latest_first[first_of_each]
