"""Read CSV and its kin: an element a row, grouped into layouts by a label."""

import csv
import json
import re
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

from ..errors import LayoutFlowError
from ..layout import Provenance, name_key
from ..layout.keys import ELEMENT
from ..layout.renaming import in_pixels, read_fields
from ..layout.values import to_number
from ..layout.vocabulary import LENGTHS, PAGE_SIDES
from ..limits import MAX_ELEMENTS
from .columns import Columns, cell_at, column_key, meaning_of, unguard
from .json_files import decode_object
from .record import Record

_SEPARATORS = ",;\t|"
_OPENING_LINES = 30  # the header is looked for this far down, and labels are judged by as many rows
_MOST_COLUMNS = 1000
_TELLING_CELLS = 100  # of a line, in the search for the header
_SENTENCE_WORDS = 5
# A thousands mark that cannot be a decimal one: a space, or one that another mark follows.
_THOUSANDS = re.compile(r"[-+]?\d{1,3}(?P<mark>[ ']|[,.](?=\d{3}[,.]))\d{3}\b")
_PLAIN_NUMBER = re.compile(r"\d{1,9}(\.\d+)?", re.ASCII)
_RULED_LINE = re.compile(r"[\s:-]*")  # under a Markdown table's header


class Row(NamedTuple):
    line: int
    cells: list[str]


def has_header(lines: Sequence[str], least: int = 1) -> bool:
    return _find_header(lines[:_OPENING_LINES], least) is not None


def lists_elements(lines: Sequence[str]) -> bool:
    """Its header has a type, and beside that lengths, or nothing that is not ours."""
    found = _find_header(lines[:_OPENING_LINES])
    titles = filter(str.strip, lines[found[0]].split(found[1])) if found else ()
    fields = {meaning and meaning.field for meaning in map(meaning_of, titles)}
    return "type" in fields and (None not in fields or bool(fields & {*LENGTHS}))


def read_table(lines: Iterable[str], name: str, first_line: int = 1) -> Iterator[Record]:
    header, rows, separator = _rows(lines, name, first_line)
    opening = list(islice(rows, _OPENING_LINES))
    columns = Columns.of(
        header.cells, [row.cells for row in opening], f"{name}, line {header.line}"
    )
    collected = columns.labels not in ([], ["layout"])
    for index, (label, group) in enumerate(_grouped(chain(opening, rows), columns, name)):
        first, last = group[0].line, group[-1].line
        provenance = Provenance(
            f"{name}, " + (f"lines {first}-{last}" if last > first else f"line {last}")
        )
        try:
            if len(group) > MAX_ELEMENTS:
                message = f"the layout {label[:40]!r} has over {MAX_ELEMENTS} rows, the most that one holds"
                raise LayoutFlowError(message, provenance.origin)
            layout = _named(label, index, columns) | _layout(group, columns, separator, name)
            record = Record(layout, provenance, collected)
        except LayoutFlowError as error:
            record = Record(None, provenance, collected, fault=error)
        yield record


def _rows(lines: Iterable[str], name: str, first_line: int) -> tuple[Row, Iterator[Row], str]:
    """The header, the rows under it that hold anything, and their separator."""
    remaining = iter(lines)
    opening = list(islice(remaining, _OPENING_LINES))
    found = _find_header(opening)
    if found is None:
        message = "it is neither JSON nor a table with a header such as type,x,y,width,height"
        raise LayoutFlowError(message, name)
    skipped, separator = found
    table = chain(opening[skipped:], remaining)
    reader = csv.reader(table, delimiter=separator, strict=True)

    def every_row() -> Iterator[Row]:
        try:
            for cells in reader:
                yield Row(first_line - 1 + skipped + reader.line_num, cells)
        except csv.Error as error:
            where = f"{name}, line {first_line - 1 + skipped + reader.line_num}"
            raise LayoutFlowError(f"this is not valid CSV ({error})", where) from None

    def holds_anything(row: Row) -> bool:
        text = "".join(row.cells)
        if is_markdown and (len(row.cells) == 1 or _RULED_LINE.fullmatch(text)):
            return False  # prose, or the rule under the header
        return bool(text.strip()) and row.cells != header.cells

    rows = every_row()
    header, is_markdown = next(rows), separator == "|" and opening[skipped].lstrip()[0] == "|"
    if len(header.cells) > _MOST_COLUMNS and any(header.cells[_MOST_COLUMNS:]):
        raise LayoutFlowError(f"it has over {_MOST_COLUMNS:,} columns", name)
    return header, filter(holds_anything, rows), separator


def _find_header(lines: Sequence[str], least: int = 1) -> tuple[int, str] | None:
    """The line and the separator that give the most columns that we know."""

    def known(choice: tuple[int, str]) -> int:
        cells = lines[choice[0]].replace('"', "").split(choice[1])[:_TELLING_CELLS]
        opens_a_sentence = len(cells[0].split()) >= _SENTENCE_WORDS and not meaning_of(cells[0])
        if opens_a_sentence and lines[choice[0]].rstrip().endswith((".", ":")):
            return 0
        fields = {meaning.field for meaning in map(meaning_of, cells) if meaning}
        # Under other lines, a lone word such as "Label" is more likely a value than a header.
        is_spelt = any(column_key(cell) in fields for cell in cells)
        return len(fields) if len(fields) > 1 or is_spelt or choice[0] == 0 else 0

    choices = [(row, mark) for row in range(len(lines)) for mark in _SEPARATORS]
    best = max(choices, key=known, default=None)
    return best if best and known(best) >= least else None


