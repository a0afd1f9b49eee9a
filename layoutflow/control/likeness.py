"""Neighbours of one shape, such as four cards that each hold a picture and two texts, are set alike."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from ..layout.outline import ACROSS, DOWN, arrangement_of, grows, row_length, rows_of, word_of
from ..layout.tree import Node
from .rules import Demand, same_offset

STARTS = ("left", "top")  # on each axis


def like_neighbours(
    root: Node, shapes: Sequence[Hashable], orders: Sequence[np.ndarray]
) -> Iterator[Demand]:
    """`orders` are the pairs (N, N) that stand in order, across and down."""
    for node in root.walk():
        is_grid = arrangement_of(node.own) == "grid"
        runs = [list(run) for _, run in groupby(node.children, lambda n: _shape(n, shapes))]
        for run in runs:
            # Two texts in a column are rarely meant to match, so bare elements do only in a grid.
            if len(run) > 1 and (run[0].children or is_grid):
                copies = [one.elements for one in run]
                yield _alike(copies)
                if not is_grid:
                    yield from _in_line([copy[0] for copy in copies], orders, evenly=True)
        if is_grid and node.children:
            yield from _grid_lines(node, orders, all_alike=len(runs) == 1)


def _shape(node: Node, shapes: Sequence[Hashable]) -> Hashable:
    placing = word_of(node.own, "align"), word_of(node.own, "dock"), grows(node.own)
    return (
        None if node.element is None else shapes[node.element],
        placing,
        row_length(node.own, len(node.children)),
        tuple(_shape(child, shapes) for child in node.children),
    )


def _alike(copies: Sequence[Sequence[int]]) -> Demand:
    """Each is the one before it, moved."""
    demand = Demand()
    for one, other in pairwise(copies):
        for first, second in zip(one, other, strict=True):
            demand.put_equal("width", first, second)
            demand.put_equal("height", first, second)
            if first != one[0]:
                pairs = (one[0], first), (other[0], second)
                demand.equal += [same_offset(start, *pairs) for start in STARTS]
    return demand


def _in_line(boxes: Sequence[int], orders: Sequence[np.ndarray], evenly: bool) -> Iterator[Demand]:
    """If they follow each other along an axis, they start on one line."""
    steps = list(pairwise(boxes))
    for axis in (ACROSS, DOWN):
        if steps and all(orders[axis][step] for step in steps):
            lined_up = Demand()
            for step in steps:
                lined_up.put_equal(STARTS[1 - axis], *step)
            yield lined_up
            if evenly:
                yield Demand(equal=[same_offset(STARTS[axis], *two) for two in pairwise(steps)])


def _grid_lines(grid: Node, orders: Sequence[np.ndarray], all_alike: bool) -> Iterator[Demand]:
    """A cell that is a group of its own shape has no one box to line up."""
    if not all_alike and any(cell.element is None for cell in grid.children):
        return
    cells = [cell.elements[0] for cell in grid.children]
    length = row_length(grid.own, len(cells)) or 1
    one_width = Demand()
    for pair in pairwise(cells):
        one_width.put_equal("width", *pair)
    yield one_width
    for row in rows_of(cells, length):
        yield from _in_line(row, orders, evenly=True)
    for column in range(min(length, len(cells))):
        yield from _in_line(cells[column::length], orders, evenly=all_alike)
