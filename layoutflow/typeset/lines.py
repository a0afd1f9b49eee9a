"""A row of unlike things: each takes what it has a use for, and the most flexible take the rest."""

from collections.abc import Sequence
from itertools import pairwise

from ..drawing.looks import VISUALS
from .blocks import Block
from .dressing import are_opposites, is_rating
from .needs import SLACK, Needs, TooNarrow
from .rows import OFFSETS, Slot, in_turn, shrunk
from .spacing import air_across

NARROW_WORDS, WIDEST_SEARCH, WIDEST_OVERHANG = 110, 480, 10
SHORT_FACT = 8  # ems
CENTRAL_TITLE = 0.2  # of the width: how far from the middle it may be in the sample
_FLEXIBLE = ("field", "track", "chart", "map", "group", "panel", "item", "box", "list", "table")


def line(row: Block, space: Slot, needs: Needs) -> list[Slot]:
    blocks, gaps = row.children, needs.gaps(row)
    x, room, _ = _room(row, space, needs)
    widths = _widths(blocks, room - sum(gaps), needs)
    spare = max(0, room - sum(gaps) - sum(widths))
    if is_packed(blocks):
        return in_turn(x + spare * OFFSETS[space.side or "left"], widths, gaps)
    if _is_mirrored(blocks) and spare >= abs(widths[0] - widths[2]):
        return _mirrored(blocks, x, widths, gaps, spare)
    if _is_spread(blocks):
        return in_turn(x, widths, [gap + spare / len(gaps) for gap in gaps])

    takers = _takers(blocks, needs)
    if not takers:
        slots, pushed = in_turn(x, widths, gaps), blocks.index(_first_at_right(blocks))
        slots[pushed:] = (slot._replace(x=slot.x + spare) for slot in slots[pushed:])
    else:
        extras = [spare / len(takers) if block in takers else 0 for block in blocks]
        slots = in_turn(x, [sum(pair) for pair in zip(widths, extras, strict=True)], gaps)
    slots = [slot._replace(side=block.side) for block, slot in zip(blocks, slots, strict=True)]
    for at, block in enumerate(blocks[1:-1], 1):
        if block.kind == "link" and block.is_in("bar"):  # a short one is wider than its word
            slots[at] = slots[at]._replace(side="center")
    if blocks[-1].first.is_a("text", "link") and takers != blocks[-1:]:
        slots[-1] = slots[-1]._replace(side=blocks[-1].side or "right")
    for at in range(blocks.index(takers[-1]) + 1, len(blocks) - 1) if takers else ():
        if blocks[at].kind == "text" and blocks[-1].is_a(
            "icon", "toggle"
        ):  # a value, by its control
            slots[at] = slots[at]._replace(side=blocks[at].side or "right")
    if len(takers) == 1 and takers[0].is_in("bar"):
        at = blocks.index(takers[0])
        slots[at] = _in_a_bar(takers[0], slots[at], space, blocks, needs)
    return slots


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


def is_packed(blocks: Sequence[Block]) -> bool:
    """Chips, stars, facts with their icons, and actions that go together stand together."""
    if any(block.side or block.grows for block in blocks):
        return False
    marked = [
        b for a, b in pairwise(blocks) if a.is_small and a.kind == "icon" and b.is_a("text", "link")
    ]
    is_a_link = len(blocks) == 2 and blocks[1].kind == "link"
    is_small_print = len(blocks) > 3 and all(one.is_a("caption", "label") for one in blocks[2:])
    is_alone = len(blocks[0].peers) == 1 and not blocks[0].is_in("item", "bar")
    are_facts = len(marked) > 1 or (
        blocks[1] in marked and (is_a_link or (is_small_print and is_alone))
    )
    are_reactions = all(
        one.kind == "icon" and one.surface == "none" and one.is_in("panel", "item")
        for one in blocks
    )
    first, *rest = blocks
    act_on_a_picture = (
        first.is_a("portrait", "picture")
        and not first.is_in("bar")
        and len(rest) > 1
        and all(one.is_a("button", "link") for one in rest)
    )
    is_a_call = [one.kind for one in blocks] == ["button", "link"] and first.is_in("group")
    are_chips = all(one.is_a("chip", "badge") or one.is_fact for one in blocks)
    adds_pictures = (
        rest[-1:] and all(one.kind == "picture" for one in blocks[:-1]) and len(rest) > 1
    )
    are_actions = (
        (adds_pictures and rest[-1].is_a("button", "icon"))
        or are_reactions
        or act_on_a_picture
        or is_a_call
    )
    return are_facts or are_actions or are_chips or is_rating(blocks)


