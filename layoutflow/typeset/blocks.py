"""An outline as a tree of blocks, each with the box that the flow gave it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ..drawing.filler import stand_in
from ..drawing.looks import CONTROLS, GROUP, HOLDERS, PROSE, Look, look_named
from ..drawing.marks import Box
from ..layout.outline import arrangement_of, grows, row_length, word_of
from ..layout.tree import Node

OPEN = 0  # as a block's `across`: the sample is still to choose
UNTYPED = Look("untyped", "box")  # until a sample gives it a type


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

    def is_placed(self, axis: int) -> bool:
        return self.start[axis] is not None or self.centre[axis] is not None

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

    # Chosen from the sample.
    leaning: str | None = None  # the side that it keeps to, if it was not told
    share: float | None = None  # of the width on offer; None is what its content needs
    bleeds: bool = False  # it runs from edge to edge of the sheet or of its card, if it can
    in_row: bool = False  # so it grows across, not down
    is_small: bool = False  # an icon or logo that only goes with some words
    is_large: bool = False  # a toolbar that is tall, or its title
    may_stack: bool = False  # a row that becomes a column rather than wrap
    boxed: bool = False  # a list's row that stands free like a card, or a toolbar in colour
    halves: bool = False  # its two children are a large picture, and what goes with it
    balances: bool = False  # its children run down one column of a page, and then the next

    # Set. Positions are from its holder's top left.
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    is_flush: bool = False  # it does reach the sheet's edges
    font_size: float = 0
    text_align: str = "left"

    def __post_init__(self) -> None:
        self.look, self.kind, self.peers = self.content.look, self.content.look.kind, [self]

    @property
    def is_row(self) -> bool:
        return self.across > 1 and self.across >= len(self.children)

    @property
    def is_layer(self) -> bool:
        """It lies over or behind the rest."""
        return self.kind == "overlay" or (self.look.name == "background" and not self.children)

    @property
    def is_exit(self) -> bool:
        """At the head of a screen it would be the way out, such as Skip or a cross."""
        return self.kind == "link" or (self.kind == "icon" and self.side in ("left", "right"))

    @property
    def is_switcher(self) -> bool:
        """Its children are choices, each in the middle of an equal cell."""
        return self.look.name in ("tabs", "navigation")

    @property
    def keeps_shape(self) -> bool:
        return bool(self.content.shape) or self.kind in ("icon", "portrait")

    @property
    def first(self) -> "Block":
        """What it begins with, if it is a group."""
        return self.children[0].first if self.kind == "group" else self

    @property
    def last(self) -> "Block":
        return self.children[0 if self.is_row else -1].last if self.kind == "group" else self

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()


def group(children: Sequence[Block], across: int = 1, in_cells: bool = False) -> Block:
    """One that the outline did not ask for."""
    if len(children) == 1:
        return children[0]
    return Block(Content(GROUP), bounds(children), None, [*children], across, in_cells)


def bounds(blocks: Sequence[Block]) -> Box:
    samples = [block.sample for block in blocks]
    x, y = min(box.x for box in samples), min(box.y for box in samples)
    return Box(x, y, max(box.right for box in samples) - x, max(box.bottom for box in samples) - y)


def build(node: Node, contents: Sequence[Content], samples: Sequence[Box]) -> Block:
    children = [build(child, contents, samples) for child in node.children]
    if node.element is None:
        content, sample = Content(GROUP), bounds(children)
    else:
        content, sample = (
            _with_stand_in(contents[node.element], bool(children)),
            samples[node.element],
        )
    block = Block(content, sample, node.element, children)
    if node.own:
        block.side, block.dock = word_of(node.own, "align"), word_of(node.own, "dock")
        block.grows, block.in_cells = grows(node.own), arrangement_of(node.own) == "grid"
    if children:
        block.across = row_length(node.own, len(children)) or OPEN
        _match_neighbours(block)
    return block


def _with_stand_in(content: Content, holds: bool) -> Content:
    wordy = content.look.kind in (PROSE | CONTROLS | HOLDERS) - {"toggle", "bar", "field"}
    return (
        content._replace(text=stand_in(content.look))
        if wordy and not (content.text or holds)
        else content
    )


def own_words(holder: Block) -> Block:
    """A holder's own text, as one more thing that it holds."""
    look = (
        holder.look._replace(kind="text", inset=(0, 0))
        if holder.kind == "bar"
        else look_named("text")
    )
    return Block(
        Content(look, holder.content.text, font_size=holder.content.font_size), holder.sample
    )


def _match_neighbours(holder: Block) -> None:
    """Like neighbours are set alike. Like cards and rows make the same choices even from afar."""
    models: dict[Hashable, Block] = {}
    for likeness, neighbours in groupby(holder.children, lambda block: _likeness(block, holder)):
        run = list(neighbours)
        is_card = run[0].kind in ("panel", "item") and run[0].children
        model = models.setdefault(likeness, run[0]) if is_card else run[0]
        for block in run:
            _take_sample(block, model)
        for counterparts in zip(*(block.walk() for block in run), strict=True):
            peers = list({peer: None for block in counterparts for peer in block.peers})
            for block in counterparts:
                block.peers = peers


def _take_sample(block: Block, model: Block) -> None:
    """The model's, moved to where this one is."""
    across, down = block.sample.x - model.sample.x, block.sample.y - model.sample.y
    for own, (x, y, width, height) in zip(
        block.walk(), [one.sample for one in model.walk()], strict=True
    ):
        own.sample = Box(x + across, y + down, width, height)


def _likeness(block: Block, holder: Block) -> Hashable:
    """Bare texts are alike only in a grid, or if they say the same."""
    goes_by_words = not (block.children or holder.in_cells or block.kind == "button")
    return shape_of(block), block.content.text if goes_by_words else None


def shape_of(block: Block) -> Hashable:
    content = block.content
    given = (
        content.look,
        content.shape,
        content.width,
        content.height,
        bool(block.children and content.text),
    )
    return given, block.side, block.dock, block.grows, block.across, *map(shape_of, block.children)
