"""Try a sample's choices in ever tighter styles, until all fits; then open up what is sparse."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from math import ceil
from typing import Any, NamedTuple

from ..drawing.sheet import Sheet
from ..drawing.themes import Theme
from ..system import interruption
from .arranging import Manner, arrange
from .blocks import Block, give_parents
from .dressing import dress
from .following import lined_up
from .heights import unevenness
from .needs import TooNarrow
from .pages import HANGING, ONE_COLUMN, TWO_COLUMNS, compose_page, page_ways, spanning_words
from .placing import DRAWER_WIDTH, lay_out, placed
from .screens import compose_screen
from .stacking import Band
from .style import AIRY, BOARD_WIDTH, DESKTOP, SNUG, Style, styles
from .tables import find_tables
from .top_level import as_sampled, top_level

# Shares of the sheet's height.
WELL_FILLED = 0.12  # is left empty on a page, at most
SPARSE = (0.12, 0.22, 0.36)  # with more than each left empty, a screen opens up by a step
STEP_GAIN = 0.065  # that a tighter style usually saves at most: a larger excess skips some
LARGEST_COLUMN_TYPE, LARGEST_TYPE = 12, 17
LARGER_HEADINGS = 1.05  # at each step of opening up; twice over on a wide screen
CRUSHED = 0.5  # pictures with a shape no longer fill their column
FOOT = 12  # what ends nearer than this to the sheet's end is past its margin
SMALLEST_TYPE = {ONE_COLUMN: 11, HANGING: 10, TWO_COLUMNS: 9}  # that suits lines of their length
# A screen's ways. The second lacks what its theme spends room on, and the third has rows wherever it can.
SCREEN_WAYS = SAMPLED, PLAIN, COMPACT = "sampled", "plain", "compact"


class NoFit(Exception):
    def __init__(self, block: Block, cause: str) -> None:
        self.block, self.cause = block, cause


class Attempt(NamedTuple):
    blocks: list[Block]  # of the top level
    style: Style
    spare: float  # less than 0 if they overflow


@dataclass(frozen=True)
class Fitting:
    sheet: Sheet
    theme: Theme
    body: float | None  # the size of running text, if it is given
    regions: Sequence[Band]  # that must stay clear
    is_ruled: bool  # rules have shaped the sample, so it outranks the written order

    def best(self, tree: Callable[[], Block]) -> Attempt:
        """The sample's own way, unless that does not fit or makes a poor page."""
        root = tree()
        ways = page_ways(root.children, self.theme) if self.sheet.is_page else SCREEN_WAYS
        fitting: list[tuple[Any, Attempt]] = []
        for way in ways:
            try:
                attempt = self._first_fit(self._composed(root if way == ways[0] else tree(), way))
            except NoFit:
                if way == ways[-1] and not fitting:
                    raise
                continue
            faults = self._faults(attempt, way)
            if not any(faults):
                return attempt
            fitting.append(
                ((*faults, attempt.spare // (WELL_FILLED * self.sheet.height / 2)), attempt)
            )
        return min(fitting, key=lambda pair: pair[0])[1]

    def _faults(self, attempt: Attempt, way: str) -> tuple[bool, ...]:
        """Of a screen: its pictures are crushed. Of a page: its columns come and go; it, or a column,
        is half empty; its type is too small."""
        if not self.sheet.is_page:
            return (attempt.style.pictures < CRUSHED,)
        holes = [unevenness(one.children, attempt.style) for one in attempt.blocks if one.balances]
        is_empty = max(attempt.spare, *holes, 0) > WELL_FILLED * self.sheet.height
        is_mixed = way == TWO_COLUMNS and spanning_words(attempt.blocks) > 2
        return is_mixed, is_empty, attempt.style.body < SMALLEST_TYPE[way]

    def _composed(self, root: Block, way: str) -> list[Block]:
        root.across = root.across or 1
        theme = self.theme.frugal() if way == PLAIN else self.theme
        width = min(self.sheet.width, BOARD_WIDTH)
        has_one_card = sum(block.kind == "panel" for block in root.walk()) == 1
        arrange(root, Manner(theme, way == COMPACT, has_one_card), width)
        find_tables(root)
        outermost = top_level(root)
        flowing = [block for block in outermost if not block.is_layer]
        if flowing and self.sheet.is_page:
            flowing = compose_page(flowing, way, self.theme)
        elif flowing:
            in_order = as_sampled(flowing) if self.is_ruled else flowing
            flowing = compose_screen(in_order, self.sheet, theme, way == COMPACT)
        blocks = flowing + [block for block in outermost if block.is_layer]
        for block in blocks:
            if block.look.name == "drawer":
                block.is_menu = self.sheet.width > DESKTOP and way != COMPACT
        give_parents(blocks)
        dress(blocks, self.theme, plainly=way in (PLAIN, COMPACT))
        return blocks

    def _styles(self, blocks: list[Block]) -> Iterator[Style]:
        flowing = [block for block in blocks if not block.is_layer]
        in_columns = any(block.balances for block in blocks) and not self.body
        left = max((one.content.width or DRAWER_WIDTH for one in blocks if one.is_menu), default=0)
        pinned = {one: box for block in blocks for one in block.walk() if (box := one.content.box)}
        for style in styles(flowing or blocks, self.sheet, self.theme, self.body):
            body = min(style.body, LARGEST_COLUMN_TYPE) if in_columns else style.body
            style = replace(style, body=body, left=left) if in_columns or left else style
            yield lined_up(style, pinned, self.body) if pinned else style

    def _first_fit(self, blocks: list[Block]) -> Attempt:
        was_narrow, skips, tried = False, 0, None
        gives_way = not self.sheet.is_page and any(
            one.is_elastic for block in blocks for one in block.walk()
        )
        for style, tighter in pairwise(chain(self._styles(blocks), [None])):
            interruption.check()
            skips -= 1
            is_skipped = skips >= 0 and tighter and tighter.pictures >= CRUSHED
            if style is None or style == tried or is_skipped:
                continue
            try:
                tried, narrow = style, None
                attempt = Attempt(blocks, style, lay_out(blocks, style, self.regions))
            except TooNarrow as error:
                narrow, was_narrow = error.block, True
                continue
            if attempt.spare >= 0:
                return self._opened_up(attempt, was_narrow)
            skips = 0 if gives_way else int(-attempt.spare / (STEP_GAIN * self.sheet.height))
        if narrow:
            advice = "put fewer things in its row, or widen the canvas"
            raise NoFit(narrow, f"has too little width; {advice}")
        raise self._too_tall(attempt)

    def _opened_up(self, attempt: Attempt, was_narrow: bool) -> Attempt:
        """What was made shorter only for want of width grows back, and a sparse sheet gets wider
        gaps and larger type."""
        if was_narrow and attempt.style.pictures < 1:
            attempt = self._loosened(attempt, pictures=1, density=max(SNUG, attempt.style.density))
        elif attempt.style.is_wide and attempt.style.pictures < 1:
            # Another pane may be the tall one.
            attempt = self._loosened(attempt, pictures=1)
        style, empty = attempt.style, attempt.spare / self.sheet.height
        if self.sheet.is_page:
            return self._filled(attempt) if empty > WELL_FILLED / 2 else attempt
        for steps in range(sum(empty > share for share in SPARSE), 0, -1):
            changes: dict[str, float] = {"density": min(AIRY, style.density + steps)}
            if not (self.body or was_narrow):
                largest = LARGEST_TYPE + style.is_wide
                changes["body"] = min(largest, style.body + steps // 2 + style.is_wide)
                changes["heading"] = style.heading * LARGER_HEADINGS ** (
                    steps * (1 + style.is_wide)
                )
            if (opened := self._loosened(attempt, **changes)) is not attempt:
                return opened
        return attempt

    def _filled(self, page: Attempt) -> Attempt:
        page = self._loosened(page, density=page.style.density + 1)
        is_sparse = page.spare > SPARSE[1] * self.sheet.height and not self.body
        is_one_column = not any(block.balances or block.panes for block in page.blocks)
        return (
            self._loosened(page, body=page.style.body + 2) if is_sparse and is_one_column else page
        )

    def _loosened(self, attempt: Attempt, **changes: Any) -> Attempt:
        """With these changes to its style, if it still fits."""
        blocks, looser = attempt.blocks, replace(attempt.style, **changes)
        with suppress(TooNarrow):
            if (spare := lay_out(blocks, looser, self.regions)) >= 0:
                return Attempt(blocks, looser, spare)
        lay_out(blocks, attempt.style, self.regions)
        return attempt

    def _too_tall(self, attempt: Attempt) -> NoFit:
        leaves = (pair for pair in placed(attempt.blocks, attempt.style) if not pair[0].children)
        fallen = (block for block, box in leaves if box.bottom > self.sheet.height - FOOT)
        needed = ceil((self.sheet.height - attempt.spare) * self.sheet.unit)
        cause = (
            f"and what follows it do not fit; leave some out, or make the canvas {needed:,} high"
        )
        return NoFit(next(fallen, attempt.blocks[-1]), cause)
