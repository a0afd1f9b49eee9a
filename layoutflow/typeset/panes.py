"""On a wide screen, a row of large things is a row of panes: each is set like a screen of its own."""

from collections.abc import Sequence
from math import inf

from .blocks import LARGE_VISUALS, Block, shape_of
from .needs import Needs, TooNarrow
from .style import step

MENU_WIDTH, MENU_SHARE = 208, 0.35
STRIP_WIDTH, TALLEST_PANE = 112, 0.85  # the second of the sheet
NARROWEST_SIDE, WIDEST_SIDE, WIDEST_OF_THREE = 280, 440, 320
# By the sample's width, in per cent: the share of a pane beside the main one, and of a picture.
SIDE_SHARES, PICTURE_SHARES = {0: 0.28, 25: 0.33, 45: 0.38}, {0: 0.44, 30: 0.5, 50: 0.58}
GRID_SHARES = {0: 0.42, 40: 0.5}
ROOM_TO_BREATHE = 1.25
THEME_PULL = 30  # what its taste adds to that width
LONGEST_ENTRY, PASSAGE = 12, 60  # ems: in a menu; and of a text that needs a pane
LONGEST_PITCH, PITCH_TYPE = 5, 1.15  # things; and their size beside running text


def find_panes(row: Block) -> None:
    if not _is_row_of_panes(row):
        for inner in row.children if row.kind == "panel" and row.across == 1 else ():
            find_panes(inner)
        return
    row.panes = True
    for pane in row.children:
        pane.is_menu = pane in (row.children[0], row.children[-1]) and _looks_like_menu(pane)
        if pane.is_menu and pane.kind == "bar":
            _stand_upright(pane)
        for inner in pane.children if pane.is_column else ():
            find_panes(inner)


def _is_row_of_panes(row: Block) -> bool:
    """Like things, and three cards or more, are equals instead."""
    if not row.is_a("group", "panel") or not row.is_row or row.in_cells or len(row.peers) > 1:
        return False
    blocks = row.children
    if blocks[0].kind == "text" and all(
        one.kind == "panel" for one in blocks[1:]
    ):  # a time and its cards
        return False
    are_cards = len(blocks) > 2 and all(one.kind == "panel" and not one.grows for one in blocks)
    if are_cards or len({*map(shape_of, blocks)}) == 1:
        return False
    is_beside_a_picture = len(blocks) == 2 and any(one.is_a(*LARGE_VISUALS) for one in blocks)
    return is_beside_a_picture or sum(map(_is_tall, blocks)) > 1


def _is_tall(block: Block) -> bool:
    if block.kind == "group":
        leaves = [inner for inner in block.walk() if not inner.children]
        return len(leaves) > 2 or any(
            leaf.kind != "text" or leaf.length > PASSAGE for leaf in leaves
        )
    return block.is_a(*LARGE_VISUALS, "panel", "list", "table", "bar", "overlay")


def _looks_like_menu(pane: Block) -> bool:
    """It holds little but a few words to choose from."""
    if pane.is_a("bar", "overlay"):
        return True
    is_brief = all(one.length < LONGEST_ENTRY for one in pane.walk())
    is_plain = not (pane.grows or pane.has(*LARGE_VISUALS, "field", "toggle"))
    return is_brief and is_plain and sum(map(_is_entry, pane.children)) > 2


def _is_entry(block: Block) -> bool:
    has_one_text = sum(inner.is_a("text", "link") for inner in block.walk()) <= 1
    is_labelled_icon = block.is_row and block.first.kind == "icon"
    return has_one_text and (block.is_a("link", "item") or is_labelled_icon)


def _stand_upright(bar: Block) -> None:
    bar.across, bar.in_cells = 1, False
    for entry in bar.children:
        entry.across = len(entry.children) or 1


def is_hero(row: Block) -> bool:
    """Two panes, of which one is a picture and the other has no box and no use for more height."""
    needs_height = any(one.dock or one.grows for pane in row.children for one in pane.children)
    kinds = [pane.kind for pane in row.children] if row.panes else []
    return "picture" in kinds and "panel" not in kinds and len(kinds) == 2 and not needs_height


