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
    """Of the boxes as they stand. Only a box that is pinned whole may lie in a keep-out."""
    if not layout.rules:
        return []
    frozen = np.array([{*BOX_FIELDS} <= {*(e.pinned or ())} for e in layout.elements], bool)
    rule_set = RuleSet([translate(rule, layout, frozen) for rule in layout.rules])
    return rule_set.unmet(corners_from_xywh(np.reshape(layout.boxes(), (-1, 4))))
