"""What every object of the data model shares: how its keys are read, and how it is copied."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationInfo, model_validator

from .. import limits
from .renaming import fold_case, read_fields
from .vocabulary import Vocabulary

AS_WRITTEN = "as written"  # the context of a validation in which no key stands in for another

_SCALARS = {str, int, float, bool, type(None)}


class Checked(BaseModel):
    """An object whose keys are read by its `vocabulary`. The user's own keys pass through."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, defer_build=True)
    vocabulary: ClassVar[Vocabulary]

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any, info: ValidationInfo) -> Any:
        fields = cls.__pydantic_fields__
        if not isinstance(data, dict) or data.keys() <= fields.keys():
            return data
        data = fold_case(data, fields)
        for key in data.keys() - fields.keys():
            refuse_deep(data[key])
        return data if info.context == AS_WRITTEN else read_fields(data, cls.vocabulary_for(data))

    @classmethod
    def vocabulary_for(cls, data: Mapping[Any, Any]) -> Vocabulary:
        return cls.vocabulary

    @property
    def own(self) -> dict[str, Any]:
        """The keys that are not fields, with their values."""
        return self.__pydantic_extra__ or {}

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, without the fields that were left out."""
        data = {key: value for key, value in self.__dict__.items() if value is not None} | self.own
        return data | {key: _plain(value) for key, value in _mutable(data)}

    def changed(self, **values: Any) -> Self:
        """A copy with these values, unchecked, whose other values are not shared with this one."""
        mutable = _mutable(self.__dict__ | self.own)
        copies = {key: _copied(value) for key, value in mutable if key not in values}
        return self.model_copy(update=copies | values)


def _mutable(data: dict[str, Any]) -> list[tuple[str, Any]]:
    return [(key, value) for key, value in data.items() if type(value) not in _SCALARS]


def _plain(value: Any) -> Any:
    return _copied(value, lambda item: item.to_dict())


def _copied(value: Any, copy: Callable[[Any], Any] = Checked.changed) -> Any:
    if isinstance(value, list):
        return [_copied(item, copy) for item in value]
    if isinstance(value, dict):
        return {key: _copied(item, copy) for key, item in value.items()}
    return copy(value) if isinstance(value, Checked) else value


def refuse_deep(value: Any, levels_left: int = limits.MAX_NESTING) -> None:
    if isinstance(value, dict | list):
        if not levels_left:
            raise ValueError(f"values are nested more than {limits.MAX_NESTING} levels deep")
        for item in value.values() if isinstance(value, dict) else value:
            refuse_deep(item, levels_left - 1)
