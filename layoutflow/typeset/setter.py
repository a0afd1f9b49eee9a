"""Set one outline on one sample: try its choices in ever tighter styles, until all fits."""

import reprlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from ..drawing.looks import PAGE_BODY, PROSE, WORDED, Look
from ..drawing.marks import Box
from ..drawing.sheet import Sheet
from ..errors import LayoutFlowError
from ..layout import Layout
from ..layout.geometry import corners_from_xywh, xywh_from_corners
from ..layout.outline import ACROSS, DOWN
from ..layout.tree import Node
from ..system import interruption
from .arranging import arrange, as_sampled, top_level
from .blocks import UNTYPED, Block, Content, build
from .heights import CONTROL_PADDING, Heights
from .needs import TooNarrow
from .pages import compose_page, wants_two_columns
from .placing import Placed, in_place, lay_out, placed
from .screens import compose_screen
from .stacking import Band
from .style import ROOMY_GAP, Style, styles

WELL_FILLED = 0.12  # of a page's height is left empty, at most
OPENINGS, SNUG_GAP = 2, 12  # steps of the scale, at most; and a gap that is wanted if it fits
SPARSE = 0.25  # of a screen's height: with more left empty, its gaps open up
STEP_GAIN = 0.1  # of the height, that a tighter style saves at most: a larger excess skips some
SMALLEST_TYPE, LARGEST_COLUMN_TYPE = 8, 12
FOOT = 12  # what ends nearer than this to the sheet's end is past its margin


class DoesNotFit(LayoutFlowError):
    """Its own kind, so that trying another way never swallows a request to stop."""


class Setting(NamedTuple):
    corners: np.ndarray  # (N, 4), in canvas fractions
    lettering: dict[int, dict[str, Any]]  # each element's `font_size` and `text_align`


class Attempt(NamedTuple):
    blocks: list[Block]  # of the top level
    style: Style
    spare: float  # less than 0 if they overflow


