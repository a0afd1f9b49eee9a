"""Choose a side for each pair of boxes that an edit brings together, disturbing the least.

A dive parts the worst clash by its most promising side, which may push boxes into others, until
none is left. The sides that it passed over are tried later, cheapest first, while steps remain.
"""

import heapq
from itertools import count
from typing import NamedTuple

import numpy as np

from ..system import interruption
from .clearances import Choices
from .disturbance import Disturbance
from .shoving import BACK, FORTH, TOUCH, Edges, Link

# Counted in steps and not in time, so that the same edit always gives the same result.
STEPS, STEPS_WHILE_STUCK, MOST_STEPS = 100, 180, 500
# The cost of leaving a clash: where any move is better, and where some must be left anyway.
LAST_RESORT, LESSER_EVIL = 100.0, 1.0
PER_DEPTH, FOR_A_RULE = 20.0, 50.0  # times that


class Outcome(NamedTuple):
    edges: Edges
    given_up: tuple[int, ...]  # the choices that have no side
    penalty: float  # for those, and for the sides taken


class _Step(NamedTuple):
    estimate: float
    number: int  # settles ties
    origin: Outcome  # with this step's penalty already
    link: Link | None  # None gives the clash up
    way: int = FORTH


def choose_sides(
    edges: Edges, choices: Choices, disturbance: Disturbance, is_nudge: bool
) -> Outcome:
    """A nudge that has no room grazes its neighbour, as nothing may jump for so little."""
    room = np.array(edges.latest)[choices.second] - np.array(edges.earliest)[choices.first]
    hopeless = np.flatnonzero((choices.least - room).min(1) > TOUCH)
    start = Outcome(edges, tuple(hopeless.tolist()), 0)
    found = _Search(choices, disturbance, LAST_RESORT, is_nudge).run(start, STEPS_WHILE_STUCK)
    if len(found.given_up) > len(hopeless):  # then one overlap less is not worth an upheaval
        return _Search(choices, disturbance, LESSER_EVIL, is_nudge).run(start, STEPS)
    return found


class _Search:
    def __init__(
        self, choices: Choices, disturbance: Disturbance, harm: float, is_nudge: bool
    ) -> None:
        self.choices, self.disturbance = choices, disturbance
        self.harm, self.is_nudge = harm, is_nudge
        self.weights, self.start = disturbance.weights.tolist(), disturbance.start.tolist()
        self.passed_over: list[_Step] = []
        self.numbers, self.steps, self.best_cost = count(), 0, np.inf

    def run(self, start: Outcome, steps_while_stuck: int) -> Outcome:
        self.best = start
        self._dive(start)
        while self.passed_over and self.passed_over[0].estimate < self.best_cost:
            is_stuck = len(self.best.given_up) > len(start.given_up)
            if self.steps > (steps_while_stuck if is_stuck else STEPS):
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
            clashes = np.flatnonzero(depths > 2 * TOUCH).tolist()
            if not clashes or self.steps > MOST_STEPS:
                break
            outcome = self._parted(outcome, int(depths.argmax()), cost)
        cost += self.harm * len(clashes)
        if cost < self.best_cost:
            self.best = outcome._replace(given_up=(*outcome.given_up, *clashes))
            self.best_cost = cost

    def _parted(self, outcome: Outcome, choice: int, cost: float) -> Outcome:
        steps = self._steps(outcome, choice, cost)
        while (parted := self._take(steps.pop(0))) is None:
            pass  # giving up is among them, and never fails
        for step in steps:
            heapq.heappush(self.passed_over, step)
        return parted

    def _steps(self, outcome: Outcome, choice: int, cost: float) -> list[_Step]:
        """The ways to settle a clash, the most promising first."""
        edges, links = outcome.edges, self.choices.links(choice)
        is_ruled = self.choices.ruled[choice]
        nearest = min(links, key=edges.shortfall)
        sides = [
            self._parting(outcome, link, reluctance, cost)
            for link, reluctance in zip(links, self.choices.reluctance[choice], strict=True)
            if edges.lack_of_room(link) <= TOUCH
            and (link is nearest or is_ruled or not self.is_nudge)
        ]
        harm = self.harm * (1 + PER_DEPTH * edges.shortfall(nearest) + FOR_A_RULE * is_ruled)
        left = Outcome(edges, (*outcome.given_up, choice), outcome.penalty + harm)
        return sorted([*sides, _Step(cost + harm, next(self.numbers), left, None)])

    def _parting(self, outcome: Outcome, link: Link, reluctance: float, cost: float) -> _Step:
        """A box that has been moved pushes the other on, unless it is to get past it."""
        (first, second, least, wanted), places = link, outcome.edges.places
        first_moved, second_moved = (abs(places[edge] - self.start[edge]) for edge in link[:2])
        were_in_order = self.start[second] - self.start[first] >= least - TOUCH
        way = FORTH if (first_moved >= second_moved) == were_in_order else BACK
        depth = wanted - (places[second] - places[first])
        movement = 2 * depth * max(self.weights[first], self.weights[second])  # of both edges
        origin = Outcome(outcome.edges, outcome.given_up, outcome.penalty + reluctance)
        return _Step(cost + reluctance + movement, next(self.numbers), origin, link, way)

    def _take(self, step: _Step) -> Outcome | None:
        self.steps += 1
        if step.link is None:
            return step.origin
        edges = step.origin.edges.with_link(step.link, step.way)
        return edges and step.origin._replace(edges=edges)
