"""The style for looking at models: a coloured box for each element, with its name."""

import colorsys
import zlib
from collections.abc import Sequence
from functools import lru_cache

from ..layout import name_key
from .lettering import ems, wrap
from .marks import Box, Mark, Rect, Words
from .sheet import Sheet

UNTYPED = "#64748b"
_COLOURS = {
    "text": "#2563eb", "image": "#16a34a", "figure": "#16a34a", "icon": "#d97706",
    "listitem": "#0d9488", "list": "#0d9488", "textbutton": "#e11d48", "title": "#e11d48",
    "toolbar": "#7c3aed", "table": "#7c3aed", "webview": "#78716c", "input": "#c026d3",
    "card": "#0891b2", "advertisement": "#a16207", "backgroundimage": "#65a30d",
    "checkbox": "#ea580c", "on/offswitch": "#ea580c", "radiobutton": "#b45309",
}  # fmt: skip
LABEL_SHARE, LEADING, INDENT = 1 / 64, 1.15, 0.25  # of the sheet's longer side; ems; ems


@lru_cache(1024)
def colour(type_name: str) -> str:
    """The same for a name in every picture, whatever else is on the page."""
    key = name_key(type_name)
    if not key or key in _COLOURS:
        return _COLOURS.get(key, UNTYPED)
    hue = zlib.crc32(key.encode(errors="replace")) / 2**32
    return "#" + "".join(f"{round(255 * part):02x}" for part in colorsys.hls_to_rgb(hue, 0.4, 0.65))


def box_marks(
    boxes: Sequence[Box], labels: Sequence[str], kinds: Sequence[str], sheet: Sheet
) -> list[list[Mark]]:
    """Small boxes are labelled first. A label takes the first corner that is free, or is left out."""
    size, taken = LABEL_SHARE * max(sheet.width, sheet.height), list[Box]()
    marks: list[list[Mark]] = [
        [Rect(box._replace(x=0, y=0), colour(kind) + "26", colour(kind))]
        for box, kind in zip(boxes, kinds, strict=True)
    ]
    for index in sorted(range(len(boxes)), key=lambda i: boxes[i].width * boxes[i].height):
        box, indent = boxes[index], INDENT * size
        label = wrap(labels[index][:100], False, round((box.width - indent) / size, 2))[0]
        width, height = size * ems(label, False), min(box.height, LEADING * size)
        corners = [
            Box(x, y, width, height)
            for y in (box.y, box.bottom - height)
            for x in (box.x + indent, box.right - indent - width)
        ]
        free = (place for place in corners if not any(_overlap(place, other) for other in taken))
        if (place := next(free, None)) and width <= box.width and height > 0.7 * size:
            taken.append(place)
            local = place._replace(x=place.x - box.x, y=place.y - box.y)
            marks[index].append(Words(local, [label], size, False, colour(kinds[index])))
    return marks


def _overlap(one: Box, other: Box) -> bool:
    return (
        one.x < other.right
        and other.x < one.right
        and one.y < other.bottom
        and other.y < one.bottom
    )
