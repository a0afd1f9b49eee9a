"""Rows of words that follow each other with as many cells each are a table, and share their columns."""

from collections.abc import Sequence
from itertools import groupby

from ..layout.outline import rows_of
from .blocks import Block, group
from .groupings import is_mirrored

DAYS, LONG_VALUE = 7, 14  # the second in ems
FEWEST_COLUMNS = 3


def part_into_rows(grid: Block) -> None:
    """A grid of words under a row of names is a table, whose columns need not be equal."""
    head, *body = rows = rows_of(grid.children, grid.across)
    is_whole = len(body) > 1 and len(body[-1]) == len(head) >= FEWEST_COLUMNS
    if is_whole and _is_head(head, body) and all(map(_is_plain, rows)):
        grid.children = [group(row, len(row)) for row in rows]
        grid.across, grid.in_cells = 1, False


def _is_head(head: Sequence[Block], body: Sequence[Sequence[Block]]) -> bool:
    """Its words are all of one sort, which no other row's are. Days of the week head a month."""
    is_month = len(head) == DAYS and all(cell.length < 2 for cell in body[0])
    looks = {cell.look for cell in head}
    is_apart = all({cell.look for cell in row} != looks for row in body)
    return len(looks) == 1 and head[0].kind == "text" and is_apart and not is_month


def _is_plain(row: Sequence[Block]) -> bool:
    return all(cell.is_a("text", "link") and not cell.is_a("badge", "heading") for cell in row)


def _needs_rules(table: Sequence[Block], column: Sequence[Block]) -> bool:
    """Bare words need lines to guide the eye, unless dividers part the rows."""
    are_bare = all(row.kind == "group" and _is_plain(row.children) for row in table)
    if len(table) < 3 or not are_bare:
        return False
    return column.index(table[-1]) - column.index(table[1]) == len(table) - 2


def find_tables(root: Block) -> None:
    for column in (block for block in root.walk() if block.across == 1):
        rows = [block for block in column.children if not block.is_a("divider")]
        for count, run in groupby(rows, _count_of_cells):
            table = list(run)
            count = count if _suits_columns(table) else 0
            for row in table if count and len(table) > 1 else ():
                row.table = table
            if count and _needs_rules(table, column.children):
                for cell in (cell for row in table for cell in row.children):
                    cell.surface, cell.look = "ruled", cell.look.on("ruled")


def _count_of_cells(row: Block) -> int:
    """0 if it is no row of words."""
    is_row = row.is_a("group", "item") and row.is_row and not row.in_cells
    is_flat = not any(cell.children for cell in row.children)
    has_words = sum(cell.is_a("text", "link") for cell in row.children) >= FEWEST_COLUMNS
    defines = [cell.look.name for cell in row.children if not cell.side] == ["label", "text"]
    return len(row.children) if is_row and is_flat and (has_words or defines) else 0


def _suits_columns(rows: Sequence[Block]) -> bool:
    """A name and a short value stand at a row's two ends, and two sides around what compares them."""
    if len(rows[0].children) < FEWEST_COLUMNS:
        return any(cell.length > LONG_VALUE for row in rows for cell in row.children[1:])
    patterns = {tuple(is_figure(cell.text) for cell in row.children) for row in rows}
    return not (
        patterns in ({(True, False, True)}, {(False, True, False)})
        and all(is_mirrored(row.children) for row in rows)
    )


def is_figure(text: str) -> bool:
    return sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))
