"""From the text of a table to its header, its rows and the numbers in them."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..errors import LayoutFlowError
from ..layout.values import to_number
from ..layout.vocabulary import LENGTHS
from .columns import column_key, meaning_of

_SEPARATORS = ",;\t|"
_OPENING_LINES = 30  # the header is looked for this far down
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

    def cell(self, position: int) -> str:
        return self.cells[position].strip() if position < len(self.cells) else ""


def has_header(lines: Sequence[str], least: int = 1) -> bool:
    return _find_header(lines[:_OPENING_LINES], least) is not None


def lists_elements(lines: Sequence[str]) -> bool:
    """Its header has a type, and beside that lengths, or nothing that is not ours."""
    found = _find_header(lines[:_OPENING_LINES])
    titles = filter(str.strip, lines[found[0]].split(found[1])) if found else ()
    fields = {meaning and meaning.field for meaning in map(meaning_of, titles)}
    return "type" in fields and (None not in fields or bool(fields & {*LENGTHS}))


def read_rows(lines: Iterable[str], name: str, first_line: int) -> tuple[Row, Iterator[Row], str]:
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


def read_number(cell: str, separator: str, where: str) -> float | str | None:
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
