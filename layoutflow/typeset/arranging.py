"""What an outline leaves open inside its holders. Of the sensible ways, the sample's nearest wins."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..drawing.lettering import width_range
from ..drawing.looks import GROUP, VISUALS, Look
from ..layout.outline import DOWN
from .blocks import OPEN, Block, bounds, group, own_words

SHORT_TEXT = 7  # ems: it can stand at the end of a line
BRIEF = 24  # ems: it can be centred in a card
CENTRED, WIDE_TEXT, FLUSH = 0.06, 0.8, 0.9  # shares of a holder's width


class Way(NamedTuple):
    """To part some siblings in two."""

    across: bool
    position: int


def arrange(block: Block, compact: bool, narrow: bool = False, holder: Look | None = None) -> None:
    """A `compact` block takes a row wherever it can. A `narrow` one is one of several in a row."""
    is_root, holder = holder is None, holder or GROUP
    if block.children and block.content.text:
        _add_own_words(block)
    if block.across == OPEN and is_root:
        block.across = 1
    if block.across == OPEN:
        _choose_arrangement(block, narrow, compact)
    holder = holder if block.kind == "group" else block.look
    for child, following in zip_longest(block.children, block.children[1:]):
        child.in_row, child.is_small = (
            block.is_row,
            _is_small(child, following, block.is_row, holder),
        )
        arrange(child, compact, narrow or (block.across > 1 and child.kind != "group"), holder)
    if block.kind in ("panel", "overlay") and block.across == 1 and block.children:
        _compose_card(block)


def _is_small(block: Block, following: Block | None, in_row: bool, holder: Look) -> bool:
    if block.kind == "portrait":
        return holder.kind == "bar"
    if block.kind != "icon" or following is None or following.kind != "text":
        return block.kind == "icon" and not in_row and holder.kind == "item"
    leads_a_row = holder.kind == "bar" or (
        holder.kind == "item" and following.look.name != "caption"
    )
    is_fact = in_row and not (leads_a_row or following.look.bold)
    return is_fact or holder.name in ("navigation", "tabs", "button")


def _compose_card(card: Block) -> None:
    """Its opening picture may run to its edges, and plain words may be centred."""
    first, *rest = card.children
    words = rest if first.kind == "picture" else card.children
    first.bleeds = (
        first.kind == "picture" and bool(rest) and first.sample.width > FLUSH * card.sample.width
    )
    is_plain = all(child.kind in ("text", "icon", "portrait", "button") for child in words)
    is_brief = all(_length(child) < BRIEF for child in words)
    if is_plain and is_brief and votes_for_centre(words, card.sample.x, card.sample.width):
        for child in words:
            child.leaning = "center"


def _add_own_words(holder: Block) -> None:
    """In a line they follow the leading picture, and in a card they come first."""
    stated = holder.children
    if len(stated) == 1 and stated[0].kind == "group" and stated[0].is_row and not _is_card(holder):
        stated = stated[0].children
    if _is_card(holder):
        inner = [group(stated, holder.across, holder.in_cells)] if holder.across else stated
        holder.children, holder.across, holder.in_cells = [own_words(holder), *inner], 1, False
    else:
        leading = int(stated[0].kind in ("icon", "portrait", "picture"))
        holder.children = [*stated[:leading], own_words(holder), *stated[leading:]]
        holder.across, holder.in_cells = len(holder.children), False


def _is_card(block: Block) -> bool:
    return block.kind in ("panel", "overlay", "box") or block.kind in VISUALS


def _choose_arrangement(block: Block, narrow: bool, compact: bool) -> None:
    children = block.children
    if block.kind in ("bar", "button", "field", "link") and not any(
        c.is_row or c.content.is_stacked for c in children
    ):
        block.across = len(children)
        return
    is_column = block.kind != "item" and not compact and not _is_one_line(children)
    whole = (
        group(children) if is_column else _arranged(children, block.kind == "item", narrow, compact)
    )
    is_new = whole not in children
    block.children, block.across = (whole.children, whole.across) if is_new else (children, 1)
    block.may_stack = is_new and whole.may_stack


def _arranged(blocks: Sequence[Block], in_item: bool, narrow: bool, compact: bool) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    rows = [way for way in _sensible_rows(blocks, narrow) if not _parts_a_stack(blocks, way)]
    # An item's picture and its switch always stand beside its words.
    certain = [way for way in rows if compact or (in_item and _parts_off_a_symbol(blocks, way))]
    ways = certain or [*rows, *(Way(False, position) for position in range(1, len(blocks)))]
    across, position = min(ways, key=lambda way: _overlap(blocks, way))
    halves = [
        _arranged(half, in_item, narrow, compact) for half in (blocks[:position], blocks[position:])
    ]
    parts = [
        part
        for half in halves
        for part in (half.children if half not in blocks and half.is_row == across else [half])
    ]
    whole = group(parts, len(parts) if across else 1)
    whole.may_stack = across and all(part.kind in ("text", "button") for part in parts)
    return whole


def _is_one_line(blocks: Sequence[Block]) -> bool:
    """Whether a card's contents might share a line: they are few, and none asks for a place of its own."""
    is_lone_picture = any(block.kind == "picture" and len(block.peers) == 1 for block in blocks)
    is_apart = any(block.side or block.kind == "track" for block in blocks)
    return len(blocks) <= 4 and not (is_lone_picture or is_apart)


