"""What the canvas needs while boxes are moved by hand, when some may have no place yet."""

from typing import Any

import numpy as np

from layoutflow import Layout
from layoutflow.control.rule_set import RuleSet
from layoutflow.control.rules import translate
from layoutflow.layout import CANVAS
from layoutflow.layout.geometry import corners_from_xywh

from .catalogue import Catalogue
from .request import Request


def follow(catalogue: Catalogue, after: Layout, request: Request) -> dict[str, Any]:
    """Those that have a box make way. Each gets its new one, and the others None."""
    before = request.checked(request.before)
    placed = [index for index, element in enumerate(after.elements) if element.is_placed]
    if placed and len(before.elements) == len(after.elements):
        before, after = (
            _only(one, placed, catalogue[request.model].types[0]) for one in (before, after)
        )
    before, after = (catalogue.translated(one, request.model).layout for one in (before, after))
    moved = catalogue[request.model].reflow(before, after)
    return {
        "boxes": {
            index: one.box_values() for index, one in zip(placed, moved.elements, strict=True)
        }
    }


def _only(layout: Layout, kept: list[int], usual_type: str) -> Layout:
    """With the rules among these, and a type for each."""
    elements = [layout.elements[index] for index in kept]
    if len(kept) == len(layout.elements) and all(element.type for element in elements):
        return layout
    places = {index: place for place, index in enumerate(kept)} | {CANVAS: "canvas"}
    rules = []
    for rule in layout.rules or ():
        members = layout.members(rule)
        if rule.rule not in ("rows", "group") and all(member in places for member in members):
            rules.append(rule.changed(**dict(zip("ab", map(places.get, members), strict=False))))
    typed = [element.changed(type=element.type or usual_type) for element in elements]
    return layout.changed(elements=typed, rules=rules)


def broken_rules(layout: Layout) -> list[int]:
    """Of the boxes as they stand, pinned or not. A box that has no place yet breaks none."""
    if not (layout.rules and layout.elements):
        return []
    boxes = np.array([element.box_values() for element in layout.elements], float)
    unplaced = np.isnan(boxes).any(1)
    demands = [translate(rule, layout, unplaced) for rule in layout.rules]
    return RuleSet(demands).unmet(corners_from_xywh(boxes / np.tile(layout.size, 2)))
