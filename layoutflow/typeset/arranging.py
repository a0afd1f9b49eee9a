"""What an outline leaves open inside its holders: of the sensible ways, the sample's."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from ..drawing.looks import VISUALS, Look, look_named
from ..drawing.themes import Theme
from .blocks import LARGE_VISUALS, OPEN, Block, Content, group
from .dressing import are_opposites
from .style import LANDSCAPE, LARGE_TILE, WIDE
from .votes import WIDE_TEXT, runs_to_edges, stands_beside, votes_for_centre

# Lengths of text, in ems.
RANK, TIME = 1.6, 3.5  # a number or a time at the head of a row
SHORT = 7  # it can stand at the end of a line
BRIEF = 24  # it can be centred in a card
PASSAGE = 48  # it needs all the width that it can get
NARROW, NARROW_CELL = 240, 360  # points: what is no wider has its picture above its words
FLUSH = 0.9  # of a card's width
MOST_IN_A_LINE = 4  # of a card's contents


class Manner(NamedTuple):
    theme: Theme
    compact: bool  # it takes a row wherever it can
    has_one_card: bool

    def puts_beside(self, first: Sequence[Block], second: Sequence[Block]) -> bool:
        return self.compact or stands_beside(first, second, self.theme)


def arrange(block: Block, manner: Manner, width: float, is_abreast: bool = False) -> None:
    """`width` is about what it will have. It `is_abreast` of other cards or cells."""
    if block.children and block.text:
        _add_own_words(block)
    if block.across == OPEN:
        has_a_face = block.children[0].kind == "picture" or _is_named_symbol(block)
        shows_off = is_abreast and has_a_face and not manner.compact
        is_narrow = width < (NARROW_CELL if is_abreast else NARROW)
        if width >= WIDE and _is_a_record(block):
            block.across = len(block.children)
        else:
            _choose_arrangement(block, is_narrow or (shows_off and block.kind == "panel"), manner)
    broad = [
        one for one in block.children[: block.across] if not one.is_a("text", "icon", "portrait")
    ]
    for child in block.children:
        arrange(child, manner, width / max(1, len(broad)), len(broad) > 1)
    if block.across > 1:
        _centre_like_cells(block, manner.theme)
        cards = [child for child in block.children if child.kind == "panel"]
        _line_up_buttons(cards)
        _agree_on_a_side(cards)
    elif block.children and block.is_a("panel", "overlay"):
        _compose_card(block, manner, width, is_abreast)


def _is_a_record(row: Block) -> bool:
    """One of a list's rows with several short facts, which can each have a column."""
    facts = [one for one in row.children if one.kind == "text"]
    is_flat = not any(
        one.children or one.kind == "picture" or one.length > BRIEF for one in row.children
    )
    return row.kind == "item" and len(row.peers) > 1 and len(facts) > 2 and is_flat


def _centre_like_cells(row: Block, theme: Theme) -> None:
    """The days of a month, or columns of a few words each, such as a figure and its name."""
    if row.in_cells and row.across > 4 and all(one.kind == "text" for one in row.children):
        row.leaning = "center"
    column = row.children[0]
    if not column.is_column or len(column.peers) < len(row.children):
        return
    if any(one.length > 1.5 * SHORT or one.children for one in column.children):
        return
    cell = column.sample.x, column.sample.width / WIDE_TEXT
    is_voted = row.across == 3 and votes_for_centre(column.children, *cell, theme)
    if is_voted or row.across > 3 or column.has("icon", "portrait"):
        for child in row.children:
            child.leaning = "center"


def _line_up_buttons(cards: Sequence[Block]) -> None:
    """Of cards side by side."""
    lasts = [card.children[-1] for card in cards if card.children[1:] and card.across == 1]
    buttons = [last for last in lasts if last.first.kind == "button"]
    for button in buttons if buttons[1:] else ():
        button.dock = button.dock or "bottom"


def _agree_on_a_side(cards: Sequence[Block]) -> None:
    """Cards side by side are all centred, or only those that were told to be."""
    if all(any(one.leaning for one in card.children) for card in cards):
        return
    free = (card for card in cards if not any(one.side for one in card.children))
    for leaf in (child for card in free for child in card.children if not child.children):
        leaf.leaning = None


def _compose_card(card: Block, manner: Manner, width: float, is_abreast: bool) -> None:
    """Its opening picture may run to its edges, and plain words may be centred."""
    (first, *rest), theme = card.children, manner.theme
    has_cover = first.kind == "picture" and bool(rest)
    first.bleeds = has_cover and runs_to_edges(first.sample.width / card.sample.width, FLUSH, theme)

    words = [child for child in card.children if not child.is_a("picture", "button")]
    is_plain = all(one.is_a("text", "icon", "portrait") and one.length < BRIEF for one in words)
    is_unique = (
        len(card.peers) == 1 and len(words) > 1 and (manner.has_one_card or card.has("heading"))
    )
    stands_apart = is_abreast or (is_unique and not (has_cover or card.side))
    is_voted = votes_for_centre(words, card.sample.x, card.sample.width, theme)
    is_asked = any(one.side == "center" for one in words if one.is_title or one is first)
    is_large_tile = _is_named_symbol(card) and is_abreast and width > LARGE_TILE
    if is_asked or is_large_tile or (is_plain and stands_apart and is_voted):
        for child in words:
            is_short = child.is_a("text", "icon", "portrait", "link") and child.length < PASSAGE
            child.leaning = "center" if is_short else None


