"""Bring pinned boxes to their heights by stretching and squeezing what lies above and below them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..layout.outline import rows_of
from .blocks import Block

HOLE = 32  # a wider gap is room to spare, and nobody sees it change
LEAST_HOLE, GAP_GIVE, PICTURE_GIVE = 16, 0.5, 0.4

Row = Sequence[Block]
Tops = Mapping[Block, float]  # of the pinned boxes, on the sheet


@dataclass
class Spring:
    """A row, or the gap before or after one."""

    length: float
    give: float  # how much shorter it may get; it takes a share of any change in proportion
    row: Row = ()
    change: float = 0


def ease(rows: Sequence[Row], top: float, height: float, wanted: Tops) -> float:
    """In a holder with this `top` on the sheet. Whole rows move as far as they can, and then what is
    in them. Gives the most by which a gap has visibly changed."""
    springs = _springs(rows, height, wanted)
    _pull(springs, [_shift(spring.row, top, wanted) for spring in springs])
    moved = 0.0
    for spring in springs:
        for block in spring.row:
            block.y, block.height = block.y + moved, block.height + spring.change
        moved += spring.change

    strains = [abs(gap.change) for gap in springs if not gap.row and gap.length <= HOLE]
    for holder in (block for row in rows for block in row if block.children and not block.balances):
        if _shift([holder], top, wanted):
            inner = rows_of(holder.children, holder.across)
            strains.append(ease(inner, top + holder.y, holder.height, wanted))
    return max(strains, default=0)


def _springs(rows: Sequence[Row], height: float, wanted: Tops) -> list[Spring]:
    springs, reach = [], 0.0
    for row in rows:
        start, end = min(one.y for one in row), max(one.y + one.height for one in row)
        is_elastic = all(one.is_elastic and not one.children and one not in wanted for one in row)
        give = PICTURE_GIVE * (end - start) if is_elastic else 0
        springs += [_gap(start - reach), Spring(end - start, give, row)]
        reach = end
    return [*springs, _gap(height - reach)]


def _gap(length: float) -> Spring:
    return Spring(length, length - LEAST_HOLE if length > HOLE else GAP_GIVE * max(0, length))


def _shift(blocks: Sequence[Block], top: float, wanted: Tops) -> float | None:
    """That the most displaced pinned box among or in these needs. None if there is none."""
    shifts = [
        wanted[block] - top - block.y
        if block in wanted
        else _shift(block.children, top + block.y, wanted)
        for block in blocks
    ]
    return max((shift for shift in shifts if shift is not None), key=abs, default=None)


def _pull(springs: Sequence[Spring], shifts: Sequence[float | None]) -> None:
    """So that each starts lower by its shift, as far as the others give, and the whole is as long."""
    held = [at for at, shift in enumerate(shifts) if shift is not None]
    moved = 0.0
    for start, end in pairwise([0, *held]):
        room_below = sum(spring.give for spring in springs[end:])
        wanted = min(shifts[end] or 0, room_below) if room_below else 0
        moved += _spread(springs[start:end], wanted - moved)
    _spread(springs[max(held, default=0) :], -moved)


def _spread(springs: Sequence[Spring], change: float) -> float:
    """Gives what they have taken of it."""
    total = sum(spring.give for spring in springs)
    for spring in springs if total else ():
        spring.change = max(-total, change) * spring.give / total
    return sum(spring.change for spring in springs)
