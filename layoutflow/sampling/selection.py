"""Score whole layouts, and keep the best of each sample's candidates."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from ..control import ranking
from ..control.rule_set import RuleSet, nesting
from ..control.rules import translate
from ..datasets.boxes import stacks, to_boxes
from ..errors import LayoutFlowError
from ..layout import BOX_FIELDS, Layout
from ..layout.geometry import corners_from_xywh
from .batching import Sample
from .sampler import Sampler


def best_of_each(sampler: Sampler, candidates: Iterator[Sample], best_of: int) -> Iterator[Sample]:
    while rivals := list(islice(candidates, best_of)):
        results = [rival.layout() for rival in rivals]
        yield rivals[np.argmax(scores(sampler, results, [one.unmet or [] for one in results]))]


def scores(
    sampler: Sampler, layouts: Sequence[Layout], unmet: Sequence[Sequence[int]]
) -> list[float]:
    totals = np.array([-ranking.UNMET_RULE * len(rules) for rules in unmet], float)
    for positions, stack in stacks([to_boxes(layout, sampler.config) for layout in layouts]):
        count = stack.types.shape[1]
        if not count:
            raise LayoutFlowError("it has no elements to score", layouts[positions[0]].origin)
        ruled = np.array([nesting(count, layouts[i].nested_pairs()) for i in positions])
        totals[positions] += ranking.score(*stack, ruled, sampler.tables)
    return totals.tolist()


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
