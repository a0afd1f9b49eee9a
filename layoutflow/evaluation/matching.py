"""mIoU: how closely generated layouts can be matched, one to one, with real ones."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..datasets.boxes import Boxes
from ..layout.geometry import areas, shared_areas


def maximum_iou(generated: Sequence[Boxes], real: Sequence[Boxes]) -> float:
    """The mean IoU under the best matching of layouts that have the same multiset of types, and
    within them of the elements of each type. 0 if no two have the same."""
    real_groups = by_types(real)
    shared = [(types, ours) for types, ours in by_types(generated).items() if types in real_groups]
    return _mean_of_best([_scores(types, ours, real_groups[types]) for types, ours in shared])


def iou_among(real: Sequence[Boxes]) -> float:
    """`maximum_iou` of a set with itself, in which no layout may be matched with itself."""
    tables = [_scores(types, group, group) for types, group in by_types(real).items() if group[1:]]
    for scores in tables:
        np.fill_diagonal(scores, -np.inf)
    return _mean_of_best(tables)


def _scores(types: tuple[int, ...], ours: list[np.ndarray], theirs: list[np.ndarray]) -> np.ndarray:
    stack = np.stack(theirs)
    return np.array([_layout_ious(corners, stack, np.array(types)) for corners in ours])


def _mean_of_best(tables: Sequence[np.ndarray]) -> float:
    matched = [scores[linear_sum_assignment(scores, maximize=True)] for scores in tables]
    return float(np.concatenate(matched).mean()) if matched else 0.0


def by_types(layouts: Sequence[Boxes]) -> dict[tuple[int, ...], list[np.ndarray]]:
    """Corners, sorted by type, under each multiset of types."""
    groups = defaultdict(list)
    for corners, types in layouts:
        order = types.argsort()
        groups[tuple(types[order])].append(corners[order])
    return groups


def _layout_ious(one: np.ndarray, others: np.ndarray, types: np.ndarray) -> list[float]:
    shared = shared_areas(one, others)
    union = areas(one)[:, None] + areas(others)[:, None, :] - shared
    ious = shared / union.clip(min=1e-12) * (types[:, None] == types)
    return [pairs[linear_sum_assignment(pairs, maximize=True)].mean() for pairs in ious]
