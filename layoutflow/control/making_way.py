"""Move boxes out of an edit's way: link what must hold, search for sides, and ease into place."""

from collections.abc import Sequence

import numpy as np

from ..layout import RULE_TOLERANCE
from ..layout.geometry import sizes
from ..system.blas import one_blas_thread
from .clearances import Choices, keeping_apart, keeping_inside
from .constraints import THINNEST, consistent
from .easing import Leeway, eased
from .edit import Edit
from .habits import Tables
from .linear import EXACT, SIZE, Conditions
from .pins import Pins
from .rule_links import as_link, links_of
from .rule_set import RuleSet, nesting
from .rules import Demand
from .shoving import TOUCH, Edges, Link
from .side_search import Disturbance, SideSearch
from .springs import nearest

KEPT_SIZE = 0.72  # of a side, however little room there is
RESIZE_SOFTNESS = 1e-2
CANVAS_BOX = np.array([[0.0, 0.0, 1.0, 1.0]])


@one_blas_thread()
def make_way(
    earlier: np.ndarray,
    edited: np.ndarray,
    types: np.ndarray,
    pins: Pins,
    rules: RuleSet,
    tables: Tables,
    aspect: float,
) -> np.ndarray:
    """Corners are (N, 4), and `aspect` is the canvas's width over its height."""
    broken = rules.unmet(earlier) if rules else []
    demands = [demand for index, demand in enumerate(rules.demands) if index not in broken]
    ruled_inside = nesting(len(types), [demand.nested for demand in demands if demand.nested])
    edit = Edit.of(earlier, edited, pins, tables.holds[types[:, None], types], ruled_inside)

    matched = _meeting_equations(edit.corners, pins, demands)
    leeway = _leeway(edit, sizes(matched), pins, ruled_inside.sum(0) > 0, tables.margins)
    start, matched = (np.vstack([corners, CANVAS_BOX]) for corners in (edit.corners, matched))
    edges = Edges.of_boxes(_within(matched, leeway), leeway.reach, leeway.least, leeway.most)

    # Rules come first, and whatever no longer fits is let go.
    links: list[Link] = []
    enclosed = np.zeros_like(ruled_inside)
    for demand in demands:
        asked = links_of(demand, matched)
        if linked := edges.with_all(asked):
            edges, links = linked, links + asked
    for inner, outer, asked in keeping_inside(edit):
        if linked := edges.with_all(asked):
            edges, links = linked, links + asked
            enclosed[inner, outer] = min(link.least for link in asked) > -TOUCH

    choices = _ruled_choices(rules, earlier).joined(
        keeping_apart(edit, enclosed, tables.gutter[types])
    )
    disturbance = Disturbance.of(start, leeway.margins, np.pad(edit.parents, (0, 1)), aspect)
    found = SideSearch(choices, disturbance).run(edges)
    return eased(start, leeway, links, choices, found)[:-1]


def _meeting_equations(corners: np.ndarray, pins: Pins, demands: Sequence[Demand]) -> np.ndarray:
    """Boxes that must line up with a held one, or match its size, follow it first."""
    equations = RuleSet([Demand(equal=demand.equal) for demand in demands if demand.equal])
    if not equations or equations.conditions.errors(corners).max() < TOUCH:
        return corners
    size, (edges,) = sizes(corners), np.nonzero(_fixed_edges(pins).ravel())
    conditions = [
        consistent(equations, pins).conditions,
        Conditions.pairs(edges, edges, corners.ravel()[edges], EXACT, (1, 0), equal=True),
        Conditions.on_boxes(pins.size, SIZE, EXACT, equal=True),
        Conditions.on_boxes(size, SIZE, RESIZE_SOFTNESS, equal=True),
        Conditions.on_boxes(size.clip(max=THINNEST), SIZE, EXACT),
    ]
    moved = nearest(corners[None], Conditions.join(conditions), corners[None])[0]
    size = np.where(abs(sizes(moved) - size) < RULE_TOLERANCE / 4, size, sizes(moved))
    low = np.where(pins.slides, moved[:, :2], corners[:, :2])
    return np.hstack([low, low + size])


def _fixed_edges(pins: Pins) -> np.ndarray:
    """(N, 4). A box with only its centre pinned keeps both edges."""
    return np.hstack([~pins.slides, ~pins.slides & ~pins.anchored])


def _leeway(
    edit: Edit, size: np.ndarray, pins: Pins, may_grow: np.ndarray, margins: np.ndarray
) -> Leeway:
    """With the canvas as a last box. What was off the canvas, or in a margin, may stay there."""
    corners, fixed = edit.corners, _fixed_edges(pins)
    first, last = edit.earlier[:, :2].clip(max=0), edit.earlier[:, 2:].clip(min=1)
    first = np.where(pins.slides, first, corners[:, :2])
    last = np.where(fixed[:, 2:], corners[:, 2:], last)
    gives = pins.resizes & ~fixed[:, 2:]
    size = np.where(
        gives, size.clip(THINNEST / 2, (last - first).clip(min=THINNEST)), sizes(corners)
    )
    last = np.maximum(last, first + size)
    reach = np.where(fixed, corners, [np.tile(first, 2), np.tile(last, 2)])
    least = np.where(gives, np.minimum(size, KEPT_SIZE * sizes(corners)), size)
    most = np.where(gives & may_grow[:, None], last - first, size)

    low = np.minimum(np.minimum(corners, edit.earlier)[:, :2], margins[:2]).clip(min=first)
    high = np.maximum(np.maximum(corners, edit.earlier)[:, 2:], margins[2:]).clip(max=last)
    size, least, most = (np.vstack([part, [1, 1]]) for part in (size, least, most))
    reach = np.concatenate([reach, [CANVAS_BOX] * 2], 1)
    return Leeway(size, least, most, reach, np.vstack([np.hstack([low, high]), CANVAS_BOX]))


def _within(corners: np.ndarray, leeway: Leeway) -> np.ndarray:
    earliest, latest = leeway.reach
    low = corners[:, :2].clip(earliest[:, :2], latest[:, 2:] - leeway.size)
    return np.hstack([low, low + leeway.size])


def _ruled_choices(rules: RuleSet, earlier: np.ndarray) -> Choices:
    """Those that held before the edit, each as nearly as it did then."""
    with_canvas = np.vstack([earlier, CANVAS_BOX])
    fours = [four for demand in rules.demands for four in demand.choices]
    choices = Choices.of_rules([[as_link(side, with_canvas) for side in four] for four in fours])
    gaps = choices.gaps(with_canvas.ravel())
    held = choices.least - gaps <= RULE_TOLERANCE
    least = np.where(held, np.minimum(choices.least, gaps), choices.least)
    return Choices(*(part[held.any(1)] for part in choices._replace(least=least, wanted=least)))
