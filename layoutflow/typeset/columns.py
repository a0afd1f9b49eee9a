"""How much of a column's width a block takes. Each rule is given the width that is on offer."""

from collections.abc import Callable

from ..drawing.lettering import wrap
from ..drawing.looks import PROSE, SMALLEST_CONTROL, VISUALS
from .blocks import Block
from .needs import SLACK, WIDEST_LOGO, Needs
from .panes import TALLEST_PANE
from .rows import width_of_choices
from .style import FORM_WIDTH, LANDSCAPE, LARGE_TILE, SAMPLE_HEIGHT, WIDE, nearest

LONGEST_LINE = 40  # ems
BUBBLE = 0.8  # of the width, at most, for a card that keeps to one side
EMBLEMS, LOGOS = {"portrait": (64, 80, 96), "icon": (72, 88)}, (56, 72)
SMALLEST_PICTURE, TILE = 40, 130  # in a cell that is wider, even one avatar of many is large
TALLEST_PICTURE, TALLEST_SMALL_PICTURES = 0.6, (0.36, 0.5)  # of the sheet: narrow, and wide
WIDEST_CONTROLS, WIDE_BUTTON, HUGGING_BUTTON, ROOMY_WORDS = 440, 280, 160, 16
ONE_OF_SEVERAL = 200  # buttons in a row
WIDEST_FILLED = 800  # of a card or a pane, that a row of buttons fills
FORM_CARD = 400  # a card of fields that keeps to one side
CLEARLY_LESS = 0.9  # of the width: a picture that misses it by less looks like a slip
STRIP = 3  # a shape that saves little height by shrinking
NARROWINGS = (0.6, 0.7, 0.8, 0.9)  # that are tried, to make lines about equal
SLIGHT_NARROWINGS = (0.85, 0.9, 0.95)

Rule = Callable[[Block, float, str | None, Needs], float]


def width_in_column(block: Block, width: float, side: str | None, needs: Needs) -> float:
    rule = _RULES.get(block.kind, _holder)
    return block.content.width or min(width, rule(block, width, side, needs))


