"""`Layout`: elements on a canvas, and the rules between them."""

import reprlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import Field, PrivateAttr, ValidationError, ValidationInfo, model_validator

from .. import limits
from ..errors import LayoutFlowError, explain
from . import keys, outlet
from .checked import AS_WRITTEN, Checked
from .flatten import flat_layout
from .parts import BOX_FIELDS, CANVAS, EQUALITIES, RULE_TOLERANCE, Canvas, Element, Rule
from .renaming import named
from .slips import find_slip, outline_slip, require_only_our_keys
from .values import is_numeric, name_key
from .vocabulary import AXES


class Provenance(NamedTuple):
    """Where a layout came from. It is not part of the layout's data, and results inherit it."""

    origin: str = ""  # the file and the place in it, for messages
    page: Canvas | None = None  # the shape to draw fractions in
    types: Sequence[str] = ()  # of the model that generated it
    categories: Sequence[Mapping[str, Any]] = ()  # of the COCO file that held it
    image_id: Any = None  # in that file
    image_name: str | None = None  # of its picture, while that still shows it
    lines: Sequence[int] = ()  # of each element, in a text that lists them
    in_points: bool = False  # it has no canvas only because it is to have its model's page
    model: str | None = None  # the bundled one that its kind of file is for
    # Where its pictures are; None for a visitor's, which may name none.
    folder: Path | None = Path()
    lent: Mapping[str, float] = {}  # the shapes of pictures that whoever shows it will put in


