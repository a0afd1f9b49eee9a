"""The keys that make a brief an outline. A stored layout may use any of them with another meaning,
so they are not fields: a value that we cannot read is the user's own, and passes through."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from .parts import Canvas
from .values import is_blank, is_word, name_key, to_number

WORDS = {
    "order": ("written", "any"),
    "arrange": ("row", "column", "grid"),
    "align": ("left", "center", "right"),
    "dock": ("top", "bottom"),
    "textalign": ("left", "center", "right"),
    "surface": ("none", "soft", "accent", "ruled", "strong"),
}
CONTENT = ("text", "src", "aspectratio")
_FLAGS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
ACROSS, DOWN = 0, 1
PHONE_WIDTH, PHONE_SHAPE = 360, 1.7  # in points; and its height over its width, at the least


def is_phone(canvas: Canvas) -> bool:
    return canvas.height >= PHONE_SHAPE * canvas.width


def value_of(own: Mapping[Any, Any], key: str) -> Any:
    """In any letter case."""
    return next((value for name, value in own.items() if _folded(name) == key), None)


@lru_cache(1024)
def _folded(name: Any) -> str:
    """A leading `_` marks a key as the user's own."""
    return "" if str(name).startswith("_") else name_key(str(name))


def word_of(own: Mapping[Any, Any], key: str) -> str | None:
    """The value, if it is one of the words that this key takes."""
    value = value_of(own, key) if own else None
    word = name_key(value) if isinstance(value, str) else None
    return word if word in WORDS[key] else None


def has_content(own: Mapping[Any, Any]) -> bool:
    values = (value_of(own, key) for key in CONTENT) if own else ()
    return any(is_word(value) and not is_blank(value) for value in values)


def text_of(own: Mapping[Any, Any]) -> str:
    text = value_of(own, "text") if own else None
    return str(text) if is_word(text) else ""


def aspect_ratio_of(own: Mapping[Any, Any]) -> float | None:
    """Given as 1.5 or "3:2"."""
    width, height, *_ = [*re.split("[:/x×]", str(value_of(own, "aspectratio"))), "1"]
    ratio = (_positive(width) or 0) / (_positive(height) or math.inf)
    return ratio if 0.01 <= ratio <= 100 else None


def font_size_of(own: Mapping[Any, Any]) -> float | None:
    return _positive(value_of(own, "fontsize")) if own else None


def _positive(value: Any) -> float | None:
    with suppress(ValueError):
        number = to_number(value)
        return number if number and number > 0 else None
    return None


def flag_of(own: Mapping[Any, Any], key: str) -> bool | None:
    return _FLAGS.get(str(value_of(own, key)).strip().lower()) if own else None


def grows(own: Mapping[Any, Any]) -> bool:
    return bool(flag_of(own, "grow"))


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
