"""Files that a visitor opens or exports. Pictures stay in the browser, and travel only here."""

import base64
import binascii
import tempfile
from itertools import islice
from pathlib import Path
from typing import Any

from layoutflow import Layout, LayoutFlowError, formats
from layoutflow.drawing.pictures import picture_of, source_of
from layoutflow.editing import text
from layoutflow.errors import unknown
from layoutflow.layout.outline import word_of
from layoutflow.layout.tree import tree_of

from . import limits, wire
from .catalogue import Catalogue
from .request import Request


def open_file(catalogue: Catalogue, request: Request) -> dict[str, Any]:
    """One of its layouts, with the model that knows its types, and its text if it is an outline."""
    try:
        content = base64.b64decode(request.content)
    except (binascii.Error, ValueError):
        raise LayoutFlowError("the upload was damaged on its way") from None
    notes: list[str] = []
    layouts = formats.parse(content, request.name, limits.MAX_UPLOAD_BYTES, notes.append)
    wanted = [*islice(layouts, request.position, request.position + 2)]
    if not wanted:
        raise LayoutFlowError(f"it has fewer than {request.position + 1} layouts", request.name)
    layout = wanted[0] if wanted[0].elements else wanted[0].understood()
    pictures = _taken_out(layout)
    model = catalogue.best_informed(layout, layout.provenance.model or request.model)
    editable = catalogue.editable(limits.checked(layout), model)
    answer = {"model": model, "layout": editable, "pictures": pictures, "more": len(wanted) > 1}
    return answer | {"outline": _outline_of(layout, editable, content), "notes": notes}


def _taken_out(layout: Layout) -> dict[str, dict[str, Any]]:
    """The pictures that it carries, each of which it now names."""
    pictures: dict[str, dict[str, Any]] = {}
    for element in layout.elements:
        if picture := picture_of(element, layout):
            name = f"picture-{len(pictures) + 1}.{picture.href[11:].partition(';')[0]}"
            pictures[name] = {"href": picture.href, "shape": picture.aspect_ratio}
            element.own["src"] = name
    return pictures


def _outline_of(layout: Layout, editable: dict[str, Any], content: bytes) -> str | None:
    """The file's own text, if that is what it is."""
    if word_of(editable, "order") != "written" or not all(one.type for one in layout.elements):
        return None
    if layout.provenance.lines and not layout.provenance.model:
        typed = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        try:
            if text.read(typed) == layout:
                return typed
        except LayoutFlowError:
            pass
    shown = Layout.from_dict(editable)
    return text.rewritten("", shown, tree_of(shown), None)


def export(catalogue: Catalogue, request: Request) -> dict[str, Any]:
    if request.name not in formats.EXTENSIONS:
        raise unknown("format", request.name, formats.EXTENSIONS)
    pipeline, is_flow = catalogue[request.model], request.name == ".gif"
    item: Any = (
        wire.unpack(request.trajectory, pipeline) if is_flow else limits.checked(request.layout)
    )
    layout = item.layout if is_flow else item.made_by(pipeline.config.canvas, pipeline.config.types)
    for element in layout.elements:
        if data := request.embedded.get(source_of(element)):
            element.own["src"] = data
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"layout{request.name}")
        item.save(path, request.style)
        return {"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()}