@dataclass(frozen=True)
class Setter:
    layout: Layout
    tree: Node
    contents: Sequence[Content]
    sheet: Sheet
    body: float | None  # the size of running text, if it is given
    regions: Sequence[Band]  # that must stay clear
    steered: bool  # rules or positions have shaped the sample, so it outranks the written order

    def set(self, corners: np.ndarray, looks: Sequence[Look]) -> Setting:
        """`looks` are those of the sample's types, for elements that had none."""
        samples = [Box(*box) for box in xywh_from_corners(corners).tolist()]
        pairs = zip(self.contents, looks, strict=True)
        contents = [one._replace(look=look) if one.look is UNTYPED else one for one, look in pairs]
        try:
            blocks, style, _ = self._best(contents, samples)
            return self._setting(placed(blocks, style), style)
        except DoesNotFit:
            if not (
                self.regions or any(c.is_placed(ACROSS) or c.is_placed(DOWN) for c in contents)
            ):
                raise
        root = build(self.tree, contents, samples)
        *_, tightest = styles(root.children, self.sheet, self.body)
        return self._setting(in_place(root, tightest), tightest)

    def _best(self, contents: Sequence[Content], samples: Sequence[Box]) -> Attempt:
        """The sample's own way, unless that does not fit or makes a poor page."""
        fitting: list[Attempt] = []
        for other_way in (False, True):
            try:
                fitting.append(self._first_fit(build(self.tree, contents, samples), other_way))
            except DoesNotFit:
                if other_way and not fitting:
                    raise
                continue
            if not self.sheet.is_page or not any(self._page_faults(fitting[-1])):
                break
        return min(fitting, key=lambda attempt: (*self._page_faults(attempt), attempt.spare))

    def _page_faults(self, attempt: Attempt) -> tuple[bool, bool]:
        """It is half empty; its lines are too long for their type."""
        is_one_column = not any(block.balances for block in attempt.blocks)
        return (
            attempt.spare > WELL_FILLED * self.sheet.height,
            is_one_column and attempt.style.body < PAGE_BODY,
        )

    def _first_fit(self, root: Block, other_way: bool) -> Attempt:
        """The `other_way` has rows wherever they can be, and on a page the other number of columns."""
        arrange(root, compact=other_way)
        outermost = top_level(root)
        flowing = [block for block in outermost if not block.is_layer]
        blocks = self._composed(flowing, other_way) + [
            block for block in outermost if block.is_layer
        ]
        in_columns = any(block.balances for block in blocks)

        choices, was_narrow, skips = styles(flowing or outermost, self.sheet, self.body), False, 0
        if in_columns and not self.body:
            choices = (replace(one, body=min(one.body, LARGEST_COLUMN_TYPE)) for one in choices)
        *roomier, tightest = dict.fromkeys(choices)
        for style in (*roomier, tightest):
            interruption.check()
            if (skips := skips - 1) >= 0 and style is not tightest:
                continue
            try:
                attempt, narrow = Attempt(blocks, style, lay_out(blocks, style, self.regions)), None
            except TooNarrow as error:
                narrow, was_narrow = error.block, True
                continue
            if attempt.spare >= 0:
                return attempt if self.sheet.is_page else self._opened_up(attempt, was_narrow)
            skips = int(-attempt.spare / (STEP_GAIN * self.sheet.height))
        if narrow:
            raise self._refusal(
                narrow, "has too little width; put fewer things in its row, or widen the canvas"
            )
        raise self._too_tall(attempt)

    def _composed(self, blocks: list[Block], other_way: bool) -> list[Block]:
        if not blocks:
            return []
        if self.sheet.is_page:
            return compose_page(blocks, wants_two_columns(blocks) != other_way)
        return compose_screen(as_sampled(blocks) if self.steered else blocks, self.sheet)

    def _opened_up(self, attempt: Attempt, was_narrow: bool) -> Attempt:
        """What was made shorter only for want of width grows back, and a sparse screen gets wider gaps."""
        if was_narrow and attempt.style.pictures < 1:
            attempt = self._loosened(attempt, pictures=1)
        for _ in range(OPENINGS):
            style, is_sparse = attempt.style, attempt.spare > SPARSE * self.sheet.height
            if (was_narrow and style.gap < SNUG_GAP) or (is_sparse and style.gap < ROOMY_GAP):
                grows_type = style.space(1) == ROOMY_GAP and not self.body
                attempt = self._loosened(attempt, gap=style.space(1), body=style.body + grows_type)
        return attempt

    def _loosened(self, attempt: Attempt, **changes: Any) -> Attempt:
        """With these changes to its style, if it still fits."""
        blocks, looser = attempt.blocks, replace(attempt.style, **changes)
        with suppress(TooNarrow):
            if (spare := lay_out(blocks, looser, self.regions)) >= 0:
                return Attempt(blocks, looser, spare)
        lay_out(blocks, attempt.style, self.regions)
        return attempt

    def _setting(self, found: Placed, style: Style) -> Setting:
        boxes, lettering = np.zeros((len(self.contents), 4)), {}
        for block, box in found:
            if block.element is None:
                continue
            boxes[block.element] = box
            if block.kind in WORDED and block.content.text:
                if (
                    block.content.height
                    and self.contents[block.element].text
                    and not block.children
                ):
                    self._shrink_type(block, Heights(style))
                size = round(block.font_size * self.sheet.unit, 3)
                lettering[block.element] = {"font_size": size, "text_align": block.text_align}
        return Setting(corners_from_xywh(boxes / (self.sheet[:2] * 2)), lettering)

    def _shrink_type(self, block: Block, heights: Heights) -> None:
        """To fit a box of given height, which may lack the usual space above and below."""
        room = block.height + (block.font_size / 3 if block.kind in PROSE else CONTROL_PADDING)
        while heights.text_height(block, block) > room:
            if block.content.font_size or block.font_size <= SMALLEST_TYPE:
                raise self._refusal(block, "does not fit the size that is given for it")
            block.font_size = min(block.font_size - 1, round(0.9 * block.font_size))

    def _too_tall(self, attempt: Attempt) -> DoesNotFit:
        leaves = (pair for pair in placed(attempt.blocks, attempt.style) if not pair[0].children)
        fallen = (block for block, box in leaves if box.bottom > self.sheet.height - FOOT)
        needed = ceil((self.sheet.height - attempt.spare) * self.sheet.unit)
        cause = (
            f"and what follows it do not fit; leave some out, or make the canvas {needed:,} high"
        )
        return self._refusal(next(fallen, attempt.blocks[-1]), cause)

    def _refusal(self, block: Block, cause: str) -> DoesNotFit:
        index = next((inner.element for inner in block.walk() if inner.element is not None), 0)
        element = self.layout.elements[index]
        kind, words = (
            element.own.get("role") or element.type,
            element.name or self.contents[index].text,
        )
        name = (
            f"the {kind or 'element'} {reprlib.repr(words)}"
            if words
            else f"the {kind or 'element'}"
        )
        return DoesNotFit(f"{name} {cause}", self.layout.where(index))
