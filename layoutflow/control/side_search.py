"""Choose a side for each pair of boxes that an edit brings together, disturbing the least.

A dive parts the worst clash by its most promising side, which may push boxes into others, until
none is left. The sides that it passed over are tried later, cheapest first, while steps remain.
"""

import heapq
from itertools import count
from typing import NamedTuple

import numpy as np

from ..layout.geometry import centres, sizes
from ..system import interruption
from .clearances import Choices
from .shoving import BACK, FORTH, TOUCH, Edges, Link

# Counted in steps and not in time, so that the same edit always gives the same result.
STEPS, STEPS_WHILE_STUCK, MOST_STEPS = 110, 220, 600
# Costs, in canvas heights that one edge travels.
SIDEWAYS, OUT_OF_ROW, CARRIED = 3.0, 2.0, 0.2
TRIMMED, IN_MARGIN = 20.0, 6.0
OVERLAP, OVERLAP_DEPTH, BROKEN_RULE = 20.0, 200.0, 200.0
NARROW, LEVEL = 0.3, 0.01  # a box that is this narrow, and this level with another, is in a row


class Disturbance(NamedTuple):
    """The cost of a placing. Arrays are flat, an entry an edge."""

    start: np.ndarray
    weights: np.ndarray
    outward: np.ndarray  # −1 for a low edge, 1 for a high one
    margins: np.ndarray
    opposite: np.ndarray  # the box's other edge on that axis

    @classmethod
    def of(
        cls, start: np.ndarray, margins: np.ndarray, parents: np.ndarray, aspect: float
    ) -> "Disturbance":
        """Boxes would rather slide up and down their column; those in a row, along it."""
        holder, level, narrow = (
            parents @ np.arange(1, len(start) + 1),
            centres(start)[:, 1],
            sizes(start)[:, 0] < NARROW,
        )
        beside = (abs(level - level[:, None]) < LEVEL) & (holder == holder[:, None])
        in_row = narrow & (beside.sum(1) > 1)
        weights = np.where(in_row[:, None], [aspect, OUT_OF_ROW], [SIDEWAYS * aspect, 1])
        weights[holder > 0] *= CARRIED
        edges = np.arange(start.size)
        outward = np.where(edges & 2, 1.0, -1.0)
        return cls(start.ravel(), np.tile(weights, 2).ravel(), outward, margins.ravel(), edges ^ 2)

    def of_placing(self, places: np.ndarray) -> float:
        moves = places - self.start
        resized = abs(moves - moves[self.opposite]) * (TRIMMED / 2)
        in_margin = np.maximum((places - self.margins) * self.outward, 0) * IN_MARGIN
        return float((abs(moves) + resized + in_margin) @ self.weights)


class Outcome(NamedTuple):
    edges: Edges
    given_up: tuple[int, ...]  # the choices that found no side
    penalty: float  # for those, and for the sides taken


class _Step(NamedTuple):
    estimate: float
    number: int  # settles ties
    origin: Outcome
    link: Link
    way: int
    reluctance: float


class SideSearch:
    def __init__(self, choices: Choices, disturbance: Disturbance) -> None:
        self.choices, self.disturbance = choices, disturbance
        self.weights, self.start = disturbance.weights.tolist(), disturbance.start.tolist()
        self.passed_over: list[_Step] = []
        self.numbers, self.steps, self.best_cost = count(), 0, np.inf

    def run(self, edges: Edges) -> Outcome:
        reach = (
            np.array(edges.latest)[self.choices.second]
            - np.array(edges.earliest)[self.choices.first]
        )
        hopeless = np.flatnonzero((self.choices.least - reach).min(1) > TOUCH)
        self.best = Outcome(edges, tuple(hopeless.tolist()), 0)
        self._dive(self.best)
        while self.passed_over and self.passed_over[0].estimate < self.best_cost:
            is_stuck = len(self.best.given_up) > len(hopeless)
            if self.steps > (STEPS_WHILE_STUCK if is_stuck else STEPS):
                break
            if outcome := self._take(heapq.heappop(self.passed_over)):
                self._dive(outcome)
        return self.best

    def _dive(self, outcome: Outcome) -> None:
        while True:
            interruption.check()
            places = np.array(outcome.edges.places)
            cost = self.disturbance.of_placing(places) + outcome.penalty
            if cost >= self.best_cost:
                return
            depths = (self.choices.least - self.choices.gaps(places)).min(1)
            depths[list(outcome.given_up)] = 0
            clashes = depths > 2 * TOUCH
            if self.steps > MOST_STEPS:
                left = np.flatnonzero(clashes).tolist()
                cost += OVERLAP * len(left)
                outcome = outcome._replace(given_up=(*outcome.given_up, *left))
            if self.steps > MOST_STEPS or not clashes.any():
                if cost < self.best_cost:
                    self.best, self.best_cost = outcome, cost
                return
            outcome = self._parted(outcome, int(depths.argmax()), cost)

    def _parted(self, outcome: Outcome, choice: int, cost: float) -> Outcome:
        links, edges = self.choices.links(choice), outcome.edges
        steps = sorted(
            self._step(outcome, link, reluctance, cost)
            for link, reluctance in zip(
                links, self.choices.reluctance[choice].tolist(), strict=True
            )
            if edges.lack_of_room(link) <= TOUCH
        )
        for tried, step in enumerate(steps, 1):
            if parted := self._take(step):
                for other in steps[tried:]:
                    heapq.heappush(self.passed_over, other)
                return parted
        self.steps += 1
        harm = BROKEN_RULE if self.choices.ruled[choice] else OVERLAP
        harm += OVERLAP_DEPTH * max(0, min(map(edges.lack_of_room, links)))
        return Outcome(edges, (*outcome.given_up, choice), outcome.penalty + harm)

    def _step(self, outcome: Outcome, link: Link, reluctance: float, cost: float) -> _Step:
        """A box that has been moved pushes the other on, unless it is to get past it."""
        first, second, edges = link.first, link.second, outcome.edges
        first_moved, second_moved = (
            abs(edges.places[edge] - self.start[edge]) for edge in (first, second)
        )
        were_in_order = self.start[first] <= self.start[second] - link.least + TOUCH
        way = FORTH if (first_moved >= second_moved) == were_in_order else BACK
        depth = link.wanted - (edges.places[second] - edges.places[first])
        weight = max(self.weights[first], self.weights[second])
        estimate = cost + reluctance + 2 * weight * depth
        return _Step(estimate, next(self.numbers), outcome, link, way, reluctance)

    def _take(self, step: _Step) -> Outcome | None:
        self.steps += 1
        edges = step.origin.edges.with_link(step.link, step.way)
        if edges is None:
            return None
        return Outcome(edges, step.origin.given_up, step.origin.penalty + step.reluctance)
