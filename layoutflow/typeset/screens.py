"""The choices that a sample makes for a screen's top level."""

from collections.abc import Sequence
from itertools import takewhile
from math import ceil

from ..drawing.lettering import width_range
from ..drawing.sheet import Sheet
from .arranging import votes_for_centre
from .blocks import Block, bounds, group
from .style import WIDE, step

# Shares of the sample's width or height.
BLEEDING, FILLING, HUGGING = 0.96, 0.72, 0.45
HIGH = 0.14  # what starts above this is at the top, or right under a bar
INDENTED = 0.025  # rows whose content starts further in than this are set like cards
SMALL_PICTURES = {0: 0.55, 38: 0.68, 52: 0.8}  # by the sample's width, in per cent

PHONE_GRID, WIDEST_CONTENT = 420, 1120  # the width that a grid's stated columns are meant for
LONGEST_CENTRED = 80  # ems
LANDSCAPE = 1.25
_DOCKS = {"top": 0, None: 1, "bottom": 2}


def compose_screen(blocks: Sequence[Block], sheet: Sheet) -> list[Block]:
    blocks, is_wide = _docked(blocks), sheet.width >= WIDE
    body = [block for block in blocks if block.kind != "bar"]
    items = [block for block in body if block.kind == "item"]
    are_boxed = (
        all(item.children for item in items)
        and bool(items)
        and bounds(items[0].children).x > INDENTED
    )
    for block in blocks:
        fills_width = block.sample.width > BLEEDING and not is_wide
        if block.kind == "bar":
            block.bleeds = not (is_wide and block.look.name == "tabs")
        elif block.kind == "picture":
            _size_picture(block, body, may_bleed=block is body[0] and not is_wide)
        elif block.kind == "item":
            block.boxed = are_boxed
        elif (
            block.kind == "map"
            or _is_gallery(block)
            or (block.kind == "panel" and block.dock == "bottom")
        ):
            block.bleeds = fills_width
        if block.in_cells and is_wide:
            _widen(block, min(sheet.width, WIDEST_CONTENT))
    _choose_sides(body)
    return _beside_its_picture(blocks) if sheet.width > LANDSCAPE * sheet.height else blocks


def _docked(blocks: Sequence[Block]) -> list[Block]:
    if blocks[-1].look.name in ("navigation", "footer"):
        blocks[-1].dock = blocks[-1].dock or "bottom"
    if blocks[0].kind == "bar":
        blocks[0].dock = blocks[0].dock or "top"
    return sorted(blocks, key=lambda block: _DOCKS[block.dock])


def _is_gallery(block: Block) -> bool:
    return block.in_cells and all(child.kind == "picture" for child in block.children)


def _size_picture(picture: Block, body: Sequence[Block], may_bleed: bool) -> None:
    """It may be small and central where it stands over some words, as on a poster."""
    following = body[body.index(picture) + 1 :]
    is_poster = (
        picture in body[:2]
        and all(block.kind == "text" for block in following[:1])
        and (picture.content.shape or 1) < LANDSCAPE
    )
    is_small = (is_poster and picture.sample.width < FILLING) or picture.side
    if is_small and not (picture.grows or picture.children) and len(picture.peers) == 1:
        picture.share = step(100 * picture.sample.width, SMALL_PICTURES)
    is_flush = picture.sample.width > BLEEDING or (not is_poster and picture.sample.y < HIGH)
    picture.bleeds = may_bleed and is_flush and not (picture.share or picture.side)


def _widen(grid: Block, width: float) -> None:
    """More columns, and rows as full as they can be."""
    count = len(grid.children)
    most = max(grid.across, round(grid.across * (width / PHONE_GRID) ** 0.8))
    grid.across = max(grid.across, ceil(count / ceil(count / most)))


def _choose_sides(body: Sequence[Block]) -> None:
    if len(body) > 1 and body[0].kind == "link":  # such as Skip
        body[0].leaning, body = "right", body[1:]
    opening = _opening(body)
    rest = body[len(opening) :]
    is_centred = _is_centred(opening, rest)
    for block in opening:
        block.leaning = "center" if is_centred or block.share else None
    _choose_actions(rest, is_centred)


def _opening(body: Sequence[Block]) -> list[Block]:
    """The pictures and words that come first, less any label of what follows them."""
    kinds = ("text", "icon", "pager", "portrait", "picture")
    opening = list(takewhile(lambda block: block.kind in kinds, body))
    labels_the_rest = len(opening) < len(body) and body[len(opening)].kind not in ("button", "link")
    while labels_the_rest and opening and opening[-1].look.name in ("subheading", "label"):
        opening.pop()
    return opening


def _is_centred(opening: Sequence[Block], rest: Sequence[Block]) -> bool:
    if sum(width_range(block.content.text, block.look)[1] for block in opening) > LONGEST_CENTRED:
        return False
    has_emblem = any(block.kind in ("portrait", "icon") for block in opening)
    heads_a_feed = any(
        block.kind in ("item", "panel", "chart") or block.in_cells or block.first.is_small
        for block in rest[:1]
    )
    is_notice = has_emblem and all(block.kind in ("button", "link") for block in rest)
    is_poster = is_notice or any(block.share and not block.side for block in opening)
    return is_poster or ((has_emblem or not heads_a_feed) and votes_for_centre(opening, 0, 1))


def _choose_actions(blocks: Sequence[Block], is_centred: bool) -> None:
    """A form's buttons fill its width, as others may. The words that follow keep to their button."""
    is_poster = all(block.kind in ("text", "link", "button", "pager") for block in blocks)
    side = "center" if is_centred and is_poster else None
    for block in blocks:
        if block.kind == "button" and block.look.name != "chip":
            hugs = block.side or (is_poster and block.peers[0].sample.width < HUGGING)
            block.share = None if hugs else 1
            side = block.side or ("center" if is_centred or not hugs else "left")
            block.leaning = side
        elif block.kind == "link" and not side and block.sample.x > 0.45:
            block.leaning = "right"
        elif block.kind in ("link", "pager") or (block.kind == "text" and not block.look.bold):
            block.leaning = side
        else:
            side = None
            if block.is_row and block.first.kind in ("button", "text"):
                block.leaning = "center" if is_centred else None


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
