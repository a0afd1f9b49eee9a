"""What every picture is made of. Lengths are points from the top left of an element's box."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

NONE = "none"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.x + left, self.y + top, max(0, width), max(0, height))

    def middle(self, width: float, height: float) -> "Box":
        """A box of this size with the same centre."""
        return Box(
            self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height
        )

    def is_level_with(self, other: "Box") -> bool:
        return self.y < other.bottom and other.y < self.bottom

    @property
    def centre_x(self) -> float:
        return self.x + self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height


class Rect(NamedTuple):
    box: Box
    fill: str = NONE
    stroke: str = NONE
    radius: float = 0


class Line(NamedTuple):
    points: Sequence[tuple[float, float]]
    stroke: str = NONE
    thickness: float = 1
    fill: str = NONE


class Words(NamedTuple):
    box: Box  # its lines share the height equally
    lines: Sequence[str]
    size: float
    bold: bool
    ink: str
    align: str = "left"
    link_ink: str = NONE  # its lines may have `spans`


class Glyph(NamedTuple):
    box: Box
    name: str
    ink: str


class Photo(NamedTuple):
    box: Box
    href: str
    radius: float = 0


Mark = Rect | Line | Words | Glyph | Photo
Marks = Iterator[Mark]
