"""The choices that a sample makes for a screen's top level: what runs to its edges, and what stands
side by side on a wide one."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import ceil

from ..drawing.looks import VISUALS
from ..drawing.sheet import Sheet
from ..drawing.themes import Theme
from .blocks import Block, group
from .panes import find_panes, is_hero, set_off
from .sides import BLEEDING, choose_sides
from .style import BOARD_WIDTH, DESKTOP, LANDSCAPE, is_wide
from .top_level import docked
from .votes import runs_to_edges

NARROWEST_CARD = 180
PHONE_GRID = 420  # the width that a grid's stated columns are meant for


def compose_screen(
    blocks: Sequence[Block], sheet: Sheet, theme: Theme, compact: bool
) -> list[Block]:
    """A `compact` one has more columns in its grids, and gives no half to a picture."""
    blocks, wide = docked(blocks), is_wide(sheet)
    for before, block in pairwise([blocks[0], *blocks]):
        if block.kind == "bar":
            block.is_lesser = block.is_a("tabs") and before.is_a("label")
            is_strip = block.is_a("tabs") and (
                wide or block.is_lesser or "segmented" in theme.traits
            )
            floats = (
                block.is_a("navigation") and "floating" in theme.traits and block.dock == "bottom"
            )
            would_seem_a_button = before.first.kind == "button"
            block.bleeds = not (
                is_strip or (floats and not (wide or compact or would_seem_a_button))
            )
        elif _may_bleed(block, blocks):
            block.bleeds = runs_to_edges(block.sample.width, BLEEDING, theme) and not wide
        if wide and block.in_cells and block.has("panel", "item", *VISUALS):
            _widen(block, min(sheet.width, BOARD_WIDTH) * (2 if compact else 1))
        if wide:
            find_panes(block)
        if sheet.width > DESKTOP and is_hero(block):
            set_off([words for pane in block.children for words in pane.children])
    for upper, lower in pairwise(blocks):
        are_cards = upper.across in (3, 4) and all(one.kind == "panel" for one in upper.children)
        if are_cards and not upper.panes and lower.panes and len(lower.children) == 2:
            lower.lines_up_with = upper
    _line_up_comparison(blocks)
    choose_sides([block for block in blocks if not block.is_a("bar", "fab")], sheet, theme)
    if wide and sheet.width == sheet.height and any(block.is_a("button") for block in blocks):
        set_off(blocks)
    lies_on_its_side = sheet.width > LANDSCAPE * sheet.height
    given = (one.content.width or 0 for block in blocks for one in block.walk())
    has_halves = lies_on_its_side and not compact and max(given) < sheet.width / 2
    return _beside_its_picture(blocks) if has_halves else blocks


def _line_up_comparison(blocks: Sequence[Block]) -> None:
    """Under things that stand side by side with their pictures, each named row has a cell for each.
    So has the row of days over a month."""
    count = 0
    for before, block in pairwise(blocks):
        if block.in_cells and before.is_row and before.across == block.across > 4:
            before.in_cells, before.leaning = True, block.leaning
        if (
            before.is_row
            and before.has("picture")
            and len(before.children[0].peers) == before.across
        ):
            count = before.across
        are_texts = all(one.look.name == "text" and not one.side for one in block.children)
        if before.is_a("caption", "label") and block.is_row and block.across == count and are_texts:
            block.in_cells = True


def _may_bleed(block: Block, blocks: Sequence[Block]) -> bool:
    """Several galleries would have to agree."""
    galleries = [
        one
        for one in blocks
        if one.across > 1 and {cell.kind for cell in one.children} == {"picture"}
    ]
    is_form = any(one.kind == "field" and not one.is_a("search") for one in blocks)
    is_gallery = block.in_cells and galleries == [block] and not is_form
    is_sheet = block.kind == "panel" and block.dock == "bottom"
    return block.kind == "map" or is_gallery or is_sheet


def _widen(grid: Block, width: float) -> None:
    """More columns, and rows as full as they can be. A grid of unlike things is a table, and stays."""
    count = len(grid.children)
    if len({child.kind for child in grid.children}) == 1:
        most = round(grid.across * (width / PHONE_GRID) ** 0.8)
        most = max(
            grid.across, min(most, int(width / NARROWEST_CARD)) if grid.has("text") else most
        )
        grid.across = max(grid.across, ceil(count / ceil(count / most)))


def _beside_its_picture(blocks: list[Block]) -> list[Block]:
    """On a screen that lies on its side, a large opening picture takes one half."""
    start = next((at for at, block in enumerate(blocks) if not block.is_a("bar", "link")), 0)
    picture = blocks[start]
    rest = [*takewhile(lambda block: block.dock != "bottom", blocks[start + 1 :])]
    is_feed = any(block.in_cells or block.panes or block.is_a("bar", "item") for block in rest)
    if picture.kind != "picture" or picture.share or not rest or is_feed:
        return blocks
    halves = group([picture, group(rest)], 2)
    halves.panes, halves.grows = True, picture.content.shape is None
    return [*blocks[:start], halves, *blocks[start + 1 + len(rest) :]]
