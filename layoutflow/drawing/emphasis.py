"""What stands out where a layout does not say: the primary button, the current tab, the chosen
option, and how full a track is."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from ..layout.outline import flag_of
from .icons import UNKNOWN, icon_named
from .looks import Look
from .marks import Box

_DECLINES = re.compile(
    r"(cancel\w*|back|skip|no|not now|(maybe )?later|decline|close|discard|reset|clear|previous"
    r"|quit|unsubscribe|unfollow|remove|block|deny|don.t|can.t|reject|dismiss|(log|sign) ?out|atrás"
    r"|volver|voltar|annul\w+|retour|abbrechen|zurück|indietro|назад|отмен\w+|キャンセル|戻る|取消"
    r"|返回|취소|إلغاء)\b",
    re.I,
)
_DECIDES = re.compile(
    r"(add|apply|join|submit|buy|pay|book|order|continue|next|confirm|accept|allow|send|start|play"
    r"|watch|listen|resume|follow|get|check ?out|reserve|donate|directions|sign up|(log|sign) in"
    r"|reply|create|install|download|scan|answer|check|find|search|publish|new|record|schedule)\b",
    re.I,
)
_NUMBER = r"\d{1,7}(?:\.\d{1,3})?"
_SHARE = re.compile(
    rf"({_NUMBER}) ?(?:%|(?:\w{{1,12}} )?(?:/|of|de|sur|von|di|van|av|из) ?[$£€]?({_NUMBER}))"
)
_SUM = re.compile(r"(?<=[$£€])\d[\d,]{0,12}|\b\d{1,3}(?:,\d{3}){1,3}")
_VALUE = re.compile(r"\d\d?[:.]\d\d( ?[ap]m)?|[$£€] ?\d[\d.,]*|\d+ ?[%€]", re.I)
_SCORE = re.compile(r"[0-5][.,]\d")
_INPUTS = ("field", "toggle")
_KINDRED = ({"heart", "bookmark", "star"}, {"bell", "triangle-alert"})  # icons for one screen
CHOICES = 4  # so many buttons of one size, or three in a row, are options, and none is the way on
STARS = 5
WIDE = 0.45  # of the widest button
FEW_SHARES, FULLEST = (0.4, 0.62, 0.5), 0.8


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
            choices = [one for one in self._held(holder) if self.looks[one].name != "logo"]
            current = self._current(choices) if choices else None
            return current is not None and self._go_together(index, current, self.boxes[holder])
        if look.name == "choice":
            return index == self._current(self._named("choice"))
        if look.name == "button":
            return index in self.primary or index == self._chosen_option
        if checked is not None or look.name != "radio":
            return look.name == "switch" if checked is None else checked
        radios = self.radio_group(index)
        return index == radios[0] and not any(map(self._checked, radios))

    def radio_group(self, radio: int) -> list[int]:
        return next(group for group in self._radio_groups if radio in group)

    @cached_property
    def _radio_groups(self) -> list[list[int]]:
        radios = self._named("radio")
        groups = [radios[:1]]
        for earlier, later in pairwise(radios):
            groups += [[]] if self._asks_anew(earlier, later) else []
            groups[-1].append(later)
        return groups

    def _asks_anew(self, earlier: int, later: int) -> bool:
        """A new question stands between these radio buttons: over the later, or at the start of its row."""
        first, second = self.boxes[earlier], self.boxes[later]

        def is_a_question(index: int) -> bool:
            look, box = self.looks[index], self.boxes[index]
            if (
                look.kind != "text"
                or self.holder[index] != self.holder[later]
                or not self.texts[later]
            ):
                return False
            is_over = (
                box.bottom <= second.y and box.x < second.x + 1 and not box.is_level_with(first)
            )
            is_a_title = look.bold or look.name == "label" or self.texts[index].endswith("?")
            return box.is_level_with(second) or (is_over and is_a_title)

        return any(map(is_a_question, range(earlier + 1, later)))

    @cached_property
    def options(self) -> list[int]:
        """Buttons that are values to choose from, such as times or tips. A keypad's are not."""
        values = [
            i
            for i in self._named("button")
            if _VALUE.fullmatch(self.texts[i]) and not flag_of(self.own[i], "primary")
        ]
        return values if len(values) > 2 else []

    @cached_property
    def _chosen_option(self) -> int | None:
        """The marked one, or the one that other words name, or else the second."""
        others = " ".join(
            text for i, text in enumerate(self.texts) if i not in self.options
        ).split()
        named = [index for index in self.options if self.texts[index] in others]
        free = [index for index in self.options[1:] if self._checked(index) is None]
        return next(iter([*filter(self._checked, self.options), *named, *free]), None)

    def is_lit(self, star: int) -> bool | None:
        """In a rating, all but the last of five are. So is one before its score. Others are no rating."""
        stars = [
            i
            for i, text in enumerate(self.texts)
            if self.looks[i].kind == "icon" and text and icon_named(text) == "star"
        ]
        if star not in stars:
            return None
        row = [
            one
            for one in stars
            if self.boxes[one].is_level_with(self.boxes[star]) and abs(one - star) < STARS
        ]
        if len(row) > 2:
            return row.index(star) < STARS - 1
        return True if _SCORE.match("".join(self.texts[star + 1 : star + 2])) else None

    def share(self, index: int) -> float:
        """As its label or the words next to it say, such as "70%" or "3 of 7". Failing that, many
        tracks run from full to nearly empty."""
        for near in (index, index - 1, index + 1, index - 2):
            text = self.texts[near] if 0 <= near < len(self.texts) else ""
            if found := _SHARE.search(re.sub(r"(?<=\d),(?=\d{3})", "", text)):
                return min(1, float(found[1]) / (float(found[2] or 100) or 1))
        if ends := self._ends(index):
            return ends[0] / ends[1]
        alike = self._named(self.looks[index].name)
        if len(alike) <= len(FEW_SHARES):
            return FEW_SHARES[alike.index(index)]
        return FULLEST * (1 - alike.index(index) / len(alike)) ** 1.5

    def _ends(self, track: int) -> list[float]:
        """Of two sums under or over a progress bar: the one that is reached, and the whole."""
        for near in (self.texts[track + 1 : track + 3], self.texts[max(0, track - 2) : track]):
            sums = [float(one.replace(",", "")) for one in _SUM.findall(" ".join(near))]
            if self.looks[track].name == "progress" and len(sums) > 1 and sums[0] < sums[1]:
                return sums
        return []

    def _checked(self, index: int) -> bool | None:
        return flag_of(self.own[index], "checked")

    def _named(self, name: str) -> list[int]:
        return [index for index, look in enumerate(self.looks) if look.name == name]

    def _held(self, holder: int | None) -> list[int]:
        return [index for index, other in enumerate(self.holder) if other == holder]

    def _current(self, choices: Sequence[int]) -> int | None:
        """The marked one, or the one that a title names, or else the first if that is no search."""
        named = [i for title in self.titles for i in choices if self._stands_for(i, title)]
        named += filter(self._is_confirmed, choices)
        is_a_search = icon_named(self.texts[choices[0]]) == "search"
        likely = [*filter(self._checked, choices), *named, *([] if is_a_search else choices)]
        return likely[0] if likely else None

    def _is_confirmed(self, tab: int) -> bool:
        """The main button names it, as "Book Tuesday" does "Tue 10"."""
        word = self.texts[tab].partition(" ")[0]
        said = (one for index in self.primary for one in self.texts[index].split()[1:])
        return (
            len(word) > 2
            and self.looks[tab].kind == "text"
            and any(one.startswith(word) for one in said)
        )

    @cached_property
    def titles(self) -> list[str]:
        """The first two, such as a toolbar's and the heading under it."""
        pairs = zip(self.texts, self.looks, strict=True)
        return [
            text
            for text, look in pairs
            if text and look.bold and look.kind != "button" and look.name != "text"
        ][:2]

    def _stands_for(self, choice: int, title: str) -> bool:
        text = self.texts[choice]
        if self.looks[choice].kind != "icon":
            return bool(text) and f" {text}".casefold() in f" {title}".casefold()
        glyphs = {icon_named(name).removesuffix("s") for name in (text, title)}
        are_alike = len(glyphs) == 1 or any(glyphs <= kin for kin in _KINDRED)
        is_named = title.casefold().removesuffix("s") in icon_named(text).split("-")
        return is_named or (are_alike and UNKNOWN not in glyphs)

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
        """Not those that decline, or come again, or are options among their like. Of three plans
        side by side, the middle one."""
        sizes = {i: (round(self.boxes[i].width), round(self.boxes[i].height)) for i in buttons}
        by_size, by_text = Counter(sizes.values()), Counter(self.texts[i] for i in buttons)

        def may_lead(index: int) -> bool:
            text = self.texts[index]
            is_a_value = bool(text) and not any(map(str.isalpha, text))  # such as a time
            abreast = [one for one in self._beside(index) if self.holder[one] == self.holder[index]]
            are_equals = len(abreast) > 1 and not any(
                _DECLINES.match(self.texts[one]) for one in abreast
            )
            is_one_of_many = by_size[sizes[index]] >= CHOICES or (
                are_equals and by_size[sizes[index]] > 2
            )
            is_option = (
                is_a_value or index in self.options or (is_one_of_many and not _DECIDES.match(text))
            )
            plans = sorted([index, *self._in_other_cards(index)])
            if len(plans) == 3 and len({self.texts[plan] for plan in plans}) > 1:
                return index == plans[1]
            is_repeated = (bool(text) and by_text[text] > 1) or self._ends_like_rows(index)
            turns_a_page = bool(self._named("table")) and text.casefold() == "next"
            is_the_way_out = len(buttons) == 1 and text.casefold().startswith("back to")
            is_minor = turns_a_page or self._adds_a_picture(index)
            return not (
                is_option
                or is_minor
                or is_repeated
                or (_DECLINES.match(text) and not is_the_way_out)
                or self._is_a_twin(index)
            )

        return list(filter(may_lead, buttons))

    def _beside(self, button: int) -> list[int]:
        box = self.boxes[button]
        return [
            i for i in self._named("button") if i != button and box.is_level_with(self.boxes[i])
        ]

    def _ends_like_rows(self, button: int) -> bool:
        """It stands beside some words, as another of its size does above or below it."""
        x, _, width, _ = self.boxes[button]

        def ends_a_row(index: int) -> bool:
            before, box = self.boxes[index - 1], self.boxes[index]
            has_words = index > 0 and self.looks[index - 1].kind == "text" and before.right <= box.x
            return has_words and (box.x, box.width) == (x, width)

        return ends_a_row(button) and sum(map(ends_a_row, self._named("button"))) > 1

    def _adds_a_picture(self, button: int) -> bool:
        before = range(max(0, button - 2), button)
        return len(before) == 2 and all(
            self.looks[index].kind == "picture"
            and self.boxes[index].is_level_with(self.boxes[button])
            for index in before
        )

    def _in_other_cards(self, button: int) -> list[int]:
        return [one for one in self._beside(button) if self.holder[one] != self.holder[button]]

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
