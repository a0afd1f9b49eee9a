"""Heights, from the bottom up; and who takes what is to spare."""

from collections.abc import Sequence
from itertools import accumulate

from ..drawing.lettering import passage
from ..drawing.looks import (
    CONTROLS,
    FILLED_BAR,
    HOLDERS,
    OPEN_BAR,
    PADDED,
    PROSE,
    RAIL,
    VISUALS,
    WORDED,
)
from ..drawing.sheet import LETTER
from ..layout.outline import rows_of
from .blocks import Block
from .columns import SMALLEST_PICTURE
from .spacing import PAGE_GUTTER, gap_across, gap_down, padding
from .style import SAMPLE_HEIGHT, SAMPLE_WIDTH, Style, nearest

SHAPES, PAGE_SHAPES = (1, 4 / 3, 3 / 2, 16 / 9), (3 / 2, 2, 2.5, 3)  # of a picture that has none
TALLEST_SHAPE, ROW_GROWTH = 0.85, 12  # as far as spare room stretches a picture, and a list's row
HOLDER_PADDING, CONTROL_PADDING = 20, 12  # above and below their words together
BAR, TABS = 56, 48
_HEIGHTS = {"slider": RAIL, "progress": 16, "divider": 1, "pager": 24}
UNLIMITED = 1e6


