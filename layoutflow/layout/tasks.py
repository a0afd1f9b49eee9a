"""A task is what is forgotten of the input before the rest is generated."""

from ..errors import LayoutFlowError, require_between
from ..limits import MAX_ELEMENTS
from .layout import Layout
from .parts import FIELDS, Element

KEPT_FIELDS = {
    "unconditional": (),
    "types": ("type",),
    "sizes": ("type", "width", "height"),
    "complete": FIELDS,
}


def apply_task(layout: Layout, task: str) -> Layout:
    """Names, rules and the user's own keys stay."""
    if task == "complete":
        return layout
    forgotten = dict.fromkeys((*FIELDS, "pinned"))
    elements = [
        element.model_copy(update=forgotten | {f: element.value(f) for f in KEPT_FIELDS[task]})
        for element in layout.elements
    ]
    return layout.model_copy(update={"elements": elements})


def with_free_elements(layout: Layout, total: int | None = None, add: int = 0) -> Layout:
    """Append free elements up to `total`, and then `add` more."""
    present = len(layout.elements)
    if total is not None and total < present:
        raise LayoutFlowError(f"it has {present} elements, more than {total}", layout.origin)
    count = (total or present) + add
    if count == present:
        return layout
    require_between("the number of elements", count, 1, MAX_ELEMENTS)
    return layout.model_copy(update={"elements": layout.elements + [Element()] * (count - present)})
