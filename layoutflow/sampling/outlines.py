"""Whether a brief is an outline, and what its structure adds to its rules and tells the network."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..control.pins import Pins
from ..control.room import Room
from ..control.rules import Demand, either_side
from ..control.structure import Outline
from ..drawing.looks import look_of
from ..layout import CANVAS, Element, Layout, name_key
from ..layout.geometry import NESTED_SHARE, covered_shares
from ..layout.outline import arrangement_of, has_content, is_phone, text_of, value_of, word_of
from ..layout.relations import LINES, PLACES, SIDES, STATED, Relations, implied
from ..layout.tree import tree_of
from ..model.config import ModelConfig


def in_model_terms(layout: Layout, config: ModelConfig, warm: bool = False) -> Layout:
    """With the model's type for each everyday one, whose word is kept as `role`, and with the order
    and canvas that an outline leaves unsaid. A `warm` start takes its order from the boxes."""
    everyday = [name_key(element.type or "") in config.everyday for element in layout.elements]
    changes: dict[str, object] = {}
    if any(everyday):
        pairs = zip(layout.elements, everyday, strict=True)
        changes["elements"] = [_with_role(e, config) if finer else e for e, finer in pairs]
    if not warm and is_outline(layout, config) and value_of(layout.own, "order") is None:
        changes["order"] = "written"
    if layout.provenance.in_points and not layout.canvas:
        changes["canvas"] = config.page_in_points
    return layout.model_copy(update=changes) if changes else layout


def _with_role(element: Element, config: ModelConfig) -> Element:
    role = name_key(element.type or "")
    return element.changed(type=config.everyday[role], role=element.own.get("role", role))


def is_outline(layout: Layout, config: ModelConfig) -> bool:
    return any(
        has_content(element.own) or name_key(element.type or "") in config.everyday
        for element in layout.elements
    )


def structure_demands(
    layout: Layout,
    config: ModelConfig,
    pins: Pins,
    current: np.ndarray | None,
    ruled: Sequence[Demand],
) -> list[Demand]:
    """None for a bag. `current` are the corners that a warm start begins from."""
    order = word_of(layout.own, "order")
    has_groups = any(rule.rule == "group" for rule in layout.rules or ())
    if not (order or has_groups or arrangement_of(layout.own)):
        return []
    outline = Outline(layout, order == "written", _is_stacked(layout, config, pins))
    shapes = [
        _shape(element, size) for element, size in zip(layout.elements, pins.size, strict=True)
    ]
    if current is None:
        room = Room.of_pins(pins, outline.inside, np.array(config.habits.margins), shapes)
    else:
        room = Room.of_sketch(current, shapes)
    clear = _clear_of_titles(layout, pins, current) if order == "any" else []
    return outline.demands(room, ruled) + clear


def _clear_of_titles(layout: Layout, pins: Pins, current: np.ndarray | None) -> list[Demand]:
    """Models put things in toolbars, where they would be printed over one's own words. What a rule or
    the user has put there stays."""
    elements = layout.elements
    bars = [
        at for at, one in enumerate(elements) if text_of(one.own) and look_of(one).name == "toolbar"
    ]
    if not bars:
        return []
    stays = pins.frozen | np.isin(
        range(len(elements)), [inner for inner, _ in layout.nested_pairs()]
    )
    if current is not None:
        stays |= covered_shares(current)[:, bars[0]] > NESTED_SHARE
    others = [at for at in np.flatnonzero(~stays).tolist() if at != bars[0]]
    return [Demand(choices=[either_side(other, bars[0], (0, 0))]) for other in others]


def _is_stacked(layout: Layout, config: ModelConfig, pins: Pins) -> bool:
    """A screen's top level is a column, if the given heights let it be one."""
    heights = np.nan_to_num(pins.size[:, 1])
    sliding = heights * pins.slides[:, 1]
    needed = sum(sliding[child.members].max() for child in tree_of(layout).children)
    return (is_phone(layout.canvas or config.canvas) or is_phone(config.canvas)) and needed <= 1


def _shape(element: Element, given_size: np.ndarray) -> Hashable:
    """An element of no type is like no other."""
    finer = (str(value_of(element.own, key)) for key in ("role", "aspectratio"))
    return name_key(element.type) if element.type else object(), given_size.tobytes(), *finer


def relations_of(demands: Sequence[Demand], slots: int) -> Relations | None:
    """None if they say nothing that the network can hear."""
    stated, places = np.zeros((len(STATED), slots, slots), bool), np.zeros((slots, PLACES), bool)
    for demand in demands:
        for name, first, second in demand.facts:
            if CANVAS not in (first, second):
                stated[STATED.index(name), first, second] = True
            elif name in LINES:
                places[max(first, second), LINES.index(name)] = True
        for element, side in demand.sides:
            places[element, len(LINES) + SIDES.index(side)] = True
    return Relations(implied(stated), places) if stated.any() or places.any() else None
