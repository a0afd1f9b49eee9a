"""Rows whose parts stand in a usual pattern: packed together, mirrored, or spread from end to end."""

from collections.abc import Sequence
from itertools import pairwise

from ..drawing.looks import VISUALS
from .blocks import Block
from .dressing import are_opposites, is_rating

SHORT_FACT = 8  # ems


def is_packed(blocks: Sequence[Block]) -> bool:
    """Chips, stars, facts, and actions that go together."""
    if any(block.side or block.grows for block in blocks):
        return False
    are_tags = all(one.is_a("chip", "badge") or one.is_fact for one in blocks)
    return are_tags or is_rating(blocks) or _are_facts(blocks) or _are_actions(blocks)


def _are_facts(blocks: Sequence[Block]) -> bool:
    """Several icons with their words; or one, before a link or a line of small print."""
    marked = [
        words
        for icon, words in pairwise(blocks)
        if icon.is_small and icon.kind == "icon" and words.is_a("text", "link")
    ]
    is_a_link = len(blocks) == 2 and blocks[1].kind == "link"
    is_small_print = len(blocks) > 3 and all(one.is_a("caption", "label") for one in blocks[2:])
    is_alone = len(blocks[0].peers) == 1 and not blocks[0].is_in("item", "bar")
    return len(marked) > 1 or (blocks[1] in marked and (is_a_link or (is_small_print and is_alone)))


def _are_actions(blocks: Sequence[Block]) -> bool:
    """Reactions in a card, a button with its link, or pictures with what acts on them."""
    first, *rest = blocks
    are_reactions = all(
        one.kind == "icon" and one.surface == "none" and one.is_in("panel", "item")
        for one in blocks
    )
    is_a_call = [one.kind for one in blocks] == ["button", "link"] and first.stands_free
    if are_reactions or is_a_call:
        return True
    if len(rest) < 2 or first.is_in("bar") or not first.is_a("avatar", "picture"):
        return False
    adds_one = all(one.kind == "picture" for one in rest[:-1]) and rest[-1].is_a("button", "icon")
    return adds_one or all(one.is_a("button", "link") for one in rest)


def is_mirrored(blocks: Sequence[Block]) -> bool:
    """Such as from and to around an arrow, two teams around their score, or a masthead."""
    if len(blocks) != 3 or (blocks[1].grows and not are_opposites(blocks)):
        return False
    first, middle, last = blocks
    is_masthead = middle.is_a("logo") and not middle.side and first.kind == "icon"
    if is_masthead or first.is_in("bar"):
        return is_masthead and last.is_a("icon", "portrait")
    are_alike = [one.look for one in first.walk()] == [one.look for one in last.walk()]
    may_be_flanked = not middle.is_a("track", "field", *VISUALS) or first.is_column
    is_between = (may_be_flanked and middle.look != first.look) or middle.is_column
    flank_a_button = middle.kind == "button" and first.kind == "icon"
    are_crests = first.is_a("logo") and middle.kind == "text"
    are_ends = first.has("text", "button") or are_crests or flank_a_button
    return are_opposites(blocks) or (are_alike and are_ends and is_between and not first.grows)


def is_spread(blocks: Sequence[Block]) -> bool:
    """Three or more like texts, short facts or tools; or switches, which keep to their words."""
    if any(block.side or block.grows for block in blocks):
        return False
    if all(block.is_a("switch") for block in blocks):
        return True
    are_alike = len({block.look for block in blocks}) == 1 and blocks[0].is_a("text", "link")
    are_short = all(_is_short_fact(block) for block in blocks)
    tools = blocks[:-1] if blocks[-1].kind == "button" and len(blocks) > 3 else blocks
    are_icons = all(block.kind == "icon" and block.stands_free for block in tools)
    return len(blocks) > 2 and (are_alike or are_short or are_icons)


def _is_short_fact(block: Block) -> bool:
    is_plain = block.kind == "text" and not block.is_title
    return is_plain and block.length < SHORT_FACT and block.is_in("group", "panel")
