"""The settings that every way of generating shares, and the plan that they make for a flow."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, SupportsFloat, TypedDict

from pydantic import BeforeValidator, WrapValidator

from .. import limits
from ..errors import require_between
from ..flow.paths import PATHS, Path
from ..flow.solvers import SOLVERS, Odeint, Solver
from ..layout import Layout
from ..layout.tasks import KEPT_FIELDS
from ..model.config import FlowConfig, ModelConfig
from ..system.arrays import Array
from ..system.choices import Choices, among, between
from .guidance import Guidance, Loss
from .own_noise import checked_noise

DEFAULT_STRENGTH = 0.018
PACKING_STEPS = 16  # a box that cannot shrink needs a truer path to end up clear of the others
TYPESET_STEPS = 6  # the flow only chooses, and typesetting makes it exact

Score = Callable[[Layout], SupportsFloat]


class Keywords(TypedDict, total=False):
    """The keywords of `LayoutFlow`'s methods. `Settings` has their defaults and ranges."""

    samples: int
    """Results for each input."""
    seed: int | None
    """None draws a new one."""
    task: str
    """What to keep of the input: unconditional (its length), types, sizes or complete."""
    elements: int | None
    """Fill up with free elements to this many."""
    add: int
    """Then append this many more."""
    solver: str | Odeint | None
    """A name, or a function like torchdiffeq's `odeint`. None is the model's own."""
    steps: int | None
    """None is the solver's own."""
    best_of: int
    """Candidates for each sample, of which the tidiest is kept."""
    raw: bool
    """Skip the clean-up."""
    guidance: Loss | None
    """f(boxes, t): a loss on predicted boxes (B, N, 4), as x, y, width and height in fractions."""
    guidance_strength: float
    """Scales how far the loss may move them."""
    noise: Array | None
    """The first states, (samples × best_of, N, 4 + bits), in place of the seed's."""
    score: Score | None
    """Ranks candidates for `best_of`: the highest is kept."""


_OR_FUNCTION = WrapValidator(lambda value, check: value if callable(value) else check(value))


class Settings(Choices):
    samples: Annotated[int, between(1, limits.MAX_SAMPLES)] = 1
    seed: Annotated[int, between(0, limits.MAX_SEED)] | None = None
    task: Annotated[str, among("task", KEPT_FIELDS)] = "complete"
    elements: Annotated[int, between(1, limits.MAX_ELEMENTS)] | None = None
    add: Annotated[int, between(0, limits.MAX_ELEMENTS)] = 0
    solver: Annotated[Any, among("solver", SOLVERS), _OR_FUNCTION] | None = None
    steps: Annotated[int, between(1, limits.MAX_STEPS)] | None = None
    best_of: Annotated[int, between(1, limits.MAX_BEST_OF)] = 1
    raw: bool = False
    guidance: Loss | None = None
    guidance_strength: Annotated[float, between(0, 10)] = 1
    noise: Annotated[Any, BeforeValidator(checked_noise)] | None = None
    score: Score | None = None


def new_seed() -> int:
    return secrets.randbelow(2**31)


@dataclass(frozen=True)
class Start:
    """Where a flow begins. A warm one begins on the way to the input's own boxes."""

    signal: float = 0.0  # how far on that way
    noise: float = 1.0  # how much of that point's noise is added
    steps: int | None = None  # from there, by default

    @property
    def warm(self) -> bool:
        return self.signal > 0


FROM_NOISE = Start()
VARY = Start(signal=0.6)  # early enough to rearrange, and late enough to stay recognisable
NOISE_PER_STRENGTH = 3.0  # the best start has (1 − t)/t about this many times the sloppiness


def refining(strength: float) -> Start:
    require_between("strength", strength, 0.001, 0.2)
    return Start(signal=1 / (1 + NOISE_PER_STRENGTH * strength), noise=0.0, steps=4)


@dataclass(frozen=True)
class Plan:
    """How a batch flows."""

    flow_config: FlowConfig
    solver: Solver
    steps: int
    start: Start = FROM_NOISE
    raw: bool = False
    traced: bool = False
    adapts: bool = False  # a brief may ask for other steps
    guidance: Guidance | None = None
    calls_back: bool = False  # the flow runs a function of the caller's

    @classmethod
    def of(
        cls,
        config: ModelConfig,
        settings: Settings,
        start: Start = FROM_NOISE,
        traced: bool = False,
    ) -> "Plan":
        chosen = settings.solver or config.solver
        solver = Solver.of(chosen) if callable(chosen) else SOLVERS[chosen]
        steps = settings.steps or start.steps or solver.steps
        adapts = solver.guesses and not (settings.steps or settings.raw or start.warm)
        guidance = None
        if settings.guidance is not None and settings.guidance_strength:
            guidance = Guidance(settings.guidance, settings.guidance_strength)
        calls_back = callable(chosen) or guidance is not None
        return cls(
            config.flow, solver, steps, start, settings.raw, traced, adapts, guidance, calls_back
        )

    def with_steps(self, wanted: int | None) -> "Plan":
        return replace(self, steps=wanted) if wanted and self.adapts else self

    @property
    def path(self) -> Path:
        return self.solver.path or PATHS[self.flow_config.path]

    @property
    def first_time(self) -> float:
        return self.path.time_of(self.start.signal)
