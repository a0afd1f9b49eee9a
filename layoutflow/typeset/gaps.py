"""The gaps down a column: what belongs together stands close, and a new section well apart."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from .blocks import Block
from .dressing import is_opened, is_rating
from .panes import is_hero
from .sides import names_a_grid
from .spacing import SPACES, air, density_in, less
from .style import Style

# What is above, what is below, and the space between them. The first line that fits is taken.
# A `label` names what follows it and a `note` what it follows. A `line` is a row of words or of
# unlike things, an `entry` a taller row, and a `byline` an avatar with a name. An `option` is a toggle
# in a box, a `tile` a list's row in one, and a `section` panes or a grid of words.
_WORDS = "heading subheading label note text line"
_DOWN_A_SCREEN = (
    ("item opened", "item", "none"),
    ("choice", "choice", "none"),
    ("ruled divider", "ruled divider", "none"),
    ("opened", "text", "hair"),
    ("bar", "item", "usual"),
    ("toggle", "toggle", "none"),
    ("option", "option", "row"),
    ("panel", "panel", "near"),
    ("tile", "tile", "near"),
    ("bar line", "portrait icon", "apart"),
    ("bar", "heading subheading label", "loose"),
    ("bar", "any", "margin"),
    ("link", "link", "none"),
    ("track", "label", "loose"),
    ("label", "bar", "close"),
    ("any", "bar", "margin"),
    ("toggle link", "divider", "loose"),
    ("divider", "toggle", "loose"),
    ("line record", "divider", "usual"),
    ("divider", "line record", "usual"),
    ("divider", "any", "margin"),
    ("any", "divider", "margin"),
    ("any", "advertisement", "loose"),
    ("label", "heading", "hair"),
    ("label", "any", "close"),
    ("subheading", "text note", "close"),
    ("subheading", "subheading", "loose"),
    ("subheading", "any", "near"),
    ("record", "record line", "near"),
    ("line", "record", "near"),
    ("heading text track field picture", "note", "close"),
    ("heading", "text", "close"),
    ("heading", "subheading line", "near"),
    ("heading", "track", "usual"),
    ("text line note", "track", "close"),
    ("track", "line", "hair"),
    ("toggle", "track", "none"),
    ("field", "track", "close"),
    ("track panel", "toggle chart", "apart"),
    ("icon line entry byline text button panel tile", "panel tile option", "loose"),
    ("panel", "note", "usual"),
    ("portrait", "picture", "loose"),
    ("portrait icon", "any", "usual"),
    ("line text", "line text note", "near"),
    ("button", "button", "near"),
    ("field", "field", "usual"),
    ("field", "label line", "loose"),
    ("byline", "text", "close"),
    ("byline", "byline", "usual"),
    ("any", "heading subheading label", "apart"),
    (
        "picture heading field line record entry byline text note toggle option item",
        "button",
        "apart",
    ),
    ("picture heading text note button option", "field", "loose"),
    ("any", "option", "loose"),
    ("any", "toggle section entry byline record ruled panel", "loose"),
    ("text", "item", "apart"),
    ("record", "text", "apart"),
    (
        "toggle note item link section entry byline record ruled chart map panel tile",
        "any",
        "loose",
    ),
    ("button", "link", "loose"),
    ("text", "picture map chart", "loose"),
    ("button field", "picture map chart text", "loose"),
    ("any", "any", "usual"),
)
_DOWN_A_CARD = (
    ("item opened", "item", "none"),
    ("toggle", "toggle", "none"),
    ("ruled divider", "ruled divider", "none"),
    ("choice", "choice", "none"),
    ("label", "heading subheading text note", "hair"),
    ("heading subheading text", "note", "hair"),
    ("subheading", "heading", "hair"),
    (_WORDS, "text track note", "close"),
    ("track", "line", "hair"),
    ("label", "any", "close"),
    ("toggle", "text note track", "none"),
    ("line entry byline toggle item button text", "subheading", "loose"),
    ("toggle", "label divider button", "loose"),
    ("track field", "label", "usual"),
    ("link", "link", "none"),
    ("any", "button chart toggle divider section entry byline", "usual"),
    ("divider section entry", "any", "usual"),
    ("any", "any", "near"),
)
_DOWN_A_ROW = (
    ("icon", "subheading", "near"),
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
_ANNOTATED = "heading subheading text line record entry picture track field chart map"
_ACTIONS = {"link", "icon", "button", "portrait"}
LONGEST_LABEL = 12  # ems
SECTION_GAPS = (64, 48, 32)


def gaps_down(blocks: Sequence[Block], style: Style) -> list[float]:
    if len(blocks) < 2:
        return []
    table, density = _table_for(blocks[0], style), density_in(blocks[0], style)
    gaps = []
    for (upper, lower), sorts in zip(pairwise(blocks), _meetings(blocks), strict=True):
        name = _exception(upper, lower, sorts, style) or _looked_up(table, *sorts)
        # Toggles are far apart among themselves, so their air counts only half.
        above, below = (0.5 if sort == "toggle" else 1 for sort in sorts)
        gaps.append(less(SPACES[name][density], above * air(upper, -1) + below * air(lower, 0)))
    return gaps


def sections_apart(blocks: Sequence[Block], gaps: Sequence[float], spare: float) -> list[float]:
    """The gaps down a wide screen, with some of its spare height between its sections."""
    meetings = zip(pairwise(blocks), _meetings(blocks), strict=True)
    parting = [_parts_sections(*pair, *sorts) for pair, sorts in meetings]
    for least in SECTION_GAPS:
        wider = [max(gap, least * parts) for gap, parts in zip(gaps, parting, strict=True)]
        if sum(wider) - sum(gaps) <= spare:
            return wider
    return list(gaps)


def _parts_sections(upper: Block, lower: Block, above: str, below: str) -> bool:
    """Cards keep their gutters, and words stay with what they name."""
    if (
        above in ("subheading", "label", "heading")
        or below in ("note", "button", "link")
        or lower.dock
    ):
        return False
    if above == "bar" or upper.is_masthead:
        return is_hero(lower) or (below == "heading" and "center" in (lower.side, lower.leaning))
    is_pitch = "center" in (upper.side, upper.leaning) and below in ("panel", "picture")
    has_columns = any(
        sort == "section"
        and one.has("icon", "portrait")
        and not (one.panes or one.has("panel", "field"))
        for one, sort in ((upper, above), (lower, below))
    )
    return is_pitch or has_columns or is_hero(upper) or is_hero(lower)


def _exception(upper: Block, lower: Block, sorts: tuple[str, str], style: Style) -> str | None:
    """Bands touch, as the rows of one box do. Cards are as far apart down as across."""
    are_bands = upper.is_flush and lower.is_flush and {upper.kind, lower.kind} & {"bar", "panel"}
    share_a_box = "joined" in style.theme.traits and sorts in (("tile",) * 2, ("option",) * 2)
    if are_bands or (share_a_box and "group" not in (upper.kind, lower.kind)):
        return "none"
    if all(one.side and one.is_a("panel", "picture") for one in (upper, lower)):  # a conversation
        return "near"
    if upper.side == "center" and upper.is_a("heading") and not (lower.side or lower.leaning):
        return "loose"  # what follows is no subtitle
    if upper.leaning == "center" and sorts in (("text", "track"), ("note", "track")):
        return "loose"  # a title's words do not name it
    if sorts == ("picture", "button") and lower.below and lower.below.first.is_a("field", "label"):
        return "near"  # it adds to the pictures, and the form goes on
    if upper.stands_free and upper.is_row and is_rating(upper.children):
        return "loose"
    if upper.above and is_opened(upper.above) and lower.kind == "group":  # the next question
        return "apart"
    if upper.surface == "soft" and upper.is_a("subheading"):  # a band needs more room than words
        return "near"
    if sorts[1] == "pair" or (
        upper.is_large and upper.is_in_a_pane and sorts == ("heading", "text")
    ):
        return "usual"
    line = upper if sorts == ("line", "track") else lower if sorts == ("track", "line") else None
    if line and line.first.kind == "icon":  # it is one of a list, and says nothing of the track
        return "usual"
    if sorts == ("toggle", "toggle") and _sorts_of_toggle(upper) != _sorts_of_toggle(lower):
        return "loose"
    if (
        style.is_wide
        and lower.panes
        and sorts[0] in ("heading", "subheading", "line")
        and upper.stands_free
    ):
        return "loose"
    is_board = style.is_wide and sorts == ("panel", "panel") and upper.across + lower.across > 2
    return "margin" if is_board else None


def _sorts_of_toggle(block: Block) -> set[str]:
    return {one.look.name for one in block.walk() if one.kind == "toggle"}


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
        is_remark = (
            block.is_a("label")
            and bottoms[at - 1 : at] == ["heading"]
            and tops[at + 1 : at + 2] == ["chart"]
        )
        if block.is_a("caption") and names_a_grid(blocks, at):
            tops[at] = bottoms[at] = "label"
        elif is_remark:  # such as a change, between a figure and its chart
            tops[at] = bottoms[at] = "note"
        elif block.is_a("caption"):
            above, below = bottoms[at - 1] if at else None, next(iter(tops[at + 1 :]), None)
            tops[at] = bottoms[at] = _sort_of_caption(block, above, below)
            if at > 1 and bottoms[at - 2] == "label" and _repeats_a_pair(blocks[at - 2 : at + 2]):
                tops[at], bottoms[at] = "pair", "label"
        elif (
            tops[at : at + 2] == ["line", "track"] and at and bottoms[at - 1] not in _WORDS.split()
        ):
            tops[at] = "label"  # of the next track, and no figures under the last
    return list(zip(bottoms, tops[1:], strict=False))


def _repeats_a_pair(blocks: Sequence[Block]) -> bool:
    """A name and its words, and then another."""
    are_words = len(blocks) == 4 and all(one.kind == "text" for one in blocks)
    return are_words and [one.is_a("caption") for one in blocks] == [True, False] * 2


def _sort_of_caption(caption: Block, above: str | None, below: str | None) -> str:
    if above is None or below is None:
        return "note" if above else "label"
    is_over_a_heading = below == "heading" and above != "heading"
    begins_something = is_over_a_heading or above not in _ANNOTATED.split()
    return "label" if begins_something and caption.length < LONGEST_LABEL else "note"


def _sort(block: Block, end: int) -> str:
    """As the tables name it. A column counts as what is at this end of it."""
    if block.kind == "group":
        return _sort(block.children[end], end) if block.is_column else _sort_of_row(block, end)
    if block.surface == "soft" and block.is_a("item", "toggle"):
        return "tile" if block.kind == "item" else "option"
    if is_opened(block):
        return "opened" if end else "item"
    if block.is_a("caption"):
        return "note" if end else "label"
    if block.is_a("subheading", "subtitle", "title"):
        return "subheading"
    return (
        block.look.name
        if block.is_a("heading", "label", "divider", "advertisement", "choice")
        else block.kind
    )


def _sort_of_row(row: Block, end: int) -> str:
    first, *rest = (_sort(child, end) for child in row.children)
    if row.first.surface == "ruled":
        return "ruled"
    is_words = first in _WORDS.split()
    are_columns = all(child.is_column for child in row.children)
    if (
        are_columns
        and not row.panes
        and all(one.children[-1].kind == "field" for one in row.children)
    ):
        return first
    if row.panes or are_columns or (row.in_cells and is_words):
        return "section"
    endings = _ACTIONS | ({"label", "note", "field"} if first == "subheading" else set())
    if first in ("heading", "subheading") and endings.issuperset(rest[-1:]):
        return first  # it heads a section, and has an action or a remark at its end
    if (row.table and {first, *rest} <= {"label", "note"}) or [first, *rest] == ["label", "link"]:
        return "label"
    if "panel" in (first, *rest):
        return "panel"
    if first == "button":
        return first
    if is_words and rest == ["toggle"] and not row.children[0].is_title:
        return "toggle"
    is_of_one_kind = {first}.issuperset(rest) and not is_words and first not in ("icon", "portrait")
    if is_of_one_kind or first in ("toggle", "field"):
        return first
    if first == "portrait" and rest[0] in _WORDS.split() and not row.children[1].children:
        return "byline"
    is_tall = any(one.is_column or one.is_a("portrait", "picture") for one in row.children)
    is_record = row.table and row.stands_free
    return "entry" if is_tall else "record" if is_record else "line"
