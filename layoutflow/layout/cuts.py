"""Read a structure off finished boxes: what holds what, and how siblings fall into rows and columns.

Corners are (..., N, 4), and tables of pairs (..., N, N), in numpy or torch.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..system.arrays import Array, namespace
from .geometry import NESTED_SHARE, areas, covered_shares
from .relations import MUTUAL, PLACES, Relations, implied

TOUCHING = 0.004  # boxes that overlap by less lie side by side
CUTS = 7  # across and down in turn; real layouts hardly ever go deeper
NO_HOLDER = -1


class Cut(NamedTuple):
    axis: int  # 0 makes rows of things side by side, and 1 makes columns
    group: Array  # the pairs that no earlier cut has parted
    order: Array  # of those, i is in an earlier part than j
    stated: Array = True  # where false, an outline gives the order and leaves the axis open


def holders(corners: Array, together: Array) -> Array:
    """The index of the smallest larger box that each lies in, among those it is `together` with."""
    xp, area = namespace(corners), areas(corners)
    index = xp.arange(corners.shape[-2], device=corners.device)
    own, other = area[..., :, None], area[..., None, :]
    larger = (other > own) | (other == own) & (index < index[:, None])  # of twins, the first holds
    holds = together & larger & (covered_shares(corners) >= NESTED_SHARE)
    smallest = xp.where(holds, other, xp.inf).argmin(-1)
    return xp.where(holds.any(-1), smallest, NO_HOLDER)


def xy_cuts(corners: Array, siblings: Array, columns_first: Array) -> Iterator[Cut]:
    """Part each group of siblings wherever a line passes clear between them, then part the parts."""
    group = siblings
    for depth in range(CUTS):
        axis = depth % 2
        order = _parted(corners[..., axis], corners[..., axis + 2], group)
        order = order if depth else order & columns_first
        yield Cut(axis, group, order)
        group = group & ~(order | order.mT)


def _parted(low: Array, high: Array, group: Array) -> Array:
    starts_earlier = group & (low[..., :, None] < low[..., None, :])
    crosses = starts_earlier & (high[..., :, None] > low[..., None, :] + TOUCHING)
    opens_part = ~crosses.any(-2)
    parts_ahead = (starts_earlier & opens_part[..., None, :]).sum(-1)
    return group & (parts_ahead[..., :, None] > parts_ahead[..., None, :])


def reads_before(corners: Array) -> Array:
    """The order of boxes that no cut can part: by their tops, and then from the left."""
    place = corners[..., 1] + TOUCHING * corners[..., 0]
    return place[..., :, None] < place[..., None, :]


def stated_structure(corners: Array, holder: Array, siblings: Array, cuts: Iterable[Cut]) -> Array:
    """The directed relations (..., DIRECTED, N, N): between siblings, and from each to its holder."""
    xp = namespace(corners)
    before = left_of = above = xp.zeros_like(siblings)
    for cut in cuts:
        above = above | cut.order & cut.stated & (cut.axis == 1)
        left_of = left_of | cut.order & cut.stated & (cut.axis == 0)
        before = before | cut.order
    before = before | siblings & ~(before | before.mT) & reads_before(corners)
    inside = holder[..., None] == xp.arange(holder.shape[-1], device=holder.device)
    return xp.stack([above, left_of, inside, before], -3)


def structure_of(corners: Array, columns_first: bool) -> Relations:
    """What the whole outline of these boxes tells the network."""
    xp = namespace(corners)
    holder = holders(corners, True)
    siblings = holder[..., :, None] == holder[..., None, :]
    directed = stated_structure(
        corners, holder, siblings, xy_cuts(corners, siblings, columns_first)
    )
    nothing_mutual = xp.stack([xp.zeros_like(siblings)] * len(MUTUAL), -3)
    nowhere = xp.zeros((*holder.shape, PLACES), dtype=xp.bool, device=corners.device)
    return Relations(implied(xp.concatenate([directed, nothing_mutual], -3)), nowhere)
