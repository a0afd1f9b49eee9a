"""Widths, from the top down: each block shares out its own among its children."""

from collections.abc import Sequence
from functools import cache

from ..drawing.lettering import width_range, wrap
from ..drawing.looks import PROSE, SMALLEST_CONTROL, VISUALS
from .blocks import Block, shape_of
from .spacing import PAGE_GUTTER, gap_across, padding
from .style import SAMPLE_HEIGHT, WIDE, Style, nearest

LONGEST_LINE = 38  # ems
BUBBLE = 0.8  # of the width, at most, for a card that keeps to one side
THUMBNAILS, PORTRAITS, LONE_ICONS = (56, 64, 80, 96), (64, 80, 96), (56, 72)
SMALL, SMALL_GAP = {"icon": 24, "portrait": 32}, {"icon": 4, "portrait": 12}
SMALLEST_PICTURE, TALLEST_PICTURE = 40, 0.6  # points, and a share of the sheet
CENTRAL_TITLE = 0.2  # of the width from the middle, in the sample
SMALL_BUTTON = 0.3  # of the width, in the sample
WIDEST_CONTROLS, TAB_PITCH = 440, 160  # however wide the canvas is
ICON_PITCH = 76  # in a row of icons that does not spread out
ICON_MARGIN, SLACK = 12, 0.5
_LEAST = {
    "toggle": SMALLEST_CONTROL,
    "link": SMALLEST_CONTROL,
    "button": SMALLEST_CONTROL,
    "field": 64,
    "pager": 48,
}
_FLEXIBLE = {"field", "track", "chart", "map", "group", "panel", "item", "box", "list", "table"}
_OFFSETS = {"left": 0, None: 0, "center": 0.5, "right": 1}


class TooNarrow(Exception):
    def __init__(self, block: Block) -> None:
        self.block = block