def _grouped(rows: Iterable[Row], columns: Columns, name: str) -> Iterator[tuple[str, list[Row]]]:
    """Each layout's rows, wherever sorting has put them. They wait on disk, not in memory."""
    positions = [columns.keys.index(key) for key in columns.labels]
    labels: dict[str, tuple[int, str]] = {}  # by their letters, in any case
    sizes: Counter[int] = Counter()
    parts = [""] * len(positions)
    with closing(sqlite3.connect("", check_same_thread=False)) as spool:
        spool.execute("CREATE TABLE rows (place, row)")
        for row in rows:
            # A blank label continues the layout above, as merged cells are saved.
            parts = [
                cell_at(row.cells, at) or above for at, above in zip(positions, parts, strict=True)
            ]
            label = " ".join(parts)
            letters = unicodedata.normalize("NFKC", label).casefold().rstrip(".")
            place, _ = labels.setdefault(letters, (len(labels), label))
            sizes[place] += 1
            if sizes[place] > MAX_ELEMENTS and not label:
                raise LayoutFlowError(
                    f"this is row {sizes[place]}, and a layout holds at most {MAX_ELEMENTS} "
                    "elements; add a column named layout, to say which one each row is in",
                    f"{name}, line {row.line}",
                )
            if sizes[place] <= MAX_ELEMENTS + 1:
                spool.execute("INSERT INTO rows VALUES (?, ?)", (place, json.dumps(row)))
        ordered = spool.execute("SELECT place, row FROM rows ORDER BY place, rowid")
        groups = groupby(ordered, itemgetter(0))
        for (_, label), (_, group) in zip(labels.values(), groups, strict=True):
            yield label, [Row(*json.loads(row)) for _, row in group]


def _named(label: str, index: int, columns: Columns) -> dict[str, str]:
    is_file = [name_key(key) for key in columns.labels] == ["filename"]
    return {} if label in ("", str(index)) else {"file_name" if is_file else "id": unguard(label)}


def _layout(rows: list[Row], columns: Columns, separator: str, name: str) -> dict[str, Any]:
    places = [f"{name}, line {row.line}" for row in rows]
    elements = [
        _element(r.cells, columns, separator, at) for r, at in zip(rows, places, strict=True)
    ]
    layout: dict[str, Any] = {}
    page = _page_columns(elements, columns)
    for element, where in zip(elements, places, strict=True):
        for key in page.keys() & element.keys():
            length = element.pop(key)
            if isinstance(length, str):
                length = _number(length, separator, f"{where}, {key}")
            if layout.setdefault("canvas", {}).setdefault(page[key], length) != length:
                raise LayoutFlowError(f"{key} differs from an earlier row of this layout", where)
        if "layout_data" in element:
            layout |= decode_object(element.pop("layout_data"), f"{where}, layout_data")
        if "element_data" in element:
            element |= decode_object(element.pop("element_data"), f"{where}, element_data")
    return layout | {"elements": elements}


def _element(cells: list[str], columns: Columns, separator: str, where: str) -> dict[str, Any]:
    if any(cell.strip() for cell in cells[len(columns.keys) :]):
        message = f"it has {len(cells)} cells, but the header has {len(columns.keys)}"
        raise LayoutFlowError(message, where)
    element: dict[str, Any] = {"type": None} if "type" in columns.keys else {}
    for key, cell in zip(columns.keys, map(str.strip, cells), strict=False):
        if not cell or not key or key in columns.labels:
            continue
        if key in columns.numbers:
            element[key] = _number(cell, separator, f"{where}, {key}")
        else:
            element[key] = re.findall(r"[^\s,;]+", cell) if key == "pinned" else unguard(cell)
    return element


def _page_columns(elements: list[dict[str, Any]], columns: Columns) -> dict[str, str]:
    """Our own always size the page. Others do if the boxes need it, and they are not the boxes'."""
    if own := {key: side for key, side in columns.page.items() if key in PAGE_SIDES}:
        return own
    boxes = [{k: v for k, v in element.items() if k not in columns.page} for element in elements]
    if len(columns.page) < 2 or not in_pixels(boxes):
        return {}
    return {} if "width" in columns.page and any(map(_fills_its_size, elements)) else columns.page


def _fills_its_size(element: dict[str, Any]) -> bool:
    """Its width and height agree with its corners, and it is not simply the whole page."""
    try:
        box = read_fields(element, ELEMENT, canvas={})
    except LayoutFlowError:
        return False
    return bool({"width", "height"} <= element.keys() and (box.get("x") or box.get("y")))


def _number(cell: str, separator: str, where: str) -> float | str | None:
    """A share in per cent stays text, until the canvas is known."""
    if _PLAIN_NUMBER.fullmatch(cell) and separator != ";":
        return float(cell)
    foreign_mark = r"\." if separator == ";" else ","
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}{foreign_mark}\d{{3}}", cell):
        message = f"{cell} could be a decimal or a whole number; write it without a thousands mark"
        raise LayoutFlowError(f"{message}, or with a fourth decimal", where)
    text = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if grouped := _THOUSANDS.match(text):
        text = text.replace(grouped["mark"], "")
    text = text.replace(",", ".")
    try:
        return text if text.endswith("%") else to_number(text)
    except ValueError:
        raise LayoutFlowError(f"should be a number, not {cell[:40]!r}", where) from None
