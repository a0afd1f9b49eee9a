"""From a layout as it may be given to a flat one in our own keys.

`repeat` and `children` become a list of elements, and rules that bind them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..errors import LayoutFlowError, require_between
from ..limits import MAX_ELEMENTS, MAX_NESTING, MAX_RULES
from . import keys
from .checked import Checked, refuse_deep
from .parts import BOX_FIELDS, Element, Rule
from .renaming import fold_case, in_pixels, largest_length, read_fields
from .slips import require_no_other_content
from .values import is_numeric
from .vocabulary import LENGTHS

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
            flat.add(element, f"element {index}", parent=None, copy=())
    rules = [flat.read(rule, Rule, f"rule {index}") for index, rule in enumerate(rules)]
    if "elements" in layout:
        layout["elements"] = flat.elements
    if rules or flat.rules:
        layout["rules"] = rules + flat.rules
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


@dataclass
class _Flattened:
    canvas: dict[str, Any]
    stand_ins: bool
    elements: list[Any] = field(default_factory=list)
    rules: list[dict[str, Any]] = field(default_factory=list)

    def read(self, data: Any, kind: type[Checked], where: str) -> Any:
        if not self.stand_ins or not isinstance(data, Mapping):
            return data
        try:
            folded = fold_case(data, kind.__pydantic_fields__)
            return read_fields(folded, kind.vocabulary_for(folded), self.canvas)
        except LayoutFlowError as error:
            raise LayoutFlowError(str(error), where) from None

    def add(self, element: Any, where: str, parent: int | None, copy: tuple[int, ...]) -> None:
        """`copy` numbers the row of each ancestor: 0 where that one is not repeated."""
        if isinstance(element, Element) and (copy or element.own.keys() & _STRUCTURE):
            element = element.to_dict()
        if self.stand_ins and isinstance(element, Mapping) and not _is_result(element):
            element = read_fields(element, keys.STRUCTURE)
        element = self.read(element, Element, where)
        if not copy and not (isinstance(element, Mapping) and element.keys() & _STRUCTURE):
            self.elements.append(element)
            return
        if not isinstance(element, Mapping):
            raise LayoutFlowError("should be an object", where)
        if len(copy) >= MAX_NESTING:
            raise LayoutFlowError(f"children are nested more than {MAX_NESTING} levels deep")
        repeat, children = _repeat(element.get("repeat"), where), element.get("children") or []
        if not isinstance(children, list | tuple):
            raise LayoutFlowError("should be a list of elements", f"{where}, children")

        rows = []
        for row in range(1, repeat + 1):
            first, numbers = len(self.elements), (*copy, row if repeat > 1 else 0)
            if first >= MAX_ELEMENTS:
                raise LayoutFlowError(f"repeats come to over {MAX_ELEMENTS} elements", where)
            self.elements.append(_copy(element, numbers))
            if parent is not None:
                self.rules.append({"rule": "inside", "a": first, "b": parent})
            for index, child in enumerate(children):
                self.add(child, f"{where}, child {index}", first, numbers)
            rows.append(list(range(first, len(self.elements))))
        if repeat > 1:
            gap = {"gap": element["gap"]} if is_numeric(element.get("gap")) else {}
            self.rules.append({"rule": "rows", "rows": rows} | gap)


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
