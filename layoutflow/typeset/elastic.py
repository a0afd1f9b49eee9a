"""Bring pinned boxes to their heights by stretching and squeezing what lies above and below them."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from ..layout.outline import rows_of
from .blocks import Block

HOLE = 32  # a wider gap is room to spare, and nobody sees it change
LEAST_HOLE, GAP_GIVE, PICTURE_GIVE = 16, 0.5, 0.4

Row = Sequence[Block]


def ease(rows: Sequence[Row], top: float, height: float, wanted: Mapping[Block, float]) -> float:
    """`wanted` are tops on the sheet, as the holder's `top` is. Whole rows move as far as they can,
    and then what is in them. Gives the most by which a gap has changed."""
    spans = [(min(one.y for one in row), max(one.y + one.height for one in row)) for row in rows]
    edges = [0, *(edge for span in spans for edge in span), height]
    lengths = [low - high for high, low in pairwise(edges)]  # by turns of a gap and of a row
    gives = [_give(length) for length in lengths]
    gives[1::2] = [PICTURE_GIVE * row[0].height * _is_elastic(row, wanted) for row in rows]
    shifts = {2 * at + 1: _shift(row, top, wanted) for at, row in enumerate(rows)}
    changes = _changes(gives, {at: shift for at, shift in shifts.items() if shift is not None})

    moves = list(accumulate(changes))[::2]
    for row, move, growth in zip(rows, moves, changes[1::2], strict=False):
        for block in row:
            block.y, block.height = block.y + move, block.height + growth
    gaps = zip(lengths[::2], changes[::2], strict=True)
    strains = [abs(change) for gap, change in gaps if gap <= HOLE]
    for holder in (block for row in rows for block in row if block.children and not block.balances):
        if _shift([holder], top, wanted):
            inner = rows_of(holder.children, holder.across)
            strains.append(ease(inner, top + holder.y, holder.height, wanted))
    return max(strains, default=0)


def _give(gap: float) -> float:
    return gap - LEAST_HOLE if gap > HOLE else GAP_GIVE * max(0, gap)


def _is_elastic(row: Row, wanted: Mapping[Block, float]) -> bool:
    return all(one.is_elastic and not one.children and one not in wanted for one in row)


def _shift(blocks: Sequence[Block], top: float, wanted: Mapping[Block, float]) -> float | None:
    """That the most displaced pinned box among or in these needs. None if there is none."""
    shifts = [
        wanted[block] - top - block.y
        if block in wanted
        else _shift(block.children, top + block.y, wanted)
        for block in blocks
    ]
    return max((shift for shift in shifts if shift is not None), key=abs, default=None)


def _changes(gives: Sequence[float], shifts: Mapping[int, float]) -> list[float]:
    """To each length, in proportion to its give, so that these ones start that much lower."""
    changes, start = [0.0] * len(gives), 0

    def spread(change: float, end: int) -> None:
        total = sum(gives[start:end]) or 1
        changes[start:end] = [change * give / total for give in gives[start:end]]

    for at, shift in shifts.items():
        moved, above, below = sum(changes), sum(gives[start:at]), sum(gives[at:])
        if below:
            spread(max(-above, min(shift, below) - moved), at)
        start = at
    spread(-sum(changes), len(gives))
    return changes
