"""The least movement that meets linear conditions, found for a whole batch at once."""

import numpy as np

from ..system import interruption
from .linear import Conditions

SLACK = 1e-6  # a condition missed by less is left alone
ROUNDING = 1e-13
BLOCK_PIVOTS, MOST_PIVOTS = 12, 1000  # the first few change every spring that is wrong at once


def nearest(start: np.ndarray, conditions: Conditions, guess: np.ndarray) -> np.ndarray:
    """The corners e that minimise |e − start|² + Σ (error / softness)², over errors above 0.

    Each condition that binds acts as a spring. Pivoting finds them: begin with those that bind at
    `guess`, balance them, let go of any that pull the wrong way, take in any that are broken.
    """
    springs = _Springs(start, conditions)
    active = conditions.equal | (conditions.shortfall(guess) > ROUNDING)
    pending, stretch = np.arange(len(active)), np.zeros(len(active))
    for pivot in range(MOST_PIVOTS):
        if not len(pending):
            break
        interruption.check()
        held, lines = active[pending], springs.lines[pending]
        shortfall = springs.balance(pending, held)
        release = held & (shortfall < -ROUNDING) & ~conditions.equal[pending]
        take = ~held & (shortfall > SLACK)
        if pivot < BLOCK_PIVOTS:
            stretch[pending] = np.maximum(shortfall, 0) * held
        else:
            # Changing all at once can go in circles. Lawson and Hanson's steps cannot: move only
            # until the first spring goes slack, and take in nothing while one does.
            before, step = stretch[pending], np.ones(len(springs.moves))
            slackens = before[release] / (before - shortfall)[release]
            np.minimum.at(step, lines[release], slackens)
            stretch[pending] = np.maximum(before + step[lines] * (shortfall - before), 0) * held
            take &= step[lines] == 1
            release[release] = slackens == step[lines[release]]  # only the first of each line
        changed = release | take
        active[pending[changed]] ^= True
        unsettled = np.bincount(lines[changed], minlength=len(springs.moves)) > 0
        pending = pending[unsettled[lines]]
    return start + springs.moves.reshape(len(start), 2, -1).swapaxes(1, 2).reshape(start.shape)


class _Springs:
    """A line is the 2N edges of one layout on one axis. Each is a linear system of its own."""

    def __init__(self, start: np.ndarray, conditions: Conditions) -> None:
        count = start.shape[1]
        self.lines = 2 * conditions.layouts(count) + conditions.edges[:, 0] % 2
        self.places = conditions.edges % (4 * count) // 2
        self.factors, self.stiffness = conditions.factors, conditions.softness**-2
        self.needed = conditions.shortfall(start)
        self.moves = np.zeros((2 * len(start), 2 * count))

    def balance(self, pending: np.ndarray, held: np.ndarray) -> np.ndarray:
        """Move these conditions' lines to where the held ones balance; give each one's shortfall."""
        lines, on, width = self.lines[pending], pending[held], self.moves.shape[1]
        self.moves[lines] = 0
        strained = np.flatnonzero(np.bincount(self.lines[on]))
        size = len(strained) * width
        places, factors = self.places[on], self.factors[on]
        unknowns = width * strained.searchsorted(self.lines[on])[:, None] + places
        pulls = self.stiffness[on, None] * factors
        cells = width * unknowns[:, :, None] + places[:, None]
        matrix = np.bincount(
            cells.ravel(), (pulls[:, :, None] * factors[:, None]).ravel(), size * width
        )
        force = np.bincount(unknowns.ravel(), (pulls * self.needed[on, None]).ravel(), size)
        system = matrix.reshape(-1, width, width) + np.eye(width)
        self.moves[strained] = np.linalg.solve(system, force.reshape(-1, width, 1))[..., 0]
        moved = np.vecdot(self.factors[pending], self.moves[lines[:, None], self.places[pending]])
        return self.needed[pending] - moved
