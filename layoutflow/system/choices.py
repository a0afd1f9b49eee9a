"""A base for settings: pydantic checks them, and a mistake becomes one line."""

from collections.abc import Collection, Mapping
from typing import Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..errors import explain, unknown


class Choices(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        for name in keywords.keys() - cls.model_fields.keys():
            raise unknown("setting", name, cls.model_fields)
        try:
            return cls.model_validate(keywords)
        except ValidationError as error:
            raise explain(error) from None


def between(least: float, most: float) -> Any:
    return Field(ge=least, le=most)


def among(what: str, names: Collection[str]) -> BeforeValidator:
    def check(name: Any) -> Any:
        if not isinstance(name, str) or name not in names:
            raise unknown(what, name, names)
        return name

    return BeforeValidator(check)
