"""Rows of words that follow each other with as many cells each are a table, and share their columns."""

from itertools import groupby

from .blocks import Block

FEWEST_COLUMNS = 3  # two things in a row stand at its two ends


def find_tables(root: Block) -> None:
    for column in (block for block in root.walk() if block.across == 1):
        rows = [block for block in column.children if not block.is_a("divider")]
        for count, run in groupby(rows, _count_of_cells):
            table = list(run)
            for row in table if count and len(table) > 1 else ():
                row.table = table


def _count_of_cells(row: Block) -> int:
    """0 if it is no row of words."""
    is_row = row.is_a("group", "item") and row.is_row and not row.in_cells
    is_flat = not any(cell.children for cell in row.children)
    has_words = sum(cell.kind == "text" for cell in row.children) >= FEWEST_COLUMNS
    return len(row.children) if is_row and is_flat and has_words else 0
