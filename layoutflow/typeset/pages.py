"""The choices that a sample makes for a page: one column or two, and what spans them."""

from collections.abc import Collection, Sequence
from itertools import groupby
from math import ceil

from ..drawing.looks import VISUALS
from ..drawing.themes import Theme
from .blocks import Block, group
from .votes import THEME_VOTES

COLUMN = 0.56  # of the width: a narrower sample is in one of two columns
REACHING_IN = 0.2  # a title is centred if its sample ends further in than this
COLUMN_LETTERS, COLUMN_EMS = 42, 21  # the width of a column
LEAD_LINES = 4  # opening words of fewer lines in a column run across the page
UNEVEN = 0.13  # how far from half of a run one column may hold
MARGIN_HEADS = 0.24  # of the width, for subheadings that stand beside their text
ONE_COLUMN, TWO_COLUMNS, HANGING = "one column", "two columns", "hanging"


def page_ways(blocks: Sequence[Block], theme: Theme) -> list[str]:
    """The theme's first, if it has one; or else the sample's."""
    if "hanging" in theme.traits and sum(block.is_a("subheading") for block in blocks) > 1:
        return [HANGING, ONE_COLUMN, TWO_COLUMNS]
    return (
        [TWO_COLUMNS, ONE_COLUMN]
        if _wants_two_columns(blocks, theme)
        else [ONE_COLUMN, TWO_COLUMNS]
    )


def _passages(blocks: Sequence[Block]) -> list[Block]:
    return [
        one
        for one in blocks
        if one.is_a("text", "list") and not (one.is_title or one.is_a("caption"))
    ]


def _wants_two_columns(blocks: Sequence[Block], theme: Theme) -> bool:
    widths = [block.sample.width for block in _passages(blocks)]
    votes = sum(1 if width < COLUMN else -1 for width in widths)
    return votes + THEME_VOTES * theme.taste("across", "down") > 0


def compose_page(blocks: Sequence[Block], way: str, theme: Theme) -> list[Block]:
    """In two columns, the title spans both, and so do the pictures and tables that the sample says."""
    title = blocks[0]
    has_byline = any(one.kind == "text" and _lines(one) < LEAD_LINES for one in blocks[1:2])
    if title.look.name == "heading" and title.sample.right > REACHING_IN:
        title.leaning = None if has_byline or way == HANGING or "left" in theme.traits else "center"
    _give_bands(blocks, theme)
    if way != TWO_COLUMNS:
        return _with_hanging_heads(blocks) if way == HANGING else list(blocks)
    tries = [_parted(blocks, wide_kinds) for wide_kinds in ({*VISUALS, "table"}, VISUALS, ())]
    return min(tries, key=spanning_words)


def _give_bands(blocks: Sequence[Block], theme: Theme) -> None:
    """A theme may set the title, or the subheadings, on a band of colour."""
    for block in blocks:
        if block.is_a("heading") and "hero" in theme.traits and "hanging" not in theme.traits:
            block.surface = "accent"
        elif block.is_a("subheading") and "joined" in theme.traits:
            block.surface = "soft"
        else:
            continue
        block.look = block.look.on(block.surface)


def spanning_words(blocks: Sequence[Block]) -> int:
    """The passages and lists that run across both columns, but for an opening one."""
    return max(1, sum(2 if block.kind == "list" else 1 for block in _passages(blocks)))


def _with_hanging_heads(blocks: Sequence[Block]) -> list[Block]:
    starts = [at for at, block in enumerate(blocks) if block.look.name == "subheading"]
    composed = list(blocks[: starts[0]])
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=True):
        head, *text = blocks[start:end]
        section = group([head, group(text)], 2) if text else head
        section.panes, head.share = bool(text), MARGIN_HEADS
        composed.append(section)
    return composed


def may_part(upper: Block, lower: Block) -> bool:
    """A heading stays with what follows it, a list with its lead, and a caption or
    a quotation or a table with what it follows."""
    leads_in = upper.look.bold or upper.content.text.endswith(":")
    return not (
        leads_in
        or lower.is_a("quote", "table")
        or (upper.kind in VISUALS | {"table"} and lower.look.name == "caption")
    )


def _spans(block: Block, wide_kinds: Collection[str], opens: bool) -> bool:
    if block.is_a("heading", "group") or block.dock or block.content.is_stacked:
        return True
    is_wide = block.kind in wide_kinds and block.sample.width > COLUMN
    is_broad_table = block.kind == "table" and block.length > COLUMN_EMS
    is_lead = block.kind in VISUALS or (_lines(block) < LEAD_LINES and not block.is_title)
    return is_wide or is_broad_table or (opens and is_lead)


def _parted(blocks: Sequence[Block], wide_kinds: Collection[str]) -> list[Block]:
    spans = [_spans(block, wide_kinds, opens=at < 2) for at, block in enumerate(blocks)]
    for at in (*reversed(range(1, len(blocks))), *range(1, len(blocks))):
        if not may_part(blocks[at - 1], blocks[at]) and blocks[at - 1].look.name != "heading":
            spans[at - 1] = spans[at] = spans[at - 1] or spans[at]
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
            if may_part(run[at - 1], run[at])
        )
        may_start = not start or may_part(run[start - 1], run[start])
        if may_start and any(abs(part - 0.5) < UNEVEN for part in parts):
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
