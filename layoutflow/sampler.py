"""Run one batch of briefs of one shape: noise, the flow, the clean-up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from typing import NamedTuple

import numpy as np

from .control import cleanup
from .control.collisions import Scene
from .control.habits import Tables
from .control.order import reading_order
from .control.pins import Pins, fit
from .control.steering import Steering
from .control.threads import one_blas_thread
from .draws import Draw
from .field import LayoutField
from .flow.noise import normal
from .flow.paths import PATHS, Path
from .flow.solvers import SOLVERS
from .geometry import Array, namespace
from .model.config import ModelConfig
from .model.encoding import decode_boxes
from .model.runtimes import Runtime
from .start import Stacked, current_state, encode_given, first_noise, mean_predictions

LONG = 10  # elements: past this, a typical one hardly changes with their number


@dataclass(frozen=True)
class Plan:
    """How a batch flows."""

    solver: str
    steps: int
    raw: bool = False
    trace: bool = False
    signal: float = 0.0  # above 0 it is warm: it starts this far on the way to the current boxes
    noise: float = 1.0  # how much of that point's noise is added

    @property
    def warm(self) -> bool:
        return self.signal > 0


class Flown(NamedTuple):
    corners: np.ndarray
    types: np.ndarray
    times: np.ndarray
    history: Sequence[np.ndarray]  # if traced: corners, predicted corners, type probabilities


class Sampler:
    def __init__(self, config: ModelConfig, runtime: Runtime) -> None:
        self.config, self.runtime, self.tables = config, runtime, Tables.of(config)
        self.mean_table = cache(partial(mean_predictions, config, runtime.predict))

    @one_blas_thread()
    def run(self, draws: Sequence[Draw], plan: Plan) -> Flown:
        briefs, keys = [draw.brief for draw in draws], np.array([draw.key for draw in draws])
        batch, solver = Stacked.of(briefs), SOLVERS[plan.solver]
        given, known = encode_given(batch, self.config)
        x = first_noise(briefs, keys, given, batch.used_rows, self.config.flow.prior)
        start = self._path(plan).time_of(plan.signal)
        if plan.warm:
            x = self._path(plan).point(plan.noise * x, current_state(briefs, given), start)

        scene, books = Scene(batch.pins, batch.inside, self.tables), [b.rules for b in briefs]
        steering = None if plan.raw else Steering(scene, books, self.runtime.fuse)
        noises = (normal(keys, x.shape[1], x.shape[2], stream) for stream in count(1))
        flow = partial(self._flow, plan, start, steering, noises)
        pins = np.array(batch.pins.numbers, np.float32)
        arrays = x, given, known, self._means(batch, plan), pins, batch.inside, *self.tables
        if solver.array_only and not (steering and steering.ruled):
            flow = partial(self.runtime.run, (plan, steering and steering.anchored), flow)
        corners, types, *history = flow(*arrays)

        corners, types = corners.astype(float), np.where(batch.types < 0, types, batch.types)
        if plan.raw:
            corners = fit(corners, batch.pins, cleanup.THINNEST_RESULT)
        else:
            snap = plan.noise > 0  # a flow with no noise ends as crisp as real layouts already
            corners = cleanup.finish_on(self.runtime.cores, corners, types, scene, books, snap)
        if not plan.raw and not plan.warm:
            order = np.arange(len(draws))[:, None], reading_order(corners, batch.labels)
            corners, types = corners[order], types[order]
            history = [part.swapaxes(1, 2)[order].swapaxes(1, 2) for part in history]
        return Flown(corners, types, np.array(solver.times(plan.steps, start)), history)

    def _means(self, batch: Stacked, plan: Plan) -> np.ndarray:
        """Empty if no guess will be asked for, or if padding would need means of its own."""
        if plan.warm or not SOLVERS[plan.solver].guesses or self.config.padded_rows:
            return np.zeros(0, np.float32)
        return self.mean_table(min(batch.used_rows, LONG))[batch.row_types]

    def _path(self, plan: Plan) -> Path:
        return SOLVERS[plan.solver].path or PATHS[self.config.flow.path]

    def _flow(
        self,
        plan: Plan,
        start: float,
        steering: Steering | None,
        noises: Iterator[Array],
        *arrays: Array,
    ) -> Sequence[Array]:
        """Everything that varies comes in as arrays, so that a GPU can replay it on new ones."""
        x, given, known, means, pins, inside, *tables = arrays
        scene = Scene(Pins.of(*pins), inside, Tables(*tables))
        own = np.s_[:, : inside.shape[1]]  # the rows of real elements
        steer = partial(steering, scene) if steering else None
        predict, means = self.runtime.predict, means if len(means) else None
        field = LayoutField(predict, self.config.flow, given, known, steer, noises, means)
        frames = []
        for _, state, estimate in SOLVERS[plan.solver].solve(field, x, plan.steps, start):
            if plan.trace:
                frames.append((field.hold(state), estimate.clean, estimate.probabilities))
        outputs = [decode_boxes(state[own]), estimate.probabilities[own].argmax(-1)]
        if plan.trace:
            states, cleans, chances = (
                namespace(x).stack([frame[own] for frame in part], 1)
                for part in zip(*frames, strict=True)
            )
            outputs += [decode_boxes(states), decode_boxes(cleans), chances]
        return outputs
