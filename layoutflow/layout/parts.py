"""The parts of a layout. A field that is given is kept; one that is left out is generated."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from .. import limits
from . import keys
from .checked import Checked
from .values import Number, Reference, Size, Text, name_key, one_of, to_number
from .vocabulary import AXES, Vocabulary

FieldName = Literal["type", "x", "y", "width", "height", "cx", "cy"]
Edge = Literal["left", "right", "top", "bottom", "center_x", "center_y"]
RuleName = Literal[
    "above", "below", "left_of", "right_of", "inside", "apart",
    "align", "same_width", "same_height", "keep_out", "rows", "group",
]  # fmt: skip

FIELDS: tuple[FieldName, ...] = get_args(FieldName)
BOX_FIELDS = ("x", "y", "width", "height")
EQUALITIES = ("align", "same_width", "same_height")
RULE_TOLERANCE = 0.001
CANVAS = -1  # its index, where a rule names "canvas" in place of an element


_NEEDS = {
    "keep_out": BOX_FIELDS,
    "rows": ("rows",),
    "group": ("parts",),
    "align": ("a", "b", "edge"),
}


class Canvas(Checked):
    """The size of the page, in the units that the layout's numbers use."""

    vocabulary = keys.CANVAS

    width: Size
    height: Size

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if None in (self.width, self.height) or max(self.width, self.height) > limits.MAX_CANVAS:
            raise ValueError(f"needs a width and a height, each up to {limits.MAX_CANVAS:,}")
        return self


class Element(Checked):
    """One box. `x` and `y` are its top-left corner; `cx` and `cy`, its centre, may stand in."""

    vocabulary = keys.ELEMENT

    name: Text = None
    type: Text = None
    x: Number = None
    y: Number = None
    width: Size = None
    height: Size = None
    cx: Number = None
    cy: Number = None
    pinned: list[Annotated[FieldName, one_of("field", FieldName)]] | None = Field(
        None, description="If listed, only these fields count as given."
    )

    @model_validator(mode="after")
    def _check_pins(self) -> Self:
        for field in self.pinned or ():
            if self.value(field) is None:
                raise ValueError(f"{field} is pinned but has no value")
        return self

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict()
        left_blank = self.type is None and "type" in self.model_fields_set
        if left_blank and any(field == "type" for _, field in keys.ELEMENT.slips(self.own)):
            data["type"] = None  # or an own key such as `label` would be read back as the type
        return data

    def value(self, field: str) -> Any:
        """A field's value, worked out from the other two on its axis if need be, else None."""
        own = getattr(self, field)
        if own is not None or field == "type":
            return own
        axis = AXES[field in AXES[1]]
        start, centre, size = (getattr(self, name) for name in axis)
        if (start, centre, size).count(None) > 1:
            return None
        if start is None:
            return centre - size / 2
        return start + size / 2 if centre is None else 2 * (centre - start)

    @property
    def is_placed(self) -> bool:
        return None not in self.box_values()

    def box_values(self) -> list[Any]:
        """Its x, y, width and height, each None if it has no value."""
        return [self.value(field) for field in BOX_FIELDS]

    def given(self) -> dict[str, Any]:
        """The fields that generation keeps, with their values."""
        if self.pinned is not None:
            return {field: self.value(field) for field in self.pinned}
        values = self.__dict__
        return {field: values[field] for field in FIELDS if values[field] is not None}


class Rule(Checked):
    """A relation that the result should obey. `a` and `b` are names, or indexes from 0."""

    vocabulary = keys.RULE

    rule: Annotated[RuleName, one_of("rule", RuleName)]
    a: Reference = None
    b: Reference = None
    edge: Annotated[Edge, one_of("edge", Edge)] | None = None
    x: Number = None
    y: Number = None
    width: Size = None
    height: Size = None
    rows: list[list[Reference]] | None = Field(
        None, description="For `rows`: the elements of each row, which are alike and in order."
    )

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        needs = _NEEDS.get(self.rule, ("a", "b"))
        missing = [key for key in needs if getattr(self, key, None) is None]
        if missing:
            raise ValueError(f"{self.rule} needs {' and '.join(missing)}")
        if self.rule == "rows" and not (self.rows and self.rows[0] and _same_length(self.rows)):
            raise ValueError("rows should be lists of elements, all of one length")
        if self.rule == "group" and not _lists_elements(self.parts):
            raise ValueError("parts should be lists of elements")
        return self

    @classmethod
    def vocabulary_for(cls, data: Mapping[Any, Any]) -> Vocabulary:
        return keys.KEEP_OUT if name_key(str(data.get("rule"))) == "keepout" else cls.vocabulary

    @property
    def parts(self) -> list[list[int | str]]:
        """Of a group: the outermost elements of each child. Other rules may use the key as they like."""
        return self.own.get("parts")  # type: ignore[return-value]

    def references(self) -> list[int | str]:
        """The elements that the rule speaks of; for `rows`, row by row."""
        if self.rule in ("rows", "group"):
            lists = self.parts if self.rule == "group" else self.rows or []
            return [reference for listed in lists for reference in listed]
        return [] if self.rule == "keep_out" else [self.a, self.b]

    def least_gap(self) -> float:
        """Its `gap`, in canvas units. A stored rule may have any value there, so it is no field."""
        gap = to_number(self.own.get("gap")) or 0
        if gap and self.rule in EQUALITIES:
            raise ValueError(f"has no meaning for {self.rule}")
        if gap < 0:
            raise ValueError(f"should be 0 or more, not {gap:g}")
        return gap

    def __str__(self) -> str:
        if self.rule in ("keep_out", "rows", "group"):
            return self.rule
        return " ".join(filter(None, (repr(self.a), self.rule, self.edge, repr(self.b))))


def _same_length(rows: list[list[Any]]) -> bool:
    return len({len(row) for row in rows}) == 1


def _lists_elements(parts: Any) -> bool:
    are_lists = isinstance(parts, list) and all(isinstance(part, list) and part for part in parts)
    return (
        are_lists
        and bool(parts)
        and all(type(item) in (int, str) for part in parts for item in part)
    )
