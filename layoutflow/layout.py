"""The public data model. A field that is given is kept; one that is left out is generated."""

import reprlib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    Field,
    PrivateAttr,
    ValidationError,
    field_validator,
    model_validator,
)

from . import limits
from .errors import LayoutFlowError, explain
from .fields import Checked, Number, Reference, Size, Text, one_of
from .repeats import expand_repeats

FieldName = Literal["type", "x", "y", "width", "height", "cx", "cy"]
Edge = Literal["left", "right", "top", "bottom", "center_x", "center_y"]
RuleName = Literal[
    "above", "below", "left_of", "right_of", "inside", "apart",
    "align", "same_width", "same_height", "keep_out", "rows",
]  # fmt: skip

FIELDS: tuple[FieldName, ...] = get_args(FieldName)
BOX_FIELDS = ("x", "y", "width", "height")
AXES = (("x", "cx", "width"), ("y", "cy", "height"))
RULE_TOLERANCE = 0.001


class Canvas(Checked):
    """The size of the page, in the units that the layout's numbers use."""

    width: Size
    height: Size

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if None in (self.width, self.height) or max(self.width, self.height) > limits.MAX_CANVAS:
            raise ValueError(f"needs a width and a height, each up to {limits.MAX_CANVAS:,}")
        return self


class Element(Checked):
    """One box. `x` and `y` are its top-left corner; `cx` and `cy`, its centre, may stand in."""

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

    def given(self) -> dict[str, Any]:
        """The fields that generation keeps, with their values."""
        if self.pinned is not None:
            return {field: self.value(field) for field in self.pinned}
        values = self.__dict__
        return {field: values[field] for field in FIELDS if values[field] is not None}


class Rule(Checked):
    """A relation that the result should obey. `a` and `b` are names, or indexes from 0."""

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
        needs = {"keep_out": BOX_FIELDS, "rows": ("rows",), "align": ("a", "b", "edge")}
        missing = [key for key in needs.get(self.rule, ("a", "b")) if getattr(self, key) is None]
        if missing:
            raise ValueError(f"{self.rule} needs {' and '.join(missing)}")
        if self.rule == "rows" and not (self.rows and self.rows[0] and _same_length(self.rows)):
            raise ValueError("rows should be lists of elements, all of one length")
        return self

    def references(self) -> list[int | str]:
        """The elements that the rule speaks of; for `rows`, row by row."""
        if self.rule == "rows":
            return [reference for row in self.rows or () for reference in row]
        return [] if self.rule == "keep_out" else [self.a, self.b]

    def __str__(self) -> str:
        if self.rule in ("keep_out", "rows"):
            return self.rule
        return " ".join(filter(None, (repr(self.a), self.rule, self.edge, repr(self.b))))


def _same_length(rows: list[list[Any]]) -> bool:
    return len({len(row) for row in rows}) == 1