def _is_named_symbol(card: Block) -> bool:
    first, last = card.children[0], card.children[-1]
    is_named = len(card.children) == 2 and last.kind == "text" and last.length < BRIEF
    return is_named and first.is_a("icon", "portrait")


def _add_own_words(holder: Block) -> None:
    """In a line they follow the leading picture, and in a card they come first."""
    stated, is_bar = holder.children, holder.kind == "bar"
    look = holder.look._replace(kind="text", inset=(0, 0)) if is_bar else look_named("text")
    words = Block(Content(look, holder.text, font_size=holder.content.font_size), holder.sample)
    if holder.is_a("panel", "overlay", "box", *VISUALS):
        inner = [group(stated, holder.across, holder.in_cells)] if holder.across else stated
        holder.children, holder.across = [words, *inner], 1
    else:
        leading = int(stated[0].is_a("icon", "portrait", "picture"))
        holder.children = [*stated[:leading], words, *stated[leading:]]
        holder.across = len(holder.children)
    holder.in_cells = False


def _choose_arrangement(holder: Block, narrow: bool, manner: Manner) -> None:
    children, narrow = holder.children, narrow or holder.is_a("drawer")
    if holder.is_a("bar", "button", "field", "link") and not _has_several_lines(children):
        whole = group(children, len(children))
    elif not narrow and (holder.kind == "item" or _may_be_a_line(holder, manner)):
        whole = _as_a_line(children, manner)
    else:
        whole = _as_a_column(children, narrow, manner, is_sheet=holder.dock == "bottom")
    is_new = whole not in children
    holder.children, holder.across = (whole.children, whole.across) if is_new else (children, 1)
    holder.may_stack = is_new and whole.may_stack


def _has_several_lines(blocks: Sequence[Block]) -> bool:
    """Of a bar. A row that only gathers its tools is no line of its own."""
    gathers_tools = not blocks[0].is_row and (blocks[0].is_a("logo") or blocks[-1].side == "right")
    is_stacked = any(block.first.content.is_stacked for block in blocks)
    return is_stacked or (any(block.is_row for block in blocks) and not gathers_tools)


def _may_be_a_line(card: Block, manner: Manner) -> bool:
    """It is set like a list's row if it holds as little: always where icons end it, or where its
    picture is upright; and otherwise if the sample has it so."""
    blocks = card.children
    tags = sum(block.is_a("label", "badge") for block in blocks)  # one card of a list may have one
    holds_little = 1 < len(blocks) <= MOST_IN_A_LINE + min(1, tags)
    if any(map(_needs_the_width, blocks)) or not holds_little or card.grows:
        return False
    first, last = blocks[0], blocks[-1]
    if last.is_a("icon", "toggle") and _is_symbol(last):
        return first.kind == "portrait" or blocks[-2].kind != last.kind or manner.compact
    if first.kind == "picture":
        is_upright = (first.content.shape or LANDSCAPE) < LANDSCAPE
        is_a_lead = (
            len(card.peers) == 1 and bool(first.content.shape) and blocks[1].length > BRIEF / 2
        )
        is_featured = (card.has("heading") or is_a_lead) and not manner.compact
        return not is_featured and (is_upright or manner.puts_beside([first], blocks[1:]))
    if any(block.is_a(*LARGE_VISUALS) for block in blocks) and len(card.peers) == 1:
        return False
    if _is_symbol(first):
        is_listed = (
            len(card.peers) > 1 or last.kind == "link" or (first.kind == "icon" and len(blocks) > 3)
        )
        return is_listed or manner.puts_beside([first], blocks[1:])
    is_brief = max(one.length for one in blocks[:-1]) + last.length < BRIEF
    leaves_room = manner.compact or (is_brief and not card.has("heading"))
    is_action = last.kind == "button" and leaves_room and manner.puts_beside(blocks[:-1], [last])
    return first.kind == "text" and (_is_symbol(last) or last.side == "right" or is_action)


def _needs_the_width(block: Block) -> bool:
    is_wide = block.is_a("track", "field", "chart") or block.length > PASSAGE
    return is_wide or block.across > 1 or block.side == "center"


