"""How wide text is, and how it breaks into lines. Typesetting and drawing share this one measure.

Kerning and joining only make text narrower, so the plain sum of its letters is a safe bound.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from ..layout.outline import text_of
from .fonts import advances
from .looks import PROSE, Look
from .spans import bold_words, marked, plain

WIDE, EMOJI, OTHER = 1.0, 1.3, 0.75  # ems, for what the system's fonts will draw
LIST_INDENT, ITEM_SPACE, CELL_PADDING = 1.5, 0.25, 0.45  # ems
LONGEST_WORD = 9  # ems: a longer one, such as an address, may be broken

_SHORT = 40  # characters: words come again, and whole paragraphs would only fill the memory
IDEOGRAPH = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
# What a line does not break within: an ideograph with its punctuation, or a word up to a hyphen.
_UNIT = re.compile(
    rf" *(?:[{IDEOGRAPH}][、。，．！？」』）ー]*|[^ {IDEOGRAPH}]+?(?:-(?=[^\W\d])|(?=[ {IDEOGRAPH}]|$)))"
)
_JOINED = re.compile(
    "\u200d[\u2600-\u27bf\U0001f000-\U0001faff]"
)  # it merges with the emoji before it
_FIGURE = re.compile(r"[-+−]?[$£€]? ?\d[\d.,]* ?[%€kmM]?")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(value: object) -> str:
    """XML cannot hold control characters, even escaped. Line breaks stay."""
    text = "" if value is None else unicodedata.normalize("NFC", _CONTROL.sub(" ", str(value)))
    return re.sub(" +", " ", text).strip()


def words_of(own: Mapping[Any, Any], look: Look) -> str:
    """An element's text, as it is measured and drawn."""
    text = printable(text_of(own))
    return marked(text, own) if look.kind in PROSE else text


def ems(text: str, bold: bool) -> float:
    return (_remembered_width if len(text) <= _SHORT else _width)(text, bold)


def _width(text: str, bold: bool) -> float:
    if not text.isprintable() and text != plain(text):
        heavier = bold_words(text)
        return _width(plain(text), bold) + _width(heavier, True) - _width(heavier, bold)
    known = advances(bold)
    return sum(
        known[char] if char in known else _foreign_width(char) for char in _JOINED.sub("", text)
    )


_remembered_width = lru_cache(16384)(_width)


def _foreign_width(char: str) -> float:
    category = unicodedata.category(char)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return EMOJI
    return WIDE if unicodedata.east_asian_width(char) in "WF" else OTHER


@lru_cache(512)
def wrap(text: str, bold: bool, limit: float) -> tuple[str, ...]:
    """Lines of at most `limit` ems."""
    lines = []
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for unit in _units(paragraph, bold, limit):
            if line and used + ems(unit, bold) > limit:
                lines.append(line)
                line, used, unit = "", 0.0, unit.lstrip(" ")
            line, used = line + unit, used + ems(unit, bold)
        lines.append(line)
    return tuple(lines)


def _units(paragraph: str, bold: bool, limit: float) -> list[str]:
    """A word that no line can hold falls apart into letters."""
    units = _UNIT.findall(paragraph.strip())
    return [
        part for unit in units for part in (unit if ems(unit.lstrip(), bold) > limit else [unit])
    ]


def is_right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(char) for char in text)
    return next((one != "L" for one in directions if one in ("L", "R", "AL")), False)


class Run(NamedTuple):
    """Some lines of a passage. Lengths are ems from its top left."""

    lines: tuple[str, ...]
    x: float
    y: float
    width: float
    bold: bool
    is_figure: bool = False  # of a table's column of them, which keeps to the right


class Passage(NamedTuple):
    runs: list[Run]  # one for plain text, or one for each item of a list or cell of a table
    height: float


@lru_cache(512)
def passage(text: str, look: Look, width: float) -> Passage:
    """Text set in `width` ems."""
    if look.kind == "table":
        return _table(cells_of(text), look, width)
    is_list, runs, y = look.kind == "list", [], 0.0
    indent, space = (LIST_INDENT, ITEM_SPACE) if is_list else (0, 0)
    for _, item in items_of(text) if is_list else [("", text)]:
        runs.append(
            Run(wrap(item, look.bold, width - indent), indent, y, width - indent, look.bold)
        )
        y += len(runs[-1].lines) * look.leading + space
    return Passage(runs, y - space)


def items_of(text: str) -> list[tuple[str, str]]:
    """A list's lines, each with its number if it has one."""
    found = ((re.match(r"\d{1,2}\. ", line), line) for line in text.split("\n"))
    return [
        (number[0].strip(), line[number.end() :]) if number else ("", line)
        for number, line in found
    ]


def cells_of(text: str) -> list[list[str]]:
    """Parted by bars; or by commas, if there is no bar and each row has as many."""
    lines = text.split("\n")
    has_commas = "|" not in text and len({line.count(", ") for line in lines}) == 1
    rows = [[cell.strip() for cell in line.split(", " if has_commas else "|")] for line in lines]
    longest = max(map(len, rows))
    return [row + [""] * (longest - len(row)) for row in rows]


def figure_columns(rows: list[list[str]]) -> list[int]:
    """Those at the table's end that hold only numbers under their heads."""
    columns = reversed(range(1, len(rows[0]) if rows[1:] else 0))
    return [
        *takewhile(lambda at: all(_FIGURE.fullmatch(plain(row[at])) for row in rows[1:]), columns)
    ]


def _table(rows: list[list[str]], look: Look, width: float) -> Passage:
    """Each column has room for its longest word, and a share of the rest by what more it wants."""
    least, full = zip(*(_column_range(column) for column in zip(*rows, strict=True)), strict=True)
    wanted = [most - low + 1 for low, most in zip(least, full, strict=True)]
    spare = max(0, width - sum(least))
    squeeze = min(1, width / sum(least))
    widths = [
        squeeze * low + spare * want / sum(wanted) for low, want in zip(least, wanted, strict=True)
    ]
    runs, y, figures = [], 0.0, figure_columns(rows)
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            x, inner = sum(widths[:column]) + CELL_PADDING, widths[column] - 2 * CELL_PADDING
            lines = wrap(cell, not number, inner + 1e-6)
            runs.append(Run(lines, x, y + CELL_PADDING, inner, not number, column in figures))
        y += max(len(run.lines) for run in runs[-len(row) :]) * look.leading + 2 * CELL_PADDING
    return Passage(runs, y)


def _column_range(cells: tuple[str, ...]) -> tuple[float, float]:
    least, full = zip(*(_line_range(cell, not row) for row, cell in enumerate(cells)), strict=True)
    return max(least) + 2 * CELL_PADDING, max(full) + 2 * CELL_PADDING


def _line_range(text: str, bold: bool) -> tuple[float, float]:
    words = (ems(unit.lstrip(), bold) for line in text.split("\n") for unit in _UNIT.findall(line))
    return min(LONGEST_WORD, max(words, default=0)), max(
        ems(line, bold) for line in text.split("\n")
    )


@lru_cache(512)
def width_range(text: str, look: Look) -> tuple[float, float]:
    """In ems: the least that breaks no word, and the least that breaks no line."""
    if look.kind == "table":
        least, full = zip(*map(_column_range, zip(*cells_of(text), strict=True)), strict=True)
        return sum(least), sum(full)
    indent = LIST_INDENT if look.kind == "list" else 0
    shortest, longest = _line_range(text, look.bold)
    return shortest + indent, longest + indent
