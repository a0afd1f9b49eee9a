"""The top level: its width, and where its spare height goes."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from ..drawing.looks import VISUALS
from .blocks import Block
from .heights import Heights
from .needs import Needs
from .rows import Slot
from .screens import WIDEST_CONTENT
from .style import WIDE, Style
from .widths import fit

FORM_WIDTH, READING_WIDTH = 440, 720
SAMPLE_TOP, SAMPLE_BOTTOM = 0.033, 0.934  # a phone's own bars take the rest of a sample
ACTIONS = ("button", "link", "pager", "divider")
# The shares of the spare height that go above the content, and before its closing actions.
AT_TOP, ACTIONS_LOW, CENTRED, CENTRED_ACTIONS_LOW = (0.0, 0.0), (0.0, 1.0), (0.42, 0.0), (0.5, 0.5)
AT_BOTTOM = (1.0, 0.0)
MUCH_SPARE = 0.3  # of the sheet

Band = tuple[float, float]  # from and to, down the sheet


def set_widths(blocks: Sequence[Block], needs: Needs) -> None:
    style, sheet = needs.style, needs.style.sheet
    content = min(sheet.width - 2 * style.margin, _content_width(blocks, style))
    for block in blocks:
        has_shrunk = block.content.shape and style.pictures < 1
        width = sheet.width if block.bleeds and not has_shrunk else content
        fit(block, Slot((sheet.width - width) / 2, width), needs)
        block.is_flush = block.width >= sheet.width


def _content_width(blocks: Sequence[Block], style: Style) -> float:
    if style.sheet.is_page or style.sheet.width < WIDE:
        return style.sheet.width
    body = [inner for block in blocks if block.kind != "bar" for inner in block.walk()]
    is_board = any(
        one.in_cells or one.kind in ("chart", "map") or (one.is_row and one.first.kind == "panel")
        for one in body
    )
    is_feed = any(
        one.kind in ("item", "panel", "table") or len(one.content.text) > 160 for one in body
    )
    is_form = not is_feed and all(one.kind != "picture" or one.share for one in body)
    return WIDEST_CONTENT if is_board else FORM_WIDTH if is_form else READING_WIDTH


def edges(blocks: Sequence[Block], style: Style) -> Band:
    """What the sheet's margins leave for these."""
    sheet, margin = (
        style.sheet,
        style.margin if style.sheet.is_page else min(max(style.margin, 16), 24),
    )
    usual = max(32, margin) if blocks[0].kind == "text" else margin
    top = 0 if blocks[0].is_flush else 8 if blocks[0].is_exit else usual
    return top, sheet.height - (0 if blocks[-1].is_flush else margin)


def stack(blocks: Sequence[Block], band: Band, heights: Heights) -> float:
    """Place measured blocks down a band. Gives the height left empty; less than 0 if they overflow."""
    (y, bottom), gaps = band, heights.gaps(blocks, at_top=True)
    spare = bottom - y - heights.extent(blocks, at_top=True)
    spare = heights.feed([[block] for block in blocks], spare) if spare > 0 else spare
    openings = (
        _openings(blocks, spare / heights.style.sheet.height, heights.style.sheet.width >= WIDE)
        if not heights.style.sheet.is_page
        else {}
    )
    foot = next((block for block in blocks if block.dock == "bottom"), None)
    if foot:
        openings[foot] = 1 - sum(openings.values()) + openings.get(foot, 0)
    for block, gap in zip(blocks, [*gaps, 0], strict=True):
        block.y = y + max(0, spare) * openings.get(block, 0)
        y = block.y + block.height + gap
    return spare


def _openings(blocks: Sequence[Block], spare: float, is_wide: bool) -> dict[Block, float]:
    """The blocks that spare height opens above, with their shares. It never opens within a group."""
    head = list(
        takewhile(lambda block: block.kind == "bar" or block.is_exit or block.dock == "top", blocks)
    )
    body = [block for block in blocks[len(head) :] if block.dock != "bottom"]
    if not body:
        return {}
    actions = list(takewhile(lambda block: block.first.look.name in ACTIONS, reversed(body[1:])))[
        ::-1
    ]
    actions = list(dropwhile(lambda block: block.first.look.name in ("link", "divider"), actions))
    actions = actions if any(block.first.kind == "button" for block in actions) else []
    cards = sum(one.kind in ("item", "panel") for one in body)
    is_feed = cards > bool(actions) or any(one.in_cells and len(one.children) > 2 for one in body)
    is_poster = (
        "center" in (body[0].side, body[0].leaning) or body[0].kind == "portrait" or body[0].halves
    )
    opens_wide = body[0].kind in VISUALS - {"portrait"} and not body[0].share
    is_form = bool(actions) and not any(one.kind == "bar" for one in head)
    is_long = sum(one.kind == "toggle" or one.is_row for one in body) > 2 and not is_poster
    may_float = (is_poster or is_form) and not (is_feed or opens_wide or is_long)

    ways = [CENTRED] * may_float + [CENTRED_ACTIONS_LOW] * (
        may_float and is_poster and bool(actions)
    )
    ways += [ACTIONS_LOW] * bool(actions and not is_wide and (spare < MUCH_SPARE or not may_float))
    is_thread = len(body) < len(blocks) - len(head) and all(
        one.kind == "panel" and one.side for one in body
    )
    ways += [AT_TOP, AT_BOTTOM] * is_thread
    ways += [AT_TOP] * (not may_float or spare < MUCH_SPARE / 2)
    above, before_actions = min(ways, key=lambda way: _distance(way, head, body, actions))
    return {body[0]: above} | ({actions[0]: before_actions} if actions else {})


def _distance(
    way: Band, head: Sequence[Block], body: Sequence[Block], actions: Sequence[Block]
) -> float:
    """From how the sample shares out its own."""
    above = body[0].sample.y - (head[-1].sample.bottom if head else SAMPLE_TOP)
    between = actions[0].sample.y - body[-len(actions) - 1].sample.bottom if actions else 0
    spaces = [
        max(0.001, space)
        for space in (above, 2 * between, (SAMPLE_BOTTOM - body[-1].sample.bottom) / 2)
    ]
    return sum(
        abs(share - space / sum(spaces))
        for share, space in zip((*way, 1 - sum(way)), spaces, strict=True)
    )


def stack_around(blocks: Sequence[Block], taken: Sequence[Band], heights: Heights) -> float:
    """`stack`, in the bands that given boxes leave. Each block keeps to the one that its sample is
    in, as long as that has room."""
    style, (top, bottom) = heights.style, edges(blocks, heights.style)
    bands = []
    for start, end in [*sorted(taken), (bottom + style.gap, bottom)]:
        bands += [(top, start - style.gap)] if start - style.gap > top else []
        top = max(top, end + style.gap)
    left, spare = list(blocks), 0.0
    for number, (top, bottom) in enumerate(bands):
        later = sum(end - start for start, end in bands[number + 1 :])
        count = 0
        while count < len(left) and heights.extent(left[: count + 1], at_top=True) <= bottom - top:
            belongs_later = left[count].sample.y * style.sheet.height > bottom
            if belongs_later and heights.extent(left[count:], at_top=True) <= later:
                break
            count += 1
        spare += stack(left[:count], (top, bottom), heights) if count else 0
        left = left[count:]
    return -1 if left else spare
