"""Boxes that were pinned in one mock-up are met in the next by a style that puts them there anyway."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from ..drawing.looks import VISUALS
from ..drawing.marks import Box
from ..drawing.sheet import Sheet
from ..layout.tree import Node
from .blocks import Block, Content
from .building import build
from .elastic import ease
from .fitting import Attempt, Fitting, NoFit
from .following import Pinned, indented, sized_like, with_counterparts
from .heights import holds_its_words
from .needs import COVERS, SLACK, TooNarrow
from .placing import Placed, lay_out, placed, read_off
from .rows import OFFSETS
from .style import AIRY, TIGHT, Style

UNSEEN, SLIGHT, TOLERABLE, HOPELESS = 4, 8, 48, 96  # points of discord
CLASH = 40  # what an overlap counts
STRAIN = 0.5  # what a gap's change counts, beside a box's


class Agreement(NamedTuple):
    discord: float  # how far the pinned boxes are from where they would be
    boxes: Placed
    style: Style


def are_pinned_whole(contents: Sequence[Content]) -> bool:
    """Some have a given place, and each of those has its whole box."""
    boxes = [one.box for one in contents if one.has_a_place]
    return bool(boxes) and all(boxes)


def around_pins(
    root: Node,
    contents: Sequence[Content],
    samples: Sequence[Box],
    sheet: Sheet,
    fittings: Sequence[Fitting],
) -> Agreement | None:
    """Of the first fitting that agrees, or else the nearest. None if the pinned boxes are far from
    where the written order has them. `contents` are in the points of this `sheet`."""
    agreements = []
    for fitting in fittings:
        zoomed = [one.in_larger_points(fitting.sheet.unit / sheet.unit) for one in contents]
        with suppress(NoFit):
            attempt = fitting.best(partial(_free_tree, root, zoomed, samples))
            agreements.append(_agreement(attempt, _pinned_in(attempt.blocks, zoomed), fitting.body))
            if agreements[-1].discord <= SLIGHT:
                break
    best = min(agreements, key=lambda one: one.discord, default=None)
    return best if best and best.discord <= TOLERABLE else None


def _free_tree(root: Node, contents: Sequence[Content], samples: Sequence[Box]) -> Block:
    """As if nothing were pinned; but pictures keep their size and holders their height, as do their like."""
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
        for peer in block.peers:
            peer.least_height = box.height if block.children else 0
        for peer in block.peers if block.is_a("icon", *VISUALS) else ():
            peer.content = peer.content._replace(
                width=width or peer.content.width, height=box.height
            )
    return tree


def _agreement(attempt: Attempt, wanted: Pinned, body: float | None) -> Agreement:
    """The best margin is found first, and then the best density."""
    blocks, own = attempt.blocks, sized_like(attempt.style, wanted, body)
    best = _best(blocks, _margins(own, dict(placed(blocks, attempt.style)), wanted), wanted)
    if UNSEEN < best.discord < HOPELESS or best.discord == inf:
        steps = (best.style.density + step for step in (-1, 1, -2))
        others = [replace(best.style, density=one) for one in steps if TIGHT <= one <= AIRY]
        best = min(best, _best(blocks, others, wanted), key=lambda one: one.discord)
    return best


def _pinned_in(blocks: Sequence[Block], contents: Sequence[Content]) -> dict[Block, Box]:
    found = (inner for block in blocks for inner in block.walk())
    given = {block: contents[block.element] for block in found if block.element is not None}
    return {block: one.box for block, one in given.items() if one.box}


def _margins(own: Style, found: Pinned, wanted: Pinned) -> list[Style]:
    """Its own, and those that would bring the widest pinned box's left or right edge to its place."""
    block, box = max(wanted.items(), key=lambda pair: pair[1].width)
    left, right = box.x - found[block].x, found[block].right - box.right
    others = (indented(own, own.indent + change) for change in (left, right))
    return [*dict.fromkeys([*filter(None, others), own])]


def _best(blocks: list[Block], styles: Sequence[Style], wanted: Pinned) -> Agreement:
    tried = []
    for style in styles:
        tried.append(_tried(blocks, style, wanted))
        if tried[-1].discord <= UNSEEN:
            break
    return min(tried, key=lambda one: one.discord)


def _tried(blocks: list[Block], style: Style, wanted: Pinned) -> Agreement:
    """Its blocks are copies, since the next style is tried on the same ones."""
    try:
        if lay_out(blocks, style, ()) < 0:
            return Agreement(inf, [], style)
    except TooNarrow:
        return Agreement(inf, [], style)
    placed(blocks, style)
    rows = [[block] for block in blocks if not block.is_layer]
    strain = ease(rows, 0, style.sheet.height, {block: box.y for block, box in wanted.items()})

    found = {block: box for block, box in read_off(blocks) if block.element is not None}
    moved = with_counterparts(wanted, found)
    pinned = {block: _at_its_pin(block, box) for block, box in moved.items()}
    if not all(block.children or holds_its_words(block) for block in pinned.values()):
        return Agreement(inf, [], style)
    miss = max(_miss(block, found[block], box) for block, box in wanted.items())
    discord = miss + STRAIN * strain + (CLASH if _clashes(found, moved) else 0)
    boxes = [
        (pinned.get(block) or copy(block), moved.get(block, box)) for block, box in found.items()
    ]
    return Agreement(discord, boxes, style)


def _at_its_pin(block: Block, box: Box) -> Block:
    pinned = copy(block)
    pinned.width, pinned.height = box.width, box.height
    return pinned


def _miss(block: Block, found: Box, wanted: Box) -> float:
    """A box of bare words may be narrower than it would be, if the words stay where they are."""
    down = max(abs(wanted.y - found.y), abs(wanted.bottom - found.bottom))
    left, right = wanted.x - found.x, found.right - wanted.right  # inwards
    if not (block.is_a("text", "link") and block.surface in (None, "strong")):
        return max(down, abs(left), abs(right))
    side = OFFSETS[block.text_align]
    return max(down, -left, -right, abs((1 - side) * left - side * right))


def _clashes(found: Pinned, wanted: Pinned) -> bool:
    """At its pin, a box would lie over one that it kept clear of, or come out of what held it."""
    for block, box in wanted.items():
        for other, before in found.items():
            after = wanted.get(other, before)
            if _overlap(found[block], before) != _overlap(box, after):
                return True
    return False


def _overlap(one: Box, other: Box) -> str:
    across = min(one.right, other.right) - max(one.x, other.x)
    down = min(one.bottom, other.bottom) - max(one.y, other.y)
    is_whole = (
        across > min(one.width, other.width) - SLACK
        and down > min(one.height, other.height) - SLACK
    )
    return "none" if min(across, down) < SLACK else "whole" if is_whole else "partial"
