"""Linear conditions on a batch's edges.

Corners (B, N, 4) are read as one vector e: left, top, right and bottom of each box in turn.
A condition speaks of a few edges of one layout, all on one axis.
"""

from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import NamedTuple

import numpy as np

FIRM = 3e-5  # a softness that leaves a condition met far within the rules' tolerance
EXACT = 1e-5  # firmer still, for equations
TERMS = 4  # the most edges in a condition; a shorter one has factors of 0
START, CENTRE, SIZE, MINUS_END = (1, 0), (0.5, 0.5), (-1, 1), (0, -1)  # of a low and a high edge

Condition = tuple[Mapping[int, float], float]  # {edge: factor}, and the bound


def numbered(groups: Iterable[Sized]) -> np.ndarray:
    """For each item of each group, the group's number."""
    lengths = np.array([len(group) for group in groups], int)
    return np.arange(len(lengths)).repeat(lengths)


class Conditions(NamedTuple):
    """Σ factor·e[edge] ≥ bound, or = where `equal`. If not all can hold, the softer give way."""

    edges: np.ndarray
    factors: np.ndarray
    bounds: np.ndarray
    softness: np.ndarray
    equal: np.ndarray

    @classmethod
    def of(cls, listed: Sequence[Condition], equal: bool = False) -> "Conditions":
        padded = [
            [*terms.items(), *[(min(terms), 0)] * (TERMS - len(terms))] for terms, _ in listed
        ]
        edges, factors = np.reshape(padded, (-1, TERMS, 2)).transpose(2, 0, 1)
        bounds = np.array([bound for _, bound in listed], float)
        return cls._alike(edges.astype(int), factors, bounds, EXACT if equal else FIRM, equal)

    @classmethod
    def pairs(
        cls,
        first: np.ndarray,
        second: np.ndarray,
        bounds: np.ndarray,
        softness: float,
        factors: tuple[float, float] = (-1, 1),
        equal: bool = False,
    ) -> "Conditions":
        """On two edges each; by default e[second] − e[first] ≥ bound."""
        edges, all_factors = first[:, None].repeat(TERMS, 1), np.zeros((len(first), TERMS))
        edges[:, 1], all_factors[:, :2] = second, factors
        return cls._alike(edges, all_factors, bounds, softness, equal)

    @classmethod
    def on_boxes(
        cls, bounds: np.ndarray, factors: tuple[float, float], softness: float, equal: bool = False
    ) -> "Conditions":
        """On each box's own low and high edge, across and down. A bound (B, N, 2) of NaN is none."""
        bounds = bounds.reshape(-1, 2)
        box, axis = np.nonzero(~np.isnan(bounds))
        low = 4 * box + axis
        return cls.pairs(low, low + 2, bounds[box, axis], softness, factors, equal)

    @classmethod
    def _alike(
        cls, edges: np.ndarray, factors: np.ndarray, bounds: np.ndarray, soft: float, equal: bool
    ) -> "Conditions":
        return cls(edges, factors, bounds, np.full(len(edges), soft), np.full(len(edges), equal))

    @classmethod
    def join(cls, parts: Iterable["Conditions"]) -> "Conditions":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def stack(cls, parts: Sequence["Conditions"], count: int) -> "Conditions":
        """Each layout's own conditions, renumbered for a batch of layouts of `count` boxes."""
        joined = cls.join(parts)
        layouts = numbered(part.bounds for part in parts)
        return joined._replace(edges=joined.edges + 4 * count * layouts[:, None])

    def select(self, chosen: np.ndarray) -> "Conditions":
        return Conditions(*(array[chosen] for array in self))

    def layouts(self, count: int) -> np.ndarray:
        return self.edges[:, 0] // (4 * count)

    def shortfall(self, corners: np.ndarray) -> np.ndarray:
        return self.bounds - np.vecdot(self.factors, corners.ravel()[self.edges])

    def errors(self, corners: np.ndarray) -> np.ndarray:
        """How far each is from holding; negative where there is room to spare."""
        shortfall = self.shortfall(corners)
        return np.where(self.equal, abs(shortfall), shortfall)