def _as_a_line(blocks: Sequence[Block], manner: Manner) -> Block:
    """What leads it, its words in a column, and what ends it."""
    if any(block.first.content.is_stacked for block in blocks[1:]) and not _is_symbol(blocks[0]):
        return group(blocks)
    lead = _leading(blocks)
    end = _trailing(blocks[len(lead) :])
    middle = blocks[len(lead) : len(blocks) - len(end)]
    has_value = any(one.kind == "text" for one in end)
    parts = [*lead, group(middle) if has_value else _as_a_column(middle, bool(end), manner), *end]
    return group(parts, len(parts))


def _leading(blocks: Sequence[Block]) -> Sequence[Block]:
    """A rank or a time, and symbols."""
    first, *rest = blocks
    opens_more = len(rest) > 1 and (_is_symbol(rest[0]) or rest[0].is_column or rest[0].grows)
    is_mark = first.kind == "text" and first.length < (TIME if opens_more else RANK)
    start = int(is_mark and bool(rest) and not first.grows)
    return blocks[: start + len([*takewhile(_is_symbol, blocks[start:-1])])]


def _trailing(blocks: Sequence[Block]) -> Sequence[Block]:
    """Beside a passage there is room for one symbol, and no more."""
    places = reversed(range(1, len(blocks)))
    count = len([*takewhile(lambda at: _ends_a_row(blocks, at), places)])
    if any(block.length > PASSAGE or block.kind == "track" for block in blocks):
        count = int(count == 1 and _is_symbol(blocks[-1]))
    return blocks[len(blocks) - count :]


def _ends_a_row(blocks: Sequence[Block], at: int) -> bool:
    """What follows one that grows; or else symbols, one button, and a value after the small print."""
    before, block = blocks[at - 1], blocks[at]
    if block.is_row and are_opposites(block.children):
        return all(inner.length < 2 * SHORT for one in blocks[:at] for inner in one.walk())
    if block.is_row or block.content.is_stacked:
        return False
    follows_growth = any(one.grows for one in blocks[:at]) and block.length < 2 * SHORT
    if _is_symbol(block) or block.side == "right" or follows_growth:
        return True
    if block.is_a("button", "link"):
        return block is blocks[-1] and before.kind != block.kind
    if block.is_column:
        return before.is_column
    closes_words = before.is_column or before.is_a("caption") or _is_symbol(before)
    is_a_time = block.is_a("caption") and block.length < TIME and at > 1
    is_value = closes_words or is_a_time or block.is_a("price", "badge")
    return block.kind == "text" and block.length < SHORT and is_value


def _as_a_column(
    blocks: Sequence[Block], narrow: bool, manner: Manner, is_sheet: bool = False
) -> Block:
    """But like icons share a row, as two buttons may; an avatar has its name beside it; and two
    short texts share a line if the sample has them so."""
    if len(blocks) == 2 and blocks[0].kind == "text" and _may_end_a_line(blocks[1]):
        return _pair(blocks) if manner.puts_beside(blocks[:1], blocks[1:]) else group(blocks)
    if len(blocks) == 3 and blocks[0].kind == "picture" and blocks[1].kind == "text":
        words = _as_a_column(blocks[1:], narrow, manner)
        return group([blocks[0], words] if words.is_row else blocks)
    rows: list[Block] = []
    for look, like in groupby(blocks, _free_look):
        run = list(like)
        if look and run[0].is_a("icon", "portrait", "chip"):
            rows.append(group(run, len(run)))
        elif look and run[0].is_a("button", "link") and len(run) == 2 and not narrow:
            rows.append(_pair(run))
        else:
            rows += run
    has_byline = rows[0].is_a("avatar") or (is_sheet and rows[0].kind == "picture")
    return group(_with_byline(rows) if has_byline and not narrow else rows)


def _free_look(block: Block) -> Look | None:
    return None if block.content.is_stacked or block.side else block.look


def _pair(blocks: Sequence[Block]) -> Block:
    pair = group(blocks, 2)
    pair.may_stack = True
    return pair


def _with_byline(blocks: Sequence[Block]) -> Sequence[Block]:
    """The short words after its picture stand beside that, up to the small print."""
    picture, *rest = blocks
    words = [*takewhile(lambda one: one.kind == "text" and one.length < BRIEF, rest[:3])]
    end = next((at + 1 for at, one in enumerate(words) if one.is_a("caption")), 1)
    if not words or any(one.side or one.is_a("heading") for one in (picture, *words[:end])):
        return blocks
    return [group([picture, group(words[:end])], 2), *rest[end:]]


def _is_symbol(block: Block) -> bool:
    is_bare_toggle = block.kind == "toggle" and not block.text
    return is_bare_toggle or block.is_a("icon", "portrait", "picture", "stepper")


def _may_end_a_line(block: Block) -> bool:
    is_free = not (block.content.is_stacked or block.side in ("left", "center"))
    is_short = block.kind == "text" and not block.is_a("heading") and block.length < SHORT
    return is_free and (is_short or block.kind == "link")
