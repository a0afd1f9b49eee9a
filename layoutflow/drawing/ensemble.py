"""A layout's elements side by side, to read from them what it does not say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..layout.outline import flag_of
from .looks import Look
from .marks import Box


@dataclass
class Ensemble:
    """Each list has an entry for every element."""

    looks: Sequence[Look]
    boxes: Sequence[Box]
    texts: Sequence[str]
    own: Sequence[Mapping[Any, Any]]
    holder: Sequence[int | None]
    floating: set[int]  # dialogs, and what they hold

    def named(self, name: str) -> list[int]:
        return [index for index, look in enumerate(self.looks) if look.name == name]

    def held(self, holder: int | None) -> list[int]:
        return [index for index, other in enumerate(self.holder) if other == holder]

    def checked(self, index: int) -> bool | None:
        return flag_of(self.own[index], "checked")

    def text(self, index: int) -> str:
        """Nothing, past either end."""
        return self.texts[index] if 0 <= index < len(self.texts) else ""

    def are_level(self, one: int, other: int) -> bool:
        return self.boxes[one].is_level_with(self.boxes[other])
