"""Move a batch's boxes as little as it takes to meet their rules and clear their collisions.

Keeping two boxes apart is a choice of four sides. Each round takes the cheapest side for every
pair that is new, and the next cheapest where the last choice could not be met. A layout takes
part in a round only while it is `live`, so its result does not depend on the others.
"""

import numpy as np

from ..geometry import sizes
from .collisions import IMPOSSIBLE, KEPT_SIZE, Scene, find_collisions, find_exits
from .constraints import MET, Constraints
from .linear import MINUS_END, SIZE, START, Conditions
from .springs import nearest

# What gives way first, after the rules and pins, which never do.
SIZE_SOFTNESS, DOCK_SOFTNESS, COLLISION_SOFTNESS, GUTTER_SOFTNESS = 3e-3, 1e-2, 2e-2, 0.2
# A collision is best trimmed away, but a rule such as `above` asks for a move.
RESIZE_SOFTNESS = 0.8
ROUNDS, RULE_ROUNDS = 8, 24  # with the collisions, and then for the rules alone
DOCKED, DOCKED_SPAN = 0.004, 0.9  # a bar this near a margin, and this much of its length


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
        gutter, depth, _ = find_exits(corners, self.types, self.scene)
        gap = gutter - depth
        facing = (np.maximum(gap, gap.swapaxes(2, 3)) < 0)[:, ::-1]
        near = np.nonzero(facing & (gap > 0) & (gap < 0.05) & (gutter > 0))
        spans = (sizes(corners) > DOCKED_SPAN * sizes(margins))[..., ::-1]
        docked = np.where((abs(corners - margins) < DOCKED) & np.tile(spans, 2), corners, np.nan)
        self.conditions += [
            Conditions.on_boxes(docked[..., :2], START, DOCK_SOFTNESS, equal=True),
            Conditions.on_boxes(-docked[..., 2:], MINUS_END, DOCK_SOFTNESS, equal=True),
            Conditions.on_boxes(np.minimum(corners, margins)[..., :2], START, SIZE_SOFTNESS),
            Conditions.on_boxes(-np.maximum(corners, margins)[..., 2:], MINUS_END, SIZE_SOFTNESS),
            self._before(near, np.minimum(gap[near], gutter[near]), GUTTER_SOFTNESS),
        ]

    def _add_collisions(self, layouts: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """Set conditions for the pairs that are new in these layouts. Gives those that had any."""
        now = self.corners[layouts], self.types[layouts], self.scene.only(layouts)
        part, enclose = (pairs & ~seen[layouts] for pairs in find_collisions(*now))
        new = part | enclose | enclose.swapaxes(1, 2)
        seen[layouts] |= new
        if enclose.any():
            row, *boxes = np.nonzero(enclose)
            inner, outer = (
                4 * (self.count * layouts[row] + box)[:, None] + [0, 1] for box in boxes
            )
            first, second = np.append(outer, inner + 2), np.append(inner, outer + 2)
            self.conditions.append(
                Conditions.pairs(first, second, np.zeros(len(first)), COLLISION_SOFTNESS)
            )
        if part.any():
            row, a, b = np.nonzero(np.triu(part))
            # Each pair's four sides: a before b and b before a, across and then down.
            first, second = np.ravel([a, b, a, b], "F"), np.ravel([b, a, b, a], "F")
            row, axis = row.repeat(4), np.arange(4 * len(row)) // 2 % 2
            gutter, depth, blocked = (way[row, axis, first, second] for way in find_exits(*now))
            sides = self._before((layouts[row], axis, first, second), gutter, COLLISION_SOFTNESS)
            self.sides = Conditions.join([self.sides, sides])
            self.costs = np.vstack([self.costs, (depth + IMPOSSIBLE * blocked).reshape(-1, 4)])
        return layouts[new.any((1, 2))]

    def _before(
        self, pairs: tuple[np.ndarray, ...], gap: np.ndarray, softness: float
    ) -> Conditions:
        layout, axis, first, second = pairs
        origin = 4 * self.count * layout + axis
        return Conditions.pairs(origin + 4 * first + 2, origin + 4 * second, gap, softness)


def _blame(sides: Conditions, corners: np.ndarray) -> np.ndarray:
    """The sides that were missed worst. Two that contradict each other are missed alike, and only
    the later is blamed, since the other may then hold."""
    # A collision's gutter may give way; only an overlap counts against its side.
    gutters = np.where(sides.softness == COLLISION_SOFTNESS, sides.bounds, 0)
    missed = sides.shortfall(corners) - gutters
    if not (missed > MET).any():
        return np.zeros(0, int)
    layouts, worst = sides.layouts(corners.shape[1]), np.zeros(len(corners))
    np.maximum.at(worst, layouts, missed)
    # With few pairs there are rounds enough to change one a layout; else one a box.
    few = np.bincount(layouts)[layouts] < ROUNDS
    suspects = np.flatnonzero(missed > np.maximum(MET, worst[layouts] * np.where(few, 0.99, 0.5)))
    groups, latest_first = np.where(few, -1 - layouts, sides.edges[:, 0] // 4), suspects[::-1]
    return latest_first[np.unique(groups[latest_first], return_index=True)[1]]