class Layout(Checked):
    """Elements on a canvas. Without `canvas`, numbers are fractions from 0 to 1."""

    canvas: Canvas | None = None
    elements: list[Element] = Field([], max_length=limits.MAX_ELEMENTS)
    rules: list[Rule] | None = Field(None, max_length=limits.MAX_RULES)
    unmet: list[int] | None = Field(None, description="In results: indexes of the broken rules.")

    _origin: str = PrivateAttr("")  # where it was read, for messages
    _page: Canvas | None = PrivateAttr(None)  # the model's page shape, for drawing fractions

    @classmethod
    def from_dict(cls, data: "Layout | Mapping[str, Any]", origin: str = "") -> "Layout":
        """Check plain data. `origin`, such as a file and line, opens any message about it."""
        if isinstance(data, Layout):
            return data
        try:
            layout = cls.model_validate(data)
        except ValidationError as error:
            raise explain(error, origin) from None
        layout._origin = origin
        return layout

    @classmethod
    def load(cls, path: str | Path) -> "Layout":
        """Read a file that holds one layout. `formats.read` streams a file of many."""
        from .formats import read_one

        return read_one(path)

    def save(self, path: str | Path) -> None:
        """Write data or a picture, in the format that the extension names."""
        from .formats import write

        write([self], path)

    def _repr_svg_(self) -> str:
        from .formats.svg import to_svg

        return to_svg(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self.to_dict() == other.to_dict()

    @property
    def origin(self) -> str:
        return self._origin

    @property
    def size(self) -> tuple[float, float]:
        """The canvas in the layout's own units: (1, 1) for fractions."""
        return (self.canvas.width, self.canvas.height) if self.canvas else (1, 1)

    @property
    def page(self) -> Canvas | None:
        """The shape to draw it in: its canvas, or that of the model that generated it."""
        return self.canvas or self._page

    def set_page(self, page: Canvas) -> None:
        self._page = page

    def index(self, reference: int | str) -> int:
        """The position of the element that a rule names."""
        if isinstance(reference, str):
            named = [i for i, element in enumerate(self.elements) if element.name == reference]
            if len(named) > 1:
                raise ValueError(f"{len(named)} elements are named {reprlib.repr(reference)}")
            if named:
                return named[0]
            if not reference.isdecimal():
                raise ValueError(f"no element is named {reprlib.repr(reference)}")
        if reference is None or not 0 <= int(reference) < len(self.elements):
            raise ValueError(f"there is no element {reference} among {len(self.elements)}")
        return int(reference)

    def nested_pairs(self) -> list[tuple[int, int]]:
        """The (inner, outer) indexes of each `inside` rule."""
        return [(self.index(r.a), self.index(r.b)) for r in self.rules or () if r.rule == "inside"]

    def boxes(self) -> list[tuple[float, float, float, float]]:
        """Each element's x, y, width and height in canvas fractions. All must have a value."""
        across, down = self.size
        boxes = []
        for index, element in enumerate(self.elements):
            x, y, width, height = values = [element.value(field) for field in BOX_FIELDS]
            if None in values:
                missing = BOX_FIELDS[values.index(None)]
                raise LayoutFlowError(f"element {index} has no {missing}", self._origin)
            boxes.append((x / across, y / down, width / across, height / down))
        return boxes

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        data = cls._fold_keys(data)  # type: ignore[operator]
        if "elements" not in data:  # an empty brief is fine; a misplaced one must not pass for it
            for key, value in data.items():
                if key in FIELDS or (key != "rules" and isinstance(value, list) and value):
                    raise ValueError(f'it has {reprlib.repr(key)} but no "elements": [...]')
        return expand_repeats(data)

    @field_validator("elements", "rules", mode="before")
    @classmethod
    def _refuse_too_many(cls, items: Any, info: Any) -> Any:
        most = limits.MAX_ELEMENTS if info.field_name == "elements" else limits.MAX_RULES
        if isinstance(items, list) and len(items) > most:
            raise ValueError(f"there are {len(items):,}; a layout holds at most {most}")
        return [] if items is None and info.field_name == "elements" else items

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        for index, element in enumerate(self.elements):
            self._check_numbers(element.__dict__, f"element {index}")
        for index, rule in enumerate(self.rules or ()):
            self._check_numbers(rule.__dict__, f"rule {index}")
            try:
                members = [self.index(reference) for reference in rule.references()]
            except ValueError as error:
                raise LayoutFlowError(str(error), f"rule {index}") from None
            if len(set(members)) < len(members):
                raise LayoutFlowError("it names one element twice", f"rule {index}")
        return self

    def _check_numbers(self, values: dict[str, Any], where: str) -> None:
        reach = limits.MAX_OVERHANG if self.canvas else limits.MAX_FRACTION
        for axis, length in zip(AXES, self.size, strict=True):
            start, centre, size = numbers = [values.get(field) for field in axis]
            for field, number in zip(axis, numbers, strict=True):
                if number is not None and abs(number) > reach * length:
                    cause = "is far off the canvas" if self.canvas else _PIXELS
                    raise LayoutFlowError(f"{number:g} {cause}", f"{where}, {field}")
            if start is None or centre is None:
                continue
            mismatch = 0 if size is None else abs(start + size / 2 - centre)
            if centre <= start or mismatch > RULE_TOLERANCE * length:
                raise LayoutFlowError(f"{', '.join(axis)} contradict each other", where)


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a layout as it may be given, `repeat` and `children` included."""
    schema = Layout.model_json_schema()
    schema["$defs"]["Element"]["properties"] |= {
        "repeat": {
            "type": "integer",
            "minimum": 1,
            "description": "This many like rows, in order.",
        },
        "children": {"type": "array", "items": {"$ref": "#/$defs/Element"}},
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


_PIXELS = (
    "looks like pixels, but without a canvas numbers are fractions from 0 to 1; "
    "give the canvas's width and height"
)
