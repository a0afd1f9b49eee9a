"""Solvers: each follows a field from x at times[0], and yields every step that it takes."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from ..errors import LayoutFlowError
from ..system.arrays import Array
from .paths import PATHS, Path

LAST_TIME = 0.998  # the velocity is undefined at 1, and was not trained past this
TOLERANCE = 1e-4
SHORTEST_STEP = 0.005  # steering makes the field jump, and no step is short enough for that
USUAL_ADAPTIVE_CALLS = 150
TREND_GAIN = 1.5  # of the predictor: the flow bends more and more, so a straight trend falls short
SETTLING = 0.3  # the share of the remaining noise that is taken off before the last call


class Estimate(NamedTuple):
    velocity: Array
    clean: Array  # where the state is heading
    probabilities: Array


class Field(Protocol):
    path: Path
    noises: Iterator[Array]  # fresh ones, for a stochastic solver

    def __call__(self, x: Array, t: float) -> Estimate: ...

    def guess(self, x: Array) -> Estimate:
        """A cheap estimate at t = 0, where noise says nothing of the sample: it heads for the mean."""


class Step(NamedTuple):
    t: float
    x: Array
    estimate: Estimate


# As torchdiffeq's `odeint`: from v(t, x), a first state and times, to the state at each time.
Odeint = Callable[[Callable[[Array, Array], Array], Array, Array], Iterable[Array]]


def euler(field: Field, x: Array, times: Sequence[float]) -> Iterator[Step]:
    """x ← x + Δt·v."""
    for t, following in pairwise(times):
        estimate = field(x, t)
        yield Step(t, x, estimate)
        x = x + (following - t) * estimate.velocity


def multistep(field: Field, x: Array, times: Sequence[float]) -> Iterator[Step]:
    """Two-step Adams–Bashforth: x ← x + Δtᵢ·(vᵢ + (vᵢ − vᵢ₋₁)·Δtᵢ / 2Δtᵢ₋₁)."""
    previous = None
    for t, following in pairwise(times):
        step, span = Step(t, x, field(x, t)), following - t
        yield step
        slope = step.estimate.velocity
        if previous is not None:
            slope = slope + (slope - previous.estimate.velocity) * (span / (2 * (t - previous.t)))
        x, previous = x + span * slope, step


def corrected(field: Field, x: Array, times: Sequence[float]) -> Iterator[Step]:
    """Predict each step from the velocity's trend. Then, with the velocity found at its end, take
    it again as a trapezoid: xᵢ₊₁ = xᵢ + Δtᵢ·(vᵢ + vᵢ₊₁)/2. That is one call a step."""
    previous = None
    for t, following in pairwise(times):
        if following == 1 and previous is not None:
            x = x + SETTLING * (field.path.point(0, previous.estimate.clean, t) - x)
        estimate = field.guess(x) if t == 0 and following < 1 else field(x, t)
        yield Step(t, x, estimate)
        slope, span = estimate.velocity, following - t
        if previous is not None:
            before, last_span = previous.estimate.velocity, t - previous.t
            change = previous.x + last_span / 2 * (before + slope) - x
            # The corrected state heads for the same clean one, so its velocity needs no call.
            x, velocity = x + change, slope + field.path.velocity(change, 0, t)
            estimate = estimate._replace(velocity=velocity)
            slope = velocity + (velocity - before) * (TREND_GAIN * span / (2 * last_span))
        x, previous = x + span * slope, Step(t, x, estimate)


def through(odeint: Odeint, field: Field, x: Array, times: Sequence[float]) -> Iterator[Step]:
    """Leave the steps to a function of float64 tensors that knows only the velocity."""
    import torch

    latest: dict[float, Step] = {}

    def velocity(t: torch.Tensor, state: torch.Tensor) -> torch.Tensor:
        point, now = _state_like(x, state), min(float(t), LAST_TIME)
        latest[now] = Step(now, point, field(point.astype(np.float32), now))
        return torch.from_numpy(latest[now].estimate.velocity).double()

    grid = times[:-1]
    start = torch.from_numpy(x).double()
    answer = odeint(velocity, start, start.new_tensor(grid))
    states = [_state_like(x, state) for state in answer] if isinstance(answer, Iterable) else []
    if len(states) != len(grid):
        raise LayoutFlowError(
            f"the solver should give a state for each of its {len(grid)} times, the first "
            f"included, but gave {len(states)}"
        )
    for t, state in zip(grid, states, strict=True):
        x = state.astype(np.float32)
        seen = t in latest and np.array_equal(latest[t].x, state)
        yield Step(t, x, latest[t].estimate if seen else field(x, t))


def _state_like(x: np.ndarray, state: Array) -> np.ndarray:
    """A copy, since a solver may go on to change its state in place."""
    import torch

    if not isinstance(state, torch.Tensor) or state.shape != x.shape:
        found = tuple(state.shape) if isinstance(state, torch.Tensor) else type(state).__name__
        raise LayoutFlowError(
            f"each of the solver's states should be a tensor of shape {x.shape}, not {found}; "
            "it calls velocity(t, x), and gives a state for each time"
        )
    if not state.isfinite().all():
        raise LayoutFlowError("the solver reached a state that is not finite")
    return state.numpy(force=True).copy()


def runge_kutta(method: str, velocity: Callable[..., Array], x: Array, times: Array) -> Array:
    """One of torchdiffeq's methods. An adaptive one picks its own steps, and reports `times`."""
    from torchdiffeq import odeint

    limits = {"min_step": SHORTEST_STEP, "step_t": x.new_tensor([LAST_TIME])}
    adaptive = (
        {"rtol": TOLERANCE, "atol": TOLERANCE, "options": limits} if method == "dopri5" else {}
    )
    return odeint(velocity, x, times, method=method, **adaptive)