def set_off(words: Sequence[Block]) -> None:
    """If they are only a pitch, they have a headline, and buttons no wider than they need."""
    is_plain = all(
        one.is_a("text", "picture", "portrait", "button", "link") or one.is_row for one in words
    )
    if len(words) > LONGEST_PITCH or not is_plain or any(one.has("panel", "item") for one in words):
        return
    for block in words:
        block.is_large = block.is_a("heading")
        if block.kind == "text" and not block.is_title:
            block.look = block.look._replace(scale=PITCH_TYPE * block.look.scale)
        if block.first.kind == "button":
            titles = (one.side or one.leaning for one in words if one.is_title)
            block.side = block.side or next(titles, None) or "left"


def pane_widths(panes: Sequence[Block], room: float, needs: Needs) -> list[float]:
    """The main ones share what the others leave. If that is too little, each gets by its need."""
    main = _main(panes)
    widths = [0 if pane in main else _side_width(pane, len(panes), room, needs) for pane in panes]
    share = (room - sum(widths)) / len(main)
    if all(needs.of(pane).least <= share for pane in main):
        return [width or share for width in widths]
    least = [needs.of(pane).least for pane in panes]
    if sum(least) > room:
        raise TooNarrow(panes[-1])
    return [width * room / sum(least) for width in least]


def _main(panes: Sequence[Block]) -> list[Block]:
    """Those told to grow, or else those with a grid, a table, a chart or a map."""
    free = [
        pane
        for pane in panes
        if not (pane.is_menu or pane.content.width or pane.share or _is_strip(pane))
    ]
    growing = [pane for pane in free if pane.grows]
    heavy = [pane for pane in free if any(map(_is_broad, pane.walk()))]
    wordy = [pane for pane in free if pane.kind != "picture" and not pane.is_form]
    return growing or heavy or wordy or free or [panes[-1]]


def _is_strip(pane: Block) -> bool:
    """Of thumbnails."""
    return (
        pane.is_column
        and len(pane.children) > 2
        and all(one.kind == "picture" for one in pane.children)
    )


def _is_broad(block: Block) -> bool:
    return block.in_cells or bool(block.table) or block.is_a("chart", "map", "table")


def _side_width(pane: Block, count: int, room: float, needs: Needs) -> float:
    (least, wanted), sampled = needs.of(pane), 100 * pane.sample.width
    sampled += THEME_PULL * needs.style.theme.taste("flush", "inset")
    if pane.content.width or pane.share:
        width = pane.content.width or room * (pane.share or 0)
    elif not any(one.text and one.kind != "icon" for one in pane.walk()) and pane.has("icon"):
        width = wanted
    elif _is_strip(pane):
        width = STRIP_WIDTH * needs.style.pictures
    elif pane.is_menu:
        width = min(max(MENU_WIDTH, wanted), MENU_SHARE * room)
    elif pane.kind == "picture":
        others = [one for one in pane.parent.children if not _is_strip(one)] if pane.parent else []
        width = (
            room * step(sampled, PICTURE_SHARES) * needs.style.pictures / max(1, len(others) - 1)
        )
        tallest = TALLEST_PANE * needs.style.sheet.height * needs.style.pictures
        width = min(
            width,
            tallest * (pane.content.shape or inf),
            inf if pane.stands_free else WIDEST_OF_THREE,
        )
    elif count == 2 and any(one.in_cells and one.has("panel") for one in pane.walk()):
        width = room * step(sampled, GRID_SHARES)
    elif count > 2 and pane.kind == "group":
        width = min(max(MENU_WIDTH, ROOM_TO_BREATHE * wanted), room / (count + 0.5))
    else:
        widest = min(WIDEST_SIDE if count == 2 else WIDEST_OF_THREE, 0.8 * room / count)
        width = min(max(room * step(sampled, SIDE_SHARES), NARROWEST_SIDE), widest)
    return max(least, width)