def _emblem(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """An avatar, a logo that is in no corner or a central icon is large where it is the only one,
    or heads a broad cell."""
    in_a_corner = block.is_a("logo") and (block.side in ("left", "right") or block.in_menu)
    stands_out = block.leaning == "center" or (block.kind == "portrait" and not in_a_corner)
    is_tile = block.kind == "portrait" and block.side == "center" and width > TILE
    is_tile |= block.parent is not None and block.parent.is_tile and width > LARGE_TILE
    is_repeated = len(block.peers) > 1 and not is_tile
    is_bound = block.is_small or block.children or block.content.height or is_repeated
    if is_bound or block.in_row or not stands_out:
        return needs.of(block).wanted
    sampled = 0.8 * SAMPLE_HEIGHT * block.sample.height * needs.style.pictures
    sampled = TILE * needs.style.pictures if len(block.peers) > 1 or block.in_line else sampled
    sizes = LOGOS if block.is_a("logo") else EMBLEMS[block.kind]
    return nearest(sampled, sizes) * min(WIDEST_LOGO, block.content.shape or 1)


def _picture(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """With its shape kept, it gets shorter by getting narrower. A phone's wide ones do so last."""
    style, shape = needs.style, block.content.shape
    if shape is None and not block.share:
        return width
    if block.content.height:
        return block.content.height * (shape or 1)
    if block.parent and block.parent.is_gallery and block.parent.kind == "group":
        return width  # the whole shrinks, so that its gutters stay equal
    siblings = block.parent.children if block.parent else ()
    is_in_a_gallery = block.in_row and all(one.kind == "picture" for one in siblings)
    gives_early = (
        len(block.peers) == 1
        and not is_in_a_gallery
        and (shape or 1) < (STRIP if style.is_wide else LANDSCAPE)
        and (style.is_wide or not lines_up_with_words(block))
    )
    factor = style.pictures if gives_early else min(1, 2 * style.pictures)
    tallest = TALLEST_PANE if block.in_panes else TALLEST_PICTURE
    widest = style.sheet.height * (
        tallest * shape if shape else TALLEST_SMALL_PICTURES[style.is_wide]
    )
    own = max(SMALLEST_PICTURE, factor * min(width * (block.share or 1), widest))
    return own if own >= width else min(own, CLEARLY_LESS * width)


def lines_up_with_words(picture: Block) -> bool:
    """Words next to it keep to the left, so it would look out of line in the middle."""
    words = [
        one.first
        for one in (picture.above, picture.below)
        if one and one.first.is_a("text", "link")
    ]
    is_left = any("center" not in (one.side, one.leaning) and not one.is_exit for one in words)
    return is_left and not (picture.share or picture.leaning)


def _prose(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """Lines stay short enough to read. Those that are centred, or a heading's, are made about equal,
    and on a screen the last has more than one word."""
    if block.is_a("badge"):
        return needs.of(block).wanted
    on_page = needs.style.sheet.is_page
    if not (on_page or block.kind == "table"):
        width = min(width, LONGEST_LINE * needs.font_size(block))
    size, bold = needs.font_size_in(block, width), block.look.bold
    lines = wrap(block.text, bold, width / size)
    if (
        len(lines) == 1
        or block.surface
        or block.kind != "text"
        or any(one.text != block.text for one in block.peers)
    ):
        return width
    if side == "center" or block.is_a("heading"):
        narrower = [share * width for share in NARROWINGS]
    else:
        ends_on_a_word = " " not in lines[-1] and not on_page
        narrower = [share * width for share in SLIGHT_NARROWINGS] if ends_on_a_word else []
    for one in narrower:
        has_as_few = len(wrap(block.text, bold, (one - SLACK) / size)) == len(lines)
        if has_as_few and one > needs.of(block).least:
            return one
    return width


def _button(block: Block, width: float, side: str | None, needs: Needs) -> float:
    is_among_words = block.in_line and not block.is_abreast
    if not block.share and (side or is_among_words or block.is_a("chip", "stepper")):
        return max(needs.of(block).wanted, min(HUGGING_BUTTON, 0.5 * width))
    return max(needs.of(block).wanted, WIDE_BUTTON) if width >= WIDE else width


def _hugging(block: Block, width: float, side: str | None, needs: Needs) -> float:
    return width if block.in_menu and block.kind == "link" else needs.of(block).wanted


def _toggle(block: Block, width: float, side: str | None, needs: Needs) -> float:
    return (
        _holder(block, width, side, needs) if block.length or block.children else SMALLEST_CONTROL
    )


def _group(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """A row of buttons or of words does not spread across a wide canvas."""
    wanted, children = needs.of(block).wanted, block.children
    if block.is_gallery:
        return max(block.across * SMALLEST_PICTURE, width * min(1, 2 * needs.style.pictures))
    if block.is_column:
        return min(width, FORM_WIDTH) if block.is_form else width
    if block.side and not block.in_cells:
        return wanted
    are_links = side == "center" and all(one.kind == "link" and not one.side for one in children)
    is_narrow = width < WIDEST_CONTROLS and not are_links
    has_ends = any(one.side for one in children) or _is_under_a_track(block)
    if not block.is_row or block.table or is_narrow or has_ends or block.is_in("bar"):
        return width
    *tools, last = (one.kind for one in children)
    are_tools = len(tools) > 2 and {*tools} == {"icon"} and last == "button"
    are_words = all(one.is_a("text", "link") and not one.grows for one in children)
    if are_tools or (are_words and (len(children) > 2 or side == "center")):
        return wanted + ROOMY_WORDS * (len(children) - 1)
    are_buttons = all(child.kind == "button" and not child.grows for child in children)
    most = WIDEST_CONTROLS if len(children) < 3 else ONE_OF_SEVERAL * len(children)
    too_wide = WIDE if block.stands_free and not block.is_in_a_pane else WIDEST_FILLED
    return max(wanted, most) if are_buttons and width >= too_wide else width


def _is_under_a_track(row: Block) -> bool:
    return row.above is not None and row.above.is_a("slider", "progress", "chart")


def _bar(block: Block, width: float, side: str | None, needs: Needs) -> float:
    is_strip = block.is_a("tabs") and block.surface == "soft"
    return width_of_choices(block, width, needs) if is_strip else width


def _holder(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """It fills the width, unless it was told to keep to one side."""
    if not block.side:
        return width
    least, wanted = needs.of(block)
    if block.kind == "panel" and block.has("field"):
        return max(FORM_CARD, least)
    return min(wanted, max(BUBBLE * width, least), LONGEST_LINE * needs.style.body)


_RULES: dict[str, Rule] = {
    **dict.fromkeys(VISUALS, _picture), **dict.fromkeys(PROSE, _prose), **dict.fromkeys(EMBLEMS, _emblem),
    "button": _button, "link": _hugging, "pager": _hugging, "toggle": _toggle, "group": _group, "bar": _bar,
}  # fmt: skip
