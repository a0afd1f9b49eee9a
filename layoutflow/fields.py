"""Field types that take values as people type them, and refuse the rest with a reason."""

import math
import re
import reprlib
import unicodedata
from typing import Annotated, Any, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    model_validator,
)

from . import limits
from .errors import unknown


def name_key(name: str) -> str:
    """What is left of a name once letter case and the joints between words are ignored."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name)).casefold()


def _blank_is_none(value: Any) -> Any:
    return None if isinstance(value, str) and not value.strip() else value


def _number(value: Any) -> float | None:
    if _blank_is_none(value) is None:
        return None
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not math.isfinite(number):
        raise ValueError(f"should be a finite number, not {reprlib.repr(value)}")
    return int(number) if number.is_integer() else number


def _size(value: Any) -> float | None:
    number = _number(value)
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


Number = Annotated[Any, PlainValidator(_number, json_schema_input_type=float | None)]
Size = Annotated[Any, PlainValidator(_size, json_schema_input_type=float | None)]
Reference = Annotated[Any, PlainValidator(_reference, json_schema_input_type=int | str | None)]
Text = Annotated[str | None, BeforeValidator(_blank_is_none)]


class Checked(BaseModel):
    """An object whose own keys match in any letter case, and whose other keys pass through."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: Any) -> Any:
        fields = cls.__pydantic_fields__
        if not isinstance(data, dict) or data.keys() <= fields.keys():
            return data
        folded = {}
        for key, value in data.items():
            plain = str(key).strip().lower()
            if plain not in fields:
                _refuse_deep(value, limits.MAX_NESTING)
            folded[plain if plain in fields and plain not in data else key] = value
        return folded

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, without the fields that were left out."""
        data = {key: _plain(value) for key, value in self.__dict__.items() if value is not None}
        return data | (self.__pydantic_extra__ or {})


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, Checked) else value


def _refuse_deep(value: Any, levels_left: int) -> None:
    if isinstance(value, dict | list):
        if not levels_left:
            raise ValueError(f"values are nested more than {limits.MAX_NESTING} levels deep")
        for item in value.values() if isinstance(value, dict) else value:
            _refuse_deep(item, levels_left - 1)
