"""The scales that lengths come from, and the steps on them that a sample picks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from ..drawing.looks import CONTROLS, HOLDERS, SCREEN_BODY, SMALLEST_CONTROL, VISUALS, Look
from ..drawing.sheet import LETTER, Sheet
from ..drawing.themes import Theme
from .blocks import Block

TIGHT, SNUG, USUAL, ROOMY, AIRY = range(5)  # densities: the columns of the table of spaces

# The steps of a scale, each under the least that a sample must measure to pick it. Those are set so
# that samples pick each step about as often.
DENSITIES = {0: USUAL, 9: ROOMY}
FORM_MARGINS, FEED_MARGINS = {0: 16, 7: 24, 22: 32}, {0: 16, 9: 24}
BODIES, HEADING_SIZES = {0: 15, 17: SCREEN_BODY, 23: 17}, {0: 0.88, 19: 1, 32: 1.12}
PAGE_MARGINS, PAGE_HEADINGS = {0: 48, 42: 60, 53: 72}, {0: 0.88, 40: 1, 70: 1.15}
LARGEST_PAGE_BODY = {0: 14, 190: 13, 270: 12}  # by the height of a picture that can take the rest

# From the roomiest to the tightest. A screen's density, margin, running text and pictures, at most:
SCREEN_LADDER = (
    (AIRY, 48, 17, 1), (USUAL, 48, 16, 0.9), (SNUG, 24, 16, 0.8), (SNUG, 16, 15, 0.65),
    (TIGHT, 16, 15, 0.55), (TIGHT, 16, 14, 0.55), (TIGHT, 16, 14, 0.4),
)  # fmt: skip
# And a page's running text and pictures:
PAGE_LADDER = (
    (14, 1), (13, 1), (12, 1), (11, 1), (11, 0.8), (10, 0.8), (10, 0.65), (9, 0.65), (8.5, 0.5), (8, 0.4),
)  # fmt: skip

SAMPLE_WIDTH, SAMPLE_HEIGHT = 360, 640  # what a sample's fractions are fractions of, on a screen
WIDE, DESKTOP = 600, 1000  # a screen from here up is no phone; and no tablet
WIDEST_PHONE, LARGEST_IN_AN_APP = 440, 1.2  # the second of a heading, beside the usual size
LARGE_HEADINGS, WIDE_HEADINGS, POSTER_HEADINGS = 1.1, 1.1, 1.25
POSTER_MARGIN = 32
FORM_WIDTH, CARD_FORM_WIDTH, PROSE_WIDTH, READING_WIDTH, BOARD_WIDTH = 440, 560, 640, 720, 1200
LONG_TEXT, LONG_FORM = 75, 4  # ems, and fields
LARGE_TILE = 200  # a card of a grid that is wider has room to grow
LANDSCAPE = 1.25  # the least shape of a picture or a screen that lies on its side


@dataclass(frozen=True)
class Style:
    sheet: Sheet
    theme: Theme
    margin: float
    widest: float  # that the content may be
    density: int
    control: float  # the height of every control
    body: float  # the size of running text
    heading: float = 1  # beside the usual size
    pictures: float = 1  # beside the size that the sample asks for
    left: float = 0  # what an open drawer takes of the sheet
    is_poster: bool = False  # it has only words and pictures, and is no phone

    @property
    def is_wide(self) -> bool:
        return is_wide(self.sheet)

    @property
    def is_squeezed(self) -> bool:
        """Pictures with a shape give up the sheet's edges, and soon more."""
        return self.pictures < 0.6

    @property
    def content_width(self) -> float:
        return min(self.sheet.width - self.left - 2 * self.margin, self.widest)

    @property
    def indent(self) -> float:
        """On each side of the content."""
        return (self.sheet.width - self.left - self.content_width) / 2

    def font_size(self, look: Look) -> float:
        is_app = self.widest >= self.sheet.width > DESKTOP or self.sheet.width <= WIDEST_PHONE
        heading = min(self.heading, LARGEST_IN_AN_APP) if is_app else self.heading
        body = self.body * (heading if look.name == "heading" else 1)
        return look.font_size(body, self.sheet.is_page)


def is_wide(sheet: Sheet) -> bool:
    return sheet.width >= WIDE and not sheet.is_page


def nearest(value: float, scale: Sequence[float]) -> float:
    return min(scale, key=lambda step: abs(step - value))


def step(measured: float, scale: Mapping[int, float]) -> float:
    return scale[max((least for least in scale if least <= measured), default=0)]


def styles(
    blocks: Sequence[Block], sheet: Sheet, theme: Theme, body: float | None
) -> Iterator[Style]:
    """The sample's own, and then ever tighter ones. A given `body` size stays."""
    if sheet.is_page:
        return _page_styles(_sampled_page(blocks, sheet, theme), body)
    return _screen_styles(_sampled_screen(blocks, sheet, theme), body)


def _screen_styles(own: Style, body: float | None) -> Iterator[Style]:
    small_heading = min(own.heading, POSTER_HEADINGS if own.is_poster else HEADING_SIZES[0])
    for density, margin, size, pictures in SCREEN_LADDER:
        is_cramped, is_small = margin <= 16, size < SCREEN_BODY
        yield replace(
            own,
            density=min(
                own.density,
                USUAL if own.is_wide and pictures > 0.6 and density == SNUG else density,
            ),
            margin=min(own.margin, max(margin, POSTER_MARGIN * own.is_poster)),
            body=body or min(own.body, size),
            pictures=pictures,
            control=SMALLEST_CONTROL if is_cramped else own.control,
            heading=small_heading if is_small else own.heading,
        )


