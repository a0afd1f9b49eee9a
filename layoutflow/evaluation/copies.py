"""How many layouts nearly copy a training layout."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..datasets.boxes import Boxes
from .matching import by_types

COPY_DISTANCE = 0.01


def copied_share(layouts: Sequence[Boxes], training: Sequence[Boxes]) -> float:
    """A copy has a training layout's types, and each of its edges within 0.01 of that one's."""
    originals, copies = by_types(training), 0
    for types, group in by_types(layouts).items():
        if types in originals:
            candidates, alike = np.stack(originals[types]), np.equal.outer(types, types)
            copies += sum(_is_copy(corners, candidates, alike) for corners in group)
    return copies / len(layouts)


def _is_copy(corners: np.ndarray, candidates: np.ndarray, alike: np.ndarray) -> bool:
    close = abs(candidates.mean(1) - corners.mean(0)).max(-1) <= COPY_DISTANCE  # a quick sieve
    for candidate in candidates[close]:
        near = (abs(corners[:, None] - candidate).max(-1) <= COPY_DISTANCE) & alike
        if near[linear_sum_assignment(near, maximize=True)].all():
            return True
    return False