def _is_mirrored(blocks: Sequence[Block]) -> bool:
    """Such as from and to around an arrow, or two teams around their score."""
    if len(blocks) != 3 or (blocks[1].grows and not are_opposites(blocks)):
        return False
    first, middle, last = blocks
    is_masthead = middle.is_a("logo") and not middle.side and first.kind == "icon"
    if is_masthead or first.is_in("bar"):
        return is_masthead and last.is_a("icon", "portrait")
    are_alike = [one.look for one in first.walk()] == [one.look for one in last.walk()]
    is_flanked = middle.kind not in VISUALS or first.is_column
    is_between = (is_flanked and middle.look != first.look) or middle.is_column
    flank_a_button = middle.kind == "button" and first.kind == "icon" and not middle.grows
    are_ends = (
        first.has("text", "button")
        or (first.is_a("logo") and middle.kind == "text")
        or flank_a_button
    )
    return are_opposites(blocks) or (are_alike and are_ends and is_between and not first.grows)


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


def _is_spread(blocks: Sequence[Block]) -> bool:
    """Three like texts or icons, or more, run from end to end."""
    are_free = not any(block.side or block.grows for block in blocks)
    are_alike = len({block.look for block in blocks}) == 1 and blocks[0].is_a("text", "link")
    are_alike |= all(
        one.kind == "text"
        and not one.is_title
        and one.length < SHORT_FACT
        and one.is_in("group", "panel")
        for one in blocks
    )
    tools = blocks[:-1] if blocks[-1].kind == "button" and len(blocks) > 3 else blocks
    are_icons = all(block.kind == "icon" and block.stands_free for block in tools)
    return are_free and (are_alike or are_icons) and len(blocks) > 2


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
    """Those told to grow; or else fields, buttons among themselves, or the longest words; and their
    counterparts."""
    free = [block for block in blocks if not block.content.width]
    growing = [block for block in free if block.grows and not block.is_a("icon", "portrait")]
    willing = [block for block in free if _can_stretch(block)]

    def claim(block: Block) -> tuple[bool, bool, bool, float]:
        is_wordless = not block.is_a("text", "toggle", "group")
        is_a_title = block.is_title and block.is_in("bar")
        is_a_value = block is blocks[-1] and block.kind != "group"
        return is_wordless, is_a_title, not is_a_value, needs.of(block).wanted

    fields = [block for block in willing if block.kind == "field"]
    buttons = [block for block in free if block.kind == "button" and not block.side]
    alike = buttons if len(buttons) == len(blocks) else fields
    if any(block.side == "right" for block in blocks) and not blocks[0].is_in("bar"):
        willing = [block for block in willing if block.length > SHORT_FACT or block.kind != "text"]
    chosen = growing or alike or sorted(willing, key=claim, reverse=True)[:1]
    return [block for block in free if any(block in one.peers for one in chosen)]


def _can_stretch(block: Block) -> bool:
    if block.is_a("text", "toggle"):
        return bool(block.text) and block.side != "right" and not block.is_a("badge")
    is_controls = block.kind == "group" and block.first.is_a("icon", "button")
    return block.is_a(*_FLEXIBLE) and not (block.side or block.keeps_shape or is_controls)


def _first_at_right(blocks: Sequence[Block]) -> Block:
    """In a line that nothing fills."""
    asked = (block for block in blocks if block.side == "right")
    if not blocks[0].is_in("bar"):
        return next(asked, blocks[-1])
    return next(asked, blocks[2] if blocks[2:] and blocks[1].is_a("logo") else blocks[1])
