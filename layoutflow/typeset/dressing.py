"""What each block's surroundings and the theme mean for it: its surface, and how large it is."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from ..drawing.icons import icon_named
from ..drawing.looks import VISUALS
from ..drawing.themes import Theme
from .blocks import Block
from .names import strengthen, strengthen_names

MAIN_ACTIONS = {"play", "pause", "mic", "phone"}
SENDING = {"send", "send-horizontal", "arrow-up", "plus"}
OPPOSITES = {"minus": "plus", "chevron-left": "chevron-right", "arrow-left": "arrow-right"}
LARGE_TITLE, ICON_EMS = 13, 2  # the most that a toolbar with a large title may hold
MOST_BOXED_OPTIONS, MOST_LARGE_ICONS = 6, 6  # the second in a row
KEY_TYPE, SCREEN_NAME = 1.35, 1.55  # beside running text; the second of a title with no toolbar
LONGEST_FIGURE = 10  # characters


def dress(outermost: Sequence[Block], theme: Theme, plainly: bool) -> None:
    """`plainly` leaves out the boxes that a theme has, which take room."""
    blocks = [inner for block in outermost for inner in block.walk()]
    boxed = {"item", *_options(outermost)} if "boxed" in theme.traits and not plainly else set()
    for question in filter(is_opened, blocks):
        boxed -= {"item"}  # its answer would lie between two boxes
        if question.children[0].look.name == "text":
            strengthen(question.children[0])
    has_heading = any(
        one.is_a("heading") and one.stands_free and not one.is_abreast for one in blocks
    )
    for siblings in (outermost, *(block.children for block in blocks)):
        for before, row in pairwise(siblings):
            _dress_facts(before, row, plainly)
        for block, after in zip_longest(siblings, siblings[1:]):
            if block.kind == "icon":
                block.surface, block.is_small = _icon_dress(block, after, siblings, theme)
            elif block.is_keypad:
                for key in block.children:
                    key.look = key.look._replace(scale=KEY_TYPE)
            elif block.is_a("item", "toggle"):
                _dress_row(block, block.look.name in boxed)
            elif block.kind == "link" and block.in_menu and not block.in_row:
                block.surface, block.look = "soft", block.look.on("soft")
            elif block.is_a("label") and block.in_menu and not block.in_row:
                strengthen(block)
            elif block.kind == "bar":
                _dress_bar(block, theme, may_be_large=not has_heading)
            elif block.kind == "panel":
                block.surface = "accent" if block.content.is_primary else "soft"
            elif block.kind == "overlay":
                block.surface = "soft" if block.is_menu else "none"
            elif block.kind == "portrait":
                block.is_small = block.is_in("bar")
            elif block.is_a("heading", "picture") and not block.is_large:
                block.is_large = _is_figure(block) or _is_cover(block, after)
                block.is_lesser = has_heading and block.is_a("heading") and block.is_abreast
    name = outermost[0].first
    if name.is_a("title") and not has_heading:
        name.look = name.look._replace(scale=SCREEN_NAME)
    if "strong" in theme.traits and not plainly:
        strengthen_names(blocks)
    cards = [block for block in blocks if block.kind == "panel"]
    if "hero" in theme.traits and cards and _may_be_hero(cards, outermost):
        cards[0].surface = "accent"
        bar, *rest = outermost
        cards[0].bleeds |= bar.kind == "bar" and bar.surface == "accent" and rest[:1] == cards[:1]


def _dress_facts(before: Block, row: Block, plainly: bool) -> None:
    """Small print in a row under some words says more about those. Labels are then tags."""
    if not (row.kind == "group" and row.is_row and len(row.peers) == 1 and not row.table):
        return
    first, *rest = facts = row.children
    are_free = all(one.look == first.look and not (one.side or one.grows) for one in facts)
    is_a_pair = len(rest) == 1 and (first.is_a("caption") or any(map(str.isdigit, rest[0].text)))
    follows_words = before.first.kind == "text" and (before.first.is_title or not before.is_row)
    if are_free and follows_words and first.is_a("label", "caption") and not is_a_pair:
        for fact in facts:
            fact.is_fact = True
            if fact.is_a("label"):
                fact.surface = "none" if plainly else "soft"
                fact.look = fact.look.on(fact.surface)


def is_opened(row: Block) -> bool:
    """What follows it is its answer."""
    return row.is_a("item", "group") and _glyphs(row.children[-1:]) == ["chevron-up"]


def _is_figure(block: Block) -> bool:
    """A sum or a reading that the screen is about."""
    letters = sum(map(str.isalpha, block.text))
    is_number = 2 * letters < len(block.text) <= LONGEST_FIGURE
    ends_a_line = block.in_row and block.parent is not None and block is block.parent.children[-1]
    return (
        is_number and block.stands_free and not (block.is_abreast or block.in_line or ends_a_line)
    )


def _is_cover(block: Block, after: Block | None) -> bool:
    """The one picture beside a title and its details."""
    is_alone = block.kind == "picture" and not block.is_in("item") and len(block.peers) == 1
    return (
        is_alone
        and block.in_row
        and after is not None
        and len(after.children) > 2 - block.stands_free
    )


def _options(column: Sequence[Block]) -> set[str]:
    """The kinds of toggle that come several together, if they are few, and no bare row is of their list."""
    toggles = [block for block in column if block.kind == "toggle"]
    together = {a.look.name for a, b in pairwise(column) if a.look == b.look and a in toggles}
    followers = (after for before, after in pairwise(column) if before.is_a("switch"))
    has_bare_rows = any(one.is_row and one.first.look.name == "text" for one in followers)
    return together if len(toggles) <= MOST_BOXED_OPTIONS and not has_bare_rows else set()


def _dress_row(row: Block, in_a_box: bool) -> None:
    """Under a table's head it has no box, which would indent it."""
    has_head = any(one.kind != "item" for one in row.table)
    may_have_one = row.stands_free and not (row.in_row or row.in_menu or has_head)
    is_cell = row.kind == "item" and row.is_abreast
    row.surface = "soft" if is_cell or (in_a_box and may_have_one) else "none"
    row.look = row.look.on(row.surface)


