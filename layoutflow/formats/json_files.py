"""JSON and JSON Lines. A JSON value may be a layout, a list of them, COCO or a RICO screen."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from ..errors import LayoutFlowError
from ..layout import Layout
from . import coco, rico
from .record import Record

_DECODER = json.JSONDecoder(object_hook=coco.without_outline)


def read_json(opening: list[str], rest: Iterable[str], name: str) -> Iterator[Record]:
    """One document; or, if the first line with text (`opening` ends on it) is whole, a line each."""
    try:
        value = decode(opening[-1], name)
    except LayoutFlowError:
        yield from _records(decode("".join(chain(opening, rest)), name), name)
    else:
        yield from _records(value, name)
        yield from read_lines(chain([""] * len(opening), rest), name)


def read_lines(lines: Iterable[str], name: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield from _records(decode(line.rstrip(), name, number), f"{name}, line {number}")


def decode(text: str, name: str, first_line: int = 1) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        where = f"{name}, line {first_line + error.lineno - 1}, column {error.colno}"
        raise LayoutFlowError(f"this is not valid JSON ({error.msg})", where) from None
    except (RecursionError, ValueError):
        raise LayoutFlowError(
            "the JSON is nested too deeply, or a number is too long", name
        ) from None


def _records(value: Any, origin: str) -> Iterator[Record]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield _record(item, f"{origin}, layout {index}")
    elif coco.is_coco(value):
        yield from coco.read_coco(value, origin)
    else:
        yield _record(value, origin)


def _record(value: Any, origin: str) -> Record:
    return rico.read_screen(value, origin) if rico.is_screen(value) else Record(value, origin)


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
