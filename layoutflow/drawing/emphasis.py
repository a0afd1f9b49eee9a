"""What stands out where a layout does not say: the primary button, the current tab, the chosen
option, and how full a track is."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..layout.outline import flag_of
from .icons import UNKNOWN, icon_named
from .looks import Look
from .marks import Box

_DECLINES = re.compile(
    r"(cancel\w*|back|skip|no|not now|(maybe )?later|decline|close|discard|reset|clear|previous"
    r"|quit|unsubscribe|unfollow|remove|block|deny|don.t|reject|dismiss|(log|sign) ?out|atrás"
    r"|volver|voltar|annul\w+|retour|abbrechen|zurück|indietro|назад|отмен\w+|キャンセル|戻る|取消"
    r"|返回|취소|إلغاء)\b",
    re.I,
)
_DECIDES = re.compile(
    r"(add|apply|join|submit|buy|pay|book|order|continue|next|confirm|accept|allow|send|start|play"
    r"|watch|listen|resume|follow|get|check ?out|reserve|donate|directions|sign up|(log|sign) in"
    r"|reply|create|install|download)\b",
    re.I,
)
_NUMBER = r"\d{1,7}(?:\.\d{1,3})?"
_SHARE = re.compile(
    rf"({_NUMBER}) ?(?:%|(?:\w{{1,12}} )?(?:/|of|de|sur|von|di|van|av|из) ?[$£€]?({_NUMBER}))"
)
_INPUTS = ("field", "toggle")
_KINDRED = ({"heart", "bookmark", "star"}, {"bell", "triangle-alert"})  # icons for one screen
CHOICES = 4  # so many buttons of one size are options, and none is the way on
WIDE = 0.45  # of the widest button
USUAL_SHARE, FULLEST = 0.4, 0.8


@dataclass
class Emphasis:
    """Each list has an entry for every element."""

    looks: Sequence[Look]
    boxes: Sequence[Box]
    texts: Sequence[str]
    own: Sequence[Mapping[Any, Any]]
    holder: Sequence[int | None]
    floating: set[int]  # dialogs, and what they hold

    def leads(self, index: int) -> bool:
        """Where nothing is `checked`, switches are on, and the first radio button is chosen."""
        look, holder, checked = self.looks[index], self.holder[index], self._checked(index)
        if holder is not None and self.looks[holder].is_switcher:
            current = self._current(holder)
            return current is not None and self._go_together(index, current, self.boxes[holder])
        if look.name == "button":
            return index in self.primary
        if checked is not None or look.name != "radio":
            return look.name == "switch" if checked is None else checked
        radios = self._named("radio")
        return index == radios[0] and not any(map(self._checked, radios))

    def share(self, index: int) -> float:
        """As its label or the words next to it say, such as "70%" or "3 of 7". Failing that, several
        tracks run from full to nearly empty."""
        for near in (index, index - 1, index + 1, index - 2):
            text = self.texts[near] if 0 <= near < len(self.texts) else ""
            if found := _SHARE.search(re.sub(r"(?<=\d),(?=\d{3})", "", text)):
                return min(1, float(found[1]) / (float(found[2] or 100) or 1))
        alike = self._named(self.looks[index].name)
        return FULLEST * (1 - alike.index(index) / len(alike)) ** 1.5 if alike[1:] else USUAL_SHARE

    def _checked(self, index: int) -> bool | None:
        return flag_of(self.own[index], "checked")

    def _named(self, name: str) -> list[int]:
        return [index for index, look in enumerate(self.looks) if look.name == name]

    def _held(self, holder: int | None) -> list[int]:
        return [index for index, other in enumerate(self.holder) if other == holder]

    def _current(self, bar: int) -> int | None:
        """The marked one, or the one that the screen's title names, or else the first. But a row of
        bare icons that does not begin at home may be on any of them."""
        choices = self._held(bar)
        titles = (text for text, look in zip(self.texts, self.looks, strict=True) if look.bold)
        title = next(filter(None, titles), "")
        named = [i for i in choices if title and self._stands_for(i, title)]
        is_navigation = self.looks[bar].name == "navigation"
        are_icons = is_navigation and all(self.looks[i].kind == "icon" for i in choices)
        is_unsure = title and are_icons and icon_named(self.texts[choices[0]]) != "house"
        likely = [*filter(self._checked, choices), *named, *([] if is_unsure else choices)]
        return likely[0] if likely else None

    def _stands_for(self, choice: int, title: str) -> bool:
        if self.looks[choice].kind != "icon":
            return self.texts[choice].casefold() == title.casefold()
        glyphs = {icon_named(text).removesuffix("s") for text in (self.texts[choice], title)}
        return UNKNOWN not in glyphs and (
            len(glyphs) == 1 or any(glyphs <= kin for kin in _KINDRED)
        )

    def _go_together(self, one: int, other: int, bar: Box) -> bool:
        """As an icon and its label do: in one cell of a bar, or in one row of an upright one."""
        first, second = self.boxes[one], self.boxes[other]
        if bar.height > bar.width:
            return first.is_level_with(second)
        return abs(first.centre_x - second.centre_x) < second.width / 2

    @cached_property
    def primary(self) -> set[int]:
        """Those that are marked; or else a wide one that may lead, and of those the decisive one."""
        marks = {index: flag_of(self.own[index], "primary") for index in self._named("button")}
        if any(marks.values()):
            return {index for index, mark in marks.items() if mark}
        fit = [index for index in self._may_lead([*marks]) if marks[index] is None]
        widest = max((self.boxes[index].width for index in fit), default=0)
        inputs = (
            box for box, look in zip(self.boxes, self.looks, strict=True) if look.kind in _INPUTS
        )
        last_input = max((box.y for box in inputs), default=0)

        def weight(index: int) -> tuple[float, ...]:
            width, is_decisive = self.boxes[index].width, bool(_DECIDES.match(self.texts[index]))
            is_over_all = index in self.floating
            is_wide, comes_last = width > WIDE * widest, self.boxes[index].bottom > last_input
            return is_over_all, is_wide, is_decisive, comes_last, self._place(index), round(width)

        return {max(fit, key=weight)} if fit else set()

    def _may_lead(self, buttons: Sequence[int]) -> list[int]:
        """Not those that decline, or come again, or are options among their like."""
        sizes = {i: (round(self.boxes[i].width), round(self.boxes[i].height)) for i in buttons}
        by_size, by_text = Counter(sizes.values()), Counter(self.texts[i] for i in buttons)

        def may_lead(index: int) -> bool:
            text = self.texts[index]
            is_option = by_size[sizes[index]] >= CHOICES and not _DECIDES.match(text)
            is_repeated = bool(text) and by_text[text] > 1
            return not (is_option or is_repeated or _DECLINES.match(text) or self._is_a_twin(index))

        return list(filter(may_lead, buttons))

    def _beside(self, button: int) -> list[int]:
        box = self.boxes[button]
        return [
            i for i in self._named("button") if i != button and box.is_level_with(self.boxes[i])
        ]

    def _is_a_twin(self, button: int) -> bool:
        """It is one of two around an icon, as two languages are around an arrow."""
        between = (
            (button + other) // 2 for other in self._beside(button) if abs(other - button) == 2
        )
        return any(self.looks[index].kind == "icon" for index in between)

    def _place(self, button: int) -> float:
        """A pair, and a screen's last row, lead on to their right."""
        box, siblings = self.boxes[button], self._held(self.holder[button])
        beside = [other for other in self._beside(button) if other in siblings]
        is_last = all(self.boxes[other].y < box.bottom for other in siblings)
        return box.x if len(beside) == 1 or (beside and is_last) else 0
