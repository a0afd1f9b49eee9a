"""Edges that push one another along links, and know how far each could ever go.

Edges are numbered as in `linear.py`. These are plain lists: a push touches only a few edges, and a
search makes hundreds.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

TOUCH = 2e-5  # a link missed by less holds: results are rounded about this finely
STILL = 1e-9
FORTH, BACK = 1, -1

Neighbours = list[tuple[tuple[int, float, float], ...]]  # of each edge: (other, least, wanted)


class Link(NamedTuple):
    """e[second] − e[first] ≥ least; and ≥ wanted, if there is room."""

    first: int
    second: int
    least: float
    wanted: float


class Edges(NamedTuple):
    """Each of the three placings meets every link. They are never changed, only replaced."""

    places: list[float]
    earliest: list[float]
    latest: list[float]
    ahead: Neighbours
    behind: Neighbours

    @classmethod
    def of_boxes(
        cls, corners: np.ndarray, reach: np.ndarray, least: np.ndarray, most: np.ndarray
    ) -> "Edges":
        """`reach` (2, N, 4) is each edge's earliest and latest place; the sizes are (N, 2)."""
        size = corners[:, 2:] - corners[:, :2]
        ahead: Neighbours = [()] * corners.size
        behind = ahead.copy()
        for box, axis in np.ndindex(size.shape):
            low, high = 4 * box + axis, 4 * box + axis + 2
            apart = least.item(box, axis), size.item(box, axis)
            together = -most.item(box, axis), -size.item(box, axis)
            ahead[low], behind[high] = ((high, *apart),), ((low, *apart),)
            ahead[high], behind[low] = ((low, *together),), ((high, *together),)
        earliest, latest = reach.copy()
        earliest[:, 2:] = np.maximum(earliest[:, 2:], earliest[:, :2] + least)
        latest[:, :2] = np.minimum(latest[:, :2], latest[:, 2:] - least)
        latest[:, 2:] = np.minimum(latest[:, 2:], latest[:, :2] + most)
        places, firsts, lasts = (part.ravel().tolist() for part in (corners, earliest, latest))
        return cls(places, firsts, lasts, ahead, behind)

    def shortfall(self, link: Link) -> float:
        return link.least - (self.places[link.second] - self.places[link.first])

    def lack_of_room(self, link: Link) -> float:
        """How far it would be missed with everything pushed aside; negative if there is room."""
        return link.least - (self.latest[link.second] - self.earliest[link.first])

    def with_all(self, links: Iterable[Link]) -> "Edges | None":
        edges: Edges | None = self
        for link in links:
            edges = edges and edges.with_link(link)
        return edges

    def with_link(self, link: Link, way: int = FORTH) -> "Edges | None":
        """None if it cannot hold. `way` is pushed first: its second edge forth, or its first back."""
        first, second, least, wanted = link
        if self.lack_of_room(link) > TOUCH:
            return None
        least = min(least, self.latest[second] - self.earliest[first])
        earliest, latest = self.earliest.copy(), self.latest.copy()
        _force(earliest, self.ahead, FORTH, second, earliest[first] + least)
        if earliest[first] > self.earliest[first] + TOUCH:  # the links go round in a circle
            return None
        _force(latest, self.behind, BACK, first, latest[second] - least)

        places = self.places
        for direction in (way, -way):
            if places[second] - places[first] >= wanted - STILL:
                break
            if direction == FORTH:
                places = _shoved(places, self.ahead, FORTH, second, places[first] + wanted, latest)
            else:
                places = _shoved(
                    places, self.behind, BACK, first, places[second] - wanted, earliest
                )
        if places[second] - places[first] < least - TOUCH:  # each dragged the other along
            places = list(map(min, places, latest))
            _force(places, self.ahead, FORTH, second, places[first] + least)

        ahead, behind = self.ahead.copy(), self.behind.copy()
        ahead[first] += ((second, least, wanted),)
        behind[second] += ((first, least, wanted),)
        return Edges(places, earliest, latest, ahead, behind)


def _force(places: list[float], links: Neighbours, way: int, edge: int, goal: float) -> None:
    """Move an edge at least as far as the goal, and others only as far as they must."""
    if way * (goal - places[edge]) <= STILL:
        return
    places[edge], moved = goal, [edge]
    most_moves = len(places) ** 2  # rounding can leave a circle of links that never quite closes
    for pusher in moved:
        for other, least, _ in links[pusher]:
            goal = places[pusher] + way * least
            if way * (goal - places[other]) > STILL and len(moved) < most_moves:
                places[other] = goal
                moved.append(other)


def _shoved(
    before: list[float], links: Neighbours, way: int, edge: int, goal: float, limits: list[float]
) -> list[float]:
    """Move an edge towards the goal. Others keep the gaps that they want, up to their limits."""
    places, pushes = before.copy(), [(edge, goal)]
    for pushed, place in pushes:
        if way * (place - limits[pushed]) > 0:
            place = limits[pushed]
        if way * (place - places[pushed]) > STILL:
            places[pushed] = place
            for other, _, wanted in links[pushed]:
                gap = way * (before[other] - before[pushed])
                pushes.append((other, place + way * (gap if gap < wanted else wanted)))
    return places
