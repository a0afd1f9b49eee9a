"""From an outline's tree and a sample to blocks, with like neighbours matched."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import groupby

from ..drawing.filler import stand_in
from ..drawing.looks import CONTROLS, GROUP, HOLDERS, PROSE
from ..drawing.marks import Box
from ..layout.outline import arrangement_of, grows, row_length, word_of
from ..layout.tree import Node
from .blocks import OPEN, Block, Content, bounds, shape_of
from .tables import part_into_rows

LONGEST_MARK = 4.5  # ems
_NEEDING_WORDS = (PROSE | CONTROLS | HOLDERS) - {"toggle", "bar", "field"}


def build(root: Node, contents: Sequence[Content], samples: Sequence[Box]) -> Block:
    block = _block(root, contents, samples)
    _match_cards(block)
    return block


def _block(node: Node, contents: Sequence[Content], samples: Sequence[Box]) -> Block:
    children = [_block(child, contents, samples) for child in node.children]
    if node.element is None:
        block = Block(Content(GROUP), bounds(children), None, children)
    else:
        content = contents[node.element]
        if content.look.kind in _NEEDING_WORDS and not (content.text or children):
            content = content._replace(text=stand_in(content.look))
        block = Block(content, samples[node.element], node.element, children)
    if node.own:
        block.side, block.dock = word_of(node.own, "align"), word_of(node.own, "dock")
        block.grows, block.in_cells = grows(node.own), arrangement_of(node.own) == "grid"
    if children:
        block.across = row_length(node.own, len(children)) or OPEN
        if block.in_cells:
            part_into_rows(block)
        _match_neighbours(block)
        _line_up_marks(children)
        _open_lone_row(block)
    return block


def _match_cards(root: Block) -> None:
    """Like cards make the same choices, even in different columns. Two texts share a line in all or none."""
    alike: defaultdict[Hashable, list[Block]] = defaultdict(list)
    for card in (block for block in root.walk() if block.kind == "panel" and block.children):
        alike[shape_of(card)].append(card)
    for model, *others in alike.values():
        for card in others:
            _take_sample(card, model)
        if len(model.children) == 2 and not model.side:
            for counterparts in zip(*(card.children for card in (model, *others)), strict=True):
                _share_length(counterparts)


def _share_length(texts: Sequence[Block]) -> None:
    """So that each needs the room of the longest."""
    length = max((one.length for one in texts), default=0)
    for one in texts:
        one.length = length


def _open_lone_row(holder: Block) -> None:
    """A bar, an item or a group that holds only a row is that row."""
    row, *others = holder.children
    is_plain_row = row.kind == "group" and row.is_row and not (row.side or row.dock or row.grows)
    if is_plain_row and not others and holder.is_a("bar", "item", "group"):
        holder.in_cells = row.in_cells or (holder.in_cells and holder.across == row.across)
        holder.children, holder.across = row.children, row.across


def _match_neighbours(holder: Block) -> None:
    """Like neighbours are set alike. Like cards and rows make the same choices even from afar."""
    models: dict[Hashable, Block] = {}
    for likeness, neighbours in groupby(holder.children, lambda block: _likeness(block, holder)):
        run = list(neighbours)
        is_card = run[0].is_a("panel", "item", "group") and run[0].children
        model = models.setdefault(likeness, run[0]) if is_card else run[0]
        for block in run[run[0] is model :]:
            _take_sample(block, model)
        for counterparts in zip(*(block.walk() for block in run), strict=True) if run[1:] else ():
            peers = list({peer: None for block in counterparts for peer in block.peers})
            word, line = max(one.longest_word for one in peers), max(one.length for one in peers)
            for block in counterparts:
                block.peers, block.longest_word, block.length = peers, word, line


def _line_up_marks(blocks: Sequence[Block]) -> None:
    """The times or ranks that open rows are equally wide, whatever follows them."""
    firsts = (
        row.children[0] for row in blocks if row.children and (row.is_row or row.is_a("item"))
    )
    marks = [one for one in firsts if one.length < LONGEST_MARK and any(map(str.isdigit, one.text))]
    _share_length(marks)


def _take_sample(block: Block, model: Block) -> None:
    """The model's, moved to where this one is."""
    across, down = block.sample.x - model.sample.x, block.sample.y - model.sample.y
    samples = [one.sample for one in model.walk()]
    for own, (x, y, width, height) in zip(block.walk(), samples, strict=True):
        own.sample = Box(x + across, y + down, width, height)


def _likeness(block: Block, holder: Block) -> Hashable:
    """Bare texts are alike only in a grid, or if they say the same. So are buttons in a row."""
    are_stacked_buttons = block.look.name == "button" and not holder.is_row
    goes_by_words = not (block.children or holder.in_cells or are_stacked_buttons)
    return shape_of(block), block.text if goes_by_words else None
