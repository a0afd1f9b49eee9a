"""A RICO screen's semantic annotation: a tree of nodes with pixel `bounds` and a label."""

from typing import Any

from ..errors import LayoutFlowError
from ..layout import Provenance
from .record import Record

_UNLABELLED = (
    "no node has a componentLabel; if this is a view hierarchy, "
    "the screen's semantic annotation is needed"
)


def is_screen(value: Any) -> bool:
    if not isinstance(value, dict) or "elements" in value:
        return False
    return "bounds" in value or "activity_name" in value


def read_screen(root: dict[str, Any], origin: str) -> Record:
    """The labelled nodes, each parent before its children. The root's bounds are the canvas."""
    if "bounds" not in root:
        return Record(
            None, Provenance(origin), collected=True, fault=LayoutFlowError(_UNLABELLED, origin)
        )
    elements, empty, pending = [], 0, [root]
    try:
        origin_x, origin_y, width, height = _box(root)
        while pending:
            node = pending.pop()
            pending += [child for child in reversed(node.get("children") or ()) if child]
            if not node.get("componentLabel"):
                continue
            x, y, across, down = _box(node)
            if across <= 0 or down <= 0:
                empty += 1
                continue
            box = {"x": x - origin_x, "y": y - origin_y, "width": across, "height": down}
            text = {"text": node["text"]} if node.get("text") else {}
            elements.append({"type": node["componentLabel"], **box, **text})
    except (AttributeError, KeyError, TypeError, ValueError):
        message = "each node of a RICO screen needs bounds: [left, top, right, bottom]"
        raise LayoutFlowError(message, origin) from None
    unusual = "on a landscape or offset screen" if origin_x or origin_y or width > height else ""
    data = {"canvas": {"width": width, "height": height}, "elements": elements}
    fault = None if elements else LayoutFlowError(_UNLABELLED, origin)
    return Record(data, Provenance(origin), True, empty, unusual, fault)


def _box(node: dict[str, Any]) -> tuple[float, float, float, float]:
    left, top, right, bottom = (float(n) if isinstance(n, str) else n for n in node["bounds"])
    return left, top, right - left, bottom - top
