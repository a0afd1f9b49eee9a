"""How much of a column's width a block takes. Each rule is given the width that is on offer."""

from collections.abc import Callable

from ..drawing.lettering import wrap
from ..drawing.looks import PROSE, SMALLEST_CONTROL, VISUALS
from .blocks import Block
from .needs import SLACK, WIDEST_LOGO, Needs
from .rows import is_packed
from .style import SAMPLE_HEIGHT, WIDE, nearest

LONGEST_LINE = 38  # ems
BUBBLE = 0.8  # of the width, at most, for a card that keeps to one side
EMBLEMS = {"portrait": (64, 80, 96), "icon": (56, 72)}
SMALLEST_PICTURE = 40
TALLEST_PICTURE, TALLEST_SMALL_PICTURE = 0.6, 0.36  # shares of the sheet
WIDEST_CONTROLS, HUGGING_BUTTON = 440, 160
LANDSCAPE = 1.25
NARROWINGS = (0.6, 0.7, 0.8, 0.9)  # tried on centred text

Rule = Callable[[Block, float, str | None, Needs], float]


def width_in_column(block: Block, width: float, side: str | None, needs: Needs) -> float:
    return block.content.width or min(
        width, _RULES.get(block.kind, _holder)(block, width, side, needs)
    )


def _emblem(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """A logo, an avatar or a central icon is large where it is the only one."""
    stands_out = len(block.peers) == 1 and (block.kind == "portrait" or block.leaning == "center")
    if not stands_out or block.is_small or block.children or block.content.height:
        return needs.of(block).wanted
    height = nearest(
        0.8 * SAMPLE_HEIGHT * block.sample.height * needs.style.pictures, EMBLEMS[block.kind]
    )
    return height * min(WIDEST_LOGO, block.content.shape or 1)


def _picture(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """With its shape kept, it gets shorter by getting narrower. Wide ones, and a grid's, do so last."""
    style, shape = needs.style, block.content.shape
    if shape is None and not block.share:
        return width
    if block.content.height:
        return block.content.height * (shape or 1)
    gives_early = len(block.peers) == 1 and (shape or 1) < LANDSCAPE
    factor = style.pictures if gives_early else min(1, 2 * style.pictures)
    widest = style.sheet.height * (TALLEST_PICTURE * shape if shape else TALLEST_SMALL_PICTURE)
    return max(SMALLEST_PICTURE, factor * min(width * (block.share or 1), widest))


def _prose(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """Lines stay short enough to read. Centred ones are made about equal, so the last is not one word."""
    if block.look.name == "badge":
        return needs.of(block).wanted
    if needs.style.sheet.is_page:
        return width
    size, text, bold = needs.font_size(block), block.content.text, block.look.bold
    width = min(width, LONGEST_LINE * size)
    lines = len(wrap(text, bold, width / size)) if side == "center" and len(block.peers) == 1 else 1
    for narrower in (share * width for share in NARROWINGS if lines > 1):
        if (
            narrower > needs.of(block).least
            and len(wrap(text, bold, (narrower - SLACK) / size)) == lines
        ):
            return narrower
    return width


def _button(block: Block, width: float, side: str | None, needs: Needs) -> float:
    fills = block.share or not (side or block.look.name == "chip")
    if fills and width >= WIDE:
        return max(needs.of(block).wanted, width / 2)
    return width if fills else max(needs.of(block).wanted, min(HUGGING_BUTTON, 0.4 * width))


def _hugging(block: Block, width: float, side: str | None, needs: Needs) -> float:
    return needs.of(block).wanted


def _toggle(block: Block, width: float, side: str | None, needs: Needs) -> float:
    is_bare = needs.of(block).wanted == SMALLEST_CONTROL
    return SMALLEST_CONTROL if is_bare else _holder(block, width, side, needs)


def _group(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """A row of buttons or of figures does not spread across a wide canvas."""
    wanted, kinds = needs.of(block).wanted, {child.first.kind for child in block.children}
    if block.across == 1:
        return width
    if block.side or (side == "center" and is_packed(block.children)):
        return wanted
    stays_close = kinds == {"button"} or (kinds == {"text"} and len(block.children) > 2)
    return max(wanted, WIDEST_CONTROLS) if stays_close and block.is_row and width >= WIDE else width


def _holder(block: Block, width: float, side: str | None, needs: Needs) -> float:
    """It fills the width, unless it was told to keep to one side."""
    if not block.side or block.kind == "bar":
        return width
    least, wanted = needs.of(block)
    return min(wanted, max(BUBBLE * width, least), LONGEST_LINE * needs.style.body)


_RULES: dict[str, Rule] = {
    **dict.fromkeys(VISUALS, _picture), **dict.fromkeys(PROSE, _prose), **dict.fromkeys(EMBLEMS, _emblem),
    "button": _button, "link": _hugging, "pager": _hugging, "toggle": _toggle, "group": _group,
}  # fmt: skip