def denoise(eta: float, field: Field, x: Array, times: Sequence[float]) -> Iterator[Step]:
    """DDIM (η = 0) and DDPM (η = 1) on the diffusion schedule, whatever path the model knows.

    Two paths at the same signal-to-noise ratio differ only in scale, so the model's clean
    estimate there gives the noise, and with it the score.
    """
    schedule = PATHS["diffusion"]
    for t, following in pairwise(times):
        (alpha, sigma), (next_alpha, next_sigma) = schedule.scales(t), schedule.scales(following)
        model_time = min(field.path.time_of(schedule.signal(t)), LAST_TIME)
        estimate = field(x * (sum(field.path.scales(model_time)) / (alpha + sigma)), model_time)
        yield Step(t, x, estimate)
        noise = (x - alpha * estimate.clean) / sigma
        fresh = eta * next_sigma / sigma * math.sqrt(1 - (alpha / next_alpha) ** 2)
        x = next_alpha * estimate.clean + math.sqrt(max(0, next_sigma**2 - fresh**2)) * noise
        if fresh:
            x = x + fresh * next(field.noises)


@dataclass(frozen=True)
class Solver:
    follow: Callable[[Field, Array, Sequence[float]], Iterator[Step]]
    steps: int  # by default
    power: float = 1  # more crowds the steps towards t = 1, where the detail is settled
    path: Path | None = None  # a schedule of its own, in place of the model's
    array_only: bool = False  # plain array arithmetic, so a GPU can replay it as one graph
    stages: int = 1  # calls a step; with several it reaches the step's end, so stops at LAST_TIME
    adaptive: bool = False  # its steps depend on the whole batch, so samples must go alone
    guesses: bool = False  # it takes the field's guess at t = 0, in place of a call

    @classmethod
    def of(cls, odeint: Odeint, stages: int = 2, adaptive: bool = False) -> "Solver":
        return cls(partial(through, odeint), 16, power=2, stages=stages, adaptive=adaptive)

    def times(self, steps: int, start: float = 0.0) -> list[float]:
        """The times of the steps that `solve` yields, ending on 1."""
        grid = [1 - (1 - start) * (1 - i / steps) ** self.power for i in range(steps + 1)]
        return [*(t for t in grid if t < LAST_TIME), LAST_TIME, 1.0] if self.stages > 1 else grid

    def calls(self, steps: int) -> int:
        """About how often the network is asked."""
        return steps + USUAL_ADAPTIVE_CALLS if self.adaptive else steps * self.stages

    def solve(self, field: Field, x: Array, steps: int, start: float = 0.0) -> Iterator[Step]:
        """Every step, and then the last clean estimate as the state at t = 1."""
        for step in self.follow(field, x, self.times(steps, start)):
            yield step
        yield Step(1.0, step.estimate.clean, step.estimate)


SOLVERS = {
    "corrected": Solver(corrected, 11, power=2.3, array_only=True, guesses=True),
    "multistep": Solver(multistep, 16, power=2, array_only=True),
    "euler": Solver(euler, 99, array_only=True),  # the paper's 100 evenly spaced points
    "midpoint": Solver.of(partial(runge_kutta, "midpoint"), stages=2),
    "rk4": Solver.of(partial(runge_kutta, "rk4"), stages=4),
    "dopri5": Solver.of(partial(runge_kutta, "dopri5"), stages=6, adaptive=True),
    "ddim": Solver(partial(denoise, 0.0), 100, path=PATHS["diffusion"], array_only=True),
    "ddpm": Solver(partial(denoise, 1.0), 100, path=PATHS["diffusion"]),
}