class Widths:
    def __init__(self, style: Style) -> None:
        self.style = style
        self.range = cache(self._range)

    def font_size(self, block: Block) -> float:
        return block.content.font_size or self.style.font_size(block.look)

    def _range(self, block: Block) -> tuple[float, float]:
        """The least width that it can do with, and the most that it has a use for."""
        if block.content.width:
            return block.content.width, block.content.width
        if block.children:
            lows, highs = zip(*map(self.range, block.children), strict=True)
            count = 1 if block.may_stack else min(block.across, len(lows))
            edges = 2 * padding(block, self.style)[0] + (count - 1) * gap_across(block, self.style)
            if block.is_row and not (block.in_cells or block.may_stack):
                return sum(lows) + edges, sum(highs) + edges
            return count * max(lows) + edges, count * max(highs) + edges
        if block.kind in VISUALS or block.kind == "icon":
            return (side := self._symbol_width(block)), side
        size, edges = self.font_size(block), sum(block.look.inset) + SLACK
        lows, highs = zip(
            *(width_range(peer.content.text, peer.look) for peer in block.peers), strict=True
        )
        if block.kind == "toggle" and not any(highs):
            return SMALLEST_CONTROL, SMALLEST_CONTROL
        least, roomy = float(_LEAST.get(block.kind, 0)), 16 * (block.kind == "button")
        return max(least, max(lows) * size + edges), max(least, max(highs) * size + edges + roomy)

    def _symbol_width(self, block: Block) -> float:
        """Of an icon or a picture that stands in a line."""
        if block.content.height and (block.content.shape or block.kind in ("icon", "portrait")):
            return block.content.height * (block.content.shape or 1)
        if block.kind in ("icon", "portrait"):
            return (SMALL[block.kind] if block.is_small else SMALLEST_CONTROL) * max(
                1, min(3, block.content.shape or 1)
            )
        side = nearest(SAMPLE_HEIGHT * block.sample.height * self.style.pictures, THUMBNAILS)
        return side * min(2, block.content.shape or 1) ** 0.5

    def fit(self, block: Block, x: float, width: float, side: str | None = None) -> None:
        """Into this stretch of a column, keeping to its own side or else to this one."""
        side = block.side or block.leaning or side
        own = block.content.width or min(width, self._in_column(block, width, side))
        is_short_picture = block.kind in ("picture", "chart", "map") and not side
        block.x = x + (width - own) * (0.5 if is_short_picture else _OFFSETS[side])
        self.set(block, own, side)

    def _in_column(self, block: Block, width: float, side: str | None) -> float:
        style, (_, wanted) = self.style, self.range(block)
        if block.kind in ("icon", "portrait") and not block.children:
            scale = PORTRAITS if block.kind == "portrait" else LONE_ICONS
            large = nearest(SAMPLE_HEIGHT * block.sample.height * 0.8 * style.pictures, scale)
            is_large = (
                len(block.peers) == 1
                and (block.kind == "portrait" or block.leaning)
                and not block.is_small
            )
            return (
                wanted
                if block.content.height or not is_large
                else large * min(3, block.content.shape or 1)
            )
        if block.kind in VISUALS:
            return self._picture_width(block, width * (block.share or 1))
        if block.kind in PROSE and not style.sheet.is_page:
            width = min(width, LONGEST_LINE * self.font_size(block))
            return (
                self._balanced(block, width)
                if side == "center" and len(block.peers) == 1
                else width
            )
        if block.kind == "button":
            fills = block.share or (not side and block.look.name != "chip")
            return max(wanted, WIDEST_CONTROLS if fills and width < WIDE else min(160, width / 2.5))
        if block.kind == "group" and block.is_row and not block.side:
            if side == "center" and _is_packed(block.children):
                return wanted
            is_controls = all(child.kind == "button" for child in block.children)
            is_facts = len(block.children) > 2 and all(
                child.first.kind == "text" for child in block.children
            )
            return (
                max(wanted, WIDEST_CONTROLS)
                if (is_controls or is_facts) and width >= WIDE
                else width
            )
        if block.kind in ("link", "pager") or (
            block.kind == "toggle" and wanted == SMALLEST_CONTROL
        ):
            return wanted
        if block.side and block.kind != "bar" and not (block.kind == "group" and block.across == 1):
            return min(
                wanted,
                width if block.kind == "group" else max(BUBBLE * width, self.range(block)[0]),
                LONGEST_LINE * style.body,
            )
        return width

    def _balanced(self, block: Block, width: float) -> float:
        """Centred lines are made about equal, so that the last is not one word."""
        size, text, bold = self.font_size(block), block.content.text, block.look.bold
        lines = len(wrap(text, bold, width / size))
        narrower = (
            share * width
            for share in (0.6, 0.7, 0.8, 0.9)
            if lines > 1 and share * width > self.range(block)[0]
        )
        return next(
            (one for one in narrower if len(wrap(text, bold, (one - SLACK) / size)) == lines), width
        )

    def _picture_width(self, block: Block, width: float) -> float:
        """One whose shape is kept can only get shorter by getting narrower."""
        shape, pictures = block.content.shape, self.style.pictures
        if shape is None and not block.share:
            return width
        if block.content.height:
            return block.content.height * (shape or 1)
        factor = pictures if len(block.peers) == 1 else min(1, pictures / 0.5)
        tallest = TALLEST_PICTURE * self.style.sheet.height * (1 if shape else 0.6)
        return max(SMALLEST_PICTURE, min(width, tallest * (shape or 1)) * factor)

    def set(
        self, block: Block, width: float, side: str | None = None, in_bar: bool = False
    ) -> None:
        if width < self.range(block)[0] - SLACK and not (block.children or block.kind in VISUALS):
            raise TooNarrow(block)
        block.width, block.font_size = width, self.font_size(block)
        block.text_align = "center" if block.kind == "button" else side or "left"
        if block.kind not in ("text", "link", "button"):
            block.text_align = "center" if block.look.name == "divider" else "left"
        if not block.children:
            return
        pad, in_bar = padding(block, self.style)[0], in_bar or block.kind == "bar"
        inner, inherited = width - 2 * pad, side if block.kind == "group" else None
        if block.may_stack:
            needed = sum(
                self.range(child)[1] + gap_across(block, self.style) for child in block.children
            )
            block.across = (
                len(block.children) if needed - gap_across(block, self.style) <= inner else 1
            )
        if block.balances:
            self._cells(block.children, pad, inner, 1, 0, None, (inner - PAGE_GUTTER) / 2)
        elif block.across == 1:
            is_even = block.look.name in ("tabs", "navigation")
            for child in block.children:
                if child.kind == "group" and child.is_row and in_bar:
                    child.x, child.in_cells = pad, child.in_cells or is_even
                    self.set(child, inner, "center" if is_even else None, in_bar)
                elif child.bleeds:
                    self.fit(child, 0, width)
                else:
                    self.fit(child, pad, inner, "center" if is_even else inherited)
        else:
            self._row(block, pad, inner, inherited, in_bar)

    def _row(self, block: Block, x: float, width: float, side: str | None, in_bar: bool) -> None:
        children, gap = block.children, gap_across(block, self.style, in_bar)
        is_even = block.look.name in ("tabs", "navigation")
        cell = (width - gap * (block.across - 1)) / block.across
        if block.in_cells or is_even or (not in_bar and self._are_equals(children, cell)):
            kind = (
                children[0].first.kind if len({child.first.kind for child in children}) == 1 else ""
            )
            is_cluster = (
                kind == "icon" and not in_bar and (width >= WIDE or block.sample.width < 0.6)
            )
            if is_cluster or (in_bar and width >= WIDE):
                narrowed = min(width, block.across * (ICON_PITCH if is_cluster else TAB_PITCH))
                x, width = x + (width - narrowed) / 2, narrowed
            is_centred = (
                is_even
                or kind in ("icon", "portrait")
                or (kind in ("text", "link") and not block.in_cells)
            )
            self._cells(children, x, width, block.across, gap, "center" if is_centred else side)
        else:
            self._line(children, x, width, gap, in_bar)

    def _are_equals(self, blocks: Sequence[Block], cell: float) -> bool:
        """Like things in a row are equal, if each has room. Two texts stand at its two ends."""
        first = blocks[0]
        if any(block.side or block.grows or block.content.width for block in blocks) or _is_packed(
            blocks
        ):
            return False
        if first.kind in ("text", "link") and len(blocks) == 2:
            return False
        alike = all(block.kind == first.kind for block in blocks)
        alike &= first.kind != "group" or len({*map(shape_of, blocks)}) == 1
        needs = (
            self.range(block)[block.kind in ("button", "text", "link")]
            - 16 * (block.kind == "button")
            for block in blocks
        )
        return alike and (first.kind in VISUALS or max(needs) <= cell)

    def _cells(
        self,
        blocks: Sequence[Block],
        x: float,
        width: float,
        across: int,
        gap: float,
        side: str | None,
        cell: float | None = None,
    ) -> None:
        cell = cell or (width - gap * (across - 1)) / across
        for number, block in enumerate(blocks):
            if block.kind == "button" and across > 1:
                block.share = 1
            self.fit(block, x + number % across * (cell + gap), cell, side)

    def _line(
        self, blocks: Sequence[Block], x: float, width: float, gap: float, in_bar: bool
    ) -> None:
        """Each takes what it has a use for, and the most flexible take the rest."""
        if in_bar:  # an icon's own margin counts towards the bar's
            before, after = (
                ICON_MARGIN * (block.kind == "icon") for block in (blocks[0], blocks[-1])
            )
            x, width = x - before, width + before + after
        lows, highs = zip(*map(self.range, blocks), strict=True)
        gaps = [SMALL_GAP[block.kind] if block.is_small else gap for block in blocks]
        spare = width - sum(gaps[:-1]) - sum(highs)
        if spare < sum(lows) - sum(highs) - SLACK:
            raise TooNarrow(blocks[-1])
        is_packed = _is_packed(blocks)
        takers = [] if is_packed else _takers(blocks)
        if spare < 0:  # the long give way before the short
            gives = [(high - low) * high for low, high in zip(lows, highs, strict=True)]
            widths = _shrunk(lows, highs, gives, -spare)
        else:
            widths = [
                high + spare / len(takers) * (block in takers) if takers else high
                for block, high in zip(blocks, highs, strict=True)
            ]
        pushed = _pushed_right(blocks, in_bar) if spare > 0 and not (takers or is_packed) else None
        for block, own, following_gap in zip(blocks, widths, gaps, strict=True):
            x += spare * (block is pushed)
            block.x, x = x, x + own + following_gap
            is_end = (
                block is blocks[-1]
                and block.kind in ("text", "link")
                and block not in takers
                and not is_packed
            )
            self.set(block, own, block.side or ("right" if is_end else None), in_bar)
        if in_bar and len(takers) == 1 and takers[0].kind == "text":
            self._centre_title(takers[0], blocks[0].x, width, before - after)

    def _centre_title(self, title: Block, left: float, width: float, lopsided: float) -> None:
        """If the sample does, and it has the room."""
        wishes = title.side == "center" or (
            not title.side
            and title.element is not None
            and abs(title.sample.x + title.sample.width / 2 - 0.5) < CENTRAL_TITLE
        )
        left, width = left + max(0, lopsided), width - abs(lopsided)
        inset = max(title.x - left, left + width - title.x - title.width)
        if wishes and width - 2 * inset >= self.range(title)[1]:
            title.x, title.width, title.text_align = left + inset, width - 2 * inset, "center"


