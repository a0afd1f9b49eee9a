"""A layout as marks. The page and every picture format draw this."""

from typing import NamedTuple

from ..errors import unknown
from ..layout import Layout
from .boxes import box_marks
from .cast import Cast
from .lettering import printable
from .marks import Box, Mark
from .sheet import Sheet, picture_size

STYLES = ("mockup", "boxes")


class Piece(NamedTuple):
    """One element."""

    number: int  # its index
    label: str
    type: str
    box: Box  # on the sheet
    marks: list[Mark]  # from its box's top left


class Scene(NamedTuple):
    sheet: Sheet
    pixels: tuple[int, int]
    pieces: list[Piece]  # from the back to the front


def scene_of(layout: Layout, style: str = "mockup") -> Scene:
    if style not in STYLES:
        raise unknown("style", style, STYLES)
    cast = Cast(layout)
    kinds = [printable(element.type) for element in layout.elements]
    labels = [
        printable(e.name) or kind or "element"
        for e, kind in zip(layout.elements, kinds, strict=True)
    ]
    if style == "boxes":
        marks = box_marks(cast.boxes, labels, kinds, cast.sheet)
    else:
        marks = [cast.marks(index) for index in range(len(kinds))]
    pieces = [Piece(i, labels[i], kinds[i], cast.boxes[i], marks[i]) for i in cast.back_to_front()]
    return Scene(cast.sheet, picture_size(layout), pieces)
