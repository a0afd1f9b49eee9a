"""Boxes that were pinned in one mock-up are met in the next by a style that puts them there anyway."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from ..drawing.looks import CONTROLS, SMALLEST_CONTROL, VISUALS
from ..drawing.marks import Box
from ..drawing.sheet import Sheet
from ..layout.tree import Node
from .blocks import Block, Content
from .building import build
from .elastic import ease
from .fitting import Attempt, Fitting, NoFit
from .heights import holds_its_words
from .needs import COVERS, TooNarrow
from .placing import Placed, lay_out, placed, read_off
from .rows import OFFSETS
from .style import AIRY, TIGHT, Style

UNSEEN, SLIGHT, TOLERABLE, HOPELESS = 4, 8, 48, 96  # points of discord
MARGINS, TALLEST_CONTROL = (12, 72), 56
STRAIN = 0.5  # what a gap's change counts, beside a box's


class Agreement(NamedTuple):
    discord: float  # how far the pinned boxes are from where they would be
    boxes: Placed
    style: Style


def are_pinned_whole(contents: Sequence[Content]) -> bool:
    """Some have a given place, and each of those has its whole box."""
    boxes = [_box(one) for one in contents if one.has_a_place]
    return bool(boxes) and all(None not in box for box in boxes)


def _box(content: Content) -> tuple[float | None, ...]:
    return *content.start, content.width, content.height


def around_pins(
    root: Node,
    contents: Sequence[Content],
    samples: Sequence[Box],
    sheet: Sheet,
    fittings: Sequence[Fitting],
) -> Agreement | None:
    """Of the first fitting that agrees, or else the nearest. None if the pinned boxes are far from
    where the written order has them. `contents` are in the points of this `sheet`."""
    found = []
    for fitting in fittings:
        zoomed = [one.in_larger_points(fitting.sheet.unit / sheet.unit) for one in contents]
        with suppress(NoFit):
            attempt = fitting.best(partial(_free_tree, root, zoomed, samples))
            found.append((_agreement(attempt, zoomed), zoomed))
            if found[-1][0].discord <= SLIGHT:
                break
    best, zoomed = min(found, key=lambda pair: pair[0].discord, default=(None, []))
    if best is None or best.discord > TOLERABLE:
        return None
    for block, box in _pinned_in([one for one, _ in best.boxes], zoomed).items():
        block.width, block.height = box.width, box.height
        block.content = block.content._replace(height=box.height)  # for its type to fit
    return best


def _free_tree(root: Node, contents: Sequence[Content], samples: Sequence[Box]) -> Block:
    """As if nothing were pinned; but a picture or icon keeps its size, and its counterparts take it."""
    nowhere = None, None
    free = [
        one._replace(start=nowhere, centre=nowhere, width=None, height=None)
        if one.has_a_place
        else one
        for one in contents
    ]
    tree = build(root, free, samples)
    for block, box in _pinned_in([tree], contents).items():
        width = box.width if box.width <= COVERS[-1] else None
        for peer in block.peers if block.is_a("icon", *VISUALS) else ():
            peer.content = peer.content._replace(
                width=width or peer.content.width, height=box.height
            )
    return tree


def _agreement(attempt: Attempt, contents: Sequence[Content]) -> Agreement:
    """The best margin is found first, and then the best density."""
    blocks, wanted = attempt.blocks, _pinned_in(attempt.blocks, contents)
    own = _like_the_pinned(attempt.style, wanted)
    first = dict(placed(blocks, attempt.style))
    styles = [replace(own, margin=margin) for margin in _margins(own.margin, first, wanted)]
    best = _best(blocks, styles, wanted)
    if UNSEEN < best.discord < HOPELESS or best.discord == inf:
        steps = (best.style.density + step for step in (-1, 1, -2))
        others = [replace(best.style, density=one) for one in steps if TIGHT <= one <= AIRY]
        best = _best(blocks, [best.style, *others], wanted)
    return best


def _pinned_in(blocks: Sequence[Block], contents: Sequence[Content]) -> dict[Block, Box]:
    found = (inner for block in blocks for inner in block.walk())
    given = {block: contents[block.element] for block in found if block.element is not None}
    return {block: Box._make(_box(one)) for block, one in given.items() if one.has_a_place}


def _like_the_pinned(style: Style, wanted: Mapping[Block, Box]) -> Style:
    """Other controls are as high as a pinned one, and other words as large."""
    for block, box in wanted.items():
        if block.kind in CONTROLS and SMALLEST_CONTROL <= box.height <= TALLEST_CONTROL:
            style = replace(style, control=box.height)
        if block.content.font_size and block.is_a("text", "toggle") and not block.is_title:
            style = replace(style, body=round(block.content.font_size / block.look.scale))
    return style


def _margins(own: float, found: Mapping[Block, Box], wanted: Mapping[Block, Box]) -> list[float]:
    """Its own, and those that would bring a pinned box's left or right edge to its place."""
    block, box = next(iter(wanted.items()))
    left, right = box.x - found[block].x, found[block].right - box.right
    others = (round(own + change) for change in (left, right))
    low, high = MARGINS
    return [*dict.fromkeys([*(one for one in others if low <= one <= high), own])]


def _best(blocks: list[Block], styles: Sequence[Style], wanted: Mapping[Block, Box]) -> Agreement:
    """The blocks are left set in it."""
    tried = []
    for style in styles:
        tried.append(_tried(blocks, style, wanted))
        if tried[-1].discord <= UNSEEN:
            break
    best = min(tried, key=lambda one: one.discord)
    return best if best is tried[-1] else _tried(blocks, best.style, wanted)


def _tried(blocks: list[Block], style: Style, wanted: Mapping[Block, Box]) -> Agreement:
    with suppress(TooNarrow):
        if lay_out(blocks, style, ()) >= 0:
            placed(blocks, style)
            rows = [[block] for block in blocks if not block.is_layer]
            tops = {block: box.y for block, box in wanted.items()}
            strain = ease(rows, 0, style.sheet.height, tops)
            found = dict(read_off(blocks))
            misses = (miss for one in wanted for miss in _misses(one, found[one], wanted[one]))
            return Agreement(max(misses) + STRAIN * strain, [*{**found, **wanted}.items()], style)
    return Agreement(inf, [], style)


def _misses(block: Block, found: Box, wanted: Box) -> Iterator[float]:
    """A box of bare words may be narrower than it would be, if the words stay where they are."""
    left, right = wanted.x - found.x, found.right - wanted.right
    yield from (abs(wanted.y - found.y), abs(wanted.bottom - found.bottom), -left, -right)
    pinned = copy(block)
    pinned.width, pinned.height = wanted.width, wanted.height
    yield 0 if block.children or holds_its_words(pinned) else inf
    if block.is_a("text", "link") and block.surface in (None, "strong"):
        side = OFFSETS[block.text_align]
        yield abs((1 - side) * left - side * right)
    else:
        yield from (left, right)
