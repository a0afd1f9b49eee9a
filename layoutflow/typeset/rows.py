"""How a row shares out its width: in equal cells, or as a line in which each takes what it needs."""

from collections.abc import Sequence
from typing import NamedTuple

from ..drawing.looks import VISUALS
from .blocks import Block, shape_of
from .needs import ROOMY_BUTTON, SLACK, Needs, TooNarrow
from .style import WIDE

ICON_PITCH, TAB_PITCH = 76, 160  # where a row of them does not spread out
ICON_MARGIN = 12  # around its glyph, which counts towards a bar's padding
NARROW_WORDS = 110
GAP_AFTER_SMALL = {"icon": 4, "portrait": 12}
# Shares of the width, in the sample.
CLUSTER, CENTRAL_TITLE = 0.6, 0.2
_FLEXIBLE = {"field", "track", "chart", "map", "group", "panel", "item", "box", "list", "table"}


class Slot(NamedTuple):
    x: float
    width: float
    side: str | None = None  # that what is in it keeps to


def is_packed(blocks: Sequence[Block]) -> bool:
    """Chips, and facts with their icons, stand together."""
    are_chips = all(block.look.name == "chip" for block in blocks)
    are_facts = sum(block.is_small and block.kind == "icon" for block in blocks) > 1
    return (are_chips or are_facts) and not any(block.side or block.grows for block in blocks)


def are_equals(blocks: Sequence[Block], cell: float, needs: Needs) -> bool:
    """Like things in a row are equal, if each has room. Two texts stand at its two ends."""
    kind = blocks[0].kind
    has_own_wish = any(block.side or block.grows or block.content.width for block in blocks)
    nearly_fills = min(needs.of(block).wanted for block in blocks) > 0.6 * cell
    if (
        has_own_wish
        or (is_packed(blocks) and not nearly_fills)
        or (kind in ("text", "link") and len(blocks) == 2)
    ):
        return False
    if len({shape_of(block) if kind == "group" else block.kind for block in blocks}) > 1:
        return False
    least, wanted = (max(widths) for widths in zip(*map(needs.of, blocks), strict=True))
    needed = {"button": wanted - ROOMY_BUTTON, "text": wanted, "link": wanted}.get(kind, least)
    return kind in VISUALS or needed <= cell


def cells(row: Block, space: Slot, gap: float, in_bar: bool) -> list[Slot]:
    (x, width, side), kinds = space, {child.first.kind for child in row.children}
    is_cluster = kinds == {"icon"} and not in_bar and (width >= WIDE or row.sample.width < CLUSTER)
    if is_cluster or (in_bar and width >= WIDE):
        narrowed = min(width, row.across * (ICON_PITCH if is_cluster else TAB_PITCH))
        x, width = x + (width - narrowed) / 2, narrowed
    are_words = kinds in ({"text"}, {"link"}) and not row.in_cells
    side = "center" if are_words or kinds in ({"icon"}, {"portrait"}) else side
    cell = (width - gap * (row.across - 1)) / row.across
    return [
        Slot(x + number % row.across * (cell + gap), cell, side)
        for number in range(len(row.children))
    ]


def line(
    blocks: Sequence[Block], space: Slot, gap: float, in_bar: bool, needs: Needs
) -> list[Slot]:
    """Each takes what it has a use for, and the most flexible take the rest."""
    before, after = (
        ICON_MARGIN * (in_bar and end.kind == "icon") for end in (blocks[0], blocks[-1])
    )
    x, least, wanted = space.x - before, *zip(*map(needs.of, blocks), strict=True)
    gaps = [GAP_AFTER_SMALL[block.kind] if block.is_small else gap for block in blocks]
    room = space.width + before + after - sum(gaps[:-1])
    if room < sum(least) - SLACK:
        raise TooNarrow(blocks[-1])

    spare, packed = max(0, room - sum(wanted)), is_packed(blocks)
    takers = [] if packed else _takers(blocks, needs)
    pushed = None if takers or packed else _first_at_right(blocks, in_bar)
    slots, widths = [], _shrunk(least, wanted, room)
    is_squeezed = any(
        width < min(most, NARROW_WORDS) for width, most in zip(widths, wanted, strict=True)
    )
    if is_squeezed and needs.style.margin > 16:  # a tighter style has more room for them
        raise TooNarrow(blocks[-1])
    for block, width, following in zip(blocks, widths, gaps, strict=True):
        x, width = (
            x + spare * (block is pushed),
            width + (spare / len(takers) if block in takers else 0),
        )
        ends_it = (
            block is blocks[-1]
            and block.kind in ("text", "link")
            and not (packed or takers == [block])
        )
        slot = Slot(x, width, block.side or ("right" if ends_it else None))
        is_title = in_bar and takers == [block] and block.kind == "text"
        slots.append(_as_title(block, slot, space, needs) if is_title else slot)
        x += width + following
    return slots


def _as_title(title: Block, slot: Slot, bar: Slot, needs: Needs) -> Slot:
    """It is centred if the sample's is, and it has the room."""
    off_centre = abs(title.sample.x + title.sample.width / 2 - 0.5)
    leans_in = not title.side and title.element is not None and off_centre < CENTRAL_TITLE
    inset = max(slot.x - bar.x, bar.x + bar.width - slot.x - slot.width)
    centred = Slot(bar.x + inset, bar.width - 2 * inset, "center")
    has_room = centred.width >= needs.of(title).wanted
    return centred if has_room and (leans_in or title.side == "center") else slot


def _takers(blocks: Sequence[Block], needs: Needs) -> list[Block]:
    """Those told to grow; or else the first that is flexible, or the longest words; and their like."""
    free = [block for block in blocks if not (block.content.width or block.keeps_shape)]
    growing = [block for block in free if block.grows]
    flexible = [b for b in free if b.kind in _FLEXIBLE and not b.side and b.first.kind != "icon"]
    worded = [
        b
        for b in free
        if b.kind in ("text", "toggle")
        and b.content.text
        and b.side != "right"
        and b.look.name != "badge"
    ]
    if (
        len(blocks) == 3
        and blocks[1].kind == "icon"
        and blocks[0].look == blocks[2].look
        and blocks[0] in worded
    ):
        return [blocks[0], blocks[2]]  # such as from and to, around an arrow
    leading = [block for block in worded if block is not blocks[-1]] or worded
    chosen = (
        growing or flexible[:1] or sorted(leading, key=lambda block: -needs.of(block).wanted)[:1]
    )
    return [block for block in free if any(block in one.peers for one in chosen)]


def _first_at_right(blocks: Sequence[Block], in_bar: bool) -> Block:
    """In a line that nothing fills."""
    asked = (block for block in blocks if block.side == "right")
    return next(asked, blocks[1] if in_bar else blocks[-1])


def _shrunk(least: Sequence[float], wanted: Sequence[float], room: float) -> list[float]:
    """What they want, or as much of it as there is room for. The long give way before the short."""
    widths, gives = (
        list(wanted),
        [(most - low) * most for low, most in zip(least, wanted, strict=True)],
    )
    for _ in widths:  # each round ends the matter, or brings one down to its least
        excess = sum(widths) - room
        total = sum(give for give, own, low in zip(gives, widths, least, strict=True) if own > low)
        if excess <= 0 or not total:
            break
        widths = [
            max(low, own - excess * give / total)
            for low, own, give in zip(least, widths, gives, strict=True)
        ]
    return widths
