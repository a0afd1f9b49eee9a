"""Linear conditions on a layout's edges, and the least movement that meets them.

The edges of N boxes are one vector e of 4N numbers: left, top, right, bottom of each in turn.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls

FIRM = 1e-4  # a softness that leaves a condition met far within the rules' tolerance
SLACK = 1e-6

Row = tuple[Mapping[int, float], float]  # {edge index: coefficient}, and the bound


class Conditions(NamedTuple):
    """matrix · e ≥ bounds. Where they cannot all hold, the softer ones give way."""

    matrix: np.ndarray
    bounds: np.ndarray
    softness: np.ndarray

    @classmethod
    def of(cls, count: int, rows: Sequence[Row]) -> "Conditions":
        matrix = np.zeros((len(rows), 4 * count))
        for row, (terms, _) in enumerate(rows):
            for edge, coefficient in terms.items():
                matrix[row, edge] = coefficient
        return cls(matrix, np.array([bound for _, bound in rows]), np.full(len(rows), FIRM))

    @classmethod
    def gaps(
        cls, count: int, first: np.ndarray, second: np.ndarray, least: np.ndarray, softness: float
    ) -> "Conditions":
        """e[second] − e[first] ≥ least."""
        units = _units(count)
        return cls(units[second] - units[first], least, np.full(len(least), softness))

    @classmethod
    def within(cls, limits: np.ndarray, softness: float) -> "Conditions":
        """Each box stays within its own limits, corners (N, 4). An infinite one is no limit."""
        signs, finite = np.tile([1, 1, -1, -1], len(limits)), np.isfinite(limits).ravel()
        matrix = _units(len(limits))[finite] * signs[finite, None]
        return cls(matrix, (signs * limits.ravel())[finite], np.full(len(matrix), softness))

    @classmethod
    def sizes(cls, least: np.ndarray, softness: float) -> "Conditions":
        """Each box is at least this wide and high, (N, 2). 0 is no limit."""
        box, axis = np.nonzero(least)
        return cls.gaps(len(least), 4 * box + axis, 4 * box + axis + 2, least[box, axis], softness)

    @classmethod
    def join(cls, parts: Iterable["Conditions"]) -> "Conditions":
        return cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))

    def select(self, rows: np.ndarray) -> "Conditions":
        return Conditions(*(array[rows] for array in self))

    def shortfall(self, edges: np.ndarray) -> np.ndarray:
        return self.bounds - self.matrix @ edges


@cache
def _units(count: int) -> np.ndarray:
    return np.eye(4 * count)


@cache
def _ease(count: int, resize_ease: float) -> np.ndarray:
    slide, resize = np.ones((2, 2)), np.array([[1, -1], [-1, 1]])
    return np.kron(np.eye(count), np.kron(slide + resize_ease * resize, np.eye(2)) / 2)


class Freedom(NamedTuple):
    """The edges that meet some equations: projection · e + offset, moved by any basis · u.

    The basis is scaled so that |u|² is what a movement costs.
    """

    projection: np.ndarray
    offset: np.ndarray
    basis: np.ndarray

    @classmethod
    def under(cls, equations: Conditions, resize_ease: float) -> "Freedom":
        """Read the conditions as equations: matrix · e = bounds.

        At a `resize_ease` of 1 each edge moves on its own; at 0 a box can only slide.
        """
        count = equations.matrix.shape[1] // 4
        ease = _ease(count, resize_ease)
        if not len(equations.bounds):
            return cls(_units(count), np.zeros(4 * count), ease)
        scaled = equations.matrix @ ease
        values, vectors = np.linalg.eigh(scaled.T @ scaled)
        bound = values > 1e-9
        inverse = ease @ (vectors[:, bound] / values[bound]) @ (scaled @ vectors[:, bound]).T
        projection = _units(count) - inverse @ equations.matrix
        return cls(projection, inverse @ equations.bounds, ease @ vectors[:, ~bound])

    def distinct(self, conditions: Conditions) -> Conditions:
        """Without those that the equations make equal to another, as they do for like rows."""
        effect = np.column_stack(
            [conditions.matrix @ self.basis, conditions.shortfall(self.offset)]
        )
        first = {(row + 0.0).tobytes(): index for index, row in enumerate(effect.round(7))}
        return conditions.select(np.array(list(first.values()), int))

    def nearest(self, edges: np.ndarray, conditions: Conditions) -> np.ndarray:
        """Minimise |u|² + Σ (shortfall / softness)², whose dual is non-negative least squares."""
        start = moved = self.projection @ edges + self.offset
        needed = conditions.shortfall(start)
        active, broken = np.zeros(len(needed), bool), needed > SLACK
        while broken.any():  # few conditions ever bind, so only broken ones are brought in
            active |= broken
            reach, softness = conditions.matrix[active] @ self.basis, conditions.softness[active]
            system = np.concatenate([reach.T, np.diag(softness)])
            goal = np.concatenate([np.zeros(reach.shape[1]), needed[active] / softness])
            forces = nnls(system, goal, maxiter=50 * len(softness))[0]
            moved = start + self.basis @ (reach.T @ forces)
            broken = (conditions.shortfall(moved) > SLACK) & ~active
        return moved
