"""The choices that a sample makes for a screen's top level."""

from collections.abc import Sequence
from itertools import takewhile
from math import ceil

from ..drawing.lettering import width_range
from ..drawing.sheet import Sheet
from .arranging import votes_for_centre
from .blocks import Block, group
from .style import WIDE, step, toss

# Shares of the sample's width or height.
BLEEDING, FILLING, HUGGING = 0.96, 0.72, 0.45
HIGH = 0.14  # what starts above this is at the top, or right under a bar
SMALL_PICTURES = {0: 0.55, 38: 0.68, 52: 0.8}  # by the sample's width, in per cent

PHONE_GRID, WIDEST_CONTENT = 420, 1120  # the width that a grid's stated columns are meant for
LONGEST_CENTRED, LARGE_TITLE = 80, 13  # ems
LANDSCAPE = 1.25
_SYMMETRIC = ("field", "link", "track", "pager", "icon", "picture")
_DOCKS = {"top": 0, None: 1, "bottom": 2}


def compose_screen(blocks: Sequence[Block], sheet: Sheet) -> list[Block]:
    blocks, is_wide = _docked(blocks), sheet.width >= WIDE
    body = [block for block in blocks if block.kind != "bar"]
    items = [block for block in body if block.kind == "item"]
    are_boxed = all(item.children for item in items) and any(toss(item, 2) for item in items[:1])
    for block in blocks:
        is_sheet = block.kind == "panel" and block.dock == "bottom"
        if block.kind == "bar":
            block.bleeds = not (is_wide and block.look.name == "tabs")
        elif block.kind == "map" or _is_gallery(block) or is_sheet:
            block.bleeds = block.sample.width > BLEEDING and not is_wide
        block.boxed = block.kind == "item" and are_boxed
        if block.look.name == "toolbar" and body:
            _choose_toolbar(block, body[0])
        if block.in_cells and is_wide:
            _widen(block, min(sheet.width, WIDEST_CONTENT))
    _choose_sides([block for block in body if block.look.name != "fab"], is_wide)
    return _beside_its_picture(blocks) if sheet.width > LANDSCAPE * sheet.height else blocks


def _choose_toolbar(bar: Block, below: Block) -> None:
    """Plain, in colour, or with a large title."""
    emphasis = toss(below, 3)
    inner = [block for block in bar.walk() if not block.children]
    titles = [block for block in inner if block.kind == "text"]
    is_short = (
        len(titles) == 1
        and width_range(titles[0].content.text, titles[0].look)[1] + 2 * len(inner) < LARGE_TITLE
    )
    has_control = any(block.kind in ("field", "button") for block in inner)
    bar.is_large = emphasis == 2
    if bar.is_large and is_short and not has_control and titles[0].element is not None:
        titles[0].is_large = True
    bar.boxed = emphasis == 1 and not any(block.kind == "button" for block in inner)


def _docked(blocks: Sequence[Block]) -> list[Block]:
    for block in blocks:
        if block.look.name == "fab":
            block.dock, block.leaning = block.dock or "bottom", "right"
    if blocks[-1].look.name in ("navigation", "footer"):
        blocks[-1].dock = blocks[-1].dock or "bottom"
    if blocks[0].kind == "bar":
        blocks[0].dock = blocks[0].dock or "top"
    return sorted(blocks, key=lambda block: _DOCKS[block.dock])


def _is_gallery(block: Block) -> bool:
    return block.in_cells and all(child.kind == "picture" for child in block.children)


def _size_picture(picture: Block, may_be_small: bool, may_bleed: bool) -> None:
    """It may be small and central where it stands over centred words, as on a poster."""
    may_be_small = may_be_small and (picture.content.shape or 1) < LANDSCAPE
    is_small = (may_be_small and picture.sample.width < FILLING) or picture.side
    if is_small and not (picture.grows or picture.children) and len(picture.peers) == 1:
        picture.share = step(100 * picture.sample.width, SMALL_PICTURES)
    is_flush = picture.sample.width > BLEEDING or (not may_be_small and picture.sample.y < HIGH)
    picture.bleeds = may_bleed and is_flush and not (picture.share or picture.side)


