"""CSV: an element a row. What fits no column is JSON in `element_data` and `layout_data`."""

import csv
import json
import re
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import IO, Any

from ..errors import LayoutFlowError
from ..fields import name_key
from ..layout import BOX_FIELDS, Layout
from .json_files import decode
from .record import Record

_CANVAS = ("canvas_width", "canvas_height")
_NUMBERS = (*BOX_FIELDS, "cx", "cy", *_CANVAS)
_COLUMNS = ("layout", "name", "type", *_NUMBERS, "pinned", "element_data", "layout_data")
_BY_KEY = {name_key(column): column for column in _COLUMNS}
_SEPARATORS = ",;\t|"
_TITLE_LINES = 30  # the header is looked for this far down
_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # how a cell starts if a spreadsheet would run it


def read_csv(lines: Iterable[str], name: str) -> Iterator[Record]:
    remaining = iter(lines)
    opening = list(islice(remaining, _TITLE_LINES))
    skipped, separator = _find_header(opening, name)
    reader = csv.reader(chain(opening[skipped:], remaining), delimiter=separator, strict=True)
    try:
        titles = next(reader)
        columns = _columns(titles, f"{name}, line {skipped + 1}")
        filled = (cells for cells in reader if "".join(cells).strip() and cells != titles)
        numbered = ((skipped + reader.line_num, cells) for cells in filled)
        for index, (label, rows) in enumerate(_grouped(numbered, columns)):
            layout: dict[str, Any] = {} if label in ("", str(index)) else {"id": _unguard(label)}
            layout["elements"] = []
            for number, cells in rows:
                _add_row(layout, columns, cells, separator, f"{name}, line {number}")
            first, last = rows[0][0], rows[-1][0]
            yield Record(
                layout, f"{name}, " + (f"lines {first}-{last}" if last > first else f"line {last}")
            )
    except csv.Error as error:
        where = f"{name}, line {skipped + reader.line_num}"
        raise LayoutFlowError(f"this is not valid CSV ({error})", where) from None


def _grouped(
    rows: Iterable[tuple[int, list[str]]], columns: list[str]
) -> Iterator[tuple[str, list[Any]]]:
    """Each layout's rows, wherever sorting has put them. They wait on disk, not in memory."""
    places: dict[str, int] = {}
    label = ""
    with closing(sqlite3.connect("", check_same_thread=False)) as spool:
        spool.execute("CREATE TABLE rows (place, row)")
        for number, cells in rows:
            # A blank label continues the layout above, as merged cells are saved.
            label = dict(zip(columns, cells, strict=False)).get("layout", "").strip() or label
            place = places.setdefault(label, len(places))
            spool.execute("INSERT INTO rows VALUES (?, ?)", (place, json.dumps([number, cells])))
        ordered = spool.execute("SELECT place, row FROM rows ORDER BY place, rowid")
        for label, (_, group) in zip(places, groupby(ordered, itemgetter(0)), strict=True):
            yield label, [json.loads(row) for _, row in group]


def _find_header(lines: list[str], name: str) -> tuple[int, str]:
    """The line and the separator that give the most known columns."""

    def known(choice: tuple[int, str]) -> int:
        cells = lines[choice[0]].split(choice[1])
        return len({name_key(cell.replace('"', "")) for cell in cells} & _BY_KEY.keys())

    best = max(((row, mark) for row in range(len(lines)) for mark in _SEPARATORS), key=known)
    if not known(best):
        raise LayoutFlowError(
            "it is neither JSON nor a table with a header such as type,x,y,width,height", name
        )
    return best


def _columns(titles: list[str], where: str) -> list[str]:
    # A unit after the name, as in "width (px)", is not part of it.
    bare = (name_key(re.sub(r"[(\[].*[)\]]|[:*]", "", title)) for title in titles)
    columns = [_BY_KEY.get(key, _unguard(t.strip())) for key, t in zip(bare, titles, strict=True)]
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise LayoutFlowError(f"two columns are named {column!r}", where)
    return columns


