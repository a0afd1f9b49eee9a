"""The scales that lengths come from, and the steps on them that a sample picks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from ..drawing.looks import (
    CONTROLS,
    FILLED_CONTROL,
    ROUND_CONTROL,
    SCREEN_BODY,
    SMALLEST_CONTROL,
    VISUALS,
    Look,
)
from ..drawing.sheet import LETTER, Sheet
from .blocks import Block

SPACES = (0, 4, 8, 12, 16, 24, 32, 48)
# The steps of a scale, each under the least that a sample must measure to pick it. Those are set so
# that samples pick each step about as often.
GAPS = {0: 12, 4: 16, 13: 24}
FORM_MARGINS, FEED_MARGINS = {0: 16, 7: 24, 22: 32}, {0: 16, 9: 24}
BODIES, HEADING_SIZES = {0: 15, 17: SCREEN_BODY, 23: 17}, {0: 0.88, 19: 1, 32: 1.12}
PAGE_MARGINS, PAGE_HEADINGS = {0: 48, 42: 60, 53: 72}, {0: 0.88, 40: 1, 70: 1.2}
LARGEST_PAGE_BODY = {0: 14, 190: 12, 270: 11}  # by the height of a picture that can take the rest
# A page's running text and its pictures, from the roomiest to the tightest.
PAGE_TYPE = (
    (14, 1), (13, 1), (12, 1), (11.5, 1), (11, 1), (11, 0.8), (10.5, 0.8), (10, 0.8), (10, 0.65),
    (9.5, 0.65), (9, 0.65), (8.5, 0.5), (8, 0.4),
)  # fmt: skip
CONTROL_HEIGHTS = (SMALLEST_CONTROL, 48, FILLED_CONTROL, ROUND_CONTROL)
ROOMY_GAP = 32  # for a screen with little on it
SAMPLE_WIDTH, SAMPLE_HEIGHT = 360, 640  # what a sample's fractions are fractions of, on a screen
WIDE = 600  # a screen from here up is no phone


@dataclass(frozen=True)
class Style:
    sheet: Sheet
    margin: float
    gap: float
    control: float  # the height of every control
    body: float  # the size of running text
    heading: float = 1  # beside the usual size
    pictures: float = 1  # beside the size that the sample asks for

    def font_size(self, look: Look) -> float:
        body = self.body * (self.heading if look.name == "heading" else 1)
        return look.font_size(body, self.sheet.is_page)

    def space(self, steps: int) -> float:
        """So many steps along the scale from the usual gap."""
        return SPACES[max(0, min(len(SPACES) - 1, SPACES.index(int(self.gap)) + steps))]


def nearest(value: float, scale: Sequence[float]) -> float:
    return min(scale, key=lambda step: abs(step - value))


def step(measured: float, scale: Mapping[int, float]) -> float:
    return scale[max((least for least in scale if least <= measured), default=0)]


def toss(block: Block, ways: int) -> int:
    """For a choice that real screens say nothing of: the last digits of the sample serve as a die."""
    return int(1e5 * (sum(block.sample) + block.sample.height)) % ways


def styles(blocks: Sequence[Block], sheet: Sheet, body: float | None) -> Iterator[Style]:
    """The sample's own, and then ever tighter ones. A given `body` size stays."""
    style = _sampled(blocks, sheet)
    if sheet.is_page:
        for size, pictures in PAGE_TYPE:
            size = body or min(size, style.body)
            margin = style.margin if size >= 9 else min(style.margin, 40)
            yield replace(
                style, body=size, pictures=pictures, margin=margin, gap=12 if size >= 10 else 8
            )
        return
    style = replace(style, body=body or style.body)
    yield style
    yield replace(style, gap=min(style.gap, 16), pictures=0.85)
    yield replace(style, gap=min(style.gap, 16), control=min(style.control, 48), pictures=0.7)
    tight = replace(
        style, margin=16, control=SMALLEST_CONTROL, heading=HEADING_SIZES[0], body=body or 16
    )
    for gap, pictures in ((12, 0.7), (12, 0.55), (8, 0.55)):
        yield replace(tight, gap=gap, pictures=pictures)
    for size in (15, 14):
        yield replace(tight, gap=8, pictures=0.4, body=body or size)


def _sampled(outermost: Sequence[Block], sheet: Sheet) -> Style:
    body = [block for block in outermost if block.kind != "bar"] or outermost
    indents = [min(child.sample.x, 1 - child.sample.right) for child in body]
    if sheet.is_page:
        return _sampled_page(body, median(indents), sheet)

    blocks = [inner for block in outermost for inner in block.walk()]
    is_form = not any(block.kind in ("panel", "item") or block.in_cells for block in blocks)
    gaps = [lower.sample.y - upper.sample.bottom for upper, lower in pairwise(body)]
    headings = [block.sample.height for block in blocks if block.look.name == "heading"]
    in_bars = [
        inner
        for bar in blocks
        if bar.kind == "bar"
        for inner in bar.walk()
        if inner.kind in CONTROLS
    ]
    texts = [block.sample.height for block in blocks if block.kind in ("text", "panel")]
    return Style(
        sheet,
        margin=step(SAMPLE_WIDTH * median(indents), FORM_MARGINS if is_form else FEED_MARGINS)
        + 8 * (sheet.width >= WIDE),
        gap=step(SAMPLE_HEIGHT * median(gaps or [0.02]), GAPS),
        control=CONTROL_HEIGHTS[toss(blocks[-1], 2 if in_bars else len(CONTROL_HEIGHTS))],
        body=step(SAMPLE_HEIGHT * min(texts, default=0), BODIES),
        heading=step(SAMPLE_HEIGHT * median(headings or [0]), HEADING_SIZES),
    )


def _sampled_page(blocks: Sequence[Block], indent: float, sheet: Sheet) -> Style:
    titles = [block.sample.width for block in blocks if block.look.name == "heading"]
    pictures = [
        one.sample.height for one in blocks if one.kind in VISUALS and not one.content.shape
    ]
    return Style(
        sheet,
        margin=step(LETTER.width * indent, PAGE_MARGINS) * min(1, sheet.width / LETTER.width),
        gap=12,
        control=SMALLEST_CONTROL,
        body=step(LETTER.height * max(pictures, default=0), LARGEST_PAGE_BODY),
        heading=step(LETTER.width * max(titles, default=0), PAGE_HEADINGS),
    )
