"""A row of unlike things: each takes what it has a use for, and the most flexible take the rest."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ..drawing.looks import VISUALS
from ..drawing.themes import Theme
from .blocks import Block
from .dressing import are_opposites
from .groupings import SHORT_FACT, is_mirrored, is_packed, is_spread
from .needs import SLACK, Needs, TooNarrow
from .rows import OFFSETS, Slot, in_turn, shrunk
from .spacing import WIDEST_OVERHANG, air_across

NARROW_WORDS, WIDEST_SEARCH = 110, 480
PASSAGE = 24  # ems
CENTRAL_TITLE = 0.2  # of the width: how far from the middle it may be in the sample
_MARK = re.compile(r"\d{1,2}([.:]\d\d)?\.?( ?[ap]m)?", re.I)
_FLEXIBLE = ("field", "track", "chart", "map", "group", "panel", "item", "box", "list", "table")


def line(row: Block, space: Slot, needs: Needs) -> list[Slot]:
    blocks, gaps = row.children, needs.gaps(row)
    x, room, _ = _room(row, space, needs)
    widths = _widths(blocks, room - sum(gaps), needs)
    spare = max(0, room - sum(gaps) - sum(widths))
    if is_packed(blocks):
        return in_turn(x + spare * OFFSETS[space.side or "left"], widths, gaps)
    if is_mirrored(blocks) and _can_be_even(blocks, widths, spare, needs):
        return _mirrored(blocks, x, widths, gaps, spare)
    if is_spread(blocks):
        return in_turn(x, widths, [gap + spare / len(gaps) for gap in gaps])

    takers = _takers(blocks, needs)
    if takers:
        slots = in_turn(x, _stretched(blocks, widths, takers, spare, needs), gaps)
    else:
        slots, pushed = (
            in_turn(x, widths, gaps),
            blocks.index(_first_at_right(blocks, needs.style.theme)),
        )
        slots[pushed:] = (slot._replace(x=slot.x + spare) for slot in slots[pushed:])
    slots = [slot._replace(side=_side(at, blocks, takers)) for at, slot in enumerate(slots)]
    if len(takers) == 1 and takers[0].is_in("bar"):
        at = blocks.index(takers[0])
        slots[at] = _in_a_bar(takers[0], slots[at], space, blocks, needs)
    return slots


def _stretched(
    blocks: Sequence[Block],
    widths: Sequence[float],
    takers: Sequence[Block],
    spare: float,
    needs: Needs,
) -> list[float]:
    """Each taker gains as much, but cards end equally wide if all then have room."""
    taken = [width for block, width in zip(blocks, widths, strict=True) if block in takers]
    equal = (sum(taken) + spare) / len(taken)
    are_cards = all(one.kind == "panel" and needs.of(one).least <= equal for one in takers)
    return [
        width if block not in takers else equal if are_cards else width + spare / len(taken)
        for block, width in zip(blocks, widths, strict=True)
    ]


def _side(at: int, blocks: Sequence[Block], takers: Sequence[Block]) -> str | None:
    """Closing words keep to the right, as a value does to its control."""
    block, last = blocks[at], blocks[-1]
    if block is last and not (block.is_title and block.is_in("bar")):
        is_brief = len(block.children) < 4 and all(one.length < PASSAGE for one in block.walk())
        is_closing = block.first.is_a("text", "link") and takers != [last] and is_brief
        return block.side or ("right" if is_closing else None)
    if at and block.kind == "link" and block.is_in("bar"):
        return "center"  # a short one is wider than its word
    is_value = block.kind == "text" and bool(takers) and at > blocks.index(takers[-1])
    return block.side or ("right" if is_value and last.is_a("icon", "toggle") else None)


def _room(row: Block, space: Slot, needs: Needs) -> Slot:
    """Less and more stay near their number. A bare icon's glyph lines up with the margin, so its box
    goes past that."""
    first, last = row.children[0], row.children[-1]
    if (
        are_opposites(row.children)
        and first.text in ("minus", "-", "−")
        and not row.children[1].grows
    ):
        width = needs.of(row).wanted + 2 * needs.font_size(row.children[1])
        usual = "left" if first.in_line else "center" if first.stands_free else "right"
        return space.narrowed(width, space.side or usual)
    if first.is_in("item") or first.in_line or (first.is_abreast and first.stands_free):
        return space
    airs = (air_across(end, needs.of(end).wanted) for end in (first, last))
    before, after = (min(WIDEST_OVERHANG, air) for air in airs)
    return Slot(space.x - before, space.width + before + after)


def _widths(blocks: Sequence[Block], room: float, needs: Needs) -> list[float]:
    """Short words are squeezed only in a style that has no more room to give."""
    least, wanted = zip(*map(needs.of, blocks), strict=True)
    widths = shrunk(least, wanted, room)
    is_squeezed = any(
        own < min(most, NARROW_WORDS) for own, most in zip(widths, wanted, strict=True)
    )
    if room < sum(least) - SLACK or (is_squeezed and needs.style.margin > 16):
        raise TooNarrow(blocks[-1])
    return widths


def _can_be_even(
    blocks: Sequence[Block], widths: Sequence[float], spare: float, needs: Needs
) -> bool:
    """Its two ends have room to be equally wide. Columns may wrap their words for it."""
    ends, half = blocks[::2], (widths[0] + widths[2] + spare) / 2
    if ends[0].is_column:
        return all(needs.of(end).least <= half for end in ends)
    return max(widths[::2]) <= half


def _mirrored(
    blocks: Sequence[Block], x: float, widths: Sequence[float], gaps: Sequence[float], spare: float
) -> list[Slot]:
    """The middle one is in the very middle."""
    (left, middle, right), first = widths, blocks[0]
    end = (
        max(left, right)
        if are_opposites(blocks) or first.is_a("icon", "portrait")
        else (left + right + spare) / 2
    )
    slots = in_turn(x, [end, left + middle + right + spare - 2 * end, end], gaps)
    has_emblem = first.is_column and first.first.is_a("icon", *VISUALS)
    sides = ["center"] * 3 if has_emblem else ["left", "center", "right"]
    threes = zip(blocks, slots, sides, strict=True)
    slots = [slot._replace(side=block.side or side) for block, slot, side in threes]
    if blocks[1].is_a("portrait", "picture"):
        slots[1] = slots[1].narrowed(middle, "center")
    return slots


def _in_a_bar(block: Block, slot: Slot, bar: Slot, row: Sequence[Block], needs: Needs) -> Slot:
    """A field is not stretched far. A title is centred if the sample's is, or if links or arrows flank it."""
    if block.is_a("field", "track") and not block.grows:
        return slot.narrowed(WIDEST_SEARCH, "left" if block.kind == "field" else "right")
    off_centre = abs(block.sample.x + block.sample.width / 2 - 0.5)
    tolerance = CENTRAL_TITLE * (1 + needs.style.theme.taste("centred", "left"))
    has_emblem = any(one.kind == "portrait" for one in row[: row.index(block)])
    is_free = block.element is not None and not (
        block.is_large or has_emblem or needs.style.is_wide
    )
    is_flanked = row[0].kind == "link" or are_opposites(row)
    usual = "center" if is_flanked or (is_free and off_centre < tolerance) else "left"
    inset = max(slot.x - bar.x, bar.x + bar.width - slot.x - slot.width)
    centred = Slot(bar.x + inset, bar.width - 2 * inset, "center")
    is_wanted = block.kind == "text" and (block.side or usual) == "center"
    return centred if is_wanted and centred.width >= needs.of(block).wanted else slot


