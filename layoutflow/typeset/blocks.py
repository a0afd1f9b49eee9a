"""An outline as a tree of blocks, each with the box that the flow gave it."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ..drawing.lettering import width_range
from ..drawing.looks import GROUP, Look
from ..drawing.marks import Box
from ..layout.outline import ACROSS, DOWN

OPEN = 0  # as a block's `across`: the sample is still to choose
UNTYPED = Look("untyped", "box")  # until a sample gives it a type
FEWEST_KEYS = 9
LARGE_VISUALS = ("picture", "chart", "map")


class Content(NamedTuple):
    """What the brief says of one element. Lengths are points, and None where they are free."""

    look: Look
    text: str = ""
    shape: float | None = None  # width over height
    font_size: float | None = None
    width: float | None = None
    height: float | None = None
    start: Sequence[float | None] = (None, None)  # across and down
    centre: Sequence[float | None] = (None, None)
    is_stacked: bool = False  # it begins one of the rows that a rule puts under each other
    is_primary: bool | None = None

    @property
    def has_a_place(self) -> bool:
        return self.is_placed(ACROSS) or self.is_placed(DOWN)

    @property
    def box(self) -> Box | None:
        """If the whole of it is given."""
        given = [value for value in (*self.start, self.width, self.height) if value is not None]
        return Box(*given) if len(given) == 4 else None

    def is_placed(self, axis: int) -> bool:
        return self.start[axis] is not None or self.centre[axis] is not None

    def in_larger_points(self, zoom: float) -> "Content":
        x, y, *centre = (None if at is None else at / zoom for at in (*self.start, *self.centre))
        size, width, height = (
            one and one / zoom for one in (self.font_size, self.width, self.height)
        )
        return self._replace(
            font_size=size, width=width, height=height, start=(x, y), centre=centre
        )

    def room(self, axis: int, side: float, margin: float) -> float:
        """The most that its given place leaves it of this side of the sheet, within a margin."""
        start, centre = self.start[axis], self.centre[axis]
        if (self.width, self.height)[axis] or not self.is_placed(axis):
            return math.inf
        if centre is not None:
            return 2 * (min(centre, side - centre) - margin)
        return side - (start or 0) - (margin if start else 0)

    def low(self, axis: int, size: float, otherwise: float) -> float:
        """Where a box of this size starts."""
        start, centre = self.start[axis], self.centre[axis]
        return start if start is not None else otherwise if centre is None else centre - size / 2


@dataclass(eq=False)
class Block:
    content: Content
    sample: Box  # in canvas fractions
    element: int | None = None  # None for a group, or for a holder's own words
    children: list["Block"] = field(default_factory=list)
    across: int = 1  # how many children stand side by side
    in_cells: bool = False  # they share the width equally, as in a grid
    side: str | None = None  # that it keeps to
    dock: str | None = None
    grows: bool = False
    peers: list["Block"] = field(default_factory=list)  # its counterparts in like neighbours
    parent: "Block | None" = None  # once all is arranged
    above: "Block | None" = None  # then too: its neighbours in its column
    below: "Block | None" = None

    # Chosen from the sample and the theme.
    leaning: str | None = None  # the side that it keeps to, if it was not told
    share: float | None = None  # of the width on offer; None is what its content needs
    bleeds: bool = False  # it runs from edge to edge of the sheet or of its card, if it can
    surface: str | None = None  # none, soft or accent, for the kinds that have the choice
    is_small: bool = False  # a symbol that only goes with some words
    is_lesser: bool = False  # a heading beside the screen's own, or tabs that are part of a form
    is_large: bool = False  # a toolbar and its title, a figure, a headline or a cover
    is_masthead: bool = False  # a row that is a toolbar in all but name
    is_fact: bool = False  # one of several short remarks in a row, which stand together
    may_stack: bool = False  # a row that becomes a column rather than wrap
    panes: bool = False  # its children stand side by side, each like a screen of its own
    lines_up_with: "Block | None" = None  # of two panes: the row of cards above them
    is_menu: bool = False  # a narrow pane of things to choose from
    least_height: float = 0  # that of a pinned counterpart
    table: Sequence["Block"] = ()  # the rows that it shares its columns with
    balances: bool = False  # its children run down one column of a page, and then the next

    # Set. Positions are from its holder's top left.
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    text_height: float = 0
    headroom: float = 0  # that a card leaves for its neighbour's badge
    is_flush: bool = False  # it does reach the sheet's edges
    font_size: float = 0
    text_align: str = "left"

    def __post_init__(self) -> None:
        self.look, self.kind, self.peers = self.content.look, self.content.look.kind, [self]
        self.text = self.content.text
        # In ems: its longest word, and its words on one line; or its counterparts', if longer.
        self.longest_word, self.length = width_range(self.text, self.look)

    def is_a(self, *names: str) -> bool:
        """Its look has one of these names, or is of one of these kinds."""
        return self.kind in names or self.look.name in names

    def has(self, *names: str) -> bool:
        """It is one of these, or holds one."""
        return any(block.is_a(*names) for block in self.walk())

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def first(self) -> "Block":
        """What it begins with, if it is a group."""
        return self.children[0].first if self.kind == "group" else self

    @property
    def is_row(self) -> bool:
        return self.across > 1 and self.across >= len(self.children)

    @property
    def is_column(self) -> bool:
        return self.kind == "group" and self.across <= 1

    @property
    def is_gallery(self) -> bool:
        return self.in_cells and all(
            one.kind == "picture" and one.keeps_shape for one in self.children
        )

    @property
    def is_layer(self) -> bool:
        """It lies over or behind the rest."""
        return self.kind == "overlay" or (self.is_a("background") and not self.children)

    @property
    def is_exit(self) -> bool:
        """At the head of a screen it would be the way out, such as Skip or a cross."""
        return self.kind == "link" or (self.kind == "icon" and self.side in ("left", "right"))

    @property
    def is_title(self) -> bool:
        return self.kind == "text" and self.look.bold

    @property
    def is_tile(self) -> bool:
        """One of several cards side by side, with a symbol in its middle."""
        is_cell = self.kind == "panel" and self.is_abreast
        return is_cell and any(
            one.is_a("icon", "portrait") and one.leaning for one in self.children[:1]
        )

    @property
    def is_keypad(self) -> bool:
        are_keys = (one.kind == "button" and len(one.text) <= 2 for one in self.children)
        return self.in_cells and sum(are_keys) >= FEWEST_KEYS

    @property
    def keeps_shape(self) -> bool:
        return bool(self.content.shape) or self.is_a("icon", "portrait")

    # Its surroundings, which are known once it has its parent.

    @cached_property
    def holder(self) -> Look:
        """The nearest around it that is drawn."""
        if self.parent is None:
            return GROUP
        return self.parent.holder if self.parent.kind == "group" else self.parent.look

    def is_in(self, *names: str) -> bool:
        return self.holder.kind in names or self.holder.name in names

    @property
    def stands_free(self) -> bool:
        """Nothing that is drawn holds it."""
        return self.holder is GROUP

    @property
    def in_panes(self) -> bool:
        return bool(self.parent and self.parent.panes)

    @property
    def is_in_a_pane(self) -> bool:
        return bool(self.parent and self.parent.in_panes)

    @property
    def is_form(self) -> bool:
        """A column of fields beside a picture."""
        panes = self.parent.children if self.parent and self.in_panes else []
        has_fields = sum(child.kind == "field" for child in self.children) > 1
        return self.is_column and has_fields and any(one.kind == "picture" for one in panes)

    @cached_property
    def in_row(self) -> bool:
        return bool(self.parent and self.parent.is_row) and not self.in_panes

    @cached_property
    def in_line(self) -> bool:
        """Its group stands in a row or a grid, as two texts beside an avatar do."""
        group = self.parent
        if group is None or group.kind != "group":
            return False
        return group.in_line or group.in_row or bool(group.parent and group.parent.in_cells)

    @cached_property
    def is_abreast(self) -> bool:
        """It is, or is in, one of several cells, cards or like things side by side."""
        row = self.parent
        if row is None or row.is_abreast or row.across == 1 or row.panes:
            return bool(row and row.is_abreast)
        has_its_like = any(peer.parent is row for peer in self.peers if peer is not self)
        is_among_cards = sum(one.kind == "panel" for one in row.children) > 1
        return row.in_cells or is_among_cards or has_its_like

    @property
    def is_elastic(self) -> bool:
        """It gives up height before the gaps and the type do, and takes back what they leave."""
        is_lone_picture = self.kind == "picture" and not (
            self.is_abreast or self.in_row or self.share
        )
        return (self.is_a("chart", "map") or is_lone_picture) and not self.keeps_shape

    @cached_property
    def in_menu(self) -> bool:
        parent = self.parent
        return bool(parent and (parent.in_menu or parent.is_menu or parent.is_a("drawer")))


def group(children: Sequence[Block], across: int = 1, in_cells: bool = False) -> Block:
    """One that the outline did not ask for."""
    if len(children) == 1:
        return children[0]
    return Block(Content(GROUP), bounds(children), None, [*children], across, in_cells)


def give_parents(outermost: Sequence[Block]) -> None:
    blocks = [block for root in outermost for block in root.walk()]
    for parent in blocks:
        for child in parent.children:
            child.parent = parent
    for column in (outermost, *(block.children for block in blocks if block.across == 1)):
        for upper, lower in pairwise(column):
            upper.below, lower.above = lower, upper


def bounds(blocks: Sequence[Block]) -> Box:
    samples = [block.sample for block in blocks]
    x, y = min(box.x for box in samples), min(box.y for box in samples)
    return Box(x, y, max(box.right for box in samples) - x, max(box.bottom for box in samples) - y)


def shape_of(block: Block) -> Hashable:
    """Equal for blocks that differ only in their words."""
    content, has_own_words = block.content, bool(block.children and block.text)
    given = content.look, content.shape, content.width, content.height, has_own_words
    return given, block.side, block.dock, block.grows, block.across, *map(shape_of, block.children)
