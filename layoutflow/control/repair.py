"""Move one layout's boxes as little as it takes to meet its rules and clear its collisions.

Keeping two boxes apart is a choice of four sides. Each round takes the cheapest side for every
pair that is new, and the next cheapest where the last choice could not be met.
"""

import numpy as np

from ..geometry import sizes
from .collisions import IMPOSSIBLE, KEPT_SIZE, Scene, find_collisions, find_exits
from .constraints import MET, Constraints
from .habits import Tables
from .linear import FIRM, Conditions

# What gives way first, after the rules and pins, which never do.
SIZE_SOFTNESS, COLLISION_SOFTNESS, GUTTER_SOFTNESS = 3e-3, 2e-2, 0.2
ROUNDS = 8


class Repair:
    def __init__(
        self, corners: np.ndarray, types: np.ndarray, constraints: Constraints, tables: Tables
    ) -> None:
        self.start = self.edges = corners.ravel()
        self.types, self.constraints, self.count = types, constraints, len(types)
        least = np.maximum(tables.least_size[types], KEPT_SIZE * sizes(corners))
        self.conditions = [
            constraints.firm,
            Conditions.sizes(least * constraints.pins.resizes, SIZE_SOFTNESS),
        ]
        self.sides, self.costs = constraints.alternatives, np.zeros((0, 4))
        if constraints.demands:
            first, second, axis = constraints.orders
            gutter = np.minimum(
                tables.gutter[types[first], axis], tables.gutter[types[second], axis]
            )
            self.conditions.append(self._before(first, second, axis, gutter, GUTTER_SOFTNESS))
            costs = self.sides.shortfall(self.start) + IMPOSSIBLE * constraints.blocked
            self.costs = costs.reshape(-1, 4)

    def meet_rules(self, rounds: int = ROUNDS) -> np.ndarray:
        for _ in range(rounds):
            if self._solve():
                break
        return self.edges.reshape(-1, 4)

    def clear(self, scene: Scene) -> np.ndarray:
        """Meet the rules, and clear the collisions too. `scene` is of this layout alone."""
        self._keep_surroundings(scene)
        seen = np.zeros((self.count, self.count), bool)
        self._add_collisions(scene, seen)
        for _ in range(ROUNDS):
            met = self._solve()
            if not self._add_collisions(scene, seen) and met:
                return self.edges.reshape(-1, 4)
        return self.meet_rules()

    def _solve(self) -> bool:
        """Move the edges. Says whether every side that was chosen could be met."""
        open_pairs = np.flatnonzero(self.costs.min(1) < IMPOSSIBLE / 2)
        chosen = 4 * open_pairs + self.costs[open_pairs].argmin(1)
        sides = self.sides.select(chosen)
        conditions = Conditions.join([*self.conditions, sides])
        self.edges = self.constraints.freedom.nearest(self.start, conditions)
        if not len(chosen):
            return True
        # A collision's gutter may give way; only an overlap counts against the side.
        missed = sides.shortfall(self.edges) - sides.bounds * (sides.softness > FIRM)
        failed = missed > max(MET, missed.max() / 2)
        if failed.any():
            worst = missed.argmax() if len(chosen) < ROUNDS else failed
            self.costs.ravel()[chosen[worst]] += IMPOSSIBLE
        return not failed.any()

    def _keep_surroundings(self, scene: Scene) -> None:
        """Nothing is pushed further into the margins, and no gutter is closed to make room."""
        corners, margins = self.start.reshape(-1, 4), scene.tables.margins
        low, high = np.minimum(corners, margins)[:, :2], np.maximum(corners, margins)[:, 2:]
        self.conditions.append(Conditions.within(np.hstack([low, high]), SIZE_SOFTNESS))

        gutter, depth, _ = (part[0] for part in find_exits(corners[None], self.types[None], scene))
        gap = gutter - depth
        facing = (np.maximum(gap, gap.swapaxes(1, 2)) < 0)[::-1]
        axis, first, second = near = np.nonzero(facing & (gap > 0) & (gap < 0.05) & (gutter > 0))
        kept = np.minimum(gap[near], gutter[near])
        self.conditions.append(self._before(first, second, axis, kept, GUTTER_SOFTNESS))

    def _add_collisions(self, scene: Scene, seen: np.ndarray) -> bool:
        corners, types = self.edges.reshape(1, -1, 4), self.types[None]
        part, enclose = (pairs[0] & ~seen for pairs in find_collisions(corners, types, scene))
        seen |= part | enclose | enclose.T
        if enclose.any():
            inner, outer = (4 * index[:, None] + [0, 1] for index in np.nonzero(enclose))
            first, second = np.append(outer, inner + 2), np.append(inner, outer + 2)
            flush = np.zeros(len(first))
            self.conditions.append(
                Conditions.gaps(self.count, first, second, flush, COLLISION_SOFTNESS)
            )
        if part.any():
            a, b = np.nonzero(np.triu(part))
            first, second = np.ravel([a, b, a, b], "F"), np.ravel([b, a, b, a], "F")
            axis = np.tile([0, 0, 1, 1], len(a))
            exits = find_exits(corners, types, scene)
            gutter, depth, blocked = (part[0, axis, first, second] for part in exits)
            sides = self._before(first, second, axis, gutter, COLLISION_SOFTNESS)
            self.sides = Conditions.join([self.sides, sides])
            self.costs = np.vstack([self.costs, (depth + IMPOSSIBLE * blocked).reshape(-1, 4)])
        return bool(part.any() or enclose.any())

    def _before(
        self, first: np.ndarray, second: np.ndarray, axis: np.ndarray, gap: np.ndarray, soft: float
    ) -> Conditions:
        return Conditions.gaps(self.count, 4 * first + axis + 2, 4 * second + axis, gap, soft)
