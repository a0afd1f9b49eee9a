"""The room between neighbours, and around what a holder holds. All of it comes from one scale."""

from functools import cache

from .blocks import Block
from .style import ROOMY_GAP, SPACES, Style

PAGE_GUTTER, HALVES_GUTTER = 24, 48
# Each is a number of steps along the scale from the usual gap, and the most that it may come to.
FLUSH, TIGHT, CLOSE, SNUG, USUAL, APART = (0, 0), (0, 4), (-1, 8), (-1, 12), (0, 16), (1, 32)

# What is above, what is below, and the gap between them. The first line that fits is taken.
# A `label` may be a subheading too, and a `line` is a row of texts or of unlike things.
_ON_A_SCREEN = (
    ("item bar", "item", FLUSH),
    ("toggle", "toggle", FLUSH),
    ("track", "line caption", FLUSH),
    ("heading line text picture", "caption", CLOSE),
    ("bar", "portrait icon", APART),
    ("bar divider", "any", USUAL),
    ("any", "bar divider", USUAL),
    ("label caption", "heading", TIGHT),
    ("label caption", "any", CLOSE),
    ("portrait icon", "any", USUAL),
    ("heading text", "text", CLOSE),
    ("line", "line", SNUG),
    ("any", "heading label caption", APART),
    ("toggle link track pager", "any", SNUG),
    ("any", "toggle link", SNUG),
    ("picture heading field line text", "button", APART),
    ("picture heading text", "field", APART),
    ("item", "text line button", APART),
    ("button", "button", SNUG),
)
_IN_A_HOLDER = (
    ("line", "line picture", (0, 12)),
    ("heading text", "line", (0, 12)),
    ("divider", "any", (0, 12)),
    ("any", "divider", (0, 12)),
    ("heading label caption text line", "heading label caption text line", TIGHT),
    ("icon", "label caption text", FLUSH),
    ("item", "item", FLUSH),
    ("toggle", "toggle", FLUSH),
    ("any", "button field chart", (0, 12)),
    ("any", "any", (0, 8)),
)
_SORTS = {"subheading": "label", "subtitle": "label", "price": "text"} | {
    n: n for n in ("label", "caption", "divider")
}
_ON_A_PAGE = (
    ("label", "any", SNUG),
    ("any", "heading label picture table", APART),
    ("heading picture table", "any", APART),
)


def gap_down(upper: Block, lower: Block, style: Style, at_top: bool, before: Block | None) -> float:
    """What belongs together stands close, and a new section well apart."""
    if upper.is_flush and lower.is_flush and "bar" in (upper.kind, lower.kind):
        return 0
    table = _ON_A_PAGE if style.sheet.is_page else _ON_A_SCREEN if at_top else _IN_A_HOLDER
    above = _sort(upper, end=-1)
    if (
        above == "caption"
        and before
        and _sort(before, end=-1) in ("heading", "line", "text", "picture")
    ):
        above = "text"  # it closes what is above it, and labels nothing
    steps, most = _looked_up(table, above, _sort(lower, end=0))
    is_roomy = at_top and most and style.gap >= ROOMY_GAP
    return min(style.space(steps), SPACES[SPACES.index(most) + 1] if is_roomy else most)


@cache
def _looked_up(table: tuple, above: str, below: str) -> tuple[int, int]:
    for uppers, lowers, gap in table:
        if {above, "any"} & {*uppers.split()} and {below, "any"} & {*lowers.split()}:
            return gap
    return USUAL


def _sort(block: Block, end: int) -> str:
    """As the tables name it. A column counts as what is at this end of it."""
    if block.kind == "group":
        first = _sort(block.children[end if block.across == 1 else 0], end)
        kinds = {child.first.kind for child in block.children}
        is_line = block.across > 1 and (len(kinds) > 1 or kinds == {"text"})
        return "line" if is_line and first not in ("toggle", "field") else first
    if block.kind == "item" and block.boxed:
        return "panel"
    if block.look.name in _SORTS:
        return _SORTS[block.look.name]
    return "heading" if block.kind == "text" and block.look.bold else block.kind


def gap_across(holder: Block, style: Style, in_bar: bool = False) -> float:
    if holder.halves:
        return HALVES_GUTTER
    if (in_bar and holder.first.kind != "button") or (holder.bleeds and holder.kind != "bar"):
        return 4
    return min(style.gap, 16) if holder.in_cells else min(max(style.gap, 12), 16)


def padding(block: Block, style: Style) -> tuple[float, float]:
    """Across and down."""
    if block.is_switcher or block.kind == "group":
        return 0, 6 * (block.look.name == "navigation")
    if block.kind == "bar":
        return min(style.margin, 24), 12 if block.look.name == "footer" else 4
    if block.kind == "item":
        return 16 * block.boxed, 4 if style.gap <= 8 else 8 if style.gap <= 16 else 12
    if block.kind == "overlay":
        return 20, 20
    if block.kind == "panel" and style.gap > 12 and len(block.peers) == 1:
        return 16, 16
    return 12, 4 if block.kind == "button" else 12
