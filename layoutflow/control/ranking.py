"""A score that prefers what a designer would. Boxes are (B, N, 4); higher is better."""

import numpy as np

from ..geometry import NESTED_SHARE, centres, covered_shares, others, sizes
from .habits import Tables

WEIGHTS = {
    "collisions": 4.0,
    "odd_nesting": 3.0,
    "empty_holders": 1.0,
    "unaligned": 2.0,
    "near_misses": 1.5,
    "unequal_siblings": 1.0,
    "split_pairs": 0.7,
    "uneven_gaps": 1.0,
    "slivers": 4.0,
    "lopsided": 1.0,
}
UNMET_RULE = 100.0
HOLDER = 0.75  # a type that holds another this often looks wrong when empty
NEAR = 0.01  # lines and sizes closer than this start to count as equal


def flaws(
    corners: np.ndarray, types: np.ndarray, ruled_inside: np.ndarray, tables: Tables
) -> dict[str, np.ndarray]:
    """How much of each flaw each layout has."""
    covered, pairs = covered_shares(corners), others(corners)
    holds = np.maximum(tables.holds[types[:, :, None], types[:, None, :]], ruled_inside)
    nested = covered >= NESTED_SHARE
    partly = (covered > 0.01) & ~nested & ~nested.swapaxes(1, 2)
    holder = tables.holds.max(0)[types] >= HOLDER

    lines = np.concatenate([corners, centres(corners)], -1)
    apart = np.where(pairs[..., None], abs(lines[:, :, None] - lines[:, None]), 1)
    sides = np.where((nested | nested.swapaxes(1, 2))[..., None], 1, apart[..., :4:2])
    centred = abs(lines[..., 4] - 0.5)
    nearest = np.minimum(apart.min((2, 3)), centred)
    column = np.minimum(apart[..., ::2].min((2, 3)), centred)

    siblings = (types[:, :, None] == types[:, None]) & pairs
    extent = sizes(corners)
    unlike = _far(abs(extent[:, :, None] - extent[:, None])).mean(-1) + _far(apart[..., :2].min(-1))
    unlike = np.where(siblings, unlike / 2, 1).min(2) * siblings.any(2)

    gap = corners[:, None, :, 1] - corners[:, :, None, 3]  # from i down to j
    under, pair = (gap > -NEAR) & pairs, siblings & (siblings.sum(2, keepdims=True) == 1)
    stacked = (apart[..., ::2].min(-1) < NEAR) & (gap > -NEAR)
    below, above = (np.where(stacked, gap, np.inf).min(axis) for axis in (2, 1))
    between = np.isfinite(below) & np.isfinite(above)
    uneven = abs(np.where(between, below, 0) - np.where(between, above, 0))

    low, high = corners[..., :2].min(1), corners[..., 2:].max(1)
    return {
        "collisions": (partly * np.minimum(0.25 + covered, 1)).sum((1, 2)),
        "odd_nesting": (nested * (1 - 2 * holds).clip(min=0)).max(2).sum(1),
        "empty_holders": (holder & ~nested.any(1)).sum(1),
        "unaligned": (_far(nearest) + _far(column)).mean(1),
        "near_misses": ((sides > 0.001) & (sides < 0.04)).any(2).mean((1, 2)),
        "unequal_siblings": unlike.sum(1) / siblings.any(2).sum(1).clip(min=1),
        "split_pairs": (pair & (under @ under)).sum((1, 2)),
        "uneven_gaps": _far(uneven / 10).sum(1) / between.sum(1).clip(min=1),
        "slivers": (1.5 - extent / tables.least_size[types]).clip(0, 1).max(-1).mean(1),
        "lopsided": _far(abs(low[:, 0] + high[:, 0] - 1) / 20)
        + (0.5 - (high - low)[:, 1]).clip(min=0) * 2,
    }


def score(
    corners: np.ndarray, types: np.ndarray, ruled_inside: np.ndarray, tables: Tables
) -> np.ndarray:
    found = flaws(corners, types, ruled_inside, tables)
    return -np.sum([weight * found[name] for name, weight in WEIGHTS.items()], axis=0)


def _far(distance: np.ndarray) -> np.ndarray:
    return np.minimum(distance / NEAR, 1)
