"""From an outline's text to its layout, and back, with the user's comments where they were."""

from difflib import SequenceMatcher
from itertools import pairwise, zip_longest

from ..drawing.themes import THEMES
from ..errors import LayoutFlowError
from ..formats.outline_text import is_statement, meaning, read_outline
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
    return _as_it_was_typed([*head, *Writer(layout, lines).body(tree)], text)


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


def _as_it_was_typed(statements: list[str], text: str) -> str:
    """What means the same keeps its spelling. Each comment or blank line stays before the statement
    that it was before, or its successor."""
    old, before = list[str](), [list[str]()]
    for line in text.rstrip().split("\n") if text.strip() else ():
        if is_statement(line):
            old.append(line)
            before.append([])
        else:
            before[-1].append(line)
    lines = []
    matcher = SequenceMatcher(None, _meanings(old), _meanings(statements), False)
    for change, start, end, first, last in matcher.get_opcodes():
        for was, new in zip_longest(range(start, end), statements[first:last]):
            lines += [] if was is None else before[was]
            if new is not None:
                lines.append(_indent(new) + old[was].strip() if change == "equal" else new)
    return "\n".join([*lines, *before[-1]]) + "\n"


def _meanings(lines: list[str]) -> list[str]:
    pairs = pairwise([*lines, ""])
    return [meaning(line, len(_indent(after)) > len(_indent(line))) for line, after in pairs]


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())
