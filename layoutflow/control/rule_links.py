"""Rules as links between edges. The canvas is one more box, after the last."""

from collections import Counter
from itertools import pairwise

import numpy as np

from .linear import Condition
from .rules import Demand
from .shoving import Link


def links_of(demand: Demand, corners: np.ndarray) -> list[Link]:
    """What must all hold. `corners` meet its equations, and end with the canvas."""
    links = [as_link(condition, corners) for condition in demand.at_least]
    for terms, bound in demand.equal:
        terms = {edge: factor for edge, factor in terms.items() if factor}
        if len(terms) <= 2 and {*map(abs, terms.values())} == {1} and abs(sum(terms.values())) < 2:
            link = as_link((terms, bound), corners)
            links += _tied(link.first, link.second, link.least)
        elif terms:
            links += _frozen_together(terms, corners)
    return links


def as_link(condition: Condition, corners: np.ndarray) -> Link:
    """It speaks of the distance between two edges, or of one edge's place."""
    terms, bound = condition
    origin = corners.size - 4 + min(terms) % 2
    first = next((edge for edge, factor in terms.items() if factor < 0), origin)
    second = next((edge for edge, factor in terms.items() if factor > 0), origin)
    return Link(first, second, bound, bound)


def _frozen_together(terms: dict[int, float], corners: np.ndarray) -> list[Link]:
    """An equation of more edges holds for as long as they keep their distances."""
    by_box: Counter[int] = Counter()
    for edge, factor in terms.items():
        by_box.update({edge // 4: round(2 * factor)})
    edges = sorted(terms)
    if by_box.total():  # it speaks of a place on the canvas
        edges.append(corners.size - 4 + edges[0] % 2)
    only_sizes = not any(by_box.values())
    return [
        link
        for one, other in pairwise(edges)
        if not only_sizes or one // 4 == other // 4
        for link in _tied(one, other, corners.item(other) - corners.item(one))
    ]


def _tied(first: int, second: int, distance: float) -> list[Link]:
    return [Link(first, second, distance, distance), Link(second, first, -distance, -distance)]
