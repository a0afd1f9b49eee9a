"""Score whole layouts, and keep the best of each sample's candidates."""

import math
import reprlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from ..control import ranking
from ..control.rule_set import RuleSet, nesting
from ..control.rules import translate
from ..datasets.boxes import stacks, to_boxes
from ..errors import LayoutFlowError
from ..layout import BOX_FIELDS, Layout
from ..layout.geometry import corners_from_xywh
from ..typeset.judging import mockup_score
from .batching import Sample
from .contents import is_set_as_mockup
from .sampler import Sampler
from .settings import Score

NOVELTY, VISIBLY_APART = 2.0, 0.03  # its weight; and the mean move of a box that earns it all


def best_of_each(
    sampler: Sampler, candidates: Iterator[Sample], best_of: int, score: Score | None
) -> Iterator[Sample]:
    while rivals := list(islice(candidates, best_of)):
        results = [rival.layout() for rival in rivals]
        if score is None:
            merits = scores(sampler, results, [one.unmet or [] for one in results])
        else:
            merits = [_as_number(score(result)) for result in results]
        yield rivals[np.argmax(merits)]


def _as_number(merit: Any) -> float:
    try:
        number = float(merit)
    except (TypeError, ValueError):
        number = math.nan
    if math.isnan(number):
        raise LayoutFlowError(f"score should return one number, not {reprlib.repr(merit)}")
    return number


def scores(
    sampler: Sampler, layouts: Sequence[Layout], unmet: Sequence[Sequence[int]]
) -> list[float]:
    totals = np.array([-ranking.UNMET_RULE * len(rules) for rules in unmet], float)
    mockups = [is_set_as_mockup(layout) for layout in layouts]
    for positions, stack in stacks([to_boxes(layout, sampler.config) for layout in layouts]):
        count = stack.types.shape[1]
        if not count:
            raise LayoutFlowError("it has no elements to score", layouts[positions[0]].origin)
        ruled = np.array([nesting(count, layouts[i].nested_pairs()) for i in positions])
        are_mockups = np.array([mockups[i] for i in positions])
        for is_mockup in np.unique(are_mockups):
            # What real screens do says little of a mock-up.
            only = ["collisions"] if is_mockup else ranking.WEIGHTS
            chosen = are_mockups == is_mockup
            corners, types, inside = (part[chosen] for part in (*stack, ruled))
            totals[np.array(positions)[chosen]] += ranking.score(
                corners, types, inside, sampler.tables, only
            )
    totals += [mockup_score(one) if mockups[i] else 0 for i, one in enumerate(layouts)]
    return totals.tolist()


def shortlist(layouts: Sequence[Layout], scores: Sequence[float], count: int) -> list[int]:
    """The positions of the best. Typesetting can make two samples the same, so a mock-up also
    scores by how unlike it is to those before it."""
    order = sorted(range(len(layouts)), key=lambda position: -scores[position])
    if not is_set_as_mockup(layouts[0]):
        return order[:count]
    boxes, chosen = np.array([layout.boxes() for layout in layouts]), order[:1]
    themes = np.array([str(layout.own.get("theme")) for layout in layouts])
    while len(chosen) < min(count, len(layouts)):
        apart = abs(boxes[:, None] - boxes[chosen]).mean((2, 3)).min(1)
        has_new_theme = ~np.isin(themes, themes[chosen])
        merit = np.add(scores, NOVELTY * (np.minimum(apart / VISIBLY_APART, 1) + has_new_theme))
        merit[chosen] = -np.inf
        chosen.append(int(merit.argmax()))
    return chosen


def broken_rules(layout: Layout) -> list[int]:
    """Of the boxes as they stand.

    A box that is given whole may lie in a keep-out. A result with no pins does not say which were
    given, so a keep-out that it lists as unmet binds them all.
    """
    if not layout.rules:
        return []
    given_whole = np.array([{*BOX_FIELDS} <= e.given().keys() for e in layout.elements], bool)
    pinned_whole = given_whole & [element.pinned is not None for element in layout.elements]
    demands = [
        translate(rule, layout, pinned_whole if index in (layout.unmet or ()) else given_whole)
        for index, rule in enumerate(layout.rules)
    ]
    return RuleSet(demands).unmet(corners_from_xywh(np.reshape(layout.boxes(), (-1, 4))))
