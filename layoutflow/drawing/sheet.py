"""The surface that a layout is set and drawn on: its size in points, and in a picture's pixels."""

from typing import NamedTuple

from ..layout import Canvas, Layout
from ..layout.outline import PHONE_WIDTH, font_size_of, is_phone

FRACTIONS_SIDE = 800  # the longer side of a picture of a layout with no canvas
SIDE_RANGE = (200, 2560)  # a canvas outside this range is scaled into it
PHONE, LETTER = Canvas(width=PHONE_WIDTH, height=640), Canvas(width=612, height=792)
SQUARE = Canvas(width=FRACTIONS_SIDE, height=FRACTIONS_SIDE)
PAGE_TYPES = {"text", "title", "list", "table", "figure"}
SCAN_WIDTH = 1000  # a wider page is measured in dots


class Sheet(NamedTuple):
    width: float  # in points
    height: float
    unit: float  # how many of the layout's units a point is; 1 for font sizes beside fractions
    is_page: bool  # a document's, not a screen

    @classmethod
    def of(cls, layout: Layout, page: Canvas | None = None, is_page: bool | None = None) -> "Sheet":
        is_page = _is_document(layout) if is_page is None else is_page
        canvas = layout.canvas or page or _page_of(layout)
        usual = (LETTER if is_page else PHONE).width
        in_dots = (
            canvas.width > SCAN_WIDTH if is_page else is_phone(canvas) and canvas.width >= 2 * usual
        )
        is_abstract = max(canvas.width, canvas.height) < SIDE_RANGE[0]  # such as 9 × 16
        unit = canvas.width / usual if in_dots or is_abstract else 1
        return cls(canvas.width / unit, canvas.height / unit, unit if layout.canvas else 1, is_page)

    def in_larger_points(self, zoom: float) -> "Sheet":
        return Sheet(self.width / zoom, self.height / zoom, self.unit * zoom, self.is_page)


def _is_document(layout: Layout) -> bool:
    return {element.type for element in layout.elements} <= PAGE_TYPES


def _page_of(layout: Layout) -> Canvas:
    """A file in fractions does not say. If it was typeset, that was on a bundled model's page."""
    if layout.page:
        return layout.page
    if any(font_size_of(element.own) for element in layout.elements):
        return LETTER if _is_document(layout) else PHONE
    return SQUARE


def picture_size(layout: Layout) -> tuple[int, int]:
    page = _page_of(layout)
    longer = max(page.width, page.height)
    side = min(max(longer, SIDE_RANGE[0]), SIDE_RANGE[1]) if layout.canvas else FRACTIONS_SIDE
    return max(1, round(page.width * side / longer)), max(1, round(page.height * side / longer))
