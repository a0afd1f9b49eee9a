"""A layout's elements in their surroundings, as far as those can be read off the boxes."""

import re
from functools import cached_property
from itertools import pairwise
from random import Random

import numpy as np

from ..layout import Layout
from ..layout.cuts import NO_HOLDER, holders
from ..layout.geometry import corners_from_xywh
from ..layout.outline import font_size_of, grows, word_of
from ..system import interruption
from .amounts import is_lit, share
from .emphasis import Emphasis
from .icons import icon_named
from .lettering import words_of
from .looks import CALENDAR, LOOKS, Look, look_of
from .marks import Box, Mark
from .painters import paint
from .pictures import picture_of, source_of
from .sheet import Sheet
from .subject import Subject
from .themes import USUAL_THEME, stated_theme
from .tones import tones
from .wording import Wording, word_marks, wording_of

SMALLEST_MONTH, TALLEST_LINE, TILE_GAP = 150, 88, 4.5  # points
_PERIOD = re.compile(r"1[DWMY]")  # as a tab of a price's history
_FULL_NAME = re.compile(r"\w+ [\w-]+\.?")


class Cast:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.sheet = layout, Sheet.of(layout)
        self.theme, own = stated_theme(layout.own) or USUAL_THEME, [e.own for e in layout.elements]
        fractions = np.reshape(layout.boxes(), (-1, 4))
        self.boxes = [Box(*box) for box in (fractions * (self.sheet[:2] * 2)).round(3).tolist()]
        self.surfaces = [word_of(keys, "surface") for keys in own]
        self.looks = [*map(look_of, layout.elements)]
        self.texts = [*map(words_of, own, self.looks)]
        self.looks = [self._look_in_place(index) for index in range(len(own))]
        self.tones = tones(self.looks, self.texts, self.surfaces)

        corners = corners_from_xywh(fractions)
        self.holder = _holders(corners, True)
        self.floating = self._floating()
        if self.floating:  # what lies under a dialog is not in it
            layer = np.isin(range(len(own)), [*self.floating])
            self.holder = _holders(corners, layer == layer[:, None])
        self.emphasis = Emphasis(
            self.looks, self.boxes, self.texts, own, self.holder, self.floating
        )

    def _look_in_place(self, index: int) -> Look:
        """A tall field takes several lines, and a large date picker shows a month. A field has no
        glyph of its own if the same icon stands next to it."""
        look, box = self.looks[index], self.boxes[index]
        if look.kind != "field":
            return look.on(self.surfaces[index])
        if look.name == "date" and not self.texts[index] and min(box[2:]) > SMALLEST_MONTH:
            return CALENDAR
        if look.name == "field" and box.height > TALLEST_LINE:
            return LOOKS["textarea"]
        near = slice(max(0, index - 1), index + 2)
        pairs = zip(self.looks[near], self.texts[near], strict=True)
        icons = [icon_named(text) for other, text in pairs if other.kind == "icon"]
        return LOOKS["field"] if look.glyph and any(look.glyph in one for one in icons) else look

    def _floating(self) -> set[int]:
        """Dialogs and drawers, and what they hold: by the rules if there are any, else by place."""
        by_place = [(i, holder) for i, holder in enumerate(self.holder) if holder is not None]
        pairs = self.layout.nested_pairs() or by_place
        found = {index for index, look in enumerate(self.looks) if look.kind == "overlay"}
        while more := {inner for inner, outer in pairs if outer in found} - found:
            found |= more
        return found

    def held(self, index: int | None) -> list[int]:
        return self.emphasis.held(index)

    def _choices(self, holder: int) -> list[int]:
        """Those whose being chosen shows on their holder: tabs, or a card's one radio button."""
        if self.looks[holder].name == "tabs":
            return self.held(holder)
        radios = [index for index in self.held(holder) if self.looks[index].name == "radio"]
        return radios if len(radios) == 1 else []

    @cached_property
    def _people(self) -> dict[int, str]:
        """Each avatar is of whoever is named next, if some of those are plainly names."""
        names = {
            index: self.texts[index + 1]
            for index, (look, after) in enumerate(pairwise(self.looks))
            if look.name == "avatar"
            and after.kind == "text"
            and self.texts[index + 1].count(" ") < 3
            and self.holder[index] == self.holder[index + 1]
        }
        return (
            names
            if any(name.istitle() and _FULL_NAME.fullmatch(name) for name in names.values())
            else {}
        )

    def _is_label(self, index: int) -> bool:
        return self.looks[index].name == "label" and bool(self.texts[index])

    def subject(self, index: int) -> Subject:
        element, box, look = self.layout.elements[index], self.boxes[index], self.looks[index]
        holder, inner = self.holder[index], self.held(index)
        held = {
            i: self.boxes[i]._replace(x=self.boxes[i].x - box.x, y=self.boxes[i].y - box.y)
            for i in inner
        }
        siblings = [other for other in self.held(holder) if other != index]
        like = [self.boxes[other] for other in siblings if self.looks[other].kind == look.kind]
        rows = [row for row in like if row.x == box.x] if look.kind in ("item", "toggle") else []
        tiles = like if look.kind == "picture" else []
        current = filter(self.emphasis.leads, self._choices(index))
        return Subject(
            look=look._replace(name="option") if index in self.emphasis.values else look,
            theme=self.theme._replace(accent=self.tones[index] or self.theme.accent),
            box=box._replace(x=0, y=0),
            canvas=Box(-box.x, -box.y, self.sheet.width, self.sheet.height),
            text=self.texts[index] or self._people.get(index, ""),
            picture=picture_of(element, self.layout),
            source=source_of(element),
            holder=None if holder is None else self.looks[holder],
            held=[*held.values()],
            current=next((held[i] for i in current), None),
            side=word_of(element.own, "align"),
            surface=self.surfaces[index],
            holder_surface=None if holder is None else self.surfaces[holder],
            leads=self.emphasis.leads(index),
            share=share(self.emphasis, index) if look.kind == "track" else 0,
            shows_a_period=look.kind == "chart" and any(map(_PERIOD.fullmatch, self.texts)),
            is_toned=bool(self.tones[index]),
            is_lit=is_lit(self.emphasis, index) if look.kind == "icon" else None,
            first_radio=self.emphasis.radio_group(index)[0] if look.name == "radio" else 0,
            grows=grows(element.own),
            stands_alone=not any(box.is_level_with(self.boxes[other]) for other in siblings),
            follows=any(abs(row.bottom - box.y) < 1 for row in rows),
            is_tile=any(_nearly_touch(box, tile) for tile in tiles),
            is_only_picture=sum(other.kind == "picture" for other in self.looks) == 1,
            is_labelled=index > 0 and self._is_label(index - 1),
            is_followed=any(abs(row.y - box.bottom) < 1 for row in rows),
            is_cover=holder is not None and box[:3] == self.boxes[holder][:3],
            on_page=self.sheet.is_page,
            # Filler stays as it is while a box is dragged.
            random=Random(f"{index} {round(box.width / 8)} {round(box.height / 8)}"),
        )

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


def _nearly_touch(one: Box, other: Box) -> bool:
    return one.y == other.y and 0 <= max(one.x - other.right, other.x - one.right) < TILE_GAP


def _holders(corners: np.ndarray, together: np.ndarray | bool) -> list[int | None]:
    found = holders(corners, together).tolist() if len(corners) else []
    return [None if holder == NO_HOLDER else holder for holder in found]
