"""JSON and JSON Lines. A JSON value may be a layout, a list of them, COCO or a RICO screen."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from ..errors import LayoutFlowError
from ..layout import Layout, Provenance, keys, name_key
from . import coco, rico
from .record import Record

_DECODER = json.JSONDecoder(object_hook=coco.without_outline)
_TEXT = re.compile(r"\S")


def read_json(lines: Iterable[str], name: str, first_line: int = 1) -> Iterator[Record]:
    """One value after another. For as long as each is a line, they are read a line at a time."""
    remaining = iter(lines)
    for number, line in enumerate(remaining, first_line):
        try:
            values = [*_values(line, name, number)]
        except _CutShort:
            values = [*_values("".join(chain([line], remaining)), name, number)]
        for start, value in values:
            is_all = start == 1 and not name.lower().removesuffix(".gz").endswith(".jsonl")
            yield from _records(value, name if is_all else f"{name}, line {start}")


class _CutShort(LayoutFlowError):
    """The text ended inside a value."""


def _values(text: str, name: str, line: int) -> Iterator[tuple[int, Any]]:
    """Each value of a text, with the line that it starts on."""
    first_line, start, end = line, 0, 0
    while found := _TEXT.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            at = first_line + error.lineno - 1
            where = f"{name}, line {at}, column {error.colno}"
            kind = LayoutFlowError if _TEXT.search(text, error.pos) else _CutShort
            began = f", in what begins on line {line}" if 1 < line < at else ""
            raise kind(f"this is not valid JSON ({error.msg}{began})", where) from None
        except (RecursionError, ValueError):
            message = "the JSON is nested too deeply, or a number is too long"
            raise LayoutFlowError(message, name) from None
        yield line, value


def decode_object(text: str, where: str) -> dict[str, Any]:
    values = [value for _, value in _values(text, where, 1)]
    if len(values) != 1 or not isinstance(values[0], dict):
        raise LayoutFlowError("should be a JSON object", where)
    return values[0]


def _records(value: Any, origin: str) -> Iterator[Record]:
    if _is_wrapper(value):
        (value,) = value.values()
    if _are_elements(value):
        if any(keys.PAGE_LABELS.meanings(element) for element in value):
            message = "it lists the elements of several layouts; save it as CSV, or as COCO"
            raise LayoutFlowError(message, origin)
        yield Record({"elements": value}, Provenance(origin))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _record(item, f"{origin}, layout {index}")
    else:
        yield from _record(value, origin)


def _record(value: Any, origin: str) -> Iterator[Record]:
    if coco.is_coco(value):
        yield from coco.read_coco(value, origin)
    elif rico.is_screen(value):
        yield rico.read_screen(value, origin)
    elif isinstance(value, dict) and value.get("type") == "excalidraw":
        raise LayoutFlowError("it is an Excalidraw drawing, and pictures are not read", origin)
    else:
        yield Record(value, Provenance(origin))


def _is_wrapper(value: Any) -> bool:
    """Such as {"layout": {...}}: one key that is not ours, around layouts."""
    if not isinstance(value, dict) or len(value) != 1 or _has_layout_key(value):
        return False
    (inner,) = value.values()
    return any(map(_has_layout_key, inner if isinstance(inner, list) else [inner]))


def _has_layout_key(value: Any) -> bool:
    return isinstance(value, dict) and any(name_key(key) in keys.LAYOUT.fields for key in value)


def _are_elements(value: Any) -> bool:
    """Objects of which some have a type or a place, and none is a layout of any kind."""
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        return False
    if any(_has_layout_key(item) or rico.is_screen(item) or _holds_objects(item) for item in value):
        return False
    return any(m.field != "name" for item in value for m in keys.ELEMENT.meanings(item).values())


def _holds_objects(item: dict[str, Any]) -> bool:
    lists = (v for key, v in item.items() if isinstance(v, list) and name_key(key) != "children")
    return any(isinstance(inner, dict) for values in lists for inner in values)


def write_lines(layouts: Iterable[Layout], out: IO[str]) -> None:
    for layout in layouts:
        out.write(json.dumps(layout.to_dict()) + "\n")


def write_json(layouts: Iterable[Layout], out: IO[str]) -> None:
    """One layout as an object; several as a list, with a layout on each line."""
    remaining = iter(layouts)
    opening = list(islice(remaining, 2))
    if len(opening) == 1:
        out.write(json.dumps(opening[0].to_dict(), indent=2) + "\n")
        return
    out.write("[")
    for index, layout in enumerate(chain(opening, remaining)):
        out.write((",\n" if index else "\n") + json.dumps(layout.to_dict()))
    out.write("\n]\n")