def _add_row(
    layout: dict[str, Any], columns: list[str], cells: list[str], separator: str, where: str
) -> None:
    if any(cell.strip() for cell in cells[len(columns) :]):
        raise LayoutFlowError(
            f"it has {len(cells)} cells, but the header has {len(columns)}", where
        )
    row: dict[str, Any] = {}
    for column, cell in zip(columns, map(str.strip, cells), strict=False):
        if cell and column and column != "layout":
            is_number = column in _NUMBERS
            row[column] = (
                _number(cell, separator, f"{where}, {column}") if is_number else _unguard(cell)
            )
    for column in _CANVAS:
        if column in row:
            side, length = column.removeprefix("canvas_"), row.pop(column)
            if layout.setdefault("canvas", {}).setdefault(side, length) != length:
                raise LayoutFlowError(f"{column} differs from an earlier row of this layout", where)
    if "pinned" in row:
        row["pinned"] = re.findall(r"[^\s,;]+", row["pinned"])
    layout.update(_data(row.pop("layout_data", "{}"), f"{where}, layout_data"))
    row.update(_data(row.pop("element_data", "{}"), f"{where}, element_data"))
    if isinstance(layout["elements"], list):
        layout["elements"].append(row)


def _data(cell: str, where: str) -> dict[str, Any]:
    value = {} if cell == "{}" else decode(cell, where)
    if not isinstance(value, dict):
        raise LayoutFlowError("should be a JSON object", where)
    return value


def _number(cell: str, separator: str, where: str) -> float:
    foreign_mark = r"\." if separator == ";" else ","
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}{foreign_mark}\d{{3}}", cell):
        message = f"{cell} could be a decimal or a whole number; write it without a thousands mark"
        raise LayoutFlowError(f"{message}, or with a fourth decimal", where)
    text = cell.replace(",", ".").replace("−", "-")
    try:
        return float(text)
    except ValueError:
        raise LayoutFlowError(f"should be a number, not {cell[:40]!r}", where) from None


def write_csv(layouts: Iterable[Layout], out: IO[str]) -> None:
    columns = dict.fromkeys(("layout", "type", *BOX_FIELDS))
    with tempfile.TemporaryFile("w+") as rows:  # the header is known only after the last row
        for index, layout in enumerate(layouts):
            for row in _rows(layout.to_dict(), index):
                columns.update(dict.fromkeys(row))
                rows.write(json.dumps(row) + "\n")
        rows.seek(0)
        writer = csv.DictWriter(out, columns)
        writer.writerow({column: _guard(column) for column in columns})
        writer.writerows(map(json.loads, rows))


def _rows(layout: dict[str, Any], index: int) -> Iterator[dict[str, Any]]:
    elements, shared = layout.pop("elements"), {"layout": index}
    if "canvas" in layout:
        shared |= {f"canvas_{side}": layout["canvas"][side] for side in ("width", "height")}
        if len(layout["canvas"]) == 2:
            del layout["canvas"]
    if not elements:
        raise LayoutFlowError(f"layout {index} has no elements, so CSV has no row for it")
    for position, element in enumerate(elements):
        row: dict[str, Any] = shared.copy()
        rest = {}
        for key, value in element.items():
            if key in _NUMBERS and key not in _CANVAS:
                row[key] = value
            elif key == "pinned" and value:
                row[key] = " ".join(value)
            elif _fits_a_cell(value) and (key in ("name", "type") or _is_own_column(key)):
                row[key] = _guard(value)
            else:
                rest[key] = value
        if rest:
            row["element_data"] = json.dumps(rest)
        if layout and not position:
            row["layout_data"] = json.dumps(layout)
        yield row


def _fits_a_cell(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable() and value == value.strip() != ""


def _is_own_column(key: str) -> bool:
    return _fits_a_cell(key) and _columns([_guard(key)], "") == [key] and key not in _COLUMNS


def _guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
