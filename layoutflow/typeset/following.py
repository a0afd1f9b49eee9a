"""What the rest of a mock-up takes over from its pinned boxes, so that they do not stand out."""

from collections.abc import Mapping
from dataclasses import replace

from ..drawing.looks import CONTROLS, SMALLEST_CONTROL
from ..drawing.marks import Box
from .blocks import Block
from .style import FORM_WIDTH, Style

TALLEST_CONTROL = 56
NARROWEST_MARGIN, WIDEST_MARGIN = 12, 72  # the second unless it leaves room for a form

Pinned = Mapping[Block, Box]


def sized_like(style: Style, pinned: Pinned, body: float | None) -> Style:
    """Other controls are as high as a pinned one, and other words as large. A given `body` size stays."""
    for block, box in pinned.items():
        if block.kind in CONTROLS and SMALLEST_CONTROL <= box.height <= TALLEST_CONTROL:
            style = replace(style, control=box.height)
        if block.content.font_size and block.is_a("text", "toggle") and not block.is_title:
            style = replace(style, body=body or round(block.content.font_size / block.look.scale))
    return style


def indented(style: Style, indent: float) -> Style | None:
    """With so much on each side of its content. None if that is no margin."""
    width = style.sheet.width - style.left - 2 * indent
    if indent < NARROWEST_MARGIN or (indent > WIDEST_MARGIN and width < FORM_WIDTH):
        return None
    if style.is_wide:
        return replace(style, margin=min(style.margin, indent), widest=width)
    return replace(style, margin=indent)


def lined_up(style: Style, pinned: Pinned, body: float | None) -> Style:
    """Sized like them, and as wide as the widest one that stands in the middle of the sheet."""
    central = [
        box
        for block, box in pinned.items()
        if block.parent is None and abs(box.centre_x - style.sheet.width / 2) < 1
    ]
    indents = [box.x for box in central if box.x > 0]
    sized = sized_like(style, pinned, body)
    return (indented(sized, min(indents)) if indents and not style.is_wide else None) or sized


def with_counterparts(pinned: Pinned, found: Pinned) -> dict[Block, Box]:
    """Each edge of a pinned box's counterparts moves as its own does."""
    moved = {}
    for block, box in pinned.items():
        changes = [new - old for new, old in zip(box, found[block], strict=True)]
        for peer in [] if block.children else block.peers:
            moved[peer] = Box(
                *(old + change for old, change in zip(found[peer], changes, strict=True))
            )
    return moved | dict(pinned)
