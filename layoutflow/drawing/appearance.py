"""How types look, and a layout as boxes in pixels: shared by every picture and by the page."""

import colorsys
import math
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..layout import Layout, name_key

FRACTIONS_SIDE = 800  # the longer side of a picture of a layout with no canvas
SIDE_RANGE = (200, 2560)  # a canvas outside this range is scaled into it
UNTYPED = "#64748b"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")

# The first of these words that a type's name contains decides what it is drawn as.
_LOOKS = {
    "switch": ("switch", "toggle"),
    "radio": ("radio",),
    "checkbox": ("check",),
    "tabs": ("multitab", "tabs", "navigation", "buttonbar"),
    "button": ("button", "stepper"),
    "input": ("input", "field", "search", "picker"),
    "slider": ("slider",),
    "dots": ("pager", "indicator"),
    "bar": ("toolbar", "navbar", "header", "footer"),
    "panel": ("item", "card", "drawer", "modal", "background", "webview"),
    "table": ("table", "grid"),
    "list": ("list",),
    "icon": ("icon",),
    "picture": ("image", "figure", "picture", "photo", "logo", "video", "map", "advert"),
    "heading": ("title", "heading"),
    "text": ("text", "label", "paragraph", "caption", "body"),
}
_COLOURS = {
    "text": "#2563eb", "image": "#16a34a", "figure": "#16a34a", "icon": "#d97706",
    "listitem": "#0d9488", "list": "#0d9488", "textbutton": "#e11d48", "title": "#e11d48",
    "toolbar": "#7c3aed", "table": "#7c3aed", "webview": "#78716c", "input": "#c026d3",
    "card": "#0891b2", "advertisement": "#a16207", "backgroundimage": "#65a30d",
    "checkbox": "#ea580c", "on/offswitch": "#ea580c", "radiobutton": "#b45309",
}  # fmt: skip


class Shape(NamedTuple):
    number: int  # its element's index
    label: str
    type: str
    text: str
    x: float
    y: float
    width: float
    height: float

    def caption(self, font_size: int, most_width: float = math.inf) -> str:
        """As much of its text, or else of its label, as fits."""
        return (self.text or self.label)[: int(min(self.width, most_width) / font_size * 1.8)]


@lru_cache(1024)
def look(type_name: str) -> str:
    key = name_key(type_name)
    return next((name for name, words in _LOOKS.items() if any(w in key for w in words)), "box")


@lru_cache(1024)
def colour(type_name: str) -> str:
    """The same for a name in every picture, whatever else is on the page."""
    key = name_key(type_name)
    if not key or key in _COLOURS:
        return _COLOURS.get(key, UNTYPED)
    hue = zlib.crc32(key.encode(errors="replace")) / 2**32
    return "#" + "".join(f"{round(255 * part):02x}" for part in colorsys.hls_to_rgb(hue, 0.4, 0.65))


def picture_size(layout: Layout) -> tuple[int, int]:
    width, height = (layout.page.width, layout.page.height) if layout.page else (1, 1)
    longer = max(width, height)
    side = min(max(longer, SIDE_RANGE[0]), SIDE_RANGE[1]) if layout.canvas else FRACTIONS_SIDE
    return max(1, round(width * side / longer)), max(1, round(height * side / longer))


def shapes(layout: Layout, size: tuple[int, int]) -> Iterator[Shape]:
    """Largest first, so that a holder lies behind what it holds."""
    boxes = layout.boxes()
    for index in sorted(range(len(boxes)), key=lambda i: -boxes[i][2] * boxes[i][3]):
        element = layout.elements[index]
        kind, text = _printable(element.type), _printable(getattr(element, "text", None))
        label = _printable(element.name) or kind or "element"
        box = (round(value * size[i % 2], 2) for i, value in enumerate(boxes[index]))
        yield Shape(index, label, kind, text, *box)


def label_size(size: tuple[int, int]) -> int:
    return max(8, round(max(size) / 64))


def _printable(value: object) -> str:
    """XML cannot hold control characters, even escaped."""
    return "" if value is None else _CONTROL.sub(" ", str(value))