def _parts_a_stack(blocks: Sequence[Block], way: Way) -> bool:
    return all(
        block.first.content.is_stacked for block in blocks[way.position - 1 : way.position + 1]
    )


def _sensible_rows(blocks: Sequence[Block], narrow: bool) -> Iterator[Way]:
    first, last = blocks[0], blocks[-1]
    if len({block.look for block in blocks}) == 1 and first.kind in (
        "icon",
        "button",
        "link",
        "portrait",
    ):
        if first.kind in ("icon", "portrait") or (len(blocks) == 2 and not narrow):
            yield Way(True, 1)
        return
    rest_are_words = all(
        one.kind in ("text", "icon", "link", "toggle", "track", "group", "button")
        for one in blocks[1:]
    )
    if _is_symbol(first) and rest_are_words and not narrow and not first.grows:
        yield Way(True, 1)
    ends_a_line = _is_symbol(last) or last.kind in ("button", "link") or _is_short(last)
    has_room = not narrow or (last.kind == "text" and len(blocks) == 2)
    if (
        ends_a_line
        and blocks[-2].first.kind == "text"
        and has_room
        and not any(one.kind in VISUALS for one in blocks[:-1])
    ):
        yield Way(True, len(blocks) - 1)


def _is_symbol(block: Block) -> bool:
    is_bare_toggle = block.kind == "toggle" and not block.content.text
    return is_bare_toggle or block.kind in ("icon", "portrait", "picture")


def _parts_off_a_symbol(blocks: Sequence[Block], way: Way) -> bool:
    is_last = way.position == len(blocks) - 1
    return (way.position == 1 and _is_symbol(blocks[0])) or (
        is_last and (blocks[-1].kind != "text" or blocks[-1].look.name == "price")
    )


def _is_short(block: Block) -> bool:
    return block.kind == "text" and block.look.name != "heading" and _length(block) < SHORT_TEXT


def _length(block: Block) -> float:
    """Of its words on one line, or of its counterparts' if those are longer, in ems."""
    return max(width_range(peer.content.text, peer.look)[1] for peer in block.peers)


def _overlap(blocks: Sequence[Block], way: Way) -> float:
    """How far the sample is from being parted this way, as a share of the smaller part."""
    one, other = bounds(blocks[: way.position]), bounds(blocks[way.position :])
    if way.across:
        return max(0, one.right - other.x) / max(1e-3, min(one.width, other.width))
    return max(0, one.bottom - other.y) / max(1e-3, min(one.height, other.height))


def votes_for_centre(blocks: Sequence[Block], left: float, width: float) -> bool:
    """What is nearly as wide as its holder has no say."""
    samples = [block.sample for block in blocks if block.sample.width < WIDE_TEXT * width]
    centred = [abs(box.x + box.width / 2 - left - width / 2) < CENTRED * width for box in samples]
    return 2 * sum(centred) >= len(centred) > 0


def top_level(root: Block) -> list[Block]:
    """With plain columns opened up, since the top level is one."""
    if root.across > 1:
        return [group(root.children, root.across, root.in_cells)]
    plain = (
        child.kind == "group"
        and child.across == 1
        and not (child.side or child.dock or child.grows)
        for child in root.children
    )
    return [
        block
        for child, opens in zip(root.children, plain, strict=True)
        for block in (top_level(child) if opens else [child])
    ]


def as_sampled(blocks: Sequence[Block]) -> list[Block]:
    """In the sample's order and rows, where rules or given positions have had their say in it."""
    rows: list[list[Block]] = []
    for block in sorted(blocks, key=lambda one: one.sample.y + one.sample.height / 2):
        if rows and not block.content.is_placed(DOWN) and _is_beside(block, rows[-1]):
            rows[-1].append(block)
        else:
            rows.append([block])
    return [group(sorted(row, key=lambda one: one.sample.x), len(row)) for row in rows]


def _is_beside(block: Block, row: Sequence[Block]) -> bool:
    box, line = block.sample, bounds(row)
    shared = min(box.bottom, line.bottom) - max(box.y, line.y)
    return shared > min(box.height, line.height) / 2 and not any(
        one.content.is_placed(DOWN) for one in row
    )
