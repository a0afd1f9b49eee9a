"""A layout as marks. The page and every picture format draw this."""

import re
from collections import Counter
from random import Random
from typing import NamedTuple

import numpy as np

from ..errors import unknown
from ..layout import Layout
from ..layout.cuts import NO_HOLDER, holders
from ..layout.geometry import corners_from_xywh
from ..layout.outline import flag_of, font_size_of, text_of, word_of
from ..system import interruption
from .boxes import box_marks
from .lettering import printable
from .looks import look_of
from .marks import Box, Mark
from .painters import Subject, is_filled_bar, paint
from .pictures import picture_of
from .sheet import Sheet, picture_size
from .wording import Wording, word_marks, wording_of

STYLES = ("mockup", "boxes")
_DISMISSIVE = re.compile(r"(cancel|back|skip|no|not now|later|decline|close|discard|reset)\b", re.I)
_DECISIVE = re.compile(
    r"(add|apply|join|submit|buy|pay|book|order|continue|next|confirm|accept|sign up)\b", re.I
)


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
        self.checked = [flag_of(element.own, "checked") for element in layout.elements]
        self.floating = self._floating()
        if self.floating:  # what lies under a dialog is not in it
            layer = np.isin(range(len(self.boxes)), [*self.floating])
            self.holder = holders(corners_from_xywh(fractions), layer == layer[:, None]).tolist()
        self.primary = self._primary_button()

    def subject(self, index: int) -> Subject:
        element, box, holder = self.layout.elements[index], self.boxes[index], self.holder[index]
        inner = self.held(index)
        held = [
            self.boxes[i]._replace(x=self.boxes[i].x - box.x, y=self.boxes[i].y - box.y)
            for i in inner
        ]
        leading = (one for i, one in zip(inner, held, strict=True) if self._leads(i))
        beside = (other for other in self.held(holder) if other != index)
        return Subject(
            look=self.looks[index],
            box=box._replace(x=0, y=0),
            canvas=Box(-box.x, -box.y, self.sheet.width, self.sheet.height),
            text=self.texts[index],
            picture=picture_of(element, self.layout),
            holder=None if holder == NO_HOLDER else self.looks[holder],
            held=held,
            current=next(leading, None) if self.looks[index].name == "tabs" else None,
            side=word_of(element.own, "align"),
            on_accent=holder != NO_HOLDER and is_filled_bar(self.looks[holder], self.boxes[holder]),
            leads=self._leads(index),
            stands_alone=not any(_are_level(box, self.boxes[other]) for other in beside),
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

    def _leads(self, index: int) -> bool:
        """Where nothing is `checked`, switches are on, and the first tab or radio button is chosen."""
        look, holder = self.looks[index], self.holder[index]
        if holder != NO_HOLDER and self.looks[holder].name in ("tabs", "navigation"):
            choices = self.held(holder)
            chosen = next(
                (i for i in choices if self.checked[i]), min(choices, key=self.boxes.__getitem__)
            )
            return (
                abs(_middle(self.boxes[index]) - _middle(self.boxes[chosen]))
                < self.boxes[chosen].width / 2
            )
        if look.name == "button":
            return index == self.primary
        if self.checked[index] is not None or look.name != "radio":
            return self.checked[index] or (look.name == "switch" and self.checked[index] is None)
        radios = [i for i, other in enumerate(self.looks) if other == look]
        return index == radios[0] and not any(self.checked[i] for i in radios)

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


def _middle(box: Box) -> float:
    return box.x + box.width / 2


def _are_level(one: Box, other: Box) -> bool:
    return one.y < other.bottom and other.y < one.bottom
