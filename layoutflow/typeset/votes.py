"""What a sample says of a choice. Where that is close, the theme's taste tips it."""

from collections.abc import Sequence

from ..drawing.themes import Theme
from .blocks import Block, bounds

CENTRED, WIDE_TEXT = 0.06, 0.8  # shares of a holder's width
# What its tastes weigh: in blocks, as such a share, and as a share of the smaller of two boxes.
THEME_VOTES, THEME_PULL, THEME_OVERLAP = 3, 0.15, 1


def votes_for_centre(blocks: Sequence[Block], left: float, width: float, theme: Theme) -> bool:
    """What is nearly as wide as its holder has no say."""
    samples = [block.sample for block in blocks if block.sample.width < WIDE_TEXT * width]
    offsets = (abs(box.x + box.width / 2 - left - width / 2) for box in samples)
    votes = sum(1 if offset < CENTRED * width else -1 for offset in offsets)
    votes += THEME_VOTES * theme.taste("centred", "left")
    return votes > 0 or (votes == 0 and bool(samples))


def runs_to_edges(share: float, least: float, theme: Theme) -> bool:
    """A picture that has this share of its holder's width in the sample."""
    return share + THEME_PULL * theme.taste("flush", "inset") > least


def stands_beside(first: Sequence[Block], second: Sequence[Block], theme: Theme) -> bool:
    """The sample is nearer to having these side by side than one above the other."""
    one, other = bounds(first), bounds(second)
    across = max(0, one.right - other.x) / max(1e-3, min(one.width, other.width))
    down = max(0, one.bottom - other.y) / max(1e-3, min(one.height, other.height))
    return across - THEME_OVERLAP * theme.taste("across", "down") <= down
