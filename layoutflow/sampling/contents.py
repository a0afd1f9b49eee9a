"""What a brief gives the typesetter, and what its result keeps of its choices."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..control.pins import Pins
from ..control.rules import Demand
from ..drawing.lettering import words_of
from ..drawing.looks import VISUALS, look_of
from ..drawing.pictures import shape_of
from ..drawing.sheet import Sheet
from ..layout import Element, Layout, name_key
from ..layout.outline import flag_of, font_size_of, has_content, value_of, word_of
from ..layout.roles import ROLES
from ..layout.tree import tree_of
from ..model.config import ModelConfig
from ..typeset.blocks import UNTYPED, Content
from ..typeset.setter import Setter
from ..typeset.style import WIDE

STRUCTURAL = (
    "inside",
    "group",
    "rows",
    "same_width",
    "same_height",
)  # rules that an outline writes


def is_set_as_mockup(layout: Layout) -> bool:
    """It is an outline in written order, and says what some of its elements are or hold."""
    says_more = (
        has_content(e.own) or name_key(str(e.own.get("role"))) in ROLES for e in layout.elements
    )
    return word_of(layout.own, "order") == "written" and any(says_more)


def setter_for(
    layout: Layout, config: ModelConfig, pins: Pins, demands: Sequence[Demand], warm: bool
) -> Setter | None:
    if not is_set_as_mockup(layout) or pins.frozen.all():
        return None
    sheet = Sheet.of(layout, config.canvas, config.columns_first)
    in_points = np.array(pins.numbers) * sheet[:2]  # (start, centre or size; N; axis)
    given = np.where(np.isnan(in_points), np.array(None), in_points).swapaxes(0, 1).tolist()
    contents = []
    stacked = {
        layout.index(row[0])
        for rule in layout.rules or ()
        if rule.rule == "rows"
        for row in rule.rows or ()
    }
    for index, (start, centre, (width, height)) in enumerate(given):
        element = layout.elements[index]
        look, font_size = look_of(element) if element.type else UNTYPED, _given_font_size(element)
        shape = shape_of(element, layout) if look.kind in VISUALS else None
        text, font_size = words_of(element.own, look), font_size and font_size / sheet.unit
        marks = index in stacked, flag_of(element.own, "primary")
        contents.append(Content(look, text, shape, font_size, width, height, start, centre, *marks))
    body = font_size_of(layout.own)
    regions = [
        (sheet.height * float(d.region[1]), sheet.height * float(d.region[3]))
        for d in demands
        if d.region is not None
    ]
    is_ruled = any(rule.rule not in STRUCTURAL for rule in layout.rules or ())
    is_ruled |= any(element.type is None for element in layout.elements)
    is_ruled |= warm and sheet.width < WIDE  # in one column, the boxes as drawn give the order
    return Setter(
        layout, tree_of(layout), contents, sheet, body and body / sheet.unit, regions, is_ruled
    )


def _given_font_size(element: Element) -> float | None:
    """Beside a box that is only its current state, so is the size of its type."""
    is_state = element.pinned is not None and element.is_placed and "height" not in element.pinned
    return None if is_state else font_size_of(element.own)


def keys_to_write(element: Element, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the chosen keys that would not replace a given size, or a value of the user's own."""
    own = element.own

    def is_ours(key: str) -> bool:
        if key == "font_size":
            return key in own and bool(font_size_of(own)) and not _given_font_size(element)
        return bool(word_of(own, name_key(key)))

    return {
        key: value
        for key, value in chosen.items()
        if value_of(own, name_key(key)) is None or is_ours(key)
    }
