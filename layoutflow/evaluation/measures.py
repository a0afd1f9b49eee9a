"""Measures of a layout's geometry. Each takes corners (..., N, 4) and gives one value a layout."""

from collections.abc import Sequence

import numpy as np

from ..datasets.boxes import Boxes, stacks
from ..layout.geometry import colliding_pairs, covered_shares, others, six_lines
from ..model.config import ModelConfig

CRISP_DISTANCE = 0.001
PUBLISHED_SLOTS = 20


def nearest_distances(lines: np.ndarray) -> np.ndarray:
    """From each line (..., N, L) to the same line of the nearest other element."""
    own, other = lines[..., :, None, :], lines[..., None, :, :]
    apart = abs(own - other)
    return np.where(others(lines)[..., None], apart, np.inf).min(-2)


def alignment(corners: np.ndarray) -> np.ndarray:
    """100 × the mean of −ln(1 − d), d being an element's best match on any of its six lines."""
    lines = six_lines(corners)
    distances = nearest_distances(lines)
    if corners.shape[-2] < PUBLISHED_SLOTS:  # the published code lets lines match padding, at 0
        distances = np.minimum(distances, np.abs(lines))
    return -100 * np.log1p(-distances.min(-1).clip(max=0.999)).mean(-1)


def overlap(corners: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """The mean over counted elements of the area shared with the others, over their own."""
    shares = covered_shares(corners) * counted[..., :, None] * counted[..., None, :]
    return shares.sum((-1, -2)) / counted.sum(-1).clip(min=1)


def crisp(corners: np.ndarray) -> np.ndarray:
    """The share of edges that line up with the same edge of another element."""
    return (nearest_distances(corners) < CRISP_DISTANCE).mean((-1, -2))


def measure_each(boxes: Boxes, config: ModelConfig) -> dict[str, np.ndarray]:
    counted = np.array([name not in config.overlap_ignores for name in config.types])
    return {
        "alignment": alignment(boxes.corners),
        "overlap": overlap(boxes.corners, counted[boxes.types]),
        "crisp": crisp(boxes.corners),
        "collisions": colliding_pairs(boxes.corners, config.nests).any((-1, -2)),
    }


def measure(layouts: Sequence[Boxes], config: ModelConfig) -> dict[str, float]:
    """Each measure's mean over the layouts; for Crisp, over all their edges."""
    groups = list(stacks(layouts))
    parts = [measure_each(stack, config) for _, stack in groups]
    lengths = [len(layouts[position].types) for positions, _ in groups for position in positions]
    scores = {}
    for name in parts[0]:
        values = np.concatenate([part[name] for part in parts])
        scores[name] = float(np.average(values, weights=lengths if name == "crisp" else None))
    return scores
