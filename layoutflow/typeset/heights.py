"""Heights, from the bottom up."""

import re
from collections.abc import Sequence
from itertools import pairwise, starmap

from ..drawing.lettering import passage
from ..drawing.looks import (
    CONTROLS,
    HOLDERS,
    PADDED,
    PROSE,
    RAIL,
    SMALLEST_CONTROL,
    VISUALS,
    WORDED,
)
from ..drawing.sheet import LETTER
from ..layout.outline import rows_of
from .blocks import Block
from .columns import SMALLEST_PICTURE
from .gaps import gaps_down
from .pages import may_part
from .spacing import air, gap_between_cells, padding_down, space
from .style import SAMPLE_HEIGHT, SAMPLE_WIDTH, TIGHT, USUAL, Style, nearest

SHAPES, PAGE_SHAPES = (1, 4 / 3, 3 / 2, 16 / 9), (3 / 2, 2, 2.5, 3)  # of a picture that has none
TALLEST, MODEST = 0.45, 0.3  # of the sheet, before it grows; the second on a page or for a chart
LEAST_VIEW = 180  # the height of a map, a chart or a lone picture, in the roomiest style
THUMBNAIL = 80  # the widest that is always square
HOLDER_PADDING, CONTROL_PADDING = 20, 12  # above and below their words together
LARGER_BAR, LARGER_ROW = 20, 8  # than a usual toolbar, and than a control
BAND = 0.9  # the same in ems, for a title on a ground
LINE = 25  # of text, at its highest
MONTH, TEXTAREA = 280, 2.25  # a date picker with no words; and in controls
_ASKS_FOR_LINES = re.compile(
    r"describe|tell us|anything else|in your own words|notes\b|comments\b", re.I
)


def measure_all(blocks: Sequence[Block], style: Style) -> None:
    """Like rows and cards that differ by no more than a line are made equally high."""
    for block in blocks:
        measure(block, style)
    _leave_room_for_a_badge(
        [block for block in blocks if block.kind == "panel" and block.is_abreast], style
    )
    for block in blocks:
        if block.kind in HOLDERS and len(block.peers) > 1 and not block.content.height:
            tallest = max(peer.height for peer in block.peers if peer.parent is block.parent)
            block.height = tallest if 0 < tallest - block.height <= LINE else block.height


def _leave_room_for_a_badge(cards: Sequence[Block], style: Style) -> None:
    """Where one of these has one over its name, the names still line up."""
    openings = {card: card.children[:2] for card in cards if card.children[1:] and card.across == 1}
    badged = [two for two in openings.values() if two[0].is_a("badge", "label", "caption")]
    if len(badged) != 1:
        return
    badge, name = badged[0]
    for card, (first, _) in openings.items():
        if first.look == name.look and not card.content.height:
            card.headroom = badge.height + sum(gaps_down([badge, name], style))
            card.height += card.headroom


def measure(block: Block, style: Style) -> None:
    """Set its height, and those of all in it. Counterparts side by side are equally high."""
    if block.children:
        needed = _stacked(block, style) + sum(padding_down(block, style))
    else:
        alike = block.peers if block.is_abreast else [block]
        needed = max(text_height(peer.text, block) for peer in alike)
        if block.kind == "field" and needed > 2 * block.font_size + CONTROL_PADDING:  # it wraps
            needed = max(needed + CONTROL_PADDING, style.pictures * TEXTAREA * SMALLEST_CONTROL)
        block.text_height = max(needed - CONTROL_PADDING, block.font_size)
    block.height = block.content.height or max(needed, _least(block, style), block.least_height)


def text_height(text: str, block: Block) -> float:
    """In this block's width and type, with the padding that it needs."""
    if block.kind not in WORDED or not text:
        return 0
    ems = (block.width - sum(block.look.inset)) / block.font_size
    return passage(text, block.look, round(ems, 4)).height * block.font_size + _text_padding(block)


def holds_its_words(block: Block) -> bool:
    """A box of given height may lack the usual space above and below them."""
    room = block.height + (block.font_size / 3 if block.kind in PROSE else CONTROL_PADDING)
    return text_height(block.text, block) <= room


def _text_padding(block: Block) -> float:
    if block.look.name in PADDED:
        return PADDED[block.look.name]
    if block.is_a("heading", "subheading") and block.surface in ("soft", "accent"):
        return BAND * block.font_size
    if block.kind in HOLDERS or block.surface in ("soft", "ruled"):
        return HOLDER_PADDING
    if block.kind in CONTROLS:
        return CONTROL_PADDING
    return RAIL if block.is_a("slider", "progress") else 0


