"""From a layout as it may be given to a flat one in our own keys.

`repeat`, `children` and groups become a list of elements, and rules that bind them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from ..errors import LayoutFlowError, require_between
from ..limits import MAX_ELEMENTS, MAX_NESTING, MAX_RULES
from . import keys
from .checked import Checked, refuse_deep
from .outline import arrangement_of, value_of
from .parts import BOX_FIELDS, FIELDS, Element, Rule
from .renaming import fold_case, in_pixels, largest_length, read_fields
from .roles import BARS
from .slips import require_no_other_content
from .values import is_blank, is_numeric, name_key
from .vocabulary import LENGTHS

Parts = list[list[int]]

_STRUCTURE = ("repeat", "children")
_FIRST_ROW_ONLY = ("y", "cy")  # rows cannot all be at one height


def flat_layout(data: Mapping[Any, Any], stand_ins: bool) -> dict[Any, Any]:
    """Each parent comes before its children; the new rules follow the user's own."""
    layout = fold_case(data, keys.LAYOUT.fields)
    for key in layout.keys() - keys.LAYOUT.fields.keys():
        refuse_deep(layout[key])
    if layout.get("elements") is None:
        require_no_other_content(layout)
    elements, rules = _listed(layout, "elements", MAX_ELEMENTS), _listed(layout, "rules", MAX_RULES)
    if stand_ins and layout.get("canvas") is None:
        layout = _with_page_as_canvas(layout, elements)

    flat = _Flattened(_sides(layout.get("canvas")), stand_ins)
    for index, element in enumerate(elements):
        if _is_plain(element):
            flat.elements.append(element)
        else:
            flat.add(element, f"element {index}", Nest(own=layout))
    rules = [flat.read(rule, Rule, f"rule {index}") for index, rule in enumerate(rules)]
    if "elements" in layout:
        layout["elements"] = flat.elements
    if rules or flat.rules:
        layout["rules"] = rules + flat.rules
    if flat.is_outline and value_of(layout, "order") is None:
        layout["order"] = "written"
    return layout


def _is_plain(element: Any) -> bool:
    """Nearly every element of a large file has only our fields, with numbers for its box."""
    if type(element) is not dict or not element.keys() <= Element.__pydantic_fields__.keys():
        return False
    return str not in map(type, map(element.get, LENGTHS))


def _is_result(element: Mapping[Any, Any]) -> bool:
    """Its structure has been expanded already, so a `Repeat` on it only passed through."""
    return element.keys() >= {"type", *BOX_FIELDS}


def _listed(layout: dict[Any, Any], key: str, most: int) -> list[Any]:
    items = [] if layout.get(key) is None else layout[key]
    if isinstance(items, str | Mapping | Checked) or not hasattr(items, "__iter__"):
        raise LayoutFlowError(f"should be a list, not {type(items).__name__}", key)
    items = list(items)
    if len(items) > most:
        raise LayoutFlowError(f"there are {len(items):,}; a layout holds at most {most}", key)
    return items


def _with_page_as_canvas(layout: dict[Any, Any], elements: list[Any]) -> dict[Any, Any]:
    """Keys such as `image_width` are the canvas, if the elements need one."""
    page = keys.PAGE.meanings(layout)
    if len(page) < 2:
        return layout
    says_canvas = all("canvas" in key.lower() for key in page)
    if not (in_pixels(elements) or (says_canvas and largest_length(elements) is None)):
        return layout
    canvas = {meaning.field.removeprefix("canvas_"): layout[key] for key, meaning in page.items()}
    return {key: value for key, value in layout.items() if key not in page} | {"canvas": canvas}


def _sides(canvas: Any) -> dict[str, Any]:
    if isinstance(canvas, Checked):
        return canvas.to_dict()
    return read_fields(canvas, keys.CANVAS) if isinstance(canvas, Mapping) else {}


class Nest(NamedTuple):
    """What an element is listed in."""

    own: Mapping[Any, Any]  # the keys of that layout, holder or group
    holder: int | None = None  # the nearest element around it
    copy: tuple[int, ...] = ()  # each ancestor's number among its repeats; 0 if it has none