def _is_packed(blocks: Sequence[Block]) -> bool:
    """Chips, facts with their icons, and buttons that the sample keeps small stand together."""
    if any(block.side or block.grows for block in blocks):
        return False
    are_small_buttons = all(
        block.kind == "button" and block.sample.width < SMALL_BUTTON for block in blocks
    )
    has_facts = sum(block.is_small and block.kind == "icon" for block in blocks) > 1
    return (
        has_facts
        or (are_small_buttons and blocks[0].sample.x < 0.2)
        or all(block.look.name == "chip" for block in blocks)
    )


def _takers(blocks: Sequence[Block]) -> list[Block]:
    free = [block for block in blocks if not (block.content.width or block.keeps_shape)]
    choices = (
        [block for block in free if block.grows],
        [
            block
            for block in free
            if block.kind in _FLEXIBLE and not block.side and block.first.kind != "icon"
        ][:1],
        [
            block
            for block in free
            if block.content.text and block.kind in ("text", "toggle") and block.side != "right"
        ][:1],
    )
    chosen = next(filter(None, choices), [])
    return [block for block in free if any(block in one.peers for one in chosen)]


def _pushed_right(blocks: Sequence[Block], in_bar: bool) -> Block | None:
    """The first of those that stand at the right, in a line that nothing fills."""
    asked = next((block for block in blocks if block.side == "right"), None)
    return asked or (blocks[1] if in_bar else blocks[-1])


def _shrunk(
    lows: Sequence[float], highs: Sequence[float], gives: Sequence[float], excess: float
) -> list[float]:
    widths = list(highs)
    for _ in widths:  # each round ends the matter, or brings one down to its least
        total = sum(give for give, own, low in zip(gives, widths, lows, strict=True) if own > low)
        if excess < 1e-6 or not total:
            break
        widths = [
            max(low, own - excess * give / total)
            for low, own, give in zip(lows, widths, gives, strict=True)
        ]
        excess = excess - (sum(highs) - sum(widths))
        highs = widths
    return widths
