"""Which blocks run down the sheet, and in what order."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from ..drawing.icons import icon_named
from ..layout.outline import DOWN
from .blocks import Block, bounds, group

_DOCKS = {"top": 0, None: 1, "bottom": 2}
_WAYS_OUT = ("x", "arrow-left", "chevron-left", "menu")
_CLOSING = ("button", "link", "text", "divider")


def top_level(root: Block) -> list[Block]:
    """With plain columns opened up, since the top level is one. A backdrop that holds the whole
    screen lies behind it."""
    if root.across > 1:
        return [group(root.children, root.across, root.in_cells)]
    body = [child for child in root.children if child.kind != "bar" and not child.is_layer]
    blocks = []
    for child in root.children:
        if child.is_column and not (child.side or child.dock or child.grows):
            blocks += top_level(child)
        elif child.is_a("background") and body == [child]:
            blocks += [child, *top_level(child)]
            child.children = []
        else:
            blocks.append(child)
    return blocks


def as_sampled(blocks: Sequence[Block]) -> list[Block]:
    """In the sample's order and rows, where rules or given positions have had their say in it."""
    rows: list[list[Block]] = []
    for block in sorted(blocks, key=lambda one: one.sample.y + one.sample.height / 2):
        if rows and not block.content.is_placed(DOWN) and _is_beside(block, rows[-1]):
            rows[-1].append(block)
        else:
            rows.append([block])
    return [group(sorted(row, key=lambda one: one.sample.x), len(row)) for row in rows]


def _is_beside(block: Block, row: Sequence[Block]) -> bool:
    box, line = block.sample, bounds(row)
    shared = min(box.bottom, line.bottom) - max(box.y, line.y)
    is_free = not any(one.content.is_placed(DOWN) for one in row)
    covered = min(box.right, line.right) - max(box.x, line.x)  # one over another is not beside it
    is_level = shared > min(box.height, line.height) / 2
    return is_free and is_level and covered < min(box.width, line.width) / 2


def _is_masthead(row: Block) -> bool:
    """A logo with links, or a way out with a few words."""
    if (
        not (row.kind == "group" and row.is_row)
        or row.in_cells
        or any(one.is_column for one in row.children)
    ):
        return False
    ends = row.children[0], row.children[-1]
    has_way_out = any(one.kind == "icon" and icon_named(one.text) in _WAYS_OUT for one in ends)
    return has_way_out or (ends[0].is_a("logo") and row.has("link", "button", "icon"))


def docked(blocks: Sequence[Block]) -> list[Block]:
    """Bars keep to their edge. The links and small print that close a screen stay under what is
    told to stand at its foot."""
    first, last = blocks[0], blocks[-1]
    for block in blocks:
        if block.is_a("fab"):
            block.dock, block.leaning = block.dock or "bottom", "right"
    if last.is_a("navigation", "footer"):
        last.dock = last.dock or "bottom"
    first.is_masthead = len(blocks) > 1 and _is_masthead(first)
    if first.kind == "bar" or first.is_masthead:
        first.dock = first.dock or "top"
    closing = takewhile(lambda one: one.dock or one.first.is_a(*_CLOSING), reversed(blocks[1:]))
    for before, block in pairwise(reversed([*closing])):
        if before.dock == "bottom":
            block.dock = block.dock or "bottom"
    return sorted(blocks, key=lambda block: _DOCKS[block.dock])
