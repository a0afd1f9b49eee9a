"""A layout as marks. The page and every picture format draw this."""

from random import Random
from typing import NamedTuple

import numpy as np

from ..errors import unknown
from ..layout import Layout
from ..layout.cuts import NO_HOLDER, holders
from ..layout.geometry import corners_from_xywh
from ..layout.outline import flag_of, font_size_of, word_of
from ..system import interruption
from .boxes import box_marks
from .emphasis import Button, filled_share, primary_button
from .icons import icon_named
from .lettering import printable, words_of
from .looks import CALENDAR, LOOKS, Look, look_of
from .marks import Box, Mark
from .painters import paint
from .pictures import picture_of, source_of
from .sheet import Sheet, picture_size
from .subject import Subject
from .themes import USUAL_THEME, stated_theme
from .wording import Wording, word_marks, wording_of

STYLES = ("mockup", "boxes")
SMALLEST_MONTH, TALLEST_LINE = 150, 88  # points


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
        self.theme = stated_theme(layout.own) or USUAL_THEME
        self.surfaces = [word_of(element.own, "surface") for element in layout.elements]
        self.looks = [look_of(e).on(s) for e, s in zip(layout.elements, self.surfaces, strict=True)]
        self.texts = [
            words_of(e.own, look) for e, look in zip(layout.elements, self.looks, strict=True)
        ]
        self.looks = [*map(_as_sized, self.looks, self.boxes, self.texts)]
        self.looks = [*map(self._without_a_second_glyph, range(len(self.looks)))]
        self.holder: list[int] = (
            holders(corners_from_xywh(fractions), True).tolist() if self.boxes else []
        )
        self.checked = [flag_of(element.own, "checked") for element in layout.elements]
        self.floating = self._floating()
        if self.floating:  # what lies under a dialog is not in it
            layer = np.isin(range(len(self.boxes)), [*self.floating])
            self.holder = holders(corners_from_xywh(fractions), layer == layer[:, None]).tolist()
        self.primary = self._primary_buttons()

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
            theme=self.theme,
            box=box._replace(x=0, y=0),
            canvas=Box(-box.x, -box.y, self.sheet.width, self.sheet.height),
            text=self.texts[index],
            picture=picture_of(element, self.layout),
            source=source_of(element),
            holder=None if holder == NO_HOLDER else self.looks[holder],
            held=held,
            current=next(leading, None) if self.looks[index].name == "tabs" else None,
            side=word_of(element.own, "align"),
            surface=self.surfaces[index],
            holder_surface=None if holder == NO_HOLDER else self.surfaces[holder],
            leads=self._leads(index),
            share=self._share(index) if self.looks[index].kind == "track" else 0,
            stands_alone=not any(_are_level(box, self.boxes[other]) for other in beside),
            is_followed=any(self._follows(box, other) for other in self.held(holder)),
            is_cover=holder != NO_HOLDER
            and self.looks[holder].kind == "panel"
            and box[:3] == self.boxes[holder][:3],
            on_page=self.sheet.is_page,
            # Filler stays as it is while a box is dragged.
            random=Random(f"{index} {round(box.width / 8)} {round(box.height / 8)}"),
        )

    def _without_a_second_glyph(self, index: int) -> Look:
        """A field shows none of its own if the same icon stands next to it."""
        look, near = self.looks[index], range(max(0, index - 1), min(index + 2, len(self.looks)))
        icons = (icon_named(self.texts[i]) for i in near if self.looks[i].kind == "icon")
        is_doubled = look.kind == "field" and look.glyph and any(look.glyph in one for one in icons)
        return LOOKS["field"] if is_doubled else look

    def held(self, index: int) -> list[int]:
        return [inner for inner, holder in enumerate(self.holder) if holder == index]

    def _follows(self, box: Box, other: int) -> bool:
        return self.looks[other].kind == "item" and 0 < self.boxes[other].y - box.y < box.height + 1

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
        if holder != NO_HOLDER and self.looks[holder].is_switcher:
            choices = self.held(holder)
            chosen = next((i for i in choices if self.checked[i]), min(choices))
            return _go_together(self.boxes[index], self.boxes[chosen], self.boxes[holder])
        if look.name == "button":
            return index in self.primary
        if self.checked[index] is not None or look.name != "radio":
            return self.checked[index] or (look.name == "switch" and self.checked[index] is None)
        radios = [i for i, other in enumerate(self.looks) if other.name == "radio"]
        return index == radios[0] and not any(self.checked[i] for i in radios)

    def _primary_buttons(self) -> set[int | None]:
        """Those that are marked, or else the likeliest."""
        numbers = [index for index, look in enumerate(self.looks) if look.name == "button"]
        marks = {index: flag_of(self.layout.elements[index].own, "primary") for index in numbers}
        if any(marks.values()):
            return {index for index in numbers if marks[index]}
        buttons = [
            Button(i, self.texts[i], self.boxes[i], i in self.floating, self._closes(i))
            for i in numbers
            if marks[i] is None and not self._has_a_twin(i)
        ]
        return {primary_button(buttons)}

    def _has_a_twin(self, index: int) -> bool:
        """It is one of two buttons around an icon, as two languages are around an arrow."""
        rows = (self.looks[start : start + 3] for start in (index - 2, index) if start >= 0)
        beside = [i for i in (index - 2, index + 2) if 0 <= i < len(self.boxes)]
        is_level = any(_are_level(self.boxes[index], self.boxes[i]) for i in beside)
        return is_level and ["button", "icon", "button"] in (
            [one.name for one in row] for row in rows
        )

    def _closes(self, index: int) -> bool:
        box = self.boxes[index]
        others = [other for other in self.held(self.holder[index]) if other != index]
        beside = [
            i for i in others if self.looks[i].name == "button" and _are_level(box, self.boxes[i])
        ]
        is_last = all(self.boxes[other].y < box.bottom for other in others)
        return len(beside) == 1 or (bool(beside) and is_last)

    def _share(self, index: int) -> float:
        """By its own label, or else by the words next to it."""
        near = (index, index - 1, index + 1, index - 2)
        return filled_share([self.texts[i] for i in near if 0 <= i < len(self.texts)])


def _as_sized(look: Look, box: Box, text: str) -> Look:
    """A tall field takes several lines, and a large date picker shows a month."""
    if look.name == "date" and not text and min(box.width, box.height) > SMALLEST_MONTH:
        return CALENDAR
    return LOOKS["textarea"] if look.name == "field" and box.height > TALLEST_LINE else look


def _go_together(one: Box, other: Box, bar: Box) -> bool:
    """As an icon and its label do: in one cell of a bar, or in one row of a bar that stands upright."""
    if bar.height > bar.width:
        return _are_level(one, other)
    return abs(one.x + one.width / 2 - other.x - other.width / 2) < other.width / 2


def _are_level(one: Box, other: Box) -> bool:
    return one.y < other.bottom and other.y < one.bottom
