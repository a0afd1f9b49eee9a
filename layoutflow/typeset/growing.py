"""Who takes the height that is to spare, and where things then lie within their holders."""

from collections.abc import Sequence
from enum import Enum, auto

from ..drawing.looks import CONTROLS, HOLDERS, VISUALS
from ..layout.outline import rows_of
from .blocks import Block
from .gaps import gaps_down
from .groupings import is_mirrored
from .heights import LARGER_ROW, LINE, THUMBNAIL, balanced, rows_and_gaps
from .panes import is_hero
from .spacing import PAGE_GUTTER, padding_down
from .style import LARGE_TILE, SAMPLE_HEIGHT, WIDEST_PHONE, Style

# As far as spare room stretches a picture, a chart or a large picture, and a list's row.
TALLEST_SHAPE, TALLEST_LARGE, ROW_GROWTH = 0.85, 1.35, 12
TALLEST_TILE, TALLEST_KEY = 220, 63
ONE_LINE_ROW = 52 + LARGER_ROW
NEAR_MISS = 0.35  # of the panes' height: cards grow by so much to end on one line
PASSAGE = 20  # ems
UNLIMITED = 1e6
LONGEST_NOTICE = 6  # things, such as an empty screen has in its middle


class Hunger(Enum):
    """Which blocks take spare height."""

    ASKED = auto()  # those told to grow
    GLAD = auto()  # those that look no worse for it
    ABLE = auto()  # all that can: to end level with a neighbour


USUAL_HUNGERS = (Hunger.ASKED, Hunger.GLAD)


def feed(
    rows: Sequence[Sequence[Block]], spare: float, hungers: Sequence[Hunger] = USUAL_HUNGERS
) -> float:
    """Share it out among these rows. Gives what is left."""
    for hunger in hungers:
        wants = [max(_appetite(block, hunger) for block in row) for row in rows]
        taken = min(spare, sum(wants))
        for row, want in zip(rows, wants, strict=True) if taken > 0 else ():
            height = max(block.height for block in row) + taken * want / sum(wants)
            for block in row:
                if _appetite(block, hunger):
                    _stretch(block, height, hungers)
        spare -= max(0, taken)
    return spare


def use_for_height(block: Block) -> float:
    """How much taller it can be with no more emptiness in it."""
    if block.children and not (block.is_a("item", *VISUALS) or block.balances or block.is_tile):
        rows = rows_of(block.children, block.across or 1)
        return sum(max(map(use_for_height, row)) for row in rows)
    return _appetite(block, Hunger.GLAD)


def _appetite(block: Block, hunger: Hunger) -> float:
    """How much taller it would be."""
    is_asked = hunger is Hunger.ASKED
    if block.content.height or block.keeps_shape or block.balances:
        return 0
    if _grows_down(block) or (block.kind == "map" and not is_asked):
        return UNLIMITED
    is_large_tile = block.is_tile and block.width > LARGE_TILE
    is_large_visual = block.is_a("picture", "chart") and not block.share and block.width > THUMBNAIL
    if hunger is Hunger.ABLE and (is_large_tile or is_large_visual):
        return UNLIMITED
    if block.kind == "button" and not is_asked:
        return max(0, _key_height(block) - block.height)
    if is_large_tile and not is_asked:
        return max(0, min(block.width / TALLEST_LARGE, TALLEST_TILE) - block.height)
    if is_asked or (block.children and block.kind != "item"):
        rows = rows_of(block.children, block.across or 1)
        return sum(max(_appetite(child, hunger) for child in row) for row in rows)
    if block.kind == "item" and len(block.peers) > 1 and block.height > ONE_LINE_ROW:
        return min(ROW_GROWTH, max(0, 1.25 * block.sample.height * SAMPLE_HEIGHT - block.height))
    if is_large_visual:
        shape = (
            TALLEST_LARGE if block.kind == "chart" or block.width > WIDEST_PHONE else TALLEST_SHAPE
        )
        return max(0, block.width / shape - block.height)
    return 0


def _key_height(button: Block) -> float:
    """Of a keypad, or of a pane full of things to tap. 0 for any other button."""
    grid = button.parent
    if grid and grid.is_keypad:
        return min(button.width, TALLEST_KEY)
    is_till = grid and grid.in_cells and not grid.is_row and grid.is_in_a_pane
    return button.width / 2 if is_till and button.width > LARGE_TILE * 0.75 else 0


def _grows_down(block: Block) -> bool:
    """In a row, all but pictures grow across. Panes with a menu or a foot fill the screen."""
    if not block.grows:
        return block.panes and (_has_foot(block) or any(pane.is_menu for pane in block.children))
    is_one_line = (
        block.kind in CONTROLS and not block.is_a("textarea") and block.look.name != "field"
    )
    grows_across = (block.in_row or block.in_panes) and block.kind not in VISUALS
    return not (is_one_line or grows_across)


def _has_foot(panes: Block) -> bool:
    """Something is docked at the bottom of one of them only."""
    return sum(any(one.dock == "bottom" for one in pane.children) for pane in panes.children) == 1


def _stretch(block: Block, height: float, hungers: Sequence[Hunger] = USUAL_HUNGERS) -> None:
    extra, block.height = height - block.height, height
    if block.children and extra > 0:
        feed(rows_of(block.children, block.across), extra, hungers)


def place_within(block: Block, style: Style) -> None:
    """Set where all in it lie, from its top."""
    if block.balances:
        _place_columns(block, style)
    elif block.children:
        _place_rows(block, style)
    for child in block.children:
        place_within(child, style)


