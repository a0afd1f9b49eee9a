"""The choices that a sample makes for a page: one column or two, and what spans them."""

from collections.abc import Collection, Sequence
from itertools import groupby
from math import ceil

from ..drawing.looks import VISUALS
from .blocks import Block, group

COLUMN = 0.56  # of the width: a narrower sample is in one of two columns
REACHING_IN = 0.2  # a title is centred if its sample ends further in than this
COLUMN_LETTERS, COLUMN_EMS, UNEVEN = (
    42,
    21,
    0.13,
)  # the width of a column; and how far from half of a run it may hold


def wants_two_columns(blocks: Sequence[Block]) -> bool:
    widths = [
        block.sample.width
        for block in blocks
        if block.kind in ("text", "list") and not block.look.bold
    ]
    return 2 * sum(width < COLUMN for width in widths) > len(widths)


def compose_page(blocks: Sequence[Block], two_columns: bool) -> list[Block]:
    """In two columns, the title spans both, and so do the pictures and tables that the sample says."""
    title, has_byline = (
        blocks[0],
        any(one.kind == "text" and _lines(one) < 3 for one in blocks[1:2]),
    )
    if title.look.name == "heading" and title.sample.right > REACHING_IN and not has_byline:
        title.leaning = "center"
    if not two_columns:
        return list(blocks)
    for wide_kinds in ({*VISUALS, "table"}, VISUALS):
        composed = _parted(blocks, wide_kinds)
        if any(block.balances for block in composed):
            break
    return composed


def _parted(blocks: Sequence[Block], wide_kinds: Collection[str]) -> list[Block]:
    spans = [
        block.look.name == "heading" or block.kind == "group" or bool(block.dock) or block.content.is_stacked
        or (block.kind in wide_kinds and (block.sample.width > COLUMN or block in blocks[:2]))
        for block in blocks
    ]  # fmt: skip
    for index in reversed(range(len(blocks) - 1)):
        spans[index] |= spans[index + 1] and blocks[index].look.bold  # a heading stays with its own
    runs = groupby(zip(blocks, spans, strict=True), lambda pair: pair[1])
    return [
        block
        for spanning, pairs in runs
        for block in (list if spanning else _in_columns)([one for one, _ in pairs])
    ]


def _in_columns(run: Sequence[Block]) -> list[Block]:
    """Its first blocks span the page, for as long as the rest would make two unequal columns."""
    lines = [_lines(block) for block in run]
    for start in range(len(run) - 1):
        parts = (
            sum(lines[start:at]) / sum(lines[start:])
            for at in range(start + 1, len(run))
            if not run[at - 1].look.bold
        )
        if any(abs(part - 0.5) < UNEVEN for part in parts) and not (
            start and run[start - 1].look.bold
        ):
            columns = group(run[start:])
            columns.balances = True
            return [*run[:start], columns]
    return list(run)


def _lines(block: Block) -> float:
    """About how many it takes in a column, with the gap after it."""
    if block.kind in VISUALS:
        return COLUMN_EMS / (block.content.shape or 1.5) / block.look.leading + 1
    rows = block.content.text.split("\n")
    return 1 + sum(ceil(len(row) / COLUMN_LETTERS) + 0.7 * (block.kind == "table") for row in rows)
