"""How much width each block needs, and how much it has a use for."""

from functools import cache
from typing import NamedTuple

from ..drawing.lettering import width_range
from ..drawing.looks import LOOKS, SMALLEST_CONTROL, VISUALS
from .blocks import Block
from .spacing import gap_across, padding
from .style import SAMPLE_HEIGHT, Style, nearest

SLACK = 0.5  # points, so that rounding breaks no line
ROOMY_BUTTON, ROOMY_FIELD = 16, 64  # more than their words need
THUMBNAILS = (56, 64, 80, 96)
SMALL = {"icon": 24, "portrait": 32}
FAB = 56
WIDEST_LOGO, WIDEST_THUMBNAIL = 3, 2  # as shapes
_LEAST = dict.fromkeys(("toggle", "link", "button"), SMALLEST_CONTROL) | {
    "field": SMALLEST_CONTROL,
    "pager": 48,
}


class Need(NamedTuple):
    least: float  # it breaks no word
    wanted: float  # it breaks no line


class TooNarrow(Exception):
    def __init__(self, block: Block) -> None:
        self.block = block


class Needs:
    """In one style. Counterparts all need what the neediest does."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.of = cache(self._of)

    def font_size(self, block: Block) -> float:
        look = LOOKS["heading"] if block.is_large else block.look
        return block.content.font_size or self.style.font_size(look)

    def _of(self, block: Block) -> Need:
        if block.content.width:
            return Need(block.content.width, block.content.width)
        if block.children:
            return self._of_holder(block)
        if block.kind in VISUALS or block.kind == "icon":
            width = self._symbol_width(block)
            return Need(width, width)
        return self._of_words(block)

    def _of_holder(self, holder: Block) -> Need:
        least, wanted = zip(*map(self.of, holder.children), strict=True)
        count = 1 if holder.may_stack else min(holder.across, len(least))
        spaces = 2 * padding(holder, self.style)[0] + (count - 1) * gap_across(holder, self.style)
        if holder.is_row and not (holder.in_cells or holder.may_stack):
            return Need(sum(least) + spaces, sum(wanted) + spaces)
        return Need(count * max(least) + spaces, count * max(wanted) + spaces)

    def _of_words(self, block: Block) -> Need:
        ranges = [width_range(peer.content.text, peer.look) for peer in block.peers]
        word, line = (self.font_size(block) * max(lengths) for lengths in zip(*ranges, strict=True))
        if block.kind == "toggle" and not line:
            return Need(SMALLEST_CONTROL, SMALLEST_CONTROL)
        insets, floor = sum(block.look.inset) + SLACK, _LEAST.get(block.kind, 0)
        roomy = ROOMY_BUTTON if block.kind == "button" else 0
        roomy += ROOMY_FIELD * (block.kind == "field")
        return Need(max(floor, word + insets), max(floor, line + insets + roomy))

    def _symbol_width(self, block: Block) -> float:
        """Of an icon or a picture that stands in a line."""
        shape = block.content.shape or 1
        if block.content.height and block.keeps_shape:
            return block.content.height * shape
        if block.look.name == "fab":
            return FAB
        if block.kind in SMALL:
            height = SMALL[block.kind] if block.is_small else SMALLEST_CONTROL
            return height * max(1, min(WIDEST_LOGO, shape))
        side = nearest(SAMPLE_HEIGHT * block.sample.height * self.style.pictures, THUMBNAILS)
        return side * min(WIDEST_THUMBNAIL, shape) ** 0.5
