"""What stands out where a layout does not say: the current tab, the chosen option, a switch that is on."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from .amounts import done
from .ensemble import Ensemble
from .icons import UNKNOWN, icon_named
from .marks import Box
from .primary import primary, values

_OFF = re.compile(r"(off|disabled|paused|inactive)( since| until|$)", re.I)
_KINDRED = ({"heart", "bookmark", "star"}, {"bell", "triangle-alert"})  # icons for one screen


class Emphasis(Ensemble):
    @cached_property
    def primary(self) -> set[int]:
        return primary(self, self.values)

    @cached_property
    def values(self) -> list[int]:
        return values(self)

    def leads(self, index: int) -> bool:
        """Where nothing is `checked`, switches are on, and each group's first radio button is chosen."""
        look, holder, checked = self.looks[index], self.holder[index], self.checked(index)
        if holder is not None and self.looks[holder].is_switcher:
            choices = [one for one in self.held(holder) if self.looks[one].name != "logo"]
            current = self._current(choices) if choices else None
            return current is not None and self._go_together(index, current, self.boxes[holder])
        if look.name == "choice":
            return index == self._current(self.named("choice"))
        if look.name == "button":
            return index in self.primary or index == self._chosen_value
        if checked is not None:
            return checked
        if look.name == "radio":
            radios = self.radio_group(index)
            return index == radios[0] and not any(map(self.checked, radios))
        if look.name == "checkbox":
            return index in done(self)
        is_said_off = not self.text(index) and _OFF.match(self.text(index - 1))
        return look.name == "switch" and not is_said_off

    def radio_group(self, radio: int) -> list[int]:
        return next(group for group in self._radio_groups if radio in group)

    @cached_property
    def _radio_groups(self) -> list[list[int]]:
        radios = self.named("radio")
        groups = [radios[:1]]
        for earlier, later in pairwise(radios):
            between = range(earlier + 1, later)
            if any(
                self._asks(words, later) and not self.are_level(words, earlier) for words in between
            ):
                groups.append([])
            groups[-1].append(later)
        return groups

    def _asks(self, words: int, radio: int) -> bool:
        """They are a question: at the start of its row, or a title over it."""
        look, text = self.looks[words], self.texts[words]
        if look.kind != "text" or self.holder[words] != self.holder[radio] or not self.texts[radio]:
            return False
        is_a_title = look.bold or look.name == "label" or text.endswith("?")
        return self.are_level(words, radio) or (
            is_a_title and self.boxes[words].x < self.boxes[radio].x + 1
        )

    @cached_property
    def _chosen_value(self) -> int | None:
        """The marked one, or the one that the main button names, or else the second."""
        named = [index for index in self.values if self.texts[index] in self._confirmed]
        free = [index for index in self.values[1:] if self.checked(index) is None]
        return next(iter([*filter(self.checked, self.values), *named, *free]), None)

    @cached_property
    def _confirmed(self) -> list[str]:
        """The main button's words, after its verb."""
        return [word for index in self.primary for word in self.texts[index].split()[1:]]

    def _current(self, choices: Sequence[int]) -> int | None:
        """The marked one, or the one that a title names, or else the first if that is no search."""
        named = [i for title in self._titles for i in choices if self._stands_for(i, title)]
        named += filter(self._is_confirmed, choices)
        is_a_search = icon_named(self.texts[choices[0]]) == "search"
        likely = [*filter(self.checked, choices), *named, *([] if is_a_search else choices)]
        return likely[0] if likely else None

    def _is_confirmed(self, tab: int) -> bool:
        """As "Tue 10" is by "Book Tuesday"."""
        word = self.texts[tab].partition(" ")[0]
        is_a_word = len(word) > 2 and self.looks[tab].kind == "text"
        return is_a_word and any(one.startswith(word) for one in self._confirmed)

    @cached_property
    def _titles(self) -> list[str]:
        """The first two, such as a toolbar's and the heading under it."""
        pairs = zip(self.texts, self.looks, strict=True)
        bold = ((text, look) for text, look in pairs if text and look.bold)
        return [text for text, look in bold if look.name not in ("button", "text", "label")][:2]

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
        if bar.height > bar.width:
            return self.are_level(one, other)
        first, second = self.boxes[one], self.boxes[other]
        return abs(first.centre_x - second.centre_x) < second.width / 2
