"""Write CSV: an element a row. What fits no column is JSON in `element_data` and `layout_data`."""

import csv
import json
import tempfile
from collections.abc import Iterable, Iterator
from typing import IO, Any

from ..errors import LayoutFlowError
from ..layout import BOX_FIELDS, Layout
from ..layout.vocabulary import PAGE_SIDES
from .columns import DATA_COLUMNS, column_key, guard

_NUMBERS = (*BOX_FIELDS, "cx", "cy")
_RESERVED = ("layout", *PAGE_SIDES, *DATA_COLUMNS)


def write_csv(layouts: Iterable[Layout], out: IO[str]) -> None:
    columns = dict.fromkeys(("layout", "type", *BOX_FIELDS))
    with tempfile.TemporaryFile("w+") as rows:  # the header is known only after the last row
        for index, layout in enumerate(layouts):
            for row in _rows(layout.to_dict(), index):
                columns.update(dict.fromkeys(row))
                rows.write(json.dumps(row) + "\n")
        rows.seek(0)
        writer = csv.DictWriter(out, columns)
        writer.writerow({column: guard(column) for column in columns})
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
            if key in _NUMBERS:
                row[key] = value
            elif key == "pinned" and value:
                row[key] = " ".join(value)
            elif _fits_a_cell(value) and (key in ("name", "type") or _is_own_column(key)):
                row[key] = guard(value)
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
    return _fits_a_cell(key) and column_key(guard(key)) == key and key not in _RESERVED
