import numpy as np
import pytest
from scipy.optimize import nnls

from layoutflow.control import springs
from layoutflow.control.linear import CENTRE, EXACT, FIRM, Conditions
from layoutflow.control.springs import nearest

COUNT = 5


def random_problem(seed):
    """Corners, and conditions of every softness that often contradict each other."""
    random, parts = np.random.default_rng(seed), []
    for softness in (FIRM, 3e-3, 2e-2, 0.2):
        axis = random.integers(2, size=8)
        first, second = 2 * np.array([random.permutation(2 * COUNT)[:2] for _ in axis]).T + axis
        parts.append(Conditions.pairs(first, second, random.uniform(-0.1, 0.1, 8), softness))
    return random.random((1, COUNT, 4)), Conditions.join(parts)


def by_least_squares(start, conditions):
    """The problem's dual is non-negative least squares."""
    matrix = np.zeros((len(conditions.bounds), start.size))
    np.add.at(matrix, (np.arange(len(matrix))[:, None], conditions.edges), conditions.factors)
    needed = conditions.bounds - matrix @ start.ravel()
    system = np.vstack([matrix.T, np.diag(conditions.softness)])
    forces = nnls(system, np.append(np.zeros(start.size), needed / conditions.softness))[0]
    return start + (matrix.T @ forces).reshape(start.shape)


def test_two_boxes_share_the_way_out_unless_one_is_held():
    start = np.array([[[0.1, 0, 0.5, 1], [0.4, 0, 0.8, 1]]])
    apart = Conditions.of([({2: -1, 4: 1}, 0.1)])
    assert nearest(start, apart, start)[0, :, ::2].ravel() == pytest.approx([0.1, 0.4, 0.5, 0.8])
    centre = np.array([[[0.3, np.nan], [np.nan, np.nan]]])
    held = Conditions.join([apart, Conditions.on_boxes(centre, CENTRE, EXACT, equal=True)])
    moved = nearest(start, held, start)[0, :, ::2].ravel()
    assert moved == pytest.approx([0.1 + 1 / 15, 0.5 - 1 / 15, 0.4 + 2 / 15, 0.8])


@pytest.mark.parametrize("bold_pivots", [0, springs.BLOCK_PIVOTS])
def test_it_finds_the_true_minimum_from_any_guess(monkeypatch, bold_pivots):
    monkeypatch.setattr(springs, "BLOCK_PIVOTS", bold_pivots)
    for seed in range(60):
        start, conditions = random_problem(seed)
        for guess in (start, 1 - start):
            found = nearest(start, conditions, guess)
            assert np.allclose(found, by_least_squares(start, conditions), rtol=0, atol=1e-5)


def test_a_batch_gives_exactly_what_its_layouts_give_alone():
    starts, conditions = zip(*map(random_problem, range(20)), strict=True)
    start = np.concatenate(starts)
    together = nearest(start, Conditions.stack(conditions, COUNT), start)
    assert (together == np.concatenate(list(map(nearest, starts, conditions, starts)))).all()
