"""The top level: its width, and where its spare height goes."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from .blocks import LARGE_VISUALS, Block
from .gaps import gaps_down, sections_apart
from .growing import feed, use_for_height
from .heights import extent
from .needs import Needs
from .panes import is_hero
from .rows import Slot
from .sides import is_read
from .spacing import air, less, space
from .style import BOARD_WIDTH, SNUG, Style
from .widths import fit

Band = tuple[float, float]  # from and to, down the sheet


class Way(NamedTuple):
    """The shares of the spare height that go above the content, and before its closing actions."""

    above: float
    before_actions: float


AT_TOP, CENTRED, AT_BOTTOM = Way(0, 0), Way(0.46, 0), Way(1, 0)
ACTIONS_LOW, CENTRED_ACTIONS_LOW = Way(0, 1), Way(0.5, 0.5)
SAMPLE_TOP, SAMPLE_BOTTOM = 0.033, 0.934  # a phone's own bars take the rest of a sample
MUCH_SPARE, NEARLY_FULL = 0.3, 0.08  # of the sheet
THEME_PULL = 1.5  # what its taste takes off a distance
_ACTIONS = ("button", "link", "pager", "divider", "caption")


def set_widths(blocks: Sequence[Block], needs: Needs) -> None:
    style = needs.style
    whole = Slot(style.left, style.sheet.width - style.left)
    content = whole.narrowed(style.content_width, "center")
    across = whole.narrowed(
        max(content.width, min(BOARD_WIDTH, whole.width - 2 * style.margin)), "center"
    )
    for block in blocks:
        has_a_shape = (block.content.shape or block.in_cells) and block.kind != "bar"
        slot = across if block.is_masthead and block.has("link") else content
        if block.bleeds and not (has_a_shape and style.is_squeezed):
            slot = whole
        fit(block, slot, needs)
        block.is_flush = block.width >= whole.width


def edges(blocks: Sequence[Block], style: Style) -> Band:
    """What the sheet's margins leave for these."""
    first, last, is_roomy = blocks[0], blocks[-1], style.density > SNUG
    on_phone = not (style.sheet.is_page or style.is_wide or style.is_poster)
    margin = (24 if is_roomy else 16) if on_phone else style.margin
    above = max(32, margin) if first.first.kind == "text" and is_roomy else margin
    top = 0 if first.is_flush else max(8, less(above, air(first, 0)))
    return top, style.sheet.height - (0 if last.is_flush else max(8, less(margin, air(last, -1))))


def stack(blocks: Sequence[Block], band: Band, style: Style, from_top: bool = False) -> float:
    """Place measured blocks down a band. Gives the height left empty; less than 0 if they overflow."""
    (y, bottom), gaps = band, gaps_down(blocks, style)
    spare = bottom - y - sum(block.height for block in blocks) - sum(gaps)
    if spare < 0:
        empty = spare
    else:
        empty = spare - min(spare, sum(map(use_for_height, blocks)))
        if style.is_wide:
            wider = sections_apart(blocks, gaps, empty)
            gaps, spare = wider, spare - sum(wider) + sum(gaps)
        spare = feed([[block] for block in blocks], spare)
    from_top |= style.sheet.is_page
    openings = {} if from_top else _openings(blocks, spare / style.sheet.height, style)
    if foot := next((block for block in blocks if block.dock == "bottom"), None):
        openings[foot] = 1 - sum(openings.values()) + openings.get(foot, 0)
    for block, gap in zip(blocks, [*gaps, 0], strict=True):
        block.y = y + max(0, spare) * openings.get(block, 0)
        y = block.y + block.height + gap
    return empty


def _openings(blocks: Sequence[Block], spare: float, style: Style) -> dict[Block, float]:
    """The blocks that spare height opens above, with their shares. It never opens within a group."""
    head = [*takewhile(lambda one: one.kind == "bar" or one.is_exit or one.dock == "top", blocks)]
    body = [block for block in blocks[len(head) :] if block.dock != "bottom"]
    if not body:
        return {}
    actions, is_poster = _closing_actions(body), _is_poster(body, style)
    is_named = any(one.kind == "bar" for one in head) or body[0].is_a("title")
    holds_the_top = body[0].is_a("title") or (
        is_named and body[0].is_a("picture") and not body[0].share
    )
    floats = (is_poster or (actions and not is_named)) and _may_float(body, is_poster)
    floats = floats and not holds_the_top
    has_foot = len(head) + len(body) < len(blocks)
    may_sink = actions and not (
        style.is_wide or (has_foot and (is_poster or blocks[-1].kind != "bar"))
    )
    if may_sink and actions[0].is_a("button") and actions[0].width < style.content_width - 1:
        may_sink = False  # alone down there, it would look lost
    nearly_sinks = may_sink and spare < NEARLY_FULL
    has_little_to_float_in = spare < MUCH_SPARE / (4 if is_poster else 2) and len(body) > 1
    if has_foot and blocks[-1].is_keypad and not is_poster:  # its display stands right over it
        return {body[0]: 1}
    sensible = {
        CENTRED: floats,
        CENTRED_ACTIONS_LOW: floats and is_poster and may_sink,
        ACTIONS_LOW: may_sink and (not floats or spare < MUCH_SPARE / (3 if is_poster else 1)),
        AT_BOTTOM: has_foot
        and all(one.kind == "panel" and one.side in ("left", "right") for one in body),  # a chat
        AT_TOP: has_little_to_float_in if floats else not nearly_sinks,
    }

    def distance(way: Way) -> float:
        is_low = way.before_actions > 0 or way == AT_BOTTOM
        pull = THEME_PULL * style.theme.taste("low", "near") if is_low else 0
        return _distance(way, head, body, actions) - pull

    best = min((way for way in sensible if sensible[way]), key=distance)
    return {body[0]: best.above} | ({actions[0]: best.before_actions} if actions else {})


