"""From an outline's text to its layout, and back, with the user's comments where they were."""

from difflib import SequenceMatcher

from ..drawing.themes import THEMES
from ..errors import LayoutFlowError
from ..formats.outline_text import is_statement, read_outline
from ..layout import Canvas, Layout
from ..layout.tree import Node
from .matching import match
from .statements import Writer

ORIGIN = "the outline"


def read(text: str) -> Layout:
    """Text that says nothing is an outline with no elements."""
    record = next(read_outline(text.split("\n"), ORIGIN, may_be_empty=True))
    return record.layout()


def rewritten(text: str, layout: Layout, tree: Node, usual: Canvas | None) -> str:
    """`text`, changed to say this tree of this layout. The `usual` canvas and any theme are written
    only if they were before, or if there was no text."""
    earlier = _read_if_possible(text)
    lines = _earlier_lines(layout, tree, earlier)
    head = []
    if layout.canvas and (earlier.canvas or not text.strip() or layout.canvas != usual):
        head.append(f"canvas: {layout.canvas.width:g}x{layout.canvas.height:g}")
    if layout.own.get("theme") in THEMES and ("theme" in earlier.own or not text.strip()):
        head.append(f"theme: {layout.own['theme']}")
    return _with_comments([*head, *Writer(layout, lines).body(tree)], text)


def _read_if_possible(text: str) -> Layout:
    try:
        return read(text)
    except LayoutFlowError:
        raise LayoutFlowError("mend the outline first, so that none of it is lost") from None


def _earlier_lines(layout: Layout, tree: Node, earlier: Layout) -> list[int | None]:
    order, lines = tree.elements, earlier.provenance.lines
    origins = match(earlier.elements, [layout.elements[index] for index in order])
    found = {
        index: lines[origin]
        for index, origin in zip(order, origins, strict=True)
        if origin is not None
    }
    return [found.get(index) for index in range(len(layout.elements))]


def _with_comments(statements: list[str], text: str) -> str:
    """Each comment or blank line stays before the statement that it was before, or its successor."""
    old, before = list[str](), [list[str]()]
    for line in text.rstrip().split("\n") if text.strip() else ():
        if is_statement(line):
            old.append(line.strip().casefold())
            before.append([])
        else:
            before[-1].append(line)
    new = [line.strip().casefold() for line in statements]
    lines = []
    for _, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        for offset in range(max(end - start, last - first)):
            lines += before[start + offset] if start + offset < end else []
            lines += statements[first + offset : min(last, first + offset + 1)]
    return "\n".join([*lines, *before[-1]]) + "\n"