def _place_columns(block: Block, style: Style) -> None:
    pitch = (block.width + PAGE_GUTTER) / 2
    for number, column in enumerate(balanced(block.children, style)):
        y = 0.0
        for child, gap in zip(column, [*gaps_down(column, style), 0], strict=True):
            child.x, child.y = child.x % pitch + number * pitch, y
            y += child.height + gap


def _place_rows(block: Block, style: Style) -> None:
    (rows, gaps), (top, bottom) = rows_and_gaps(block, style), padding_down(block, style)
    top += block.headroom
    room = block.height - top - bottom
    if block.kind == "group" and block.in_panes and not block.is_row:
        _end_level(rows, room - sum(gaps))
    heights = [room] if block.is_row else [max(child.height for child in row) for row in rows]
    spare = room - sum(heights) - sum(gaps)
    foot = next((row for row in rows if row[0].dock == "bottom" and block.across == 1), None)
    y = top + (spare / 2 if _centres_its_content(block) else 0)
    for row, height, gap in zip(rows, heights, [*gaps, 0], strict=True):
        y += spare if row is foot else 0
        for child in row:
            if _fills_its_row(child, block):
                _stretch(child, height)
            child.y = y + _level(child, block) * (height - child.height)
        _align_with_card(row, style)
        y += height + gap


def _end_level(rows: Sequence[Sequence[Block]], room: float) -> None:
    """A pane that nearly reaches as far down as its neighbours does so."""
    spare = room - sum(max(child.height for child in row) for row in rows)
    if not 0 < spare < NEAR_MISS * room or any(row[0].dock for row in rows):
        return
    spare = feed(rows, spare, [Hunger.ABLE])
    if all(len(row) == 1 and row[0].kind == "panel" for row in rows):
        for (card,) in rows:
            _stretch(card, card.height + spare / len(rows))


def _align_with_card(row: Sequence[Block], style: Style) -> None:
    """A time beside a card is level with the card's first line."""
    mark, card = row[0], row[-1]
    if mark.kind == "text" and card.kind == "panel" and card.children and not mark.dock:
        first_line = min(LINE, card.children[0].height)
        wanted = padding_down(card, style)[0] + (first_line - mark.height) / 2
        mark.y = min(mark.y, card.y + max(0, wanted))


def _centres_its_content(block: Block) -> bool:
    if block.is_menu or any(child.dock for child in block.children):
        return False
    first, is_brief = block.children[0], len(block.children) <= LONGEST_NOTICE
    is_notice = block.grows and is_brief and "center" in (first.leaning, block.side)
    has_tools = first.first.kind == "icon" and (first.side in ("left", "right") or first.is_row)
    if block.kind in VISUALS and has_tools:
        return False
    if block.kind == "group":
        return block.in_line or block.in_row or (is_notice and not block.in_panes)
    is_as_high_as_its_like = (
        block.kind == "panel" and len(block.peers) > 1 and not (block.is_abreast or block.in_panes)
    )
    return (
        is_notice
        or is_as_high_as_its_like
        or (
            block.kind == "panel" and block.children == [first] and first.is_row and not block.grows
        )
        or (block.is_tile and block.width > LARGE_TILE)
        or block.is_a("item", "bar", "button", "field", *VISUALS)
    )


def _fills_its_row(child: Block, row: Block) -> bool:
    if child.content.height or child.keeps_shape:
        return False
    if row.panes and child.kind == "panel" and len({pane.kind for pane in row.children}) > 1:
        has_neighbours = any(one.first.kind == "panel" for one in row.children if one is not child)
        if has_neighbours and child.height > (1 - NEAR_MISS) * row.height:
            return True
        return (
            row.grows
            or any(one.dock for one in child.children)
            or _appetite(child, Hunger.GLAD) > 0
        )
    is_pane = row.panes and (child.kind in VISUALS or (child.kind == "group" and not is_hero(row)))
    is_among_its_like = child.kind == "button" and all(one.kind == "button" for one in row.children)
    return is_pane or is_among_its_like or child.kind in HOLDERS or child.surface == "ruled"


def _level(child: Block, row: Block) -> float:
    """Where it stands in a row that is taller: from 0 at the top, to 1."""
    if child.dock:
        return float(child.dock == "bottom")
    if row.panes:
        return 0.5 if is_hero(row) else 0
    if not row.is_row:
        return 0.5 if len({one.kind for one in row.children}) > 1 and not child.children else 0
    if all(one.is_column for one in row.children):  # they line up at the end where they are alike
        firsts, lasts = ({one.children[end].look for one in row.children} for end in (0, -1))
        return float(len(lasts) == 1 < len(firsts) and not row.has("panel", "paragraph"))
    if (child.kind == "picture" and child.is_large) or (
        child.is_column and is_mirrored(row.children)
    ):
        return 0
    is_at_top = (child is row.children[0] or child.is_column) and any(map(_is_headed, row.peers))
    return 0 if is_at_top else 0.5


def _is_headed(row: Block) -> bool:
    """Its symbol or picture stands at the top of a passage, or of many details."""
    first, height = row.children[0], max(child.height for child in row.children)
    if first.kind == "picture":
        return height > 1.3 * first.height
    if not first.is_a("portrait", "icon") or row.has("picture"):
        return False
    texts = (
        one
        for one in row.walk()
        if one.kind == "text" and not (one.is_title or one.is_a("caption"))
    )
    has_passage = any(one.height > 2 * one.font_size and one.length > PASSAGE for one in texts)
    return has_passage or height > max(THUMBNAIL, 2 * first.height)