class Layout(Checked):
    """Elements on a canvas. Without `canvas`, numbers are fractions from 0 to 1."""

    vocabulary = keys.LAYOUT

    canvas: Canvas | None = None
    elements: list[Element] = Field([], max_length=limits.MAX_ELEMENTS)
    rules: list[Rule] | None = Field(None, max_length=limits.MAX_RULES)
    unmet: list[int] | None = Field(None, description="In results: indexes of the broken rules.")

    _provenance: Provenance = PrivateAttr(default_factory=Provenance)

    @classmethod
    def from_dict(cls, data: "Layout | Mapping[str, Any]", origin: str = "") -> "Layout":
        """Check plain data. `origin`, such as a file and line, opens any message about it.

        A layout that is valid only if keys such as `w` are the user's own opens that way, whole.
        `understood` then says what is wrong with them.
        """
        if isinstance(data, Layout):
            return data
        try:
            return cls._validated(data, origin)
        except LayoutFlowError:
            with suppress(LayoutFlowError):
                return cls._validated(data, origin, AS_WRITTEN)
            raise

    @classmethod
    def _validated(cls, data: Any, origin: str, context: str | None = None) -> "Layout":
        try:
            layout = cls.model_validate(data, context=context)
        except ValidationError as error:
            raise explain(error, origin) from None
        return layout.with_provenance(Provenance(origin))

    def understood(self) -> "Layout":
        """This layout, fit to generate from: refused if a key may be meant, but would be ignored."""
        if "elements" not in self.model_fields_set:
            require_only_our_keys(self.own, self.origin)
        if self._slip() is None:
            return self
        again = self._validated(self.to_dict(), self.origin).with_provenance(self.provenance)
        if slip := again._slip():
            raise LayoutFlowError(slip, self.origin)
        return again

    def _slip(self) -> str | None:
        return find_slip(self.own, self.elements, self.rules, self.canvas) or self._outline_slip()

    def _outline_slip(self) -> str | None:
        holders = {outer for _, outer in self.nested_pairs()}
        arranging = {
            f"element {i}": self.elements[i].own
            for i in sorted(holders)
            if not self.elements[i].is_placed
        }
        arranging |= {
            f"rule {i}": r.own for i, r in enumerate(self.rules or ()) if r.rule == "group"
        }
        return outline_slip(self.own, arranging)

    @classmethod
    def load(cls, path: str | Path) -> "Layout":
        """Read a file that holds one layout. `formats.read` streams a file of many."""
        return outlet.formats().read_one(path)

    def save(self, path: str | Path, style: str = "mockup") -> None:
        """Write data or a picture, in the format that the extension names. The other style is `boxes`."""
        outlet.formats().save(self, path, style)

    def _repr_svg_(self) -> str:
        return outlet.formats().to_svg(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self.to_dict() == other.to_dict()

    @property
    def provenance(self) -> Provenance:
        return self._provenance

    @property
    def origin(self) -> str:
        return self.provenance.origin

    def with_provenance(self, provenance: Provenance) -> Self:
        self._provenance = provenance
        return self

    def made_by(self, page: Canvas, types: Sequence[str]) -> Self:
        """Note its model's page and types. It no longer matches any picture of its input."""
        return self.with_provenance(
            self.provenance._replace(page=page, types=types, image_name=None)
        )

    @property
    def size(self) -> tuple[float, float]:
        """The canvas in the layout's own units: (1, 1) for fractions."""
        return (self.canvas.width, self.canvas.height) if self.canvas else (1, 1)

    @property
    def page(self) -> Canvas | None:
        """The shape to draw it in: its canvas, or that of the model that generated it."""
        return self.canvas or self.provenance.page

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

    def members(self, rule: Rule) -> list[int]:
        """The indexes of what one of its rules names. An element named "canvas" comes first."""
        return [
            CANVAS if self._is_canvas(reference) else self.index(reference)
            for reference in rule.references()
        ]

    def _is_canvas(self, reference: int | str) -> bool:
        is_spelt = isinstance(reference, str) and name_key(reference) == "canvas"
        return is_spelt and all(element.name != reference for element in self.elements)

    def where(self, index: int) -> str:
        """An element's place in the input, for messages."""
        lines = self.provenance.lines
        if index < len(lines):
            return f"{self.origin}, line {lines[index]}"
        return ": ".join(filter(None, (self.origin, f"element {index}")))

    def gaps(self, rule: Rule) -> tuple[float, float]:
        """The least distance that one of its rules asks for, in fractions across and down."""
        try:
            gap = rule.least_gap()
            if not self.canvas and gap > limits.MAX_FRACTION:
                raise ValueError(f"{gap:g} {_PIXELS}")
        except ValueError as error:
            where = filter(None, (self.origin, f"rule {(self.rules or []).index(rule)}", "gap"))
            raise LayoutFlowError(str(error), ", ".join(where)) from None
        return gap / self.size[0], gap / self.size[1]

    def nested_pairs(self) -> list[tuple[int, int]]:
        """The (inner, outer) indexes of each `inside` rule."""
        pairs = (self.members(rule) for rule in self.rules or () if rule.rule == "inside")
        return [(inner, outer) for inner, outer in pairs if outer != CANVAS]

    def boxes(self) -> list[tuple[float, float, float, float]]:
        """Each element's x, y, width and height in canvas fractions. All must have a value."""
        across, down = self.size
        boxes = []
        for index, element in enumerate(self.elements):
            x, y, width, height = values = element.box_values()
            if None in values:
                self.understood()  # a key that could not be read is the likelier cause
                missing = BOX_FIELDS[values.index(None)]
                raise LayoutFlowError(f"element {index} has no {missing}", self.origin)
            boxes.append((x / across, y / down, width / across, height / down))
        return boxes

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, Mapping):
            return data
        return flat_layout(data, stand_ins=info.context != AS_WRITTEN)

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        for index, element in enumerate(self.elements):
            self._check_numbers(element, f"element {index}")
        for index, rule in enumerate(self.rules or ()):
            self._check_numbers(rule, f"rule {index}")
            try:
                members = self.members(rule)
            except ValueError as error:
                raise LayoutFlowError(str(error), f"rule {index}") from None
            if len(set(members)) < len(members):
                raise LayoutFlowError("it names one element twice", f"rule {index}")
            is_holder = rule.rule == "inside" and members[1] == CANVAS
            if CANVAS in members and not (rule.rule in EQUALITIES or is_holder):
                message = f"the canvas can be named in {', '.join(EQUALITIES)}, or as b of inside"
                raise LayoutFlowError(message, f"rule {index}")
        return self

    def _check_numbers(self, part: Element | Rule, where: str) -> None:
        values = part.__dict__
        reach = limits.MAX_OVERHANG if self.canvas else limits.MAX_FRACTION
        for axis, length in zip(AXES, self.size, strict=True):
            start, centre, size = numbers = [values.get(field) for field in axis]
            for field, number in zip(axis, numbers, strict=True):
                if number is not None and abs(number) > reach * length:
                    cause = "is far off the canvas" if self.canvas else _pixels(part)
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
        "children": {
            "type": "array",
            "items": {"$ref": "#/$defs/Element"},
            "description": "They lie inside it. With no type it is a group, which is not drawn.",
        },
        "role": {"description": "In results: the everyday type that was given."},
    } | _ARRANGING
    schema["properties"] |= _ARRANGING | {
        "order": {"description": "written: elements read in the order listed; or any."}
    }
    schema["$defs"]["Rule"]["properties"] |= _ARRANGING | {
        "parts": {"description": "For `group`: lists of elements, one for each of its children."}
    }
    schema["$defs"]["Rule"]["properties"]["gap"] = {
        "type": "number",
        "minimum": 0,
        "description": "The least distance, in canvas units; not for align, same_width or same_height.",
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


# These have no type, since a stored layout may use them with another meaning.
_ARRANGING = {
    "arrange": {"description": "How its children stand: row, column or grid."},
    "columns": {"description": "Of a grid."},
}
_PIXELS = (
    "looks like pixels, but without a canvas numbers are fractions from 0 to 1; "
    "give the page's size as canvas_width and canvas_height"
)


def _pixels(part: Element | Rule) -> str:
    unknown = [key for key, value in part.own.items() if is_numeric(value)]
    return _PIXELS + (f" (these are not names that we know: {named(unknown)})" if unknown else "")
