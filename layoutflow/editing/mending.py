"""Every faulty line of an outline, each with a likely mend, so that one slip need not hide the rest."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import LayoutFlowError
from ..formats.outline_text import BULLET, is_statement, is_table_row, types_in
from ..layout import name_key
from ..layout.roles import everyday_names, offers_for, unknown_type
from .text import ORIGIN, read

MOST_FAULTS = 8
_LEAD = re.compile(rf"\s*({BULLET.pattern})?")  # a line's indent and bullet


class Fault(NamedTuple):
    line: int | None
    cause: str
    mend: str | None = None  # the line as it was probably meant

    @classmethod
    def of(cls, error: LayoutFlowError) -> "Fault":
        found = re.match(rf"{ORIGIN}(?:, line (\d+))?[:,] (.*)", str(error), re.S)
        if not found:
            return cls(None, str(error))
        return cls(int(found[1]) if found[1] else None, found[2])


def mended(outline: str, types: Sequence[str]) -> tuple[str, list[Fault]]:
    """The text with its faulty lines mended, or else left blank; and those faults, in order."""
    known = {*map(name_key, types), *everyday_names(types)}
    lines, faults = outline.split("\n"), list[Fault]()
    in_table = False
    for at, line in enumerate(lines):
        if in_table and (is_table_row(line) or not is_statement(line)):
            continue
        in_table = [*map(name_key, types_in(line))] == ["table"]
        unknown = [name for name in types_in(line) if name_key(name) not in known]
        if unknown and len(faults) < MOST_FAULTS:
            faults.append(_of_type(unknown[0], line, at + 1, types))
            lines[at] = faults[-1].mend or ""
    while len(faults) < MOST_FAULTS and (fault := _of_reading(lines)) and fault.line:
        faults.append(fault)
        lines[fault.line - 1] = ""
    return "\n".join(lines), sorted(faults, key=lambda one: one.line or 0)


def _of_type(name: str, line: str, number: int, types: Sequence[str]) -> Fault:
    words = _LEAD.sub("", line, count=1).rstrip()
    lead, is_prose = line[: line.index(words)], words == name and len(name.split()) > 2
    if is_prose:
        return Fault(number, "say what these words are", f"{lead}text: {words}")
    if offers := offers_for(name, types):
        mend = re.sub(rf"(^|\|\s*){re.escape(name)}", rf"\g<1>{offers[0].lower()}", words, count=1)
        return Fault(number, str(unknown_type(name, types)), lead + mend)
    return Fault(number, f"unknown type {name[:40]!r}; try text, heading, picture or button")


def _of_reading(lines: Sequence[str]) -> Fault | None:
    try:
        read("\n".join(lines))
    except LayoutFlowError as error:
        return Fault.of(error)
    return None