def _page_styles(own: Style, body: float | None) -> Iterator[Style]:
    for largest, pictures in PAGE_LADDER:
        size = body or min(largest, own.body)
        yield replace(
            own,
            body=size,
            pictures=pictures,
            margin=own.margin if size >= 9 else min(own.margin, 40),
            density=USUAL if size >= 12 else SNUG if size >= 10 else TIGHT,
        )


def _indent(blocks: Sequence[Block]) -> float:
    return median(min(block.sample.x, 1 - block.sample.right) for block in blocks)


def _sampled_screen(outermost: Sequence[Block], sheet: Sheet, theme: Theme) -> Style:
    body = [block for block in outermost if block.kind != "bar"] or outermost
    blocks = [inner for block in body for inner in block.walk()]
    is_feed = any(block.kind in ("panel", "item") or block.in_cells for block in blocks)
    gaps = [lower.sample.y - upper.sample.bottom for upper, lower in pairwise(body)]
    headings = [block.sample.height for block in blocks if block.look.name == "heading"]
    texts = [block.sample.height for block in blocks if block.kind in ("text", "panel")]

    margin = step(SAMPLE_WIDTH * _indent(body), FEED_MARGINS if is_feed else FORM_MARGINS)
    density = int(step(SAMPLE_HEIGHT * median(gaps or [0.02]), DENSITIES))
    size = step(SAMPLE_HEIGHT * min(texts, default=0), BODIES)
    heading = step(SAMPLE_HEIGHT * median(headings or [0]), HEADING_SIZES)
    heading *= LARGE_HEADINGS if "large" in theme.traits else 1
    is_plain = not any(block.has(*CONTROLS, *HOLDERS) for block in outermost)
    is_poster = is_plain and sheet.width > WIDEST_PHONE
    if is_poster:
        heading, margin = max(heading, LARGE_HEADINGS), POSTER_MARGIN
    heading *= POSTER_HEADINGS if is_plain else 1
    if not is_wide(sheet):
        return Style(
            sheet,
            theme,
            margin,
            sheet.width,
            density,
            theme.control,
            size,
            heading,
            is_poster=is_poster,
        )
    return Style(
        sheet,
        theme,
        margin=(32 if margin == 16 else 48) if sheet.width > DESKTOP else margin + 16,
        widest=_widest(blocks, sheet),
        density=min(ROOMY, density + 1),
        control=theme.control,
        body=max(SCREEN_BODY, size),
        heading=WIDE_HEADINGS * heading,
        is_poster=is_poster,
    )


def _widest(blocks: Sequence[Block], sheet: Sheet) -> float:
    """A form is narrow, and what is read is not much wider. Only things side by side need more."""
    if any(one.is_menu or _is_workspace(one) for one in blocks):
        return sheet.width
    if any(map(_is_board, blocks)):
        return max(BOARD_WIDTH, 0.8 * sheet.width)
    cards = sum(block.is_a("item", "panel") for block in blocks)
    fields = sum(block.kind == "field" for block in blocks)
    if (cards == 1 and fields > 1) or (not cards and fields > LONG_FORM):
        return CARD_FORM_WIDTH
    has_picture = any(block.kind == "picture" and not (block.share and fields) for block in blocks)
    has_columns = any(
        block.table or (block.is_row and block.children[0].is_column and not fields)
        for block in blocks
    )
    is_read = (
        cards or has_picture or has_columns or any(block.length > LONG_TEXT for block in blocks)
    )
    is_form = not is_read and any(block.is_a("field", "toggle", "button") for block in blocks)
    is_prose = not cards and sum(block.length > LONG_TEXT for block in blocks) > 1
    has_banner = any(block.kind == "picture" and (block.content.shape or 1) > 2 for block in blocks)
    if is_form or is_prose:
        return FORM_WIDTH if is_form else PROSE_WIDTH
    return BOARD_WIDTH if has_banner and not fields else READING_WIDTH


def _is_workspace(row: Block) -> bool:
    """Panes that fill the screen, as an app's do."""
    has_cells = any(pane.in_cells or pane.kind == "map" for pane in row.children)
    has_picture = any(pane.kind == "picture" for pane in row.children)
    return row.panes and ((row.across > 2 and not has_picture) or (row.grows and has_cells))


def _is_board(block: Block) -> bool:
    has_cards = (
        block.first.is_a("panel", "picture")
        or sum(one.kind == "panel" for one in block.children) > 1
    )
    is_row_of_cards = block.is_row and block.kind == "group" and has_cards
    is_grid = block.in_cells and not block.first.is_a("button", "field", "toggle", "text")
    is_table = bool(block.table) and len(block.children) > 3
    return (
        block.panes or is_row_of_cards or is_grid or is_table or block.is_a("chart", "map", "table")
    )


def _sampled_page(blocks: Sequence[Block], sheet: Sheet, theme: Theme) -> Style:
    titles = [block.sample.width for block in blocks if block.look.name == "heading"]
    pictures = [
        one.sample.height for one in blocks if one.kind in VISUALS and not one.content.shape
    ]
    margin = step(LETTER.width * _indent(blocks), PAGE_MARGINS)
    return Style(
        sheet,
        theme,
        margin=margin * min(1, sheet.width / LETTER.width),
        widest=sheet.width,
        density=SNUG,
        control=SMALLEST_CONTROL,
        body=step(LETTER.height * max(pictures, default=0), LARGEST_PAGE_BODY),
        heading=step(LETTER.width * max(titles, default=0), PAGE_HEADINGS),
    )
