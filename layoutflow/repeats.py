"""Turn `repeat` and `children` in a brief into a flat list of elements, and rules that bind them."""

from typing import Any

from .errors import LayoutFlowError, require_between
from .limits import MAX_ELEMENTS, MAX_NESTING

_STRUCTURE = ("repeat", "children")
_FIRST_ROW_ONLY = ("y", "cy")  # rows cannot all be at one height


def expand_repeats(layout: dict[str, Any]) -> dict[str, Any]:
    """Each parent comes before its children; the new rules follow the user's own."""
    elements, rules = layout.get("elements"), layout.get("rules") or []
    if not isinstance(elements, list) or not isinstance(rules, list):
        return layout
    if not any(isinstance(e, dict) and ("repeat" in e or "children" in e) for e in elements):
        return layout
    flat = _Flattened()
    for index, element in enumerate(elements):
        flat.add(element, f"element {index}", parent=None, copy=())
    return layout | {"elements": flat.elements, "rules": rules + flat.rules or None}


class _Flattened:
    def __init__(self) -> None:
        self.elements: list[Any] = []
        self.rules: list[dict[str, Any]] = []

    def add(self, element: Any, where: str, parent: int | None, copy: tuple[int, ...]) -> None:
        """`copy` numbers the row of each ancestor: 0 where that one is not repeated."""
        if not isinstance(element, dict):
            raise LayoutFlowError("should be an object", where)
        if len(copy) >= MAX_NESTING:
            raise LayoutFlowError(f"children are nested more than {MAX_NESTING} levels deep")
        repeat, children = element.get("repeat"), element.get("children") or []
        repeat = 1 if repeat in (None, "") else repeat
        repeat = int(repeat) if isinstance(repeat, str) and repeat.isdecimal() else repeat
        require_between(f"{where}, repeat:", repeat, 1, MAX_ELEMENTS)
        if not isinstance(children, list):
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
            self.rules.append({"rule": "rows", "rows": rows})


def _copy(element: dict[str, Any], numbers: tuple[int, ...]) -> dict[str, Any]:
    dropped = _STRUCTURE + (_FIRST_ROW_ONLY if max(numbers) > 1 else ())
    copy = {key: value for key, value in element.items() if key not in dropped}
    if isinstance(copy.get("pinned"), list):
        copy["pinned"] = [field for field in copy["pinned"] if field not in dropped]
    if copy.get("name") and any(numbers):
        copy["name"] = f"{copy['name']} {'.'.join(str(number) for number in numbers if number)}"
    return copy
