"""What the network is told of how elements stand to each other. Outlines and rules both become this.

A relation is an N×N table of flags: entry (i, j) of `above` says that i is above j. The code serves
numpy arrays and torch tensors alike, with any batch axes in front.
"""

from typing import NamedTuple

from ..system.arrays import Array, namespace

LINES = ("left", "top", "right", "bottom", "center_x", "center_y")  # as in `six_lines`
SIDES = LINES[:4]
DIRECTED = ("above", "left_of", "inside", "before")  # the last is reading order
MUTUAL = ("width", "height", *LINES)  # the two have this in common
STATED = DIRECTED + MUTUAL
# The directed ones, with `next` and `just above`, each way round; then the mutual ones.
IMPLIED = 2 * (len(DIRECTED) + 2) + len(MUTUAL)
PLACES = len(LINES) + len(SIDES)


class Relations(NamedTuple):
    pairs: Array  # (..., IMPLIED, N, N)
    # (..., N, PLACES): the lines that it shares with the canvas, and the sides of its holder that it keeps to
    places: Array


def implied(stated: Array) -> Array:
    """All that follows from (..., STATED, N, N), so that every way to say a thing looks the same."""
    xp = namespace(stated)
    itself = xp.eye(stated.shape[-1], dtype=xp.bool, device=stated.device)
    above, left_of, inside, before = (stated[..., kind, :, :] for kind in range(len(DIRECTED)))
    inside = transitive(inside)
    above, left_of = (transitive(with_contents(order, inside)) for order in (above, left_of))
    before = with_contents(before, inside) | above | left_of | inside.mT
    directed = xp.stack([above, left_of, inside, before, direct(before), direct(above)], -3)
    mutual = stated[..., len(DIRECTED) :, :, :]
    return xp.concatenate([directed, directed.mT, transitive(mutual | mutual.mT)], -3) & ~itself


def chained(first: Array, second: Array) -> Array:
    """i stands in the first relation to something that stands in the second to j."""
    xp = namespace(first)
    return xp.asarray(first, dtype=xp.float32) @ xp.asarray(second, dtype=xp.float32) > 0


def transitive(relation: Array) -> Array:
    for _ in range((relation.shape[-1] - 1).bit_length()):  # each round doubles the chains' reach
        relation = relation | chained(relation, relation)
    return relation


def direct(relation: Array) -> Array:
    """Of a transitive relation, the pairs with nothing between them."""
    return relation & ~chained(relation, relation)


def with_contents(order: Array, inside: Array) -> Array:
    """What holds between two elements holds between all that lies in them."""
    order = order | chained(inside, order)
    return order | chained(order, inside.mT)
