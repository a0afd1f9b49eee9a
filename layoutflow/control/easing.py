"""Once every pair has its side: the least movement that keeps to them, with any squeeze shared out.

Gutters and margins give way first, down to a reserve; then sizes; and then that reserve.
"""

from collections.abc import Sequence

import numpy as np

from ..layout.geometry import sizes
from .clearances import Choices
from .leeway import Leeway
from .linear import EXACT, FIRM, MINUS_END, SIZE, START, Conditions
from .shoving import TOUCH, Link
from .side_search import Outcome
from .springs import nearest

MINUS_SIZE = (1, -1)
RESERVE = 0.5  # of a gutter or a margin
RESERVE_SOFTNESS, GUTTER_SOFTNESS, OVERLAP_SOFTNESS = 1e-3, 1e-2, 3e-2
TRIM_SOFTNESS = 1e-2  # of a box as long as the canvas; a shorter one is stiffer
KEPT = 5e-4  # a reserve that is missed by less is kept
COLUMNS_LAST = 0.05  # boxes in different columns are likelier to stay so than to keep their order


def eased(
    start: np.ndarray, leeway: Leeway, links: Sequence[Link], choices: Choices, found: Outcome
) -> np.ndarray:
    places = np.array(found.edges.places)
    sides = _sides(choices, places, places - start.ravel())
    given_up = np.isin(np.arange(len(sides)), found.given_up)
    kept = np.vstack([np.reshape(links, (-1, 4)), sides[~given_up]])
    firm, reserve, gutters = _gaps(kept, places, leeway)
    before, after, clear, _ = sides[given_up].T
    overlaps = Conditions.pairs(before.astype(int), after.astype(int), clear, OVERLAP_SOFTNESS)
    common = [firm, reserve, gutters, overlaps, _pinned_edges(leeway)]

    def solved(trimmed_axes: np.ndarray) -> np.ndarray:
        conditions = Conditions.join([*common, *_sizes(leeway, trimmed_axes)])
        return nearest(start[None], conditions, places.reshape(1, -1, 4))[0]

    slid = solved(np.zeros(2, bool))
    missed = [firm.edges[firm.errors(slid) > TOUCH], reserve.edges[reserve.errors(slid) > KEPT]]
    squeezed = np.isin([0, 1], np.concatenate(missed)[:, 0] % 2)
    squeezed |= (abs(sizes(slid) - leeway.size) > TOUCH).any(0)
    return solved(squeezed) if squeezed.any() else slid


def _gaps(
    links: np.ndarray, places: np.ndarray, leeway: Leeway
) -> tuple[Conditions, Conditions, Conditions]:
    """Between boxes and to the borders: what must be left, the reserve, and all that is wanted."""
    (first, second), (least, wanted) = links[:, :2].T.astype(int), links[:, 2:].T
    least = np.minimum(least, places[second] - places[first])  # so that all can surely hold
    border = np.hstack([leeway.reach[0, :, :2], leeway.reach[1, :, 2:]])

    def leaving(share: float, softness: float) -> Conditions:
        between = Conditions.pairs(first, second, least + share * (wanted - least), softness)
        within = border + share * (leeway.margins - border)
        from_start = Conditions.on_boxes(within[:, :2], START, softness)
        from_end = Conditions.on_boxes(-within[:, 2:], MINUS_END, softness)
        return Conditions.join([between, from_start, from_end])

    firm, reserve = leaving(0, FIRM), leaving(RESERVE, RESERVE_SOFTNESS)
    has_slack = reserve.bounds > firm.bounds + TOUCH
    return firm, reserve.select(has_slack), leaving(1, GUTTER_SOFTNESS).select(has_slack)


def _sides(choices: Choices, places: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """A link (choices, 4) for each: of those that hold, the least likely to hinder; else the nearest."""
    gaps = choices.gaps(places)
    unrest = abs(moves[choices.first]) + abs(moves[choices.second])
    ease = gaps - choices.wanted - unrest + COLUMNS_LAST * (choices.first % 2 == 0)
    missed = choices.least - gaps
    holds = missed <= 2 * TOUCH
    side = np.where(holds.any(1), np.where(holds, ease, -np.inf).argmax(1), missed.argmin(1))
    return np.stack(choices[:4], -1)[np.arange(len(side)), side]


def _pinned_edges(leeway: Leeway) -> Conditions:
    earliest, latest = leeway.reach.reshape(2, -1)
    (edges,) = np.nonzero(earliest == latest)
    return Conditions.pairs(edges, edges, earliest[edges], EXACT, (1, 0), equal=True)


def _sizes(leeway: Leeway, trimmed_axes: np.ndarray) -> list[Conditions]:
    gives = trimmed_axes & (leeway.least < leeway.most)
    softness = np.where(gives, TRIM_SOFTNESS * np.sqrt(leeway.size.clip(min=TOUCH)), EXACT)
    own_size = Conditions.on_boxes(leeway.size, SIZE, EXACT, equal=True)
    return [
        own_size._replace(softness=softness.ravel()),
        Conditions.on_boxes(np.where(gives, leeway.least, np.nan), SIZE, FIRM),
        Conditions.on_boxes(np.where(gives, -leeway.most, np.nan), MINUS_SIZE, FIRM),
    ]