def _widen(grid: Block, width: float) -> None:
    """More columns, and rows as full as they can be."""
    count = len(grid.children)
    most = max(grid.across, round(grid.across * (width / PHONE_GRID) ** 0.8))
    grid.across = max(grid.across, ceil(count / ceil(count / most)))


def _choose_sides(body: Sequence[Block], is_wide: bool) -> None:
    first = body[0] if body and not is_wide else None
    if len(body) > 1 and body[0].is_exit:
        body[0].leaning, body = "right", body[1:]
    opening = _opening(body)
    rest = body[len(opening) :]
    may_centre = _may_be_centred(opening, rest)
    for picture in (block for block in body if block.kind == "picture"):
        _size_picture(picture, may_centre and picture in opening, may_bleed=picture is first)

    has_emblem = any(block.kind in ("portrait", "icon") for block in opening)
    is_notice = has_emblem and all(block.kind in ("button", "link") for block in rest)
    is_poster = is_notice or any(block.share and not block.side for block in opening)
    is_centred = may_centre and (is_poster or votes_for_centre(opening, 0, 1))
    for block in opening:
        block.leaning = "center" if is_centred else None
    _choose_actions(rest, is_centred, is_wide)


def _opening(body: Sequence[Block]) -> list[Block]:
    """The pictures and words that come first, less any label of what follows them."""
    kinds = ("text", "icon", "pager", "portrait", "picture")
    opening = list(takewhile(lambda block: block.kind in kinds, body))
    labels_the_rest = len(opening) < len(body) and body[len(opening)].kind not in ("button", "link")
    while labels_the_rest and opening and opening[-1].look.name in ("subheading", "label"):
        opening.pop()
    return opening


def _may_be_centred(opening: Sequence[Block], rest: Sequence[Block]) -> bool:
    """If it is brief; and under an emblem, or over nothing that keeps to the left."""
    is_brief = (
        sum(width_range(block.content.text, block.look)[1] for block in opening) < LONGEST_CENTRED
    )
    has_emblem = any(block.kind in ("portrait", "icon") for block in opening)
    before_buttons = takewhile(lambda block: block.first.kind != "button", rest)
    keeping_left = (
        block.first.kind not in _SYMMETRIC and block.first.look.name != "caption"
        for block in before_buttons
    )
    return is_brief and (
        has_emblem or not (any(keeping_left) or any(block.first.is_small for block in rest))
    )


def _choose_actions(blocks: Sequence[Block], is_centred: bool, is_wide: bool) -> None:
    """A form's buttons fill its width, as others may. The words that follow keep to their button."""
    is_poster = all(block.kind in ("text", "link", "button", "pager") for block in blocks)
    usual = side = "center" if is_centred else None
    for before, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "button" and block.look.name != "chip":
            hugs = block.side or (is_poster and block.peers[0].sample.width < HUGGING)
            block.share = None if hugs else 1
            block.leaning = (
                block.side or usual or ("left" if hugs else "right" if is_wide else None)
            )
            side = block.leaning if hugs else "center"
        elif (
            block.kind == "link" and before and before.kind == "field" and block.sample.x > HUGGING
        ):
            block.leaning = "right"
        elif block.kind in ("link", "pager") or (block.kind == "text" and not block.look.bold):
            is_label = block.look.name == "label" or block.look.name == "paragraph"
            block.leaning = None if is_label else side
        elif block.is_row and block.first.kind in ("button", "text"):
            block.leaning = usual
        else:
            side = usual if block.first.kind in _SYMMETRIC else None


def _beside_its_picture(blocks: list[Block]) -> list[Block]:
    """On a screen that lies on its side, a large opening picture takes one half."""
    start = next((i for i, block in enumerate(blocks) if block.kind not in ("bar", "link")), 0)
    picture, *rest = takewhile(
        lambda block: block.dock != "bottom" or block is blocks[start], blocks[start:]
    )
    is_feed = any(block.in_cells or block.kind in ("bar", "item") for block in rest)
    if picture.kind != "picture" or picture.share or not rest or is_feed:
        return blocks
    halves = group([picture, group(rest)], 2, in_cells=True)
    halves.halves, halves.grows = True, picture.content.shape is None
    return [*blocks[:start], halves, *blocks[start + 1 + len(rest) :]]
