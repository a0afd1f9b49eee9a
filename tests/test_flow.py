import numpy as np
import pytest
import torch
from scipy import stats

from layoutflow.flow.loss import geometry_loss, velocity_loss
from layoutflow.flow.noise import normal, uniform
from layoutflow.flow.paths import PATHS
from layoutflow.flow.priors import shape_noise
from layoutflow.flow.solvers import SOLVERS, Estimate

MEAN, SPREAD = 0.3, 0.2
KEYS = np.array([(0, 0, sample, 0) for sample in range(2000)])


class GaussianField:
    """The exact field towards N(MEAN, SPREAD²), whose flow carries z to MEAN + SPREAD·z."""

    def __init__(self, path):
        self.path = PATHS[path]
        self.noises = (normal(KEYS, 1, 1, stream) for stream in range(1, 2000))

    def __call__(self, x, t):
        alpha, sigma = self.path.scales(t)
        clean = MEAN + alpha * SPREAD**2 / ((alpha * SPREAD) ** 2 + sigma**2) * (x - alpha * MEAN)
        return Estimate(self.path.velocity(x, clean, t), clean, None)

    def guess(self, x):
        return self(x, 0.0)


def solve(solver, path, steps):
    noise = normal(KEYS, 1, 1)
    taken = list(SOLVERS[solver].solve(GaussianField(path), noise, steps))
    assert [step.t for step in taken] == SOLVERS[solver].times(steps)
    return taken[-1].x, MEAN + SPREAD * noise


@pytest.mark.parametrize("name", PATHS)
def test_velocity_is_the_derivative_of_the_path(name):
    path, noise, clean = PATHS[name], torch.tensor(-1.3).double(), torch.tensor(0.4).double()
    t = torch.linspace(0.02, 0.98, 9, dtype=torch.float64, requires_grad=True)
    x = path.point(noise, clean, t)
    (derivative,) = torch.autograd.grad(x.sum(), t)
    assert torch.allclose(path.velocity(x, clean, t), derivative)
    target = path.target(noise, clean, t)
    assert torch.allclose(target, noise if name == "diffusion" else derivative)
    assert torch.allclose(path.clean(x, target, t), clean)


def test_diffusion_follows_the_standard_schedule():
    products = np.cumprod(1 - np.linspace(1e-4, 0.02, 1000))
    ours = [PATHS["diffusion"].scales(1 - k / 1000)[0] ** 2 for k in range(1, 1001)]
    assert np.allclose(ours, products, rtol=1e-3, atol=0)


@pytest.mark.parametrize("path", ["linear", "sine", "sincos"])
@pytest.mark.parametrize(
    ("solver", "steps"),
    [
        ("corrected", 24),
        ("multistep", 48),
        ("euler", 600),
        ("midpoint", 32),
        ("rk4", 16),
        ("dopri5", 4),
        ("ddim", 1000),
    ],
)
def test_solvers_reach_the_exact_solution(path, solver, steps):
    ours, exact = solve(solver, path, steps)
    assert abs(ours - exact).mean() < 0.002


@pytest.mark.parametrize("solver", ["corrected", "multistep"])
def test_multistep_solvers_are_second_order(solver):
    coarse, fine = (abs(np.subtract(*solve(solver, "linear", steps))).mean() for steps in (16, 64))
    assert coarse / fine > 10


def test_ddpm_reaches_the_distribution_by_another_route():
    ours, exact = solve("ddpm", "linear", 500)
    assert (ours.mean(), ours.std()) == pytest.approx((MEAN, SPREAD), abs=0.015)
    assert abs(ours - exact).mean() > 0.1


def test_noise_is_normal_and_independent():
    noise = normal(KEYS, 4, 9)
    assert stats.kstest(noise.ravel(), "norm").pvalue > 0.01
    assert stats.kstest(uniform(KEYS), "uniform").pvalue > 0.01
    columns = np.hstack([noise[1:], noise[:-1], normal(KEYS[1:, ::-1], 4, 9)]).reshape(1999, -1)
    assert abs(np.corrcoef(columns.T) - np.eye(108)).max() < 0.11
    assert (normal(KEYS[5:6], 2, 9) == noise[5, :2]).all()


def test_priors():
    noise = normal(KEYS, 1, 9)
    mixed = shape_noise("mixed", noise)
    assert (mixed[..., :4] == noise[..., :4]).all()
    for flat in (mixed[..., 4:], shape_noise("uniform", noise)):
        assert stats.kstest(flat.ravel(), stats.uniform(-1, 2).cdf).pvalue > 0.01


def test_losses_count_only_free_entries():
    error, free = torch.tensor([[2.0, 0, 0, 9, 1]]), torch.tensor([[True, True, True, False, True]])
    assert velocity_loss(error, 0 * error, free, 0.3) == pytest.approx(5 / 4 + 0.3 * 2 / 3)
    late = geometry_loss(error[:, :4], 0 * error[:, :4], torch.tensor(0.5), free[:, :4], 0.2)
    assert late == pytest.approx((16 + 0.2 * 4) / 4)


def test_the_corrected_solver_asks_nothing_of_pure_noise():
    class Counted(GaussianField):
        def __call__(self, x, t):
            asked.append(t)
            return super().__call__(x, t)

        def guess(self, x):
            return super().__call__(x, 0.0)

    for steps, start, first_call in ((11, 0.0, 1), (1, 0.0, 0), (4, 0.9, 0)):
        asked, solver = [], SOLVERS["corrected"]
        list(solver.solve(Counted("linear"), normal(KEYS, 1, 1), steps, start))
        assert asked == solver.times(steps, start)[first_call:-1]