@dataclass
class _Flattened:
    canvas: dict[str, Any]
    stand_ins: bool
    elements: list[Any] = field(default_factory=list)
    rules: list[dict[str, Any]] = field(default_factory=list)
    is_outline: bool = False

    def read(self, data: Any, kind: type[Checked], where: str) -> Any:
        if not self.stand_ins or not isinstance(data, Mapping):
            return data
        try:
            folded = fold_case(data, kind.__pydantic_fields__)
            return read_fields(folded, kind.vocabulary_for(folded), self.canvas)
        except LayoutFlowError as error:
            raise LayoutFlowError(str(error), where) from None

    def add(self, element: Any, where: str, nest: Nest) -> Parts:
        """Gives the outermost elements of each copy that it makes."""
        if isinstance(element, Element) and (nest.copy or element.own.keys() & _STRUCTURE):
            element = element.to_dict()
        if self.stand_ins and isinstance(element, Mapping) and not _is_result(element):
            element = read_fields(element, keys.STRUCTURE)
        element = self.read(element, Element, where)
        if not nest.copy and not (isinstance(element, Mapping) and element.keys() & _STRUCTURE):
            self.elements.append(element)
            return [[len(self.elements) - 1]]
        if not isinstance(element, Mapping):
            raise LayoutFlowError("should be an object", where)
        if len(nest.copy) >= MAX_NESTING:
            raise LayoutFlowError(f"children are nested more than {MAX_NESTING} levels deep")
        repeat, children = _repeat(element.get("repeat"), where), element.get("children") or []
        if not isinstance(children, list | tuple):
            raise LayoutFlowError("should be a list of elements", f"{where}, children")
        self.is_outline |= bool(children) or not is_blank(element.get("repeat"))

        add_copy = self._add_group if self._is_group(element) else self._add_element
        parts, copies = [], []
        for number in range(1, repeat + 1):
            first, numbers = len(self.elements), (*nest.copy, number if repeat > 1 else 0)
            if first >= MAX_ELEMENTS:
                raise LayoutFlowError(f"repeats come to over {MAX_ELEMENTS} elements", where)
            parts.append(add_copy(element, where, nest._replace(copy=numbers)))
            copies.append(list(range(first, len(self.elements))))
        if repeat > 1:
            self.rules += _binding(copies, element.get("gap"), nest.own)
        return parts

    def _is_group(self, element: Mapping[Any, Any]) -> bool:
        """A stored brief may count a holder of no type among its elements, and name it in a rule."""
        is_bare = all(is_blank(element.get(key)) for key in FIELDS)
        return bool(
            element.get("children") and is_bare and (self.stand_ins or arrangement_of(element))
        )

    def _add_element(self, element: Mapping[Any, Any], where: str, nest: Nest) -> list[int]:
        index = len(self.elements)
        self.elements.append(_copy(element, nest.copy))
        if nest.holder is not None:
            self.rules.append({"rule": "inside", "a": index, "b": nest.holder})
        self._add_children(where, Nest(element, index, nest.copy))
        return [index]

    def _add_group(self, group: Mapping[Any, Any], where: str, nest: Nest) -> list[int]:
        taken = (*FIELDS, "pinned", *(["gap"] if nest.copy[-1] else []))  # that parts the repeats
        own = {key: value for key, value in _copy(group, nest.copy).items() if key not in taken}
        self.rules.append(rule := own | {"rule": "group"})  # before the groups that it holds
        rule["parts"] = parts = self._add_children(where, nest._replace(own=group))
        return [member for part in parts for member in part]

    def _add_children(self, where: str, nest: Nest) -> Parts:
        children = enumerate(nest.own.get("children") or [])
        return [
            part for i, child in children for part in self.add(child, f"{where}, child {i}", nest)
        ]


def _binding(copies: Parts, gap: Any, holder: Mapping[Any, Any]) -> list[dict[str, Any]]:
    """Repeats are rows, unless they are in a row, a bar or a grid, which places them."""
    is_bar = name_key(str(holder.get("type"))) in BARS
    arrangement = arrangement_of(holder) or ("row" if is_bar else None)
    least = {"gap": gap} if is_numeric(gap) else {}
    if arrangement not in ("row", "grid"):
        return [{"rule": "rows", "rows": copies} | least]
    pairs = [{"a": one[0], "b": other[0]} for one, other in pairwise(copies)]
    kinds = [{"rule": "same_width"}, {"rule": "same_height"}] if arrangement == "row" else []
    kinds += [{"rule": "apart"} | least] if least else []
    return [kind | pair for pair in pairs for kind in kinds]


def _repeat(value: Any, where: str) -> int:
    """Spreadsheets write 5 as "5" or 5.0."""
    text = "" if value is None else str(value).strip().removesuffix(".0")
    repeat = int(text) if text.isdecimal() and len(text) < 10 else value if text else 1
    require_between(f"{where}, repeat:", repeat, 1, MAX_ELEMENTS)
    return repeat


def _copy(element: Mapping[str, Any], numbers: tuple[int, ...]) -> dict[str, Any]:
    dropped = _STRUCTURE + (_FIRST_ROW_ONLY if max(numbers) > 1 else ())
    copy = {key: value for key, value in element.items() if key not in dropped}
    if isinstance(copy.get("pinned"), list):
        copy["pinned"] = [field for field in copy["pinned"] if field not in dropped]
    if copy.get("name") and any(numbers):
        copy["name"] = f"{copy['name']} {'.'.join(str(number) for number in numbers if number)}"
    return copy
