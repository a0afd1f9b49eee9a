"""How much width each block needs, and how much it has a use for."""

from functools import cache
from itertools import pairwise
from math import floor, inf
from typing import NamedTuple

from ..drawing.lettering import LONGEST_WORD
from ..drawing.looks import CONTROLS, LOOKS, SMALLEST_CONTROL, VISUALS
from ..layout.outline import ACROSS
from .blocks import Block
from .spacing import air_across, gap_between_cells, gap_in_line, less, padding_across
from .style import SAMPLE_HEIGHT, TIGHT, Style, nearest

SLACK = 0.5  # points, so that rounding breaks no line
ROOMY_BUTTON, ROOMY_TAB, ROOMY_FIELD = 24, 32, 64  # more than their words need
THUMBNAILS, COVERS = (56, 64, 80, 96), (96, 112, 128)
LARGER_COVER = 24  # that opens a screen with room for it
SMALL = {"icon": 24, "portrait": 32}
MAIN_ACTION = 56  # an icon in the accent colour, unless it sends a message
FIGURE, LARGEST_TITLE = 1.45, 28  # beside a heading; and in points, in a toolbar
GROWN_FIGURE = 2.6
LESSER_HEADING = 0.85  # of cards side by side, beside the screen's own
SHRINK, LEAST_CONTROL_TYPE = 0.8, 14  # of its size, and in points, to stay on one line
UNBROKEN = 5.5  # ems: so short a text, such as a price, is kept on one line
WIDEST_LOGO, WIDEST_THUMBNAIL = 3, 2  # as shapes
_ROOMY = {"button": ROOMY_BUTTON, "field": ROOMY_FIELD, "track": ROOMY_FIELD}
_LEAST = {**dict.fromkeys(CONTROLS, SMALLEST_CONTROL), "pager": 48}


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
        self.of, self.gaps = cache(self._of), cache(self._gaps)
        self.usual_size = cache(style.font_size)

    def widest(self, block: Block) -> float:
        """Where its place is given, it gives up the margin before it would be too narrow."""
        content, width = block.content, self.style.sheet.width
        if not content.has_a_place:
            return inf
        within, to_the_edge = (
            content.room(ACROSS, width, margin) for margin in (self.style.margin, 0)
        )
        least = self.of(block).least
        return within if within >= max(SMALLEST_CONTROL, least) else max(to_the_edge, least, 1)

    def font_size(self, block: Block) -> float:
        if block.content.font_size:
            return block.content.font_size
        if not block.is_large:
            is_cramped = self.style.is_squeezed and block.is_a("heading") and block.is_in("panel")
            size = self.usual_size(LOOKS["title"] if is_cramped else block.look)
            return round(LESSER_HEADING * size) if block.is_lesser else size
        heading = self.style.font_size(LOOKS["heading"])
        if block.is_in("bar"):
            return min(heading, LARGEST_TITLE)
        larger = (
            GROWN_FIGURE
            if block.grows and not block.in_row and block.length < UNBROKEN / 1.5
            else FIGURE
        )
        return round(larger * heading) if self.style.density > TIGHT else heading

    def font_size_in(self, block: Block, width: float) -> float:
        """A little smaller, if that keeps its words on one line."""
        size = self.font_size(block)
        if block.content.font_size or block.children or not block.length:
            return size
        fitting = (width - sum(block.look.inset) - SLACK / 2) / block.length
        return floor(2 * fitting) / 2 if self._least_size(block, size) <= fitting < size else size

    def _least_size(self, block: Block, size: float) -> float:
        """Only a heading, a control and one long word, such as an address, are made smaller."""
        if block.is_a("heading"):
            return max(SHRINK * size, self.style.font_size(LOOKS["title"]) + 1)
        is_one_word = not any(" " in peer.text for peer in block.peers)
        if block.kind == "text" and block.length > LONGEST_WORD and is_one_word:
            return SHRINK * size
        is_one_of_a_set = block.kind == "toggle" and block.surface == "soft"
        is_one_line = block.kind in CONTROLS and not (block.is_a("textarea") or is_one_of_a_set)
        return LEAST_CONTROL_TYPE if is_one_line else size

    def _gaps(self, row: Block) -> list[float]:
        """Between the boxes of a line."""
        airs = {child: air_across(child, self.of(child).wanted) for child in row.children}
        return [
            less(gap_in_line(left, right, self.style), airs[left] + airs[right])
            for left, right in pairwise(row.children)
        ]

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
        padding = 2 * padding_across(holder, self.style)
        if holder.is_row and not (holder.in_cells or holder.may_stack or holder.is_a("tabs")):
            spaces = padding + sum(self.gaps(holder))
            return Need(sum(least) + spaces, sum(wanted) + spaces)
        spaces = padding + (count - 1) * gap_between_cells(holder, self.style)
        roomy = ROOMY_TAB if holder.is_a("tabs") else 0
        return Need(count * max(least) + spaces, count * (max(wanted) + roomy) + spaces)

    def _of_words(self, block: Block) -> Need:
        size = self.font_size(block)
        word, line = size * block.longest_word, size * block.length
        if block.kind == "toggle" and not line:
            return Need(SMALLEST_CONTROL, SMALLEST_CONTROL)
        if block.length < UNBROKEN and self.style.density > TIGHT:
            word = line
        insets, least = sum(block.look.inset) + SLACK, _LEAST.get(block.kind, 0)
        roomy = _ROOMY.get(block.kind, 0)
        return Need(max(least, word + insets), max(least, line + insets + roomy))

    def _symbol_width(self, block: Block) -> float:
        """Of an icon or a picture that stands in a line."""
        shape = block.content.shape or 1
        if block.content.height and block.keeps_shape:
            return block.content.height * shape
        if block.surface == "accent":
            is_by_a_field = block.parent is not None and block.in_row and block.parent.has("field")
            return self.style.control if is_by_a_field else MAIN_ACTION
        if block.kind in SMALL:
            height = SMALL[block.kind] if block.is_small else SMALLEST_CONTROL
            return height * max(1, min(WIDEST_LOGO, shape))
        sampled = (
            0
            if self.style.is_squeezed
            else SAMPLE_HEIGHT * block.sample.height * self.style.pictures
        )
        side = nearest(sampled, COVERS if block.is_large else THUMBNAILS)
        if block.parent and block.in_row and _is_beside_much(block.parent):
            side = max(side, nearest(THUMBNAILS[2] * self.style.pictures, THUMBNAILS))
        if block.parent and block.parent.has("button", "stepper", "icon") and block.is_in("item"):
            side = min(side, THUMBNAILS[1])  # the words between need the room
        if block.is_large and block.stands_free and self.style.pictures >= 0.9:
            side += LARGER_COVER
        return side * min(WIDEST_THUMBNAIL, shape) ** 0.5


def _is_beside_much(row: Block) -> bool:
    return any(
        one.is_column and sum(not inner.children for inner in one.walk()) > 2
        for one in row.children
    )
