"""What can be wrong with a mock-up and be told by measuring."""

from collections.abc import Iterator
from itertools import combinations

from layoutflow import Layout
from layoutflow.drawing.cast import Cast
from layoutflow.drawing.lettering import cells_of
from layoutflow.drawing.looks import CONTROLS, SMALLEST_CONTROL
from layoutflow.drawing.marks import Box, Words
from layoutflow.drawing.pictures import shape_of
from layoutflow.drawing.spans import plain
from layoutflow.layout.outline import font_size_of
from layoutflow.layout.tree import Node, tree_of

SLACK = 0.6  # points


def flaws(layout: Layout) -> list[str]:
    cast = Cast(layout)
    found = [f"rule {index} is unmet" for index in layout.unmet or ()]
    for index in range(len(layout.elements)):
        found += [f"element {index} {flaw}" for flaw in _own_flaws(cast, index)]
    for node in tree_of(layout).walk():
        found += _misplaced(cast, node)
    return found


def _own_flaws(cast: Cast, index: int) -> Iterator[str]:
    box, look, element = cast.boxes[index], cast.looks[index], cast.layout.elements[index]
    if not _holds(Box(0, 0, cast.sheet.width, cast.sheet.height), box):
        yield "leaves the canvas"
    if look.kind in CONTROLS and box.height < SMALLEST_CONTROL - SLACK:
        yield "is too small a control"
    shape = 1 if look.kind == "icon" else shape_of(element, cast.layout)
    if shape and not cast.held(index) and abs(box.width / box.height / shape - 1) > 0.02:
        yield "has lost its shape"
    size = font_size_of(element.own)
    if size and cast.texts[index]:
        words = [mark for mark in cast.marks(index) if isinstance(mark, Words)]
        shown = "".join(line for mark in words for line in mark.lines)
        cells = cells_of(cast.texts[index]) if look.kind == "table" else [[cast.texts[index]]]
        is_whole = _letters(shown) == _letters("".join(cell for row in cells for cell in row))
        if not is_whole or any(mark.size * cast.sheet.unit < size - 0.01 for mark in words):
            yield "has too little room for its text"


def _letters(text: str) -> str:
    return "".join(plain(text).split())


def _misplaced(cast: Cast, node: Node) -> Iterator[str]:
    flowing = [child for child in node.children if not _is_layer(cast, child)]
    for one, other in combinations(flowing, 2):
        for first, second in ((a, b) for a in one.members for b in other.members):
            early, late = cast.boxes[first], cast.boxes[second]
            if early.right > late.x + SLACK and early.bottom > late.y + SLACK:
                yield f"elements {first} and {second} overlap or are out of order"
    for inner in node.elements[1:] if node.element is not None else ():
        if not _holds(cast.boxes[node.elements[0]], cast.boxes[inner]):
            yield f"element {inner} is outside its holder"


def _is_layer(cast: Cast, node: Node) -> bool:
    look = None if node.element is None else cast.looks[node.element]
    return bool(look and (look.kind == "overlay" or look.name == "background"))


def _holds(outer: Box, inner: Box) -> bool:
    outward = (
        outer.x - inner.x,
        outer.y - inner.y,
        inner.right - outer.right,
        inner.bottom - outer.bottom,
    )
    return max(outward) < SLACK
