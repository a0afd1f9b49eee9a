"""What a table's header says: which columns label a layout, size its page, or hold an element."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import LayoutFlowError
from ..layout import Element, keys, name_key
from ..layout.renaming import in_pixels, read_fields
from ..layout.vocabulary import FAR_EDGES, LENGTHS, PAGE_SIDES, Meaning, one_slip_apart

DATA_COLUMNS = ("element_data", "layout_data")  # JSON, for what fits no other
_OUR_COLUMNS = {
    name_key(column): column
    for column in ("layout", *Element.model_fields, *PAGE_SIDES, *DATA_COLUMNS)
}
_UNITS = {"px", "pt", "dp", "mm", "cm", "in"}
_REMARK = re.compile(r"[(\[].{0,80}[)\]]")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # how a cell starts if a spreadsheet would run it


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def meaning_of(title: str) -> Meaning | None:
    """A header may add `:`, `*` or a remark in brackets to a name, as a form does."""
    marked = title.strip().strip(":* ")
    for key in (marked, _REMARK.sub("", marked)):
        if name_key(key) in _OUR_COLUMNS:
            return Meaning(_OUR_COLUMNS[name_key(key)])
        for vocabulary in (keys.ELEMENT, keys.PAGE):
            if found := vocabulary.assign([key]):
                return found[key]
    return None


def column_key(title: str) -> str:
    """The key that a column's cells get: the one of ours that it spells, or else its own title."""
    meaning = meaning_of(title)
    spelt = _OUR_COLUMNS.get(name_key(_REMARK.sub("", title).strip(":* ")))
    return spelt if spelt and meaning and meaning.share is None else unguard(title.strip())


@dataclass
class Columns:
    keys: list[str]  # of each column; empty if it has no title
    lengths: set[str]  # the keys that name a length
    page: dict[str, str]  # those that may be the page's sides, each with its side
    labels: list[str]  # those that together say which layout a row is in

    @classmethod
    def of(cls, titles: Sequence[str], where: str) -> "Columns":
        columns = [column_key(title) for title in titles]
        fields = {key: meaning.field for key, meaning in keys.ELEMENT.assign(columns).items()}
        lengths = {key for key, field in fields.items() if field in LENGTHS}
        # Beside both corners, a bare width may be the page's, as TensorFlow's tables have it.
        has_corners = {"x", "y", *FAR_EDGES} <= {*fields.values()} and "x" not in columns
        sides = keys.PAGE.assign(key for key in columns if key not in fields or has_corners)
        page = {key: meaning.field.removeprefix("canvas_") for key, meaning in sides.items()}
        _refuse_ambiguity(titles, columns, lengths | page.keys(), where)
        return cls(columns, lengths, page, _labels(columns, fields, page))

    def sizing_page(self, elements: Sequence[dict[str, Any]]) -> dict[str, str]:
        """Our own `page` columns always do. Others do if the boxes need it, and are not that size."""
        if own := {key: side for key, side in self.page.items() if key in PAGE_SIDES}:
            return own
        boxes = [{k: v for k, v in element.items() if k not in self.page} for element in elements]
        are_boxes_own = "width" in self.page and any(map(_fills_its_size, elements))
        return self.page if len(self.page) == 2 and in_pixels(boxes) and not are_boxes_own else {}


def _fills_its_size(element: dict[str, Any]) -> bool:
    """Its width and height agree with its corners, and it is not simply the whole page."""
    try:
        box = read_fields(element, keys.ELEMENT, canvas={})
    except LayoutFlowError:
        return False
    return bool({"width", "height"} <= element.keys() and (box.get("x") or box.get("y")))


def _refuse_ambiguity(
    titles: Sequence[str], columns: list[str], sized: set[str], where: str
) -> None:
    seen: set[str] = set()
    for column in filter(None, columns):
        if column in seen:
            raise LayoutFlowError(f"two columns are named {column!r}", where)
        seen.add(column)
    read = (meaning_of(title) for title, key in zip(titles, columns, strict=True) if key in sized)
    units = {meaning.unit.replace("pixels", "px") for meaning in read if meaning} & _UNITS
    if len(units) > 1:
        raise LayoutFlowError(
            f"its lengths are in {' and '.join(sorted(units))}; use one unit", where
        )


def _labels(columns: list[str], fields: dict[str, str], page: dict[str, str]) -> list[str]:
    """`layout`; or else such columns as `page`. One such as `filename` could be each element's own,
    so it counts only in a table of boxes that puts it first, or that another tool has written."""
    if "layout" in columns:
        return ["layout"]
    has_boxes = bool({"x", "cx"} & {*fields.values()})
    is_foreign = bool({*fields, *page} - {*_OUR_COLUMNS.values()})
    return [
        key
        for position, key in enumerate(columns)
        if keys.PAGE_LABELS.assign([key])
        or one_slip_apart(name_key(key), "layout")
        or (keys.FILE_LABELS.assign([key]) and has_boxes and (is_foreign or position == 0))
    ]
