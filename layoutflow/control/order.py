"""The network sees a set. These give a brief's list its meaning, by swapping what is swappable."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from .rules import Demand

SAME_LINE = 0.01


def sort_noise(noise: np.ndarray, types: np.ndarray, demands: Sequence[Demand]) -> None:
    """Hand out the noise of a type that is in rows from the top down, in place, so that rows need
    not pass through each other."""
    for kind in {types[member] for demand in demands for member in demand.repeated}:
        alike = np.flatnonzero(types == kind)
        noise[alike] = noise[alike[noise[alike, 1].argsort()]]


def interchangeable(givens: Sequence[Hashable], ruled: set[int]) -> np.ndarray:
    """A label for each element, equal where the same is given and no rule tells them apart."""
    labels: dict[Hashable, int] = defaultdict(lambda: len(labels))
    return np.array([labels[i if i in ruled else given] for i, given in enumerate(givens)])


def reading_order(corners: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each element (B, N), the slot to take, so that like ones run down and then across."""
    by_place = np.lexsort((corners[..., 0], (corners[..., 1] / SAME_LINE).round(), labels))
    by_index = labels.argsort(-1, kind="stable")
    return np.take_along_axis(by_place, by_index.argsort(-1), -1)
