"""Read CSV and its kin: an element a row, grouped into layouts by a label."""

import json
import math
import re
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from ..errors import LayoutFlowError
from ..layout import Element, Provenance, name_key
from ..layout.values import is_numeric
from ..limits import MAX_ELEMENTS
from .cells import Row, read_number, read_rows
from .columns import Columns, unguard
from .json_files import decode_object
from .record import Record

_TOTALS = ("total", "totals", "grandtotal", "sum")


def read_table(lines: Iterable[str], name: str, first_line: int = 1) -> Iterator[Record]:
    header, rows, separator = read_rows(lines, name, first_line)
    columns = Columns.of(header.cells, f"{name}, line {header.line}")
    collected = columns.labels not in ([], ["layout"])
    for index, (label, group) in enumerate(_grouped(rows, columns, separator, name)):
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


def _grouped(
    rows: Iterable[Row], columns: Columns, separator: str, name: str
) -> Iterator[tuple[str, list[Row]]]:
    """Each layout's rows, wherever sorting has put them. They wait on disk, not in memory."""
    positions = [columns.keys.index(key) for key in columns.labels]
    labels: dict[str, tuple[int, str]] = {}  # by their letters, in any case
    sizes: Counter[int] = Counter()
    parts = [""] * len(positions)
    with closing(sqlite3.connect("", check_same_thread=False)) as spool:
        spool.execute("CREATE TABLE rows (place, row)")
        for row in rows:
            # A blank label continues the layout above, as merged cells are saved.
            parts = [row.cell(at) or above for at, above in zip(positions, parts, strict=True)]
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
        if sizes and _is_total(row, _spooled(spool, "rowid < last_insert_rowid()"), separator):
            spool.execute("DELETE FROM rows WHERE rowid = last_insert_rowid()")
        by_place = dict(labels.values())
        for place, group in groupby(_spooled(spool), itemgetter(0)):
            yield by_place[place], [row for _, row in group]


def _spooled(spool: sqlite3.Connection, condition: str = "1") -> Iterator[tuple[int, Row]]:
    query = f"SELECT place, row FROM rows WHERE {condition} ORDER BY place, rowid"
    for place, row in spool.execute(query):
        yield place, Row(*json.loads(row))


def _is_total(last: Row, above: Iterable[tuple[int, Row]], separator: str) -> bool:
    """A spreadsheet's Total row is known by its sums, since an invoice has elements of that type."""
    if name_key(last.cell(0)).rstrip(":") not in _TOTALS:
        return False
    sums: Counter[int] = Counter()
    for _, row in above:
        sums.update(_figures(row, separator))
    figures = _figures(last, separator).items()
    return bool(figures) and all(math.isclose(n, sums[at], rel_tol=0.01) for at, n in figures)


def _figures(row: Row, separator: str) -> dict[int, Any]:
    figures = {}
    for position in range(1, len(row.cells)):
        with suppress(LayoutFlowError):
            figures[position] = read_number(row.cell(position).removesuffix("%"), separator, "")
    return {position: figure for position, figure in figures.items() if figure is not None}


def _named(label: str, index: int, columns: Columns) -> dict[str, str]:
    is_file = [name_key(key) for key in columns.labels] == ["filename"]
    return {} if label in ("", str(index)) else {"file_name" if is_file else "id": unguard(label)}


def _layout(rows: list[Row], columns: Columns, separator: str, name: str) -> dict[str, Any]:
    places = [f"{name}, line {row.line}" for row in rows]
    elements = [
        _element(r.cells, columns, separator, at) for r, at in zip(rows, places, strict=True)
    ]
    layout: dict[str, Any] = {}
    page = columns.sizing_page(elements)
    for element, where in zip(elements, places, strict=True):
        for key in page.keys() & element.keys():
            length = element.pop(key)
            if isinstance(length, str):
                length = read_number(length, separator, f"{where}, {key}")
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
        if key in columns.lengths and (key in Element.model_fields or is_numeric(cell)):
            element[key] = read_number(cell, separator, f"{where}, {key}")
        else:
            element[key] = re.findall(r"[^\s,;]+", cell) if key == "pinned" else unguard(cell)
    return element
