"""The gaps down a column: what belongs together stands close, and a new section well apart."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from .blocks import Block
from .spacing import SPACES, air, density_in, less
from .style import Style

# What is above, what is below, and the space between them. The first line that fits is taken.
# A `label` names what follows it and a `note` what it follows. A `line` is a row of words or of
# unlike things, an `option` a toggle in a box, and a `section` panes or a grid of words.
_WORDS = "heading subheading label note text line"
_DOWN_A_SCREEN = (
    ("item", "item", "none"),
    ("bar", "item", "usual"),
    ("toggle", "toggle", "none"),
    ("option", "option", "close"),
    ("panel", "panel", "near"),
    ("bar", "portrait icon", "apart"),
    ("bar", "any", "margin"),
    ("any", "bar", "margin"),
    ("toggle link", "divider", "loose"),
    ("divider", "toggle", "loose"),
    ("divider", "any", "margin"),
    ("any", "divider", "margin"),
    ("any", "advertisement", "loose"),
    ("label", "heading", "hair"),
    ("label", "any", "close"),
    ("subheading", "text note", "close"),
    ("subheading", "any", "near"),
    ("heading text track field picture", "note", "close"),
    ("heading", "text", "close"),
    ("heading", "subheading line", "near"),
    ("heading text line note", "track", "close"),
    ("track", "line", "hair"),
    ("toggle", "track", "none"),
    ("field", "track", "close"),
    ("track panel", "toggle chart", "apart"),
    ("icon line text button", "panel option", "loose"),
    ("panel", "picture button", "loose"),
    ("portrait icon", "any", "usual"),
    ("line text", "line text note", "near"),
    ("button", "button", "near"),
    ("field", "field", "usual"),
    ("any", "heading subheading label", "apart"),
    ("picture heading field line text note toggle option item", "button", "apart"),
    ("picture heading text note button option", "field", "loose"),
    ("any", "option", "loose"),
    ("any", "toggle section", "loose"),
    ("toggle note item link section", "any", "loose"),
    ("button", "link", "loose"),
    ("any", "any", "usual"),
)
_DOWN_A_CARD = (
    ("item", "item", "none"),
    ("toggle", "toggle", "none"),
    ("label", "heading subheading text note", "hair"),
    ("heading subheading text", "note", "hair"),
    ("subheading", "heading", "hair"),
    (_WORDS, "text track note", "close"),
    ("track", "line", "hair"),
    ("label", "any", "close"),
    ("toggle", "text note track", "none"),
    ("line toggle item button", "subheading", "loose"),
    ("toggle", "label divider", "loose"),
    ("any", "button chart toggle divider", "usual"),
    ("divider", "any", "usual"),
    ("any", "any", "near"),
)
_DOWN_A_ROW = (
    ("icon", _WORDS, "hair"),
    (_WORDS, _WORDS, "hair"),
    ("any", "button", "near"),
    ("any", "any", "close"),
)
_DOWN_A_PAGE = (
    ("subheading picture", "note", "close"),
    ("subheading", "any", "close"),
    ("any", "heading subheading picture table section", "loose"),
    ("heading picture table note", "any", "loose"),
    ("any", "any", "near"),
)
_ANNOTATED = {"heading", "subheading", "text", "line", "picture", "track", "field", "chart", "map"}
_ACTIONS = {"link", "icon", "button", "portrait"}
LONGEST_LABEL = 12  # ems


def gaps_down(blocks: Sequence[Block], style: Style) -> list[float]:
    if len(blocks) < 2:
        return []
    table, density = _table_for(blocks[0], style), density_in(blocks[0], style)
    gaps = []
    for (upper, lower), sorts in zip(pairwise(blocks), _meetings(blocks), strict=True):
        touch = upper.is_flush and lower.is_flush and {upper.kind, lower.kind} & {"bar", "panel"}
        converse = all(one.side and one.is_a("panel", "picture") for one in (upper, lower))
        name = "none" if touch else "near" if converse else _looked_up(table, *sorts)
        # Toggles are that far apart already, so a new section after them counts only half.
        above = air(upper, end=-1) / (2 if name == "apart" and sorts[0] == "toggle" else 1)
        gaps.append(less(SPACES[name][density], above + air(lower, end=0)))
    return gaps


def _table_for(block: Block, style: Style) -> tuple:
    """For a column that this is in."""
    if style.sheet.is_page:
        return _DOWN_A_PAGE
    if block.in_line or block.is_in("bar"):
        return _DOWN_A_ROW
    return _DOWN_A_SCREEN if block.is_in("group", "overlay") else _DOWN_A_CARD


@cache
def _looked_up(table: tuple, above: str, below: str) -> str:
    return next(
        name
        for uppers, lowers, name in table
        if {above, "any"} & {*uppers.split()} and {below, "any"} & {*lowers.split()}
    )


def _meetings(blocks: Sequence[Block]) -> list[tuple[str, str]]:
    """The sorts of what meets at each gap."""
    tops, bottoms = ([_sort(block, end) for block in blocks] for end in (0, -1))
    for at, block in enumerate(blocks):
        if block.is_a("caption"):
            above, below = bottoms[at - 1] if at else None, next(iter(tops[at + 1 :]), None)
            tops[at] = bottoms[at] = _sort_of_caption(block, above, below)
    return list(zip(bottoms, tops[1:], strict=False))


def _sort_of_caption(caption: Block, above: str | None, below: str | None) -> str:
    if above is None or below is None:
        return "note" if above else "label"
    is_over_a_heading = below == "heading" and above != "heading"
    begins_something = is_over_a_heading or above not in _ANNOTATED
    return "label" if begins_something and caption.length < LONGEST_LABEL else "note"


def _sort(block: Block, end: int) -> str:
    """As the tables name it. A column counts as what is at this end of it."""
    if block.kind == "group":
        return _sort(block.children[end], end) if block.is_column else _sort_of_row(block, end)
    if block.surface == "soft" and block.is_a("item", "toggle"):
        return "panel" if block.kind == "item" else "option"
    if block.is_a("caption"):
        return "note" if end else "label"
    if block.is_a("subheading", "subtitle", "title"):
        return "subheading"
    return (
        block.look.name
        if block.is_a("heading", "label", "divider", "advertisement")
        else block.kind
    )


def _sort_of_row(row: Block, end: int) -> str:
    first, *rest = (_sort(child, end) for child in row.children)
    is_words = first in _WORDS.split()
    are_columns = all(child.is_column for child in row.children)
    if row.panes or are_columns or (row.in_cells and is_words):
        return "section"
    endings = _ACTIONS | ({"label", "note"} if first == "subheading" else set())
    if first in ("heading", "subheading") and endings.issuperset(rest[-1:]):
        return first  # it heads a section, and has an action or a remark at its end
    if row.table and {first, *rest} <= {"label", "note"}:
        return "label"
    is_of_one_kind = {first}.issuperset(rest) and not is_words
    return first if is_of_one_kind or first in ("toggle", "field") else "line"
