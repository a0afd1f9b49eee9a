"""Field types that take values as people type them, and refuse the rest with a reason."""

import math
import re
import reprlib
import unicodedata
from functools import lru_cache
from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, PlainValidator

from ..errors import unknown


@lru_cache(maxsize=512)
def name_key(name: str) -> str:
    """What is left of a name once letter case and the joints between words are ignored."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name)).casefold()


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def to_number(value: Any) -> float | None:
    if is_blank(value):
        return None
    try:
        number = float(value.strip().removesuffix("px") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not math.isfinite(number):
        raise ValueError(f"should be a finite number, not {reprlib.repr(value)}")
    return int(number) if number.is_integer() else number


def _size(value: Any) -> float | None:
    number = to_number(value)
    if number is not None and number <= 0:
        raise ValueError(f"should be greater than 0, not {value}")
    return number


def _reference(value: Any) -> int | str | None:
    if value is not None and type(value) not in (int, str):
        raise ValueError(f"should be an element's name or index, not {reprlib.repr(value)}")
    return value


def one_of(what: str, choices: Any) -> BeforeValidator:
    by_key = {name_key(choice): choice for choice in get_args(choices)}

    def spell(value: Any) -> str:
        if name_key(str(value)) not in by_key:
            raise unknown(what, value, by_key.values())
        return by_key[name_key(str(value))]

    return BeforeValidator(spell)


Number = Annotated[Any, PlainValidator(to_number, json_schema_input_type=float | None)]
Size = Annotated[Any, PlainValidator(_size, json_schema_input_type=float | None)]
Reference = Annotated[Any, PlainValidator(_reference, json_schema_input_type=int | str | None)]
Text = Annotated[str | None, BeforeValidator(lambda text: None if is_blank(text) else text)]


def is_numeric(value: Any) -> bool:
    return bool(re.match(r"\s*[-+]?\.?\d", value)) if isinstance(value, str) else _is_number(value)


def in_per_cent(value: Any) -> bool:
    return isinstance(value, str) and value.rstrip().endswith("%")


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not isinstance(value, bool)


def is_word(value: Any) -> bool:
    return isinstance(value, str) or _is_number(value)


def are_objects(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return bool(items) and not any(is_word(item) or item in (None, True, False) for item in items)


def is_collection(value: Any) -> bool:
    return isinstance(value, list | tuple | dict) and bool(value)