def _takers(blocks: Sequence[Block], needs: Needs) -> list[Block]:
    """Those told to grow; or else boxes that go together, or the best claimant; and their counterparts."""
    free = [block for block in blocks if not block.content.width]
    growing = [block for block in free if block.grows and not block.is_a("icon", "portrait")]
    chosen = growing or _boxes(blocks, free, needs) or _claimant(blocks, free, needs)
    return [block for block in free if any(block in one.peers for one in chosen)]


def _boxes(blocks: Sequence[Block], free: Sequence[Block], needs: Needs) -> list[Block]:
    """Buttons among themselves or, on a phone, among icons; or else fields and cards."""
    buttons = [block for block in free if block.kind == "button" and not block.side]
    is_on_a_phone = not (needs.style.is_wide or blocks[0].is_in("bar"))
    tools = [block for block in blocks if block.kind == "icon" and is_on_a_phone]
    if buttons and len(buttons + tools) == len(blocks):
        return buttons
    return [block for block in free if block.is_a("field", "panel") and _can_stretch(block)]


def _claimant(blocks: Sequence[Block], free: Sequence[Block], needs: Needs) -> list[Block]:
    """What has no words, or a bar's title, or the longest words that are no value. There may be none."""
    willing = [block for block in free if _can_stretch(block)]
    if any(block.side == "right" for block in blocks) and not blocks[0].is_in("bar"):
        willing = [block for block in willing if block.length > SHORT_FACT or block.kind != "text"]
    has_a_remark = [one.kind for one in blocks] == ["text", "text", "button"] and blocks[0].is_title
    if has_a_remark and blocks[1] in willing:
        return [blocks[1]]  # so that it stays by the figure before it
    value = blocks[0] if _is_timed(blocks) else blocks[-1]

    def claim(block: Block) -> tuple[bool, bool, bool, float]:
        is_wordless = not block.is_a("text", "toggle", "group")
        is_a_title = block.is_title and block.is_in("bar")
        is_a_value = block is value and block.kind != "group"
        return is_wordless, is_a_title, not is_a_value, needs.of(block).wanted

    return sorted(willing, key=claim, reverse=True)[:1]


def _is_timed(blocks: Sequence[Block]) -> bool:
    """A time or a rank, and its words."""
    first, last = blocks[0], blocks[-1]
    return (
        len(blocks) == 2
        and bool(_MARK.fullmatch(first.text))
        and last.length > SHORT_FACT / 2
        and not last.side
        and last.look != first.look
    )


def _can_stretch(block: Block) -> bool:
    if block.is_a("slider", "progress"):
        return True
    beside = block.parent.children if block.parent else []
    if block.kind == "toggle" and sum(one.is_a("toggle", "button") for one in beside) > 1:
        return False  # it would be taken for its neighbour's
    if block.is_a("text", "toggle"):
        return bool(block.text) and block.side != "right" and not block.is_a("badge")
    is_controls = block.kind == "group" and block.first.is_a("icon", "button")
    return block.is_a(*_FLEXIBLE) and not (block.side or block.keeps_shape or is_controls)


def _first_at_right(blocks: Sequence[Block], theme: Theme) -> Block:
    """In a line that nothing fills. Closing controls stay together; a logo's links may stay with it."""
    first, *rest = blocks
    if asked := next((block for block in blocks if block.side == "right"), None):
        return asked
    if first.is_a("logo") and "left" in theme.traits and rest[0].kind == "link":
        return next((block for block in rest if block.kind != "link"), rest[0])
    if first.is_in("bar") or first.is_a("logo"):
        return rest[1] if rest[1:] and rest[0].is_a("logo") else rest[0]
    closing = [*takewhile(lambda block: block.kind == rest[-1].kind, reversed(rest))]
    return closing[-1] if rest[-1].is_a("icon", "button") else rest[-1]
