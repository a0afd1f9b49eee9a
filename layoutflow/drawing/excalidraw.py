"""An Excalidraw scene: a labelled rectangle for each element, on a locked page."""

import json
from typing import Any

from ..layout import Layout
from .appearance import colour, label_size, picture_size, shapes


def to_excalidraw(layout: Layout) -> str:
    width, height = size = picture_size(layout)
    font = label_size(size)
    items = [_item("page", "rectangle", (0, 0, width, height), "#868e96", locked=True)]
    for shape in shapes(layout, size):
        name, ink = f"element-{shape.number}", colour(shape.type)
        text = shape.text or shape.label
        box = shape.x, shape.y, shape.width, shape.height
        line = shape.x + font / 4, shape.y, 0.6 * font * len(text), 1.25 * font
        # Grouped, not bound: Excalidraw grows a box to fit a bound label.
        items += [
            _item(
                name, "rectangle", box, ink, backgroundColor=ink + "26", groupIds=[f"{name}-group"]
            ),
            _item(f"{name}-label", "text", line, ink, groupIds=[f"{name}-group"])
            | {"text": text, "originalText": text, "fontSize": font, "fontFamily": 1}
            | {"textAlign": "left", "verticalAlign": "top", "lineHeight": 1.25},
        ]
    scene = {"type": "excalidraw", "version": 2, "source": "layoutflow", "elements": items}
    return json.dumps(scene | {"appState": {"viewBackgroundColor": "#ffffff"}, "files": {}}) + "\n"


def _item(name: str, kind: str, box: tuple[float, ...], ink: str, **more: Any) -> dict[str, Any]:
    place = dict(zip(("x", "y", "width", "height"), box, strict=True))
    pen = {"strokeColor": ink, "backgroundColor": "transparent", "fillStyle": "solid"}
    rest = {"strokeWidth": 1, "roughness": 1, "opacity": 100, "angle": 0, "seed": 1, "version": 1}
    return {"id": name, "type": kind, **place, **pen, **rest, **more}
