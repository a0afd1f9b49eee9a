"""The first words of a list's row or of a card are its name, and may be bold."""

from collections.abc import Sequence

from ..drawing.lettering import width_range
from .blocks import Block

LONGEST_NAME = 20  # ems


def strengthen_names(blocks: Sequence[Block]) -> None:
    """All or none, since a few bold ones would seem to be marked."""
    names = [*filter(_is_a_name, blocks)]
    if all(name.length <= LONGEST_NAME for name in names):
        for name in names:
            strengthen(name)


def strengthen(name: Block) -> None:
    name.surface, name.look = "strong", name.look.on("strong")
    words, lines = zip(*(width_range(peer.text, name.look) for peer in name.peers), strict=True)
    name.longest_word, name.length = max(words), max(lines)


def _is_a_name(block: Block) -> bool:
    """It stands over its small print, and nothing near it is bold already."""
    column = block.parent
    if column is None or column.across != 1 or column.side or block.look.name != "text":
        return False
    first, *details = (one.first for one in column.children if one.first.is_a("text", "progress"))
    has_detail = first is block and any(
        one.is_a("caption", "label", "badge", "progress") for one in details
    )
    return has_detail and block.is_in("item", "panel") and not any(one.is_title for one in details)
