"""How a row shares out its width: as panes, as a table's row, or in equal cells."""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from ..drawing.looks import VISUALS
from .blocks import LARGE_VISUALS, Block, shape_of
from .needs import ROOMY_BUTTON, SLACK, Needs, TooNarrow
from .panes import pane_widths
from .spacing import gap_between_cells
from .style import WIDE
from .tables import is_figure

ICON_PITCH, TAB_PITCH, TAB_PADDING = 76, 140, 32  # where a row of them does not spread out
NEARLY_ALL = 0.7  # of the width
CLUSTER = 0.6  # of the width, in the sample
NEAR_MISS = 0.4  # of a pane's width: it changes by so much to share a gutter with the cards above
SMALL_CLAIM = 0.25  # of a table's column, on the spare width
OFFSETS = {"left": 0, "center": 0.5, "right": 1}


class Slot(NamedTuple):
    x: float
    width: float
    side: str | None = None  # that what is in it keeps to

    def narrowed(self, width: float, side: str) -> "Slot":
        width = min(width, self.width)
        return self._replace(x=self.x + OFFSETS[side] * (self.width - width), width=width)


def in_turn(x: float, widths: Sequence[float], gaps: Sequence[float]) -> list[Slot]:
    starts = accumulate((width + gap for width, gap in zip(widths, gaps, strict=False)), initial=x)
    return [Slot(start, width) for start, width in zip(starts, widths, strict=False)]


def shrunk(least: Sequence[float], wanted: Sequence[float], room: float) -> list[float]:
    """What they want, or as much of it as there is room for. The long give way before the short."""
    widths = list(wanted)
    gives = [(most - low) * most for low, most in zip(least, wanted, strict=True)]
    for _ in least:  # each round ends the matter, or brings one down to its least
        excess = sum(widths) - room
        total = sum(give for give, own, low in zip(gives, widths, least, strict=True) if own > low)
        if excess <= 0 or not total:
            break
        widths = [
            max(low, own - excess * give / total)
            for low, own, give in zip(least, widths, gives, strict=True)
        ]
    return widths


def panes(row: Block, space: Slot, needs: Needs) -> list[Slot]:
    gaps = [gap_between_cells(row, needs.style)] * (len(row.children) - 1)
    widths = pane_widths(row.children, space.width - sum(gaps), needs)
    if cards := row.lines_up_with:
        cell, gap = _cell_width(cards, space.width, needs), gap_between_cells(cards, needs.style)
        lined_up = [cell, space.width - gap - cell][:: 1 if widths[0] < widths[1] else -1]
        fits = all(
            needs.of(one).least <= own for one, own in zip(row.children, lined_up, strict=True)
        )
        if fits and abs(cell / min(widths) - 1) < NEAR_MISS:
            widths, gaps = lined_up, [gap]
    return in_turn(space.x, widths, gaps)


def table_row(row: Block, space: Slot, needs: Needs) -> list[Slot]:
    """Columns of words share the spare width. Figures at the end of a row keep to the right."""
    columns = list(zip(*(one.children for one in row.table), strict=True))
    least = [max(needs.of(cell).least for cell in column) for column in columns]
    wanted = [max(needs.of(cell).wanted for cell in column) for column in columns]
    gaps = [max(needs.gaps(row.table[-1]))] * (len(columns) - 1)
    room = space.width - sum(gaps)
    if room < sum(least) - SLACK:
        raise TooNarrow(row.children[-1])

    widths, claims = shrunk(least, wanted, room), _claims(columns)
    spare = room - sum(widths)
    widths = [own + spare * claim / sum(claims) for own, claim in zip(widths, claims, strict=True)]
    words = len(columns) - len([*takewhile(_holds_figures, reversed(columns[1:]))])
    is_pushed = any(cell.grows for cell in columns[-2]) or columns[-1][-1].kind == "link"
    words = min(words, len(columns) - is_pushed)
    sides = [next((cell.side for cell in column if cell.side), space.side) for column in columns]
    sides[words:] = [side or "right" for side in sides[words:]]
    slots = in_turn(space.x, widths, gaps)
    return [slot._replace(side=side) for slot, side in zip(slots, sides, strict=True)]


def _holds_figures(column: Sequence[Block]) -> bool:
    return all(is_figure(cell.text) for cell in column[1:])


def _claims(columns: Sequence[Sequence[Block]]) -> list[float]:
    """On the spare width. Those told to grow take most of it, and ranks little."""

    def claim(cells: Sequence[Block]) -> float:
        is_rank = cells is columns[0] and all(one.text.strip("#.").isdecimal() for one in cells[1:])
        if any(cell.grows for cell in cells):
            return 1 / SMALL_CLAIM
        return SMALL_CLAIM if is_rank else float(any(cell.is_a("text", "link") for cell in cells))

    return [*map(claim, columns)]


def are_equals(row: Block, space: Slot, needs: Needs) -> bool:
    """Like things in a row are equal, if each has room."""
    blocks, kind = row.children, row.children[0].kind
    has_own_wish = any(b.side or b.content.width or b.grows != blocks[0].grows for b in blocks)
    are_alike = len({shape_of(block) if kind == "group" else block.kind for block in blocks}) == 1
    are_alike |= all(block.is_a(*LARGE_VISUALS) for block in blocks)
    are_alike |= all(block.is_column and block.has("portrait") for block in blocks)
    stand_in_line = blocks[0].is_a("text", "link", "switch") or (
        blocks[0].is_in("bar") and kind != "button"
    )
    if has_own_wish or stand_in_line or not are_alike:
        return False
    least, wanted = (max(widths) for widths in zip(*map(needs.of, blocks), strict=True))
    needed = wanted - ROOMY_BUTTON if kind == "button" else least
    return kind in VISUALS or needed <= _cell_width(row, space.width, needs)


def _cell_width(row: Block, width: float, needs: Needs) -> float:
    return (width - gap_between_cells(row, needs.style) * (row.across - 1)) / row.across


def width_of_choices(bar: Block, width: float, needs: Needs) -> float:
    """They do not spread out across much more than they need."""
    widest = max(needs.of(child).wanted for child in bar.children)
    wanted = bar.across * max(TAB_PITCH, widest + TAB_PADDING)
    return wanted if width >= WIDE and wanted < NEARLY_ALL * width else width


def cells(row: Block, space: Slot, needs: Needs) -> list[Slot]:
    are_symbols = all(child.is_a("icon", "portrait") for child in row.children)
    if row.kind == "bar":
        width = width_of_choices(row, space.width, needs)
        space = space.narrowed(width, "left" if row.is_a("tabs") else "center")
    elif are_symbols and (space.width >= WIDE or row.sample.width < CLUSTER):
        usual = "left" if row.is_in_a_pane else "center"
        space = space.narrowed(row.across * ICON_PITCH, space.side or usual)
    side = "center" if are_symbols else space.side
    cell, gap = _cell_width(row, space.width, needs), gap_between_cells(row, needs.style)
    places = (number % row.across for number in range(len(row.children)))
    return [Slot(space.x + place * (cell + gap), cell, side) for place in places]
