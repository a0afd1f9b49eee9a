"""A layout as marks. The page and every picture format draw this."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ..errors import unknown
from ..layout import Layout
from ..layout.cuts import NO_HOLDER, holders
from ..layout.geometry import corners_from_xywh
from ..layout.outline import font_size_of, text_of, word_of
from ..system import interruption
from .boxes import box_marks
from .lettering import printable
from .looks import look_of
from .marks import Box, Mark
from .painters import Subject, paint
from .pictures import picture_of
from .sheet import Sheet, picture_size
from .wording import Wording, word_marks, wording_of

STYLES = ("mockup", "boxes")
_DISMISSIVE = re.compile(r"(cancel|back|skip|no|not now|later|decline|close|discard|reset)\b", re.I)
_DECISIVE = re.compile(r"(add|buy|pay|book|order|continue|next|confirm|accept|sign up)\b", re.I)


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


class Cast:
    """A layout's elements in their surroundings."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.sheet = layout, Sheet.of(layout)
        fractions = np.reshape(layout.boxes(), (-1, 4))
        points = fractions * (self.sheet[:2] * 2)
        self.boxes = [Box(*box) for box in points.round(3).tolist()]
        self.looks = [look_of(element) for element in layout.elements]
        self.texts = [printable(text_of(element.own)) for element in layout.elements]
        self.holder: list[int] = (
            holders(corners_from_xywh(fractions), True).tolist() if self.boxes else []
        )
        self.floating = self._floating()
        if self.floating:  # what lies under a dialog is not in it
            layer = np.isin(range(len(self.boxes)), [*self.floating])
            self.holder = holders(corners_from_xywh(fractions), layer == layer[:, None]).tolist()
        self.primary = self._primary_button()

    def subject(self, index: int) -> Subject:
        element, box, holder = self.layout.elements[index], self.boxes[index], self.holder[index]
        siblings = [i for i, other in enumerate(self.holder) if other == holder and i != index]
        return Subject(
            look=self.looks[index],
            box=box._replace(x=0, y=0),
            canvas=Box(-box.x, -box.y, self.sheet.width, self.sheet.height),
            text=self.texts[index],
            picture=picture_of(element, self.layout),
            holder=None if holder == NO_HOLDER else self.looks[holder],
            held=[
                self.boxes[i]._replace(x=self.boxes[i].x - box.x, y=self.boxes[i].y - box.y)
                for i in self.held(index)
            ],
            side=word_of(element.own, "align"),
            leads=self._leads(index, siblings),
            stands_alone=not any(_are_level(box, self.boxes[other]) for other in siblings),
            on_page=self.sheet.is_page,
            # Filler stays as it is while a box is dragged.
            random=Random(f"{index} {round(box.width / 8)} {round(box.height / 8)}"),
        )

    def held(self, index: int) -> list[int]:
        return [inner for inner, holder in enumerate(self.holder) if holder == index]

    def wording(self, index: int, subject: Subject) -> Wording | None:
        own = self.layout.elements[index].own
        size = font_size_of(own)
        return wording_of(subject, size and size / self.sheet.unit, word_of(own, "textalign"))

    def marks(self, index: int) -> list[Mark]:
        interruption.check()
        subject = self.subject(index)
        marks, wording = paint(subject), self.wording(index, subject)
        return marks + list(word_marks(subject, wording)) if wording else marks

    def back_to_front(self) -> list[int]:
        """Larger boxes lie behind smaller ones, but a dialog and what it holds lie over the rest."""
        return sorted(
            range(len(self.boxes)),
            key=lambda i: (i in self.floating, -self.boxes[i].width * self.boxes[i].height),
        )

    def _floating(self) -> set[int]:
        """Dialogs and drawers, and what they hold: by the rules if there are any, else by place."""
        pairs = self.layout.nested_pairs() or list(enumerate(self.holder))
        found = {index for index, look in enumerate(self.looks) if look.kind == "overlay"}
        while more := {inner for inner, outer in pairs if outer in found} - found:
            found |= more
        return found

    def _leads(self, index: int, siblings: Sequence[int]) -> bool:
        look, box, holder = self.looks[index], self.boxes[index], self.holder[index]
        if holder != NO_HOLDER and self.looks[holder].name in ("tabs", "navigation"):
            return all(self.boxes[other].right > box.x for other in siblings)
        if look.name == "button":
            return index == self.primary
        return look not in self.looks[:index]

    def _primary_button(self) -> int | None:
        """The widest that is one of a kind and does not decline; of equals, the most decisive."""
        buttons = [index for index, look in enumerate(self.looks) if look.name == "button"]
        counts = Counter(self.texts[index] for index in buttons if self.texts[index])
        fit = [
            i for i in buttons if counts[self.texts[i]] < 2 and not _DISMISSIVE.match(self.texts[i])
        ]
        return max(
            fit,
            key=lambda i: (
                i in self.floating,
                round(self.boxes[i].width),
                bool(_DECISIVE.match(self.texts[i])),
            ),
            default=None,
        )


def _are_level(one: Box, other: Box) -> bool:
    return one.y < other.bottom and other.y < one.bottom