def _dress_bar(bar: Block, theme: Theme, may_be_large: bool) -> None:
    if bar.is_a("tabs"):
        bar.surface = (
            "soft" if (bar.is_lesser or "segmented" in theme.traits) and bar.children else "none"
        )
    elif not bar.is_a("toolbar"):
        bar.surface = "none" if theme.cards == "outlined" and not bar.is_menu else "soft"
    else:
        bar.surface = theme.toolbar
        titles = [one for one in bar.children if one.is_title and one.element is not None]
        length = sum(ICON_EMS if one.kind == "icon" else one.length for one in bar.children)
        is_plain = (
            len(titles) == 1
            and length < LARGE_TITLE
            and bar.children[0].kind != "link"
            and not are_opposites(bar.children)
        )
        if "large" in theme.traits and is_plain and may_be_large:
            bar.is_large = titles[0].is_large = True


def _icon_dress(
    icon: Block, after: Block | None, siblings: Sequence[Block], theme: Theme
) -> tuple[str, bool]:
    """Its surface, and whether it is small."""
    in_item, has_discs = icon.is_in("item"), "discs" in theme.traits
    if icon.is_a("fab") or icon.content.is_primary or _is_main_action(icon, siblings):
        return "accent", False
    is_crowded = (
        icon.parent is not None
        and icon.parent.across > MOST_LARGE_ICONS
        and {one.kind for one in siblings} == {"icon"}
    )
    if icon.holder.is_switcher or icon.is_in("button") or icon.in_menu or is_crowded:
        return "none", True
    if icon.is_in(*VISUALS) or (are_opposites(siblings) and not icon.is_in("item", "bar")):
        return "soft", False
    if icon.is_in("bar") or icon.side in ("left", "right"):
        return "none", in_item
    if not icon.in_row:
        heads_a_cell = icon.is_abreast and icon is siblings[0]
        return ("none", True) if icon.in_line and not heads_a_cell else ("soft", False)
    if leads_a_row(icon, after):
        return ("none", True) if in_item and not has_discs else ("soft", False)
    place = siblings.index(icon)
    ends_some_tools = place > 0 and siblings[place - 1].kind == "icon" and not is_rating(siblings)
    if after and after.is_a("text", "link") and not (after.is_title or ends_some_tools):
        return "none", True
    ends_in_a_button = siblings[-1].kind == "button"  # beside which bare glyphs would look lost
    tools = siblings[:-1] if ends_in_a_button else siblings
    is_set_apart = ends_in_a_button or bool(icon.parent and icon.parent.side == "center")
    if (has_discs or is_set_apart) and icon.stands_free and _are_actions(tools):
        return "soft", False
    return "none", in_item or (icon.is_in("panel") and is_rating(siblings))