def _least(block: Block, style: Style) -> float:
    if block.is_a("date") and not (block.text or block.in_row) and style.pictures > 0.7:
        return MONTH * style.pictures
    if block.kind in CONTROLS or (block.is_a("tabs") and block.surface == "soft"):
        takes_lines = block.look.name == "field" and (
            block.grows or _ASKS_FOR_LINES.match(block.text)
        )
        grows_down = takes_lines and not (block.in_row or block.dock) and style.pictures == 1
        return style.control * (TEXTAREA if block.is_a("textarea") or grows_down else 1)
    if block.surface == "ruled" and style.density > USUAL:
        return style.control
    if block.keeps_shape:
        return block.width / (block.content.shape or 1)
    if block.kind in VISUALS:
        return _picture(block, style)
    if block.kind == "item":
        return style.control + (0 if block.in_menu or style.density == TIGHT else LARGER_ROW)
    return block.look.height + (LARGER_BAR if block.kind == "bar" and block.is_large else 0)


def _picture(block: Block, style: Style) -> float:
    """On a page the type is made as large as it can be, and then the picture takes what is left."""
    modest = max(2 * SMALLEST_PICTURE, LEAST_VIEW * style.pictures**3)
    if block.kind == "map" and style.pictures < 1:  # it gives way first, and grows back first
        return modest
    if block.share or block.width <= THUMBNAIL:
        return block.width
    _, _, width, height = block.sample
    if style.sheet.is_page:
        shape = nearest(width * LETTER.width / max(1, height * LETTER.height), PAGE_SHAPES)
    else:
        shapes = SHAPES if block.kind == "picture" else SHAPES[1:]
        shape = nearest(width * SAMPLE_WIDTH / max(1, height * SAMPLE_HEIGHT), shapes)
    is_modest = style.sheet.is_page or block.kind == "chart"
    tallest = (MODEST if is_modest else TALLEST) * style.sheet.height
    gives_early = block.kind == "chart" or (block.is_elastic and not style.sheet.is_page)
    factor = style.pictures ** (4 if gives_early else 1)
    least = min(modest, block.width / 2) if gives_early or block.kind == "map" else SMALLEST_PICTURE
    return max(least, min(block.width / shape, tallest) * factor)


def _stacked(block: Block, style: Style) -> float:
    measure_all(block.children, style)
    if block.balances:
        return max(extent(column, style) for column in balanced(block.children, style))
    rows, gaps = rows_and_gaps(block, style)
    return sum(max(child.height for child in row) for row in rows) + sum(gaps)


def extent(column: Sequence[Block], style: Style) -> float:
    return sum(block.height for block in column) + sum(gaps_down(column, style))


def rows_and_gaps(block: Block, style: Style) -> tuple[list[Sequence[Block]], list[float]]:
    children, rows = block.children, rows_of(block.children, block.across)
    if block.across == 1:
        return rows, gaps_down(children, style)
    if any(starmap(_go_together, pairwise(rows))):
        names = ("hair" if _go_together(*pair) else "usual" for pair in pairwise(rows))
        return rows, [space(name, style) for name in names]
    if block.is_row or all(air(child, 0) and not child.is_column for child in children):
        gap = 0.0
    else:
        gap = (
            space("loose", style)
            if children[0].is_column or (block.leaning == "center" and children[0].kind == "text")
            else gap_between_cells(block, style)
        )
    return rows, [gap] * (len(rows) - 1)


def _go_together(upper: Sequence[Block], lower: Sequence[Block]) -> bool:
    """In a grid of two such rows, or of several pairs: names over their values."""
    are_names = all(cell.is_a("label", "caption") for cell in upper)
    return are_names and all(
        cell.kind == "text" and not cell.is_a("label", "caption") for cell in lower
    )


def balanced(blocks: Sequence[Block], style: Style) -> tuple[Sequence[Block], Sequence[Block]]:
    """As two columns, parted as evenly as they can be."""
    gaps, heights = gaps_down(blocks, style), [block.height for block in blocks]

    def taller(at: int) -> int:
        return round(max(sum(heights[:at] + gaps[: at - 1]), sum(heights[at:] + gaps[at:])))

    places = [at for at in range(1, len(blocks)) if may_part(blocks[at - 1], blocks[at])]
    best = min(reversed(places), key=taller)
    return blocks[:best], blocks[best:]


def unevenness(blocks: Sequence[Block], style: Style) -> float:
    """By how much one of their two columns ends short."""
    first, second = (extent(column, style) for column in balanced(blocks, style))
    return abs(first - second)
