"""What a training layout says of its own structure: all of it, or as much as a user might.

Tables of pairs are (packs, slots, slots). A choice is made once for each layout.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from ..layout.cuts import NO_HOLDER, TOUCHING, holders, stated_structure, xy_cuts
from ..layout.geometry import NESTED_SHARE, covered_shares, six_lines, sizes
from ..layout.relations import DIRECTED, Relations, implied
from .batches import Batch

# How a layout is stated. The shares run on from each other.
WHOLE, PARTLY_OPEN, SOME_RULES = 0.47, 0.79, 0.89  # and the rest have only a few facts
UNORDERED = 0.3  # of whole ones: stated as rules, which say nothing of boxes that no cut parts
OTHER_WAY = (
    0.1  # of whole ones: cut into rows first where the data reads by columns, or the reverse
)
WITH_TWINS, WITH_FACTS, WITH_SIDES, WITH_STRANGERS = 0.4, 0.15, 0.2, 0.1
TWIN_TYPES, STRANGERS, SIDE_SHARE = 0.7, 0.25, 0.3  # of the types or elements in such a layout
MOST_FACTS = 1.5  # for each element
EQUAL = 0.002
NEAR_SIDE, OFF_CENTRE = 0.09, 0.05


class Style(NamedTuple):
    """Each is (packs, slots, 1)."""

    ordered: Tensor
    open_share: Tensor  # of its rows and columns, which are stated only as an order
    kept_share: Tensor  # of its pairs
    columns_first: Tensor
    facts: Tensor  # how many of them, for each element


def draw_relations(batch: Batch, columns_first: bool, share: float) -> tuple[Relations, Tensor]:
    """The relations, and the slots (packs, slots, 1) whose layouts, about `share`, state any."""
    shares = share, WITH_TWINS, WITH_SIDES, WITH_STRANGERS
    told, twins, sides, strangers = (batch.random(1) < limit for limit in shares)
    style, together = _draw_style(batch, columns_first), batch.together()
    holder = holders(batch.corners, together)
    equal = _equalities(batch.corners)

    structure = _structure(batch, together, holder, style)
    stated = torch.cat([structure, _twins(batch, equal) & twins[:, None]], 1)
    fact_chance = style.facts / together.sum(-1, keepdim=True)
    stated = stated | _facts(batch.corners, equal, fact_chance)

    # Strangers take no part, as with elements that a user adds to an outline.
    joins = (
        told & batch.present[..., None] & ~(strangers & (_uniform(holder)[..., None] < STRANGERS))
    )
    pairs = implied(stated & together[:, None]) & (joins & joins.mT)[:, None]
    on_canvas, at_side = _places(batch.corners, holder)
    on_canvas = on_canvas & (_uniform(on_canvas) < SIDE_SHARE * style.facts)
    at_side = at_side & sides & (_uniform(at_side) < SIDE_SHARE)
    return Relations(pairs, torch.cat([on_canvas, at_side], -1) & joins), told


def _draw_style(batch: Batch, columns_first: bool) -> Style:
    kind, amount, unordered, other_way, with_facts, facts = batch.random(6).split(1, -1)
    whole, outlined = kind < WHOLE, kind < PARTLY_OPEN
    return Style(
        ordered=outlined & ~(whole & (unordered < UNORDERED)),
        open_share=torch.where(outlined & ~whole, 0.2 + 1.2 * amount, 0),  # a third wholly open
        kept_share=torch.where(outlined, 1, amount * (kind < SOME_RULES)),
        columns_first=(whole & (other_way < OTHER_WAY)) ^ columns_first,
        facts=MOST_FACTS * facts * ((kind >= SOME_RULES) | (with_facts < WITH_FACTS)),
    )


def _structure(batch: Batch, together: Tensor, holder: Tensor, style: Style) -> Tensor:
    """(packs, DIRECTED, slots, slots), between siblings, and from each to its holder."""
    siblings = together & (holder[..., :, None] == holder[..., None, :])
    cuts = [
        cut._replace(stated=_for_each_group(cut.group) >= style.open_share)
        for cut in xy_cuts(batch.corners, siblings, style.columns_first)
    ]
    structure = stated_structure(batch.corners, holder, siblings, cuts)
    structure[:, DIRECTED.index("before")] &= style.ordered
    return structure & (_uniform(together) < style.kept_share)[:, None]


def _for_each_group(group: Tensor) -> Tensor:
    """A uniform number for each slot (packs, slots, 1), equal within a group."""
    first_member = group.byte().argmax(-1)
    return _uniform(first_member).gather(1, first_member)[..., None]


def _equalities(corners: Tensor) -> Tensor:
    """(packs, MUTUAL, slots, slots)."""
    values = torch.cat([sizes(corners), six_lines(corners)], -1).mT
    return (values[..., :, None] - values[..., None, :]).abs() < EQUAL


def _twins(batch: Batch, equal: Tensor) -> Tensor:
    """For some types, that those of one size are so. It has the shape of `equal`."""
    alike = (batch.types[..., :, None] == batch.types[..., None, :]) & equal[:, :2].all(1)
    chosen = _uniform(batch.types).gather(1, batch.types % batch.types.shape[1]) < TWIN_TYPES
    is_size = torch.arange(equal.shape[1], device=equal.device) < 2
    return (alike & chosen[..., None])[:, None] & is_size[:, None, None]


def _facts(corners: Tensor, equal: Tensor, chance: Tensor) -> Tensor:
    """Of pairs picked at random, half of what is true: (packs, STATED, slots, slots)."""
    left_of, above = (
        corners[..., :, None, axis + 2] <= corners[..., None, :, axis] + TOUCHING for axis in (0, 1)
    )
    inside = covered_shares(corners) >= NESTED_SHARE
    one_way = [relation & ~relation.mT for relation in (above, left_of, inside)]
    true = torch.cat([torch.stack([*one_way, torch.zeros_like(inside)], 1), equal], 1)
    picked = _uniform(inside) < chance
    return true & picked[:, None] & (_uniform(true[..., :1]) < 0.5)


def _places(corners: Tensor, holder: Tensor) -> tuple[Tensor, Tensor]:
    """The lines that each shares with the canvas, and the sides of its holder that it keeps to."""
    canvas = (torch.arange(4, device=corners.device) >= 2).float()
    on_canvas = (six_lines(corners) - six_lines(canvas)).abs() < EQUAL
    frame = corners.gather(1, holder.clamp(min=0)[..., None].expand_as(corners))
    room = (torch.where(holder[..., None] == NO_HOLDER, canvas, frame) - corners).abs()
    return on_canvas, (room < NEAR_SIDE) & (room.roll(2, -1) > room + OFF_CENTRE)


def _uniform(like: Tensor) -> Tensor:
    return torch.rand(like.shape, device=like.device)