class Heights:
    def __init__(self, style: Style) -> None:
        self.style = style

    def measure(self, block: Block) -> float:
        """Set its height, and those of all in it."""
        if block.children:
            needed = self._stack(block) + sum(self._padding(block))
        else:
            needed = max(self.text_height(peer, block) for peer in block.peers)
        block.height = block.content.height or max(needed, self._least(block))
        return block.height

    def _padding(self, block: Block) -> tuple[float, float]:
        """Above and below."""
        pad = padding(block, self.style)[1]
        return 0 if block.children[0].bleeds else pad, pad

    def text_height(self, block: Block, like: Block) -> float:
        """With the padding that it needs, in the width and type of its counterpart."""
        if block.kind not in WORDED or not block.content.text:
            return 0
        size = like.font_size
        lines = passage(
            block.content.text, block.look, round((like.width - sum(block.look.inset)) / size, 4)
        )
        if block.look.name in PADDED:
            return lines.height * size + PADDED[block.look.name]
        if block.kind == "track":
            return lines.height * size + RAIL * (block.look.name != "divider")
        return lines.height * size + (
            0
            if block.kind in PROSE
            else HOLDER_PADDING
            if block.kind in HOLDERS
            else CONTROL_PADDING
        )

    def _least(self, block: Block) -> float:
        style, name = self.style, block.look.name
        if block.kind in CONTROLS:
            return style.control * (2.25 if name == "textarea" else 1)
        if block.kind in ("icon", "portrait"):
            return block.width / (block.content.shape or 1)
        if block.kind in VISUALS:
            return (
                block.width / block.content.shape if block.content.shape else self._picture(block)
            )
        if name == "toolbar":
            return OPEN_BAR if block.is_large else FILLED_BAR if block.boxed else BAR
        return {
            "bar": TABS if name == "tabs" else BAR,
            "item": style.control + 2 * padding(block, style)[1],
        }.get(block.kind) or _HEIGHTS.get(name, 0)

    def _picture(self, block: Block) -> float:
        style, sample = self.style, block.sample
        if block.kind == "map" and style.pictures < 1:  # it gives way first, and grows back first
            return 2 * SMALLEST_PICTURE
        if block.share or block.width <= 80:
            return block.width
        if style.sheet.is_page:
            shape = nearest(
                sample.width * LETTER.width / max(1, sample.height * LETTER.height), PAGE_SHAPES
            )
        else:
            shape = nearest(
                sample.width * SAMPLE_WIDTH / max(1, sample.height * SAMPLE_HEIGHT),
                SHAPES[block.kind != "picture" :],
            )
        # On a page the type is made as large as it can be, and then the picture takes what is left.
        height = min(
            block.width / shape, (0.3 if style.sheet.is_page else 0.45) * style.sheet.height
        )
        return max(
            SMALLEST_PICTURE * (1 if block.kind == "picture" else 2), height * style.pictures
        )

    def gaps(self, blocks: Sequence[Block], at_top: bool = False) -> list[float]:
        threes = zip([None, *blocks], blocks, blocks[1:], strict=False)
        return [
            gap_down(upper, lower, self.style, at_top, before) for before, upper, lower in threes
        ]

    def _stack(self, block: Block) -> float:
        for child in block.children:
            self.measure(child)
        if block.balances:
            return max(map(self.extent, self._columns(block)))
        rows, gaps = self._rows(block)
        return sum(max(child.height for child in row) for row in rows) + sum(gaps)

    def extent(self, blocks: Sequence[Block], at_top: bool = False) -> float:
        return sum(block.height for block in blocks) + sum(self.gaps(blocks, at_top))

    def _rows(self, block: Block) -> tuple[list[Sequence[Block]], list[float]]:
        rows = rows_of(block.children, block.across)
        if block.across == 1:
            return rows, self.gaps(
                block.children,
                at_top=block.kind == "overlay" or (block.kind == "group" and len(rows) > 3),
            )
        return rows, [gap_across(block, self.style)] * (len(rows) - 1)

    def _columns(self, block: Block) -> tuple[Sequence[Block], Sequence[Block]]:
        """Parted as evenly as they can be, though never after a heading."""
        blocks = block.children
        ways = [
            (blocks[:at], blocks[at:])
            for at in range(1, len(blocks))
            if not blocks[at - 1].look.bold
        ]
        return min(ways, key=lambda way: (round(max(map(self.extent, way))), -len(way[0])))

    def appetite(self, block: Block, asked: bool) -> float:
        """How much taller it would gladly be: if `asked`, counting only what was told to grow."""
        if block.content.height or block.keeps_shape or block.balances:
            return 0
        is_one_line = block.kind in CONTROLS and block.look.name != "textarea"
        if block.grows and not (is_one_line or (block.in_row and block.kind not in VISUALS)):
            return UNLIMITED
        rows = rows_of(block.children, block.across or 1)
        inner = sum(max(self.appetite(child, asked) for child in row) for row in rows)
        if asked or (block.children and block.kind != "item"):
            return inner
        if block.kind == "item":
            sampled = 1.25 * block.sample.height * SAMPLE_HEIGHT
            return min(ROW_GROWTH, max(0, sampled - block.height)) if len(block.peers) > 1 else 0
        if block.kind == "map":
            return UNLIMITED
        if block.kind in ("picture", "chart") and not block.share and block.width > 80:
            return max(0, block.width / TALLEST_SHAPE - block.height)
        return 0

    def feed(self, rows: Sequence[Sequence[Block]], spare: float) -> float:
        """Share it out among these rows, first as they were told to grow. Gives what is left."""
        for asked in (True, False):
            wants = [max(self.appetite(block, asked) for block in row) for row in rows]
            taken = min(spare, sum(wants))
            for row, want in zip(rows, wants, strict=True) if taken > 0 else ():
                height = max(block.height for block in row) + taken * want / sum(wants)
                for block in row:
                    if self.appetite(block, asked):
                        self.stretch(block, height)
            spare -= max(0, taken)
        return spare

    def stretch(self, block: Block, height: float) -> None:
        extra, block.height = height - block.height, height
        if block.children and extra > 0:
            self.feed(rows_of(block.children, block.across), extra)

    def place(self, block: Block) -> None:
        """Set where all in it lie, from its top."""
        if block.balances:
            for number, column in enumerate(self._columns(block)):
                steps = (
                    one.height + gap for one, gap in zip(column, self.gaps(column), strict=False)
                )
                for child, y in zip(column, accumulate(steps, initial=0.0), strict=True):
                    half = (block.width + PAGE_GUTTER) / 2
                    child.x, child.y = child.x % half + number * half, y
        elif block.children:
            self._place_rows(block)
        for child in block.children:
            self.place(child)

    def _place_rows(self, block: Block) -> None:
        (rows, gaps), (top, bottom) = self._rows(block), self._padding(block)
        heights = [max(child.height for child in row) for row in rows]
        spare = block.height - top - bottom - sum(heights) - sum(gaps)
        docked = (
            next((row for row in rows if row[0].dock == "bottom"), None)
            if block.across == 1
            else None
        )
        if block.is_row:
            heights, spare = [block.height - top - bottom], 0
        from_top = docked or block.kind in ("panel", "overlay", "box") or rows[0][0].dock == "top"
        y = top + (0 if from_top else spare / 2)
        for row, height, gap in zip(rows, heights, [*gaps, 0], strict=True):
            y += spare * (row is docked)
            for child in row:
                if child.kind in HOLDERS and not child.content.height:
                    self.stretch(child, height)
                heads_a_passage = child.kind == "portrait" and height > 2 * child.height
                usual = 0 if len(rows) > 1 or heads_a_passage else 0.5
                share = {"top": 0, "bottom": 1}.get(child.dock or "", usual)
                child.y = y + share * (height - child.height)
            y += height + gap