def leads_a_row(icon: Block, after: Block | None) -> bool:
    """It stands for a whole row, and is not just the mark of one fact in it."""
    if after is None or after.first.kind != "text" or after.is_a("caption"):
        return False
    is_own = icon.is_in("item") and not icon.in_line
    return icon.in_menu or (
        icon.parent is not None and icon is icon.parent.children[0] and (is_own or after.is_column)
    )


def _glyphs(blocks: Sequence[Block]) -> list[str]:
    return [icon_named(block.text) if block.kind == "icon" else "" for block in blocks]


def _is_main_action(icon: Block, siblings: Sequence[Block]) -> bool:
    """Play in the middle of its controls, or send at the end of a field."""
    if icon.is_in("bar", "item") or icon.content.is_primary is False:
        return False
    if not icon.in_row:
        is_last = icon.below is None or icon.below.kind == "bar"
        return icon.side == "center" and is_last and icon_named(icon.text) in MAIN_ACTIONS
    is_central = len(siblings) % 2 == 1 and icon is siblings[len(siblings) // 2]
    ends_a_message = icon is siblings[-1] and any(one.kind == "field" for one in siblings)
    glyph = icon_named(icon.text)
    return (is_central and glyph in MAIN_ACTIONS) or (ends_a_message and glyph in SENDING)


def _are_actions(blocks: Sequence[Block]) -> bool:
    """Icons that all differ, and of which none is the main one."""
    glyphs = {*_glyphs(blocks)}
    return (
        len(glyphs) == len(blocks) > 2
        and not any(one.side for one in blocks)
        and "" not in glyphs
        and not any(_is_main_action(one, blocks) for one in blocks)
    )


def are_opposites(blocks: Sequence[Block]) -> bool:
    """Less and more, or back and on, around what they change."""
    if len(blocks) != 3 or blocks[1].first.kind != "text":
        return False
    first, _, last = _glyphs(blocks)
    return blocks[0].kind == blocks[2].kind == "button" or OPPOSITES.get(first) == last


def is_rating(blocks: Sequence[Block]) -> bool:
    """Such as five stars, and perhaps a word after them."""
    first = blocks[0]
    return (
        first.kind == "icon"
        and bool(first.text)
        and sum(one.text == first.text for one in blocks) > 2
    )


def _may_be_hero(cards: Sequence[Block], outermost: Sequence[Block]) -> bool:
    """None is marked, and the first opens the screen with a figure and little else."""
    card = cards[0]
    kinds = ("text", "group") if card.is_abreast else ("text", "group", "button")
    is_plain = all(one.is_a(*kinds) or one.is_small for one in card.walk() if one is not card)
    is_early = any(card in block.walk() for block in outermost[:3])
    is_in_a_list = len(card.peers) > 1 and not card.is_abreast
    is_marked = any(one.content.is_primary is not None for one in cards)
    would_seem_chosen = card.is_abreast and any(block.has("button") for block in outermost[1:])
    is_fit = is_plain and is_early and card.has("heading")
    return is_fit and not (is_in_a_list or is_marked or would_seem_chosen)
