"""Set one outline on one sample: try its choices in ever tighter styles, until all fits."""

import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from ..drawing.looks import CONTROLS, PROSE, SMALLEST_CONTROL, VISUALS, WORDED, Look
from ..drawing.marks import Box
from ..drawing.sheet import Sheet
from ..errors import LayoutFlowError
from ..layout import Layout
from ..layout.geometry import corners_from_xywh, xywh_from_corners
from ..layout.outline import ACROSS, DOWN
from ..layout.tree import Node
from .arranging import arrange
from .blocks import OPEN, UNTYPED, Block, Content, build
from .composing import as_sampled, compose_page, compose_screen, top_level, wants_two_columns
from .heights import Heights
from .stacking import Band, edges, set_widths, stack, stack_around
from .style import GAPS, Style, styles
from .widths import TooNarrow, Widths

WELL_FILLED = 0.12  # of a page's height is left empty, at most
SPARSE = 0.3  # of a screen's height: with more left empty, its gaps open up
SMALLEST_TYPE = 8
DIALOG_WIDTH, DRAWER_WIDTH = 400, 300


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
        contents = [
            one._replace(look=look) if one.look is UNTYPED else one
            for one, look in zip(self.contents, looks, strict=True)
        ]
        best, failure = None, None
        for plan in range(2):
            try:
                attempt = self._first_fit(contents, samples, other_way=bool(plan))
            except TooNarrow as error:
                failure = self._too_narrow(error.block)
                continue
            if attempt.spare < 0:
                failure = self._too_tall(attempt)
            elif best is None or attempt.spare < best.spare:
                best = attempt
            if best and (not self.sheet.is_page or best.spare < WELL_FILLED * self.sheet.height):
                break
        if best:
            return self._setting(best)
        if self.regions or any(one.is_placed(ACROSS) or one.is_placed(DOWN) for one in contents):
            return self.in_place(contents, samples)
        raise failure or AssertionError

    def _first_fit(
        self, contents: Sequence[Content], samples: Sequence[Box], other_way: bool
    ) -> Attempt:
        """The `other_way` is with rows wherever they can be, and on a page the other number of columns."""
        blocks, root = self._composed(contents, samples, other_way)
        bleeding, attempt, narrow = [block.bleeds for block in blocks], None, None

        def tried(style: Style) -> Attempt:
            for block, bleeds in zip(blocks, bleeding, strict=True):
                block.bleeds = bleeds
            return Attempt(blocks, style, self._lay_out(blocks, style))

        for number, style in enumerate(styles(root, self.sheet, self.body)):
            if any(block.balances for block in blocks) and style.body > 12 and not self.body:
                continue  # a column would hold too few words
            try:
                attempt = tried(style)
            except TooNarrow as error:
                narrow = error
                continue
            is_sparse = (
                not number and not self.sheet.is_page and attempt.spare > SPARSE * self.sheet.height
            )
            if is_sparse and style.gap < max(GAPS.values()):
                looser = tried(replace(style, gap=style.space(1)))
                return looser if looser.spare >= 0 else tried(style)
            if attempt.spare >= 0:
                break
        if attempt is None:
            raise narrow or AssertionError
        return attempt

    def _composed(
        self, contents: Sequence[Content], samples: Sequence[Box], other_way: bool
    ) -> tuple[list[Block], Block]:
        root = build(self.tree, contents, samples)
        root.across = 1 if root.across == OPEN else root.across
        arrange(root, compact=other_way)
        blocks = top_level(root)
        layers = [block for block in blocks if _is_layer(block)]
        root.children = blocks = [block for block in blocks if block not in layers] or blocks
        if self.sheet.is_page:
            blocks = compose_page(blocks, wants_two_columns(blocks) != other_way)
        else:
            blocks = compose_screen(as_sampled(blocks) if self.steered else blocks, self.sheet)
        return [*(block for block in blocks if block not in layers), *layers], root

    def _lay_out(self, blocks: Sequence[Block], style: Style) -> float:
        widths, heights = Widths(style), Heights(style)
        flowing = [block for block in blocks if not _is_layer(block)]
        set_widths(flowing, widths)
        spare = min(
            (self._float(block, widths, heights) for block in blocks if _is_layer(block)), default=0
        )
        for block in flowing:
            heights.measure(block)
        anchored = [block for block in flowing if self._anchor(block, heights)]
        free = [block for block in flowing if block not in anchored]
        taken = [*self.regions, *((block.y, block.y + block.height) for block in anchored)]
        if free and spare >= 0:
            spare = (
                stack_around(free, taken, heights)
                if taken
                else stack(free, edges(free, style), heights)
            )
        return spare

    def _float(self, layer: Block, widths: Widths, heights: Heights) -> float:
        """A backdrop covers the sheet, a drawer its left, and a dialog its middle."""
        sheet, name = self.sheet, layer.look.name
        width = {
            "dialog": min(DIALOG_WIDTH, sheet.width - 56),
            "drawer": min(DRAWER_WIDTH, 0.82 * sheet.width),
        }.get(name, sheet.width)
        widths.set(layer, layer.content.width or width)
        spare = sheet.height - heights.measure(layer) if name != "background" else 0
        if name != "dialog":
            layer.height = layer.content.height or sheet.height
        layer.x = 0 if name == "drawer" else (sheet.width - layer.width) / 2
        layer.y = (sheet.height - layer.height) * {"top": 0, "bottom": 1}.get(layer.dock or "", 0.5)
        return min(0, spare)

    def _anchor(self, block: Block, heights: Heights) -> bool:
        """Put it where its given position, or that of something in it, asks. False if none does."""
        if not any(inner.content.is_placed(DOWN) for inner in block.walk()):
            return False
        block.y = 0
        if not block.balances:
            heights.place(block)
        inner, box = next(
            found for found in _boxes(block, pinned=False) if found[0].content.is_placed(DOWN)
        )
        block.y = inner.content.low(DOWN, box.height, box.y) - box.y
        return True

    def _setting(self, attempt: Attempt) -> Setting:
        heights, placed = Heights(attempt.style), list[tuple[Block, Box]]()
        for block in attempt.blocks:
            heights.place(block)
            placed += _boxes(block)
        return self._collected(placed, heights)

    def in_place(self, contents: Sequence[Content], samples: Sequence[Box]) -> Setting:
        """Where given boxes leave no column to fill: each keeps its sample, and grows if it must."""
        root = build(self.tree, contents, samples)
        *_, style = styles(root, self.sheet, self.body)
        widths, heights, placed = Widths(style), Heights(style), []
        for block in (block for block in root.walk() if block.element is not None):
            box = Box(*np.multiply(block.sample, self.sheet[:2] * 2))
            block.width, block.height, block.font_size = (
                box.width,
                box.height,
                widths.font_size(block),
            )
            block.text_align = "center" if block.kind in ("button", "link") else "left"
            if not block.children:
                least = widths.range(block)[block.kind in CONTROLS]
                block.width = block.content.width or min(self.sheet.width, max(box.width, least))
                needed = heights.measure(block)
                block.height = (
                    needed
                    if block.keeps_shape or block.kind not in VISUALS
                    else block.content.height or box.height
                )
            placed.append((block, _at_pins(block, box.middle(block.width, block.height))))
        return self._collected(placed, heights)

    def _collected(self, placed: Sequence[tuple[Block, Box]], heights: Heights) -> Setting:
        boxes, lettering = np.zeros((len(self.contents), 4)), {}
        for block, box in placed:
            if block.element is not None:
                boxes[block.element] = box
                if block.kind in WORDED and block.content.text:
                    size = self._fitting_size(block, heights) * self.sheet.unit
                    lettering[block.element] = {
                        "font_size": round(size, 3),
                        "text_align": block.text_align,
                    }
        return Setting(corners_from_xywh(boxes / (self.sheet[:2] * 2)), lettering)

    def _fitting_size(self, block: Block, heights: Heights) -> float:
        """In a box of given height, the type may have to be smaller."""
        is_real = block.element is not None and self.contents[block.element].text
        padded = block.height + (block.font_size / 2 if block.kind in PROSE else 12)
        while (
            block.content.height
            and not block.children
            and is_real
            and heights.text_height(block, block) > padded
        ):
            if block.content.font_size or block.font_size <= SMALLEST_TYPE:
                raise self._refusal(block, "does not fit the size that is given for it")
            block.font_size -= 1
        return block.font_size

    def _too_narrow(self, block: Block) -> LayoutFlowError:
        return self._refusal(
            block, "has too little width; put fewer things in its row, or widen the canvas"
        )

    def _too_tall(self, attempt: Attempt) -> LayoutFlowError:
        sheet = self.sheet
        last = sheet.height - edges(attempt.blocks, attempt.style)[0]
        for block in attempt.blocks:
            Heights(attempt.style).place(block)
        boxes = (
            found for block in attempt.blocks for found in _boxes(block) if not found[0].children
        )
        culprit = next(
            (
                block
                for block, box in boxes
                if box.bottom > min(last, sheet.height - SMALLEST_CONTROL / 4)
            ),
            attempt.blocks[-1],
        )
        needed = ceil((sheet.height - attempt.spare) * sheet.unit)
        return self._refusal(
            culprit,
            f"and what follows it do not fit; leave some out, or make the canvas {needed:,} high",
        )

    def _refusal(self, block: Block, cause: str) -> LayoutFlowError:
        index = next((inner.element for inner in block.walk() if inner.element is not None), 0)
        element = self.layout.elements[index]
        words = element.name or self.contents[index].text
        name = f"the {element.own.get('role') or element.type or 'element'}" + (
            f" {reprlib.repr(words)}" if words else ""
        )
        return LayoutFlowError(f"{name} {cause}", self.layout.where(index))


def _is_layer(block: Block) -> bool:
    return block.kind == "overlay" or (block.look.name == "background" and not block.children)


def _boxes(
    block: Block, left: float = 0, top: float = 0, pinned: bool = True
) -> Iterator[tuple[Block, Box]]:
    """On the sheet. If they are `pinned`, a given position moves a block with all that it holds."""
    box = Box(left + block.x, top + block.y, block.width, block.height)
    box = _at_pins(block, box) if pinned else box
    yield block, box
    for child in block.children:
        yield from _boxes(child, box.x, box.y, pinned)


def _at_pins(block: Block, box: Box) -> Box:
    return box._replace(
        x=block.content.low(ACROSS, box.width, box.x), y=block.content.low(DOWN, box.height, box.y)
    )
