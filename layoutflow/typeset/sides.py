"""Whether a screen's opening is centred, how large its pictures are, and which side the rest keeps to."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from ..drawing.sheet import Sheet
from ..drawing.themes import Theme
from .blocks import LARGE_VISUALS, Block
from .style import LANDSCAPE, is_wide, step
from .votes import runs_to_edges, votes_for_centre

# Shares of the sample's width or height.
BLEEDING, FILLING, HUGGING = 0.96, 0.72, 0.45
HIGH = 0.14  # what starts above this is at the top, or right under a bar
SMALL_PICTURES = {0: 0.6, 38: 0.72, 52: 0.84}  # by the sample's width, in per cent

NARROWEST_PHONE = 300  # points
PASSAGE, LONGEST_CENTRED = 40, 80  # ems
TALL_PICTURE = 0.45  # of the sheet: at full width it would leave too little for the rest
_GOES_BACK = re.compile(
    r"[<‹←]|(go )?(back|previous|cancel|atrás|volver|retour|zurück|назад|戻る)\b", re.I
)
_SYMMETRIC = ("field", "link", "track", "pager", "icon", "picture")


def choose_sides(body: Sequence[Block], sheet: Sheet, theme: Theme) -> None:
    may_bleed = body[:1] if not is_wide(sheet) else []
    if len(body) > 1 and body[0].is_exit:
        body[0].leaning, body = "left" if _GOES_BACK.match(body[0].text) else "right", body[1:]
    elif len(body) > 1 and body[0].is_row and (body[0].is_masthead or body[1].side == "center"):
        body = body[1:]
    opening = _opening(body)
    rest = body[len(opening) :]
    asked = {block.side for block in opening if block.is_title}
    asked |= {"center"} & {block.side for block in opening if block.is_a("portrait", "icon")}
    may_centre = _may_be_centred(opening, rest) and not asked & {"left", "right"}
    for picture in (block for block in body if block.kind == "picture"):
        _size_picture(picture, theme, may_centre and picture in opening, picture in may_bleed)

    is_voted = _is_poster(opening, rest, sheet, theme) or votes_for_centre(opening, 0, 1, theme)
    is_centred = asked - {None} == {"center"} or (may_centre and is_voted)
    for block in opening if is_centred else ():
        names_the_screen = block.is_a("title") and block is opening[0] and "center" in asked
        block.leaning = None if names_the_screen or block.length > LONGEST_CENTRED else "center"
    may_hug = sheet.width >= NARROWEST_PHONE and not any(
        one.is_a("map", "chart") for one in opening
    )
    _choose_actions(rest, is_centred, is_wide(sheet), may_hug)


def _opening(body: Sequence[Block]) -> list[Block]:
    """The pictures and words that come first, less passages, and any label of what follows."""

    def opens(block: Block) -> bool:
        is_brief = block.length < LONGEST_CENTRED
        return is_brief and block.is_a("text", "icon", "pager", "portrait", *LARGE_VISUALS)

    opening = list(takewhile(opens, body))
    if is_read(body):
        opening = [*takewhile(lambda block: block.length < PASSAGE or block.side, opening)]
    if opening and names_a_grid(body, len(opening) - 1):
        opening.pop()
    has_more = any(not block.is_a("button", "link") for block in body[len(opening) :][:1])
    while has_more and opening and opening[-1].is_a("subheading", "label") and not opening[-1].side:
        opening.pop()
    return opening


def names_a_grid(blocks: Sequence[Block], at: int) -> bool:
    """It is one of several captions that each stand over one; or it is over a row of logos."""
    places = [
        place
        for place, (words, grid) in enumerate(pairwise(blocks))
        if words.is_a("caption") and grid.in_cells
    ]
    has_logos = any(
        one.is_row and all(cell.is_a("logo") for cell in one.children)
        for one in blocks[at + 1 : at + 2]
    )
    return (at in places and len(places) > 1) or has_logos


def is_read(body: Sequence[Block]) -> bool:
    """It has several passages, and is no notice."""
    return sum(one.length > PASSAGE and not (one.side or one.is_a("caption")) for one in body) > 1


def _has_emblem(opening: Sequence[Block]) -> bool:
    return any(block.is_a("portrait", "icon") and block.side != "left" for block in opening)


def _may_be_centred(opening: Sequence[Block], rest: Sequence[Block]) -> bool:
    """If it is brief; and under an emblem, or with a title and over nothing that keeps to the left."""
    if sum(block.length for block in opening) > LONGEST_CENTRED:
        return False
    before_buttons = takewhile(lambda block: block.first.kind != "button", rest)
    is_symmetric = all(
        block.first.is_a(*_SYMMETRIC, "caption") and not _is_fact(block) for block in before_buttons
    )
    keeps_left = any(block.side == "left" or block.first.is_a("subheading") for block in rest)
    has_title = any(block.is_title or block.kind == "picture" for block in opening)
    is_cut_short = any(_GOES_BACK.match(block.text) and block.kind == "link" for block in rest[:1])
    return (_has_emblem(opening) and not is_cut_short) or (
        has_title and is_symmetric and not keeps_left
    )


def _is_fact(block: Block) -> bool:
    return block.first.kind == "icon" and block.has("text")


def _is_poster(opening: Sequence[Block], rest: Sequence[Block], sheet: Sheet, theme: Theme) -> bool:
    """It is only a notice under an emblem; or something in it or after it is central already."""
    is_notice = _has_emblem(opening) and all(one.is_a("button", "link", "caption") for one in rest)
    is_led_on = any(one.side == "center" or _is_row_of_icons(one) for one in rest[:1])
    has_central_picture = any(_is_central_picture(block, sheet) for block in opening)
    return (is_notice and "left" not in theme.traits) or is_led_on or has_central_picture


def _is_row_of_icons(block: Block) -> bool:
    return (
        block.kind == "group" and block.is_row and all(one.kind == "icon" for one in block.children)
    )


def _is_central_picture(block: Block, sheet: Sheet) -> bool:
    if block.kind != "picture" or block.side in ("left", "right"):
        return False
    shape = block.content.shape or LANDSCAPE
    will_shrink = shape < LANDSCAPE and sheet.width / shape > TALL_PICTURE * sheet.height
    return bool(block.share) or will_shrink


def _size_picture(picture: Block, theme: Theme, may_be_small: bool, may_bleed: bool) -> None:
    """It may be small and central where it stands over centred words, as on a poster."""
    width, is_square = picture.sample.width, 1 <= (picture.content.shape or 1) < LANDSCAPE
    may_be_small = may_be_small and is_square and "left" not in theme.traits
    is_small = (may_be_small and not runs_to_edges(width, FILLING, theme)) or picture.side
    if is_small and not (picture.grows or picture.children) and len(picture.peers) == 1:
        picture.share = step(100 * width, SMALL_PICTURES)
    is_hero = not may_be_small and picture.sample.y < HIGH
    is_flush = runs_to_edges(1 if is_hero else width, BLEEDING, theme)
    picture.bleeds = may_bleed and is_flush and not (picture.share or picture.side)


def _choose_actions(blocks: Sequence[Block], is_centred: bool, wide: bool, may_hug: bool) -> None:
    """Buttons fill the width, but a notice's only one may not. Words keep to the button before them."""
    is_notice = all(block.is_a("text", "link", "button", "pager") for block in blocks)
    may_hug &= is_notice and sum(block.kind == "button" for block in blocks) == 1
    usual = side = "center" if is_centred else None
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        if block.look.name == "button":
            hugs = block.side or (may_hug and not block.dock and block.sample.width < HUGGING)
            block.share = None if hugs else 1
            block.leaning = block.side or usual or ("left" if hugs else "right" if wide else None)
            side = block.leaning if hugs else "center"
        elif block.kind == "link" and (own := _side_of_a_link(block, before, after)):
            block.leaning = own
        elif block.is_a("link", "pager", "text") and not block.is_title:
            block.leaning = side = None if _keeps_left(block, after) else side
        elif side == "center" and _is_a_signature(block):
            block.side = block.side or side
        elif wide and _are_filters(block, after):
            block.side, side = usual or "left", usual
        else:
            side = _lean_with_the_screen(block, side, usual, wide)