def _closing_actions(body: Sequence[Block]) -> list[Block]:
    """The buttons at its end, with the links and small print among and after them."""
    closing = [*takewhile(lambda block: block.first.is_a(*_ACTIONS), reversed(body[1:]))]
    actions = [*dropwhile(lambda block: not block.first.is_a("button", "pager"), closing[::-1])]
    if actions[1:] and actions[1].is_keypad:  # the dots of a code stay with its title
        del actions[0]
    is_headed = body[-len(actions) - 1].is_a("subheading", "label") if actions else False
    has_button = any(block.first.kind == "button" for block in actions)
    return actions if has_button and not is_headed else []


def _is_poster(body: Sequence[Block], style: Style) -> bool:
    first = body[0]
    is_still_hero = is_hero(first) and not any(pane.grows for pane in first.children)
    is_a_banner = first.is_row and not (first.panes or first.in_cells) and first.has("heading")
    is_whole = is_still_hero or is_a_banner or first.kind == "panel"
    is_all_in_one = style.is_wide and len(body) == 1 and is_whole
    return is_all_in_one or "center" in (first.side, first.leaning) or first.kind == "portrait"


def _may_float(body: Sequence[Block], is_poster: bool) -> bool:
    """It is no list, and nothing in it needs the top."""
    has_grid = any(block.in_cells and len(block.children) > 2 for block in body)
    is_feed = (has_grid and not body[0].is_a("logo")) or sum(
        block.is_a("item", "panel") for block in body
    ) > 1
    opens_wide = body[0].is_a(*LARGE_VISUALS) and not body[0].share
    opens_wide &= body[0].is_flush or not is_poster
    is_long = sum(block.kind == "toggle" or block.is_row for block in body) > 2 and not is_poster
    is_a_tool = any(block.has("tabs", "chart", "map") for block in body)
    return not (is_feed or opens_wide or is_long or is_a_tool or is_read(body))


def _distance(
    way: Way, head: Sequence[Block], body: Sequence[Block], actions: Sequence[Block]
) -> float:
    """From how the sample shares out its own."""
    above = body[0].sample.y - (head[-1].sample.bottom if head else SAMPLE_TOP)
    between = actions[0].sample.y - body[-len(actions) - 1].sample.bottom if actions else 0
    below = SAMPLE_BOTTOM - body[-1].sample.bottom
    rooms = [max(0.001, room) for room in (above, 2 * between, below / 2)]
    shares = (*way, 1 - sum(way))
    return sum(abs(share - room / sum(rooms)) for share, room in zip(shares, rooms, strict=True))


def stack_around(
    blocks: Sequence[Block], anchored: Sequence[Block], regions: Sequence[Band], style: Style
) -> float:
    """`stack`, in the bands that the `anchored` and the regions leave. The others keep their order,
    and each comes after the anchored one before it. What a band has no room for goes to the next."""
    free = [block for block in blocks if block not in anchored]
    (top, bottom), gap, bands = edges(free, style), space("close", style), []
    taken = [*regions, *((block.y, block.y + block.height) for block in anchored)]
    for start, end in [*sorted(taken), (bottom + gap, bottom)]:
        bands += [(top, start - gap)] if start - gap > top else []
        top = max(top, end + gap)

    def earliest(block: Block) -> float:
        if not anchored:
            return block.sample.y * style.sheet.height
        before = [one.y for one in blocks[: blocks.index(block)] if one in anchored]
        return before[-1] if before else 0

    spare = 0.0
    for number, (top, bottom) in enumerate(bands):
        later = sum(end - start for start, end in bands[number + 1 :])
        count = 0
        while count < len(free) and extent(free[: count + 1], style) <= bottom - top:
            belongs_later = free[count].dock == "bottom" or earliest(free[count]) > bottom
            if belongs_later and extent(free[count:], style) <= later:
                break
            count += 1
        spare += _stack_between(free[:count], (top, bottom), taken, style) if count else 0
        free = free[count:]
    return -1 if free else spare


def _stack_between(
    blocks: Sequence[Block], band: Band, taken: Sequence[Band], style: Style
) -> float:
    """With the usual gaps to what is above and below, as far as the band has room for them."""
    top, bottom = band
    room = (bottom - top - extent(blocks, style)) / 2
    inset = min(room, space("usual", style) - space("close", style))
    follows, leads = any(end <= top for _, end in taken), any(start >= bottom for start, _ in taken)
    return max(
        0, stack(blocks, (top + inset * follows, bottom - inset * leads), style, from_top=follows)
    )
