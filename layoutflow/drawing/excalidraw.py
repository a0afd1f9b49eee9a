"""An Excalidraw scene on a locked page. Words stay text, and each holder is a group of what it holds."""

import base64
import hashlib
import json
from typing import Any

from ..layout import Layout
from ..layout.tree import Node, tree_of
from .lettering import ems
from .marks import NONE, Box, Glyph, Line, Mark, Rect, Words
from .scene import scene_of
from .spans import plain
from .svg import markup

Item = dict[str, Any]
SANS_SERIF, ROUNDED = 2, {"type": 3}  # as Excalidraw numbers them
_SHARES = {"left": 0, "center": 0.5, "right": 1}


def to_excalidraw(layout: Layout, style: str = "mockup") -> str:
    scene, groups, files = scene_of(layout, style), _groups(tree_of(layout)), dict[str, Item]()
    items = [
        _item("rectangle", Box(0, 0, *scene.sheet[:2]), "#868e96") | {"id": "page", "locked": True}
    ]
    for piece in scene.pieces:
        for number, mark in enumerate(piece.marks):
            item: Item = _drawn(mark, files) | {
                "id": f"element-{piece.number}-{number}",
                "groupIds": groups[piece.number],
            }
            items.append(item | {"x": item["x"] + piece.box.x, "y": item["y"] + piece.box.y})
    drawing = {"type": "excalidraw", "version": 2, "source": "layoutflow", "elements": items}
    return (
        json.dumps(drawing | {"appState": {"viewBackgroundColor": "#ffffff"}, "files": files})
        + "\n"
    )


def _groups(root: Node) -> dict[int, list[str]]:
    """Each element's, from the innermost out."""
    groups: dict[int, list[str]] = {index: [] for index in root.elements}
    for number, node in reversed(list(enumerate(root.walk()))[1:]):
        for index in node.elements:
            groups[index].append(f"group-{number}")
    return groups


def _drawn(mark: Mark, files: dict[str, Item]) -> Item:
    if isinstance(mark, Rect):
        is_circle = 2 * mark.radius >= max(mark.box.width, mark.box.height)
        shape = _item("ellipse" if is_circle else "rectangle", mark.box, mark.stroke, mark.fill)
        return shape | {"roundness": ROUNDED | {"value": mark.radius} if mark.radius else None}
    if isinstance(mark, Line):
        (x, y), closed = mark.points[0], [*mark.points, *mark.points[: mark.fill != NONE]]
        across, down = zip(*closed, strict=True)
        line = _item(
            "line",
            Box(x, y, max(across) - min(across), max(down) - min(down)),
            mark.stroke,
            mark.fill,
        )
        return line | {
            "points": [[px - x, py - y] for px, py in closed],
            "strokeWidth": mark.thickness,
        }
    if isinstance(mark, Words):
        return _text(mark)
    href = _as_picture(mark) if isinstance(mark, Glyph) else mark.href
    name = hashlib.sha1(href.encode()).hexdigest()
    files[name] = {"id": name, "mimeType": href[5 : href.index(";")], "dataURL": href, "created": 0}
    return _item("image", mark.box) | {"fileId": name, "status": "saved", "scale": [1, 1]}


def _text(words: Words) -> Item:
    """Grouped, not bound: Excalidraw grows a box to fit a bound label."""
    width, text = (
        words.size * max(ems(line, words.bold) for line in words.lines),
        plain("\n".join(words.lines)),
    )
    box = words.box._replace(
        x=words.box.x + _SHARES[words.align] * (words.box.width - width), width=width
    )
    font = {
        "fontSize": words.size,
        "fontFamily": SANS_SERIF,
        "lineHeight": box.height / len(words.lines) / words.size,
    }
    return (
        _item("text", box, words.ink)
        | font
        | {"text": text, "originalText": text, "textAlign": words.align, "verticalAlign": "top"}
    )


def _as_picture(glyph: Glyph) -> str:
    body = markup([glyph._replace(box=Box(0, 0, 96, 96))])
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96" viewBox="0 0 96 96">{body}</svg>'
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def _item(kind: str, box: Box, stroke: str = NONE, fill: str = NONE) -> Item:
    ink, ground = ("transparent" if colour == NONE else colour for colour in (stroke, fill))
    pen = {"strokeColor": ink, "backgroundColor": ground, "fillStyle": "solid", "strokeWidth": 1}
    return {
        "type": kind,
        **box._asdict(),
        **pen,
        "roughness": 0,
        "opacity": 100,
        "angle": 0,
        "seed": 1,
        "version": 1,
    }