def _side_of_a_link(link: Block, before: Block | None, after: Block | None) -> str | None:
    """Where it is its own: the way back, or a field's help."""
    if before is None:
        return "left" if after and _GOES_BACK.match(link.text) else None
    return "right" if before.kind == "field" and link.sample.x > HUGGING else None


def _keeps_left(words: Block, after: Block | None) -> bool:
    """They are long, or name what follows."""
    if words.is_a("caption") and after and (after.in_cells or (after.is_title and not after.side)):
        return True
    return words.is_a("label", "paragraph") or words.length > LONGEST_CENTRED


def _lean_with_the_screen(
    block: Block, side: str | None, usual: str | None, wide: bool
) -> str | None:
    """`usual` is the screen's side, and `side` that of the words before. Gives that of those after."""
    are_facts = block.is_row and all(
        one.is_column and not one.has("field") for one in block.children
    )
    if block.first.is_a("chip") or (usual and are_facts and not block.panes):
        block.leaning = usual
        return usual
    if _is_plain_row(block) and block.first.kind == "button":
        block.leaning = usual or ("right" if wide else None)
        return block.leaning if wide else "center"
    if _is_plain_row(block):
        block.leaning = block.leaning or (side if block.first.kind == "link" else usual)
        return side
    if _is_row_of_icons(block):
        block.leaning = block.leaning or usual
        return "center"
    if (
        block.is_row
        and block.dock == "bottom"
        and all(one.is_a("icon", "button") for one in block.children)
    ):
        block.leaning = "center"  # a bar of controls
    if "center" in (block.side, block.leaning) and block.is_a("panel", "group"):
        return "center"
    return usual if block.first.is_a(*_SYMMETRIC) else None


def _is_a_signature(block: Block) -> bool:
    """A logo, or an avatar with its name."""
    is_a_byline = block.kind == "group" and block.is_row and block.across == 2 and block.has("text")
    return (
        block.first.kind == "portrait"
        and (is_a_byline or not block.children)
        and len(block.peers) == 1
    )


def _are_filters(row: Block, after: Block | None) -> bool:
    """Buttons over what they act on."""
    are_buttons = (
        _is_plain_row(row)
        and not row.in_cells
        and all(one.kind == "button" for one in row.children)
    )
    return are_buttons and after is not None and after.has("panel", "item", "table", *LARGE_VISUALS)


def _is_plain_row(block: Block) -> bool:
    """Of buttons, or of words that head no section."""
    if block.kind != "group" or block.is_column or block.panes or block.table:
        return False
    is_free = not (block.first.is_title or any(child.side for child in block.children))
    return is_free and block.first.is_a("button", "text", "link")
