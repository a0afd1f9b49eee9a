"""Box arithmetic, written once for numpy arrays and torch tensors alike.

Boxes are corners (left, top, right, bottom) in canvas fractions, shaped (..., N, 4).
"""

import numpy as np

from ..system.arrays import Array, namespace

# How much of the smaller of two boxes they share, in rising order.
NOTICED_SHARE = 0.01  # an eye sees it, so the ranking counts it
PARTED_SHARE = 0.04  # the clean-up parts them: a little early, so that rounding leaves no collision
COLLISION_SHARE = 0.05  # the Collisions measure counts it
NESTED_SHARE = 0.95  # it lies in the other


def corners_from_xywh(boxes: Array) -> Array:
    return namespace(boxes).concatenate([boxes[..., :2], boxes[..., :2] + boxes[..., 2:]], -1)


def xywh_from_corners(corners: Array) -> Array:
    return namespace(corners).concatenate([corners[..., :2], sizes(corners)], -1)


def sizes(corners: Array) -> Array:
    return corners[..., 2:] - corners[..., :2]


def centres(corners: Array) -> Array:
    return (corners[..., :2] + corners[..., 2:]) / 2


def six_lines(corners: Array) -> Array:
    """What a box can line up on: its four edges, then its centre across and down."""
    return namespace(corners).concatenate([corners, centres(corners)], -1)


def areas(corners: Array) -> Array:
    extent = sizes(corners).clip(min=0)
    return extent[..., 0] * extent[..., 1]


def shared_areas(first: Array, second: Array) -> Array:
    """The area that each box of `first` shares with each of `second`: (..., N, M)."""
    xp = namespace(first)
    across, down = (
        xp.minimum(first[..., :, None, axis + 2], second[..., None, :, axis + 2])
        - xp.maximum(first[..., :, None, axis], second[..., None, :, axis])
        for axis in (0, 1)
    )
    return across.clip(min=0) * down.clip(min=0)


def others(corners: Array) -> Array:
    """An N×N mask that is false on the diagonal."""
    xp = namespace(corners)
    return ~xp.eye(corners.shape[-2], dtype=xp.bool, device=corners.device)


def covered_shares(corners: Array) -> Array:
    """Entry (i, j) is the share of box i that lies in box j; the diagonal is 0."""
    own = areas(corners).clip(min=1e-12)[..., :, None]
    return shared_areas(corners, corners) / own * others(corners)


def colliding_pairs(corners: Array, nests: bool) -> Array:
    """Pairs that share over 5% of the smaller box; where boxes nest, less than 95% of it."""
    covered = covered_shares(corners)
    share = namespace(corners).maximum(covered, covered.swapaxes(-1, -2))
    return (share > COLLISION_SHARE) & (share < (NESTED_SHARE if nests else np.inf))
