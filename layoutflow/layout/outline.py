"""The keys that make a brief an outline. A stored layout may use any of them with another meaning,
so they are not fields: a value that we cannot read is the user's own, and passes through."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from .parts import Canvas
from .values import is_blank, is_word, name_key

WORDS = {
    "order": ("written", "any"),
    "arrange": ("row", "column", "grid"),
    "align": ("left", "center", "right"),
    "dock": ("top", "bottom"),
}
CONTENT = ("text", "src", "aspectratio")
ACROSS, DOWN = 0, 1
PHONE_WIDTH, PHONE_SHAPE = 360, 1.6  # in points; and its height over its width, at the least


def is_phone(canvas: Canvas) -> bool:
    return canvas.height >= PHONE_SHAPE * canvas.width


def value_of(own: Mapping[Any, Any], key: str) -> Any:
    """In any letter case."""
    return next((value for name, value in own.items() if name_key(str(name)) == key), None)


def word_of(own: Mapping[Any, Any], key: str) -> str | None:
    """The value, if it is one of the words that this key takes."""
    value = value_of(own, key) if own else None
    word = name_key(value) if isinstance(value, str) else None
    return word if word in WORDS[key] else None


def has_content(own: Mapping[Any, Any]) -> bool:
    values = (value_of(own, key) for key in CONTENT) if own else ()
    return any(is_word(value) and not is_blank(value) for value in values)


def stated_columns(own: Mapping[Any, Any]) -> int | None:
    text = str(value_of(own, "columns")).strip().removesuffix(".0")
    return int(text) or None if text.isdecimal() and len(text) < 10 else None


def arrangement_of(own: Mapping[Any, Any]) -> str | None:
    return word_of(own, "arrange") or ("grid" if stated_columns(own) else None)


def row_length(own: Mapping[Any, Any], count: int) -> int | None:
    """How many of `count` children stand side by side: every arrangement is a grid. None if open."""
    squarish = min(3, math.ceil(math.sqrt(count)))
    lengths = {"row": count, "column": 1, "grid": stated_columns(own) or squarish}
    return lengths.get(arrangement_of(own) or "")


def axis_between(first: int, second: int, length: int) -> int:
    """For two places in rows of this length."""
    return ACROSS if first // length == second // length else DOWN


def rows_of(items: Sequence[Any], length: int) -> list[Sequence[Any]]:
    return [items[start : start + length] for start in range(0, len(items), length)]
