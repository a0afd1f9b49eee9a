"""The words of an element in a mock-up: which they are, where they go, and how large."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .filler import filler
from .lettering import CELL_PADDING, Passage, is_right_to_left, items_of, passage
from .looks import (
    BOXED_INSET,
    CONTROLS,
    EDGE,
    LINE,
    PAGE_BODY,
    PROSE,
    RAIL,
    SCREEN_BODY,
    SURFACE,
    VISUALS,
    WORDED,
)
from .marks import Box, Line, Mark, Rect, Words
from .subject import Subject

SMALLEST, SHRINK = 6, 0.9  # text that does not fit its box is made smaller, and at last cut short
SLACK = 0.05  # points that rounding may have taken from a box
HOLDER_PADDING = 10  # above and below a holder's own words
MOST_CHARACTERS = 20_000


class Wording(NamedTuple):
    text: str
    area: Box
    size: float
    align: str


def wording_of(subject: Subject, size: float | None, align: str | None) -> Wording | None:
    look, is_given = subject.look, bool(subject.text)
    if look.kind not in WORDED:
        return _description(subject)
    is_cell = look.kind == "field" and subject.box.width < 2 * subject.box.height  # of a code
    stays_empty = is_cell or (look.kind == "field" and subject.is_labelled)
    takes_words = look.kind in PROSE | CONTROLS | {"item"} or look.name == "advertisement"
    has_filler = takes_words and not stays_empty
    if not is_given and (subject.held or not has_filler):
        return None
    area, text = _area(subject), subject.text[:MOST_CHARACTERS]
    size = size or look.font_size(PAGE_BODY if subject.on_page else SCREEN_BODY, subject.on_page)
    size = min(size, max(SMALLEST * is_given, area.height / 1.05))
    if not is_given:
        if size < SMALLEST / 2:
            return None
        lines = area.height / size if look.kind in PROSE else 1
        text = filler(look, area.width / size, lines, subject.random, subject.on_page)
    while is_given and size > SMALLEST and not _fits(text, subject, area, size):
        size = max(SMALLEST, SHRINK * size)
    usual = (
        "center"
        if look.kind in ("button", "link")
        else "right"
        if is_right_to_left(text) or look.name == "meter"
        else "left"
    )
    return Wording(text, area, size, align or usual) if text else None


def _description(subject: Subject) -> Wording | None:
    """A placeholder says what it stands for, in its top left corner, if that takes one line."""
    look = subject.look
    if (
        not subject.text
        or subject.picture
        or subject.held
        or look.kind not in VISUALS - {"portrait"}
    ):
        return None
    size = look.font_size(SCREEN_BODY if not subject.on_page else PAGE_BODY, subject.on_page)
    area = subject.box.inset(10, 8, 10, 0)._replace(height=look.leading * size)
    return (
        Wording(subject.text, area, size, "left")
        if _fits(subject.text, subject, area, size)
        else None
    )


def _area(subject: Subject) -> Box:
    """A holder's own words go above what it holds, or else in the widest gap beside it."""
    box, (left, right) = subject.box, subject.look.inset
    if subject.look.kind == "item" and subject.canvas.x > -4:  # it runs from edge to edge
        left = right = BOXED_INSET
    scale = min(1, box.width / (1.5 * (left + right) + 1)) if subject.look.kind != "toggle" else 1
    inner = box.inset(scale * left, 0, scale * right, 0)
    if subject.look.name in ("slider", "progress") and box.height > 1.5 * RAIL:
        return inner.inset(0, 0, 0, RAIL)
    if not subject.held:
        return inner
    top = min(held.y for held in subject.held)
    if top > 2.5 * HOLDER_PADDING:
        return inner._replace(y=HOLDER_PADDING / 2, height=top - HOLDER_PADDING / 2)
    spans = sorted(
        [
            (inner.x, inner.x),
            *((held.x - 4, held.right + 4) for held in subject.held),
            (inner.right,) * 2,
        ]
    )
    start, end = max(
        ((one[1], other[0]) for one, other in pairwise(spans)), key=lambda gap: gap[1] - gap[0]
    )
    return inner._replace(x=start, width=max(0, end - start))


def _set(text: str, subject: Subject, area: Box, size: float) -> Passage:
    return passage(text, subject.look, round((area.width + SLACK) / size, 4))


def _fits(text: str, subject: Subject, area: Box, size: float) -> bool:
    """The space above the first line and below the last may be missing."""
    spare = subject.look.leading - 1
    return (_set(text, subject, area, size).height - spare) * size <= area.height + SLACK


def word_marks(subject: Subject, wording: Wording) -> Iterator[Mark]:
    look, (text, area, size, align) = subject.look, wording
    runs, height = _set(text, subject, area, size)
    spare = area.height - height * size
    # Filler on a page is spread over its box, so that the box is true to the ink.
    stretch = area.height / (height * size) if subject.on_page and not subject.text else 1
    from_top = look.name == "textarea" or (
        subject.starts_at_top and spare >= 0.99 * look.leading * size
    )
    offset = (
        0
        if stretch != 1
        else min(12, spare / 2) * (look.kind not in PROSE)
        if from_top
        else spare / 2
    )
    top, pitch = area.y + max(offset, -size * (look.leading - 1) / 2), stretch * look.leading * size

    numbers = (number for number, _ in items_of(text))
    if look.kind == "table":
        rows = sorted({top + (run.y - CELL_PADDING) * size * stretch for run in runs})
        yield from _table_rules(area, [*rows, top + height * size * stretch])
    for lines, x, y, width, bold, is_figure in runs:
        start = top + y * size * stretch
        room = int((area.bottom - start) / pitch + 0.5)
        shown = (
            lines
            if room >= len(lines)
            else (*lines[: room - 1], lines[room - 1][:-1] + "…")
            if room > 0
            else ()
        )
        box = Box(area.x + x * size, start, width * size, len(shown) * pitch)
        if shown and look.kind == "list" and (number := next(numbers, "")):
            yield Words(Box(area.x, start, x * size, pitch), [number], size, False, look.ink)
        elif shown and look.kind == "list":
            dot = Box(area.x, start, 0.6 * size, pitch).middle(0.3 * size, 0.3 * size)
            yield Rect(dot, look.ink, radius=dot.width / 2)
        if any(shown):
            side = "right" if is_figure else align
            yield Words(box, shown, size, bold, subject.ink, side, subject.theme.accent)


def _table_rules(area: Box, edges: list[float]) -> Iterator[Mark]:
    edges = [min(y, area.bottom) for y in edges]
    yield Rect(Box(area.x, edges[0], area.width, edges[1] - edges[0]), SURFACE)
    for number, y in enumerate(edges):
        yield Line(
            [(area.x, y), (area.right, y)], EDGE if number in (0, 1, len(edges) - 1) else LINE, 0.75
        )
