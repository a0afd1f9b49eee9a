"""What a table's header says: which columns label a layout, size its page, or hold an element."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import LayoutFlowError
from ..layout import Element, keys, name_key
from ..layout.values import is_numeric
from ..layout.vocabulary import FAR_EDGES, LENGTHS, PAGE_SIDES, Meaning, one_slip_apart

DATA_COLUMNS = ("element_data", "layout_data")  # JSON, for what fits no other
_OUR_COLUMNS = {
    name_key(column): column
    for column in ("layout", *Element.model_fields, *PAGE_SIDES, *DATA_COLUMNS)
}
_MOST = 0.65  # of the rows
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
    numbers: set[str]  # the keys whose cells are lengths
    page: dict[str, str]  # those that may be the page's sides, each with its side
    labels: list[str]  # those that together say which layout a row is in

    @classmethod
    def of(cls, titles: Sequence[str], opening: Sequence[Sequence[str]], where: str) -> "Columns":
        """`opening` is the table's first rows."""
        columns = [column_key(title) for title in titles]
        fields = {key: meaning.field for key, meaning in keys.ELEMENT.assign(columns).items()}
        numbers = {
            key
            for at, key in enumerate(columns)
            if fields.get(key) in LENGTHS
            and _holds_numbers(key, [cell_at(row, at) for row in opening])
        }
        # Beside both corners, a bare width may be the page's, as TensorFlow's tables have it.
        has_corners = {"x", "y", *FAR_EDGES} <= {*fields.values()} and "x" not in columns
        candidates = [key for key in columns if key not in fields or has_corners]
        sides = keys.PAGE.assign(candidates)
        page = {key: meaning.field.removeprefix("canvas_") for key, meaning in sides.items()}
        _refuse_ambiguity(titles, columns, numbers | page.keys(), where)
        return cls(columns, numbers, page, _labels(columns, opening, page))


def cell_at(cells: Sequence[str], position: int) -> str:
    return cells[position].strip() if position < len(cells) else ""


def _holds_numbers(key: str, cells: Sequence[str]) -> bool:
    """A column such as `left` may hold something else, unless it states a unit."""
    states_unit = any(meaning.unit for meaning in keys.ELEMENT.assign([key]).values())
    return key in Element.model_fields or states_unit or any(map(is_numeric, cells))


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


def _labels(
    columns: list[str], opening: Sequence[Sequence[str]], page: dict[str, str]
) -> list[str]:
    """`layout`; or else such columns as `page`. One such as `filename` may be each element's own,
    so it counts only where the table gives image sizes, or most rows share their values."""
    if "layout" in columns:
        return ["layout"]
    labels, gives_sizes = [], bool(page.keys() - PAGE_SIDES)
    for position, key in enumerate(columns):
        cells = [cell_at(row, position) for row in opening]
        filled = [cell for cell in cells if cell]
        is_shared = len({*filled}) < len(filled) >= _MOST * len(cells)
        names_a_page = keys.PAGE_LABELS.assign([key]) or one_slip_apart(name_key(key), "layout")
        names_a_file = keys.FILE_LABELS.assign([key]) and (gives_sizes or is_shared)
        if any(cells[:1]) and (names_a_page or names_a_file):
            labels.append(key)
    return labels
