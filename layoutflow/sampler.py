"""Run one batch of briefs of one shape: noise, the flow, the clean-up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from .control import cleanup
from .control.collisions import Scene
from .control.constraints import Constraints
from .control.habits import Tables
from .control.order import reading_order
from .control.pins import Pins, fit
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
from .start import Stacked, current_state, encode_given, first_noise


@dataclass(frozen=True)
class Plan:
    """How a batch flows."""

    solver: str
    steps: int
    raw: bool = False
    trace: bool = False
    signal: float = (
        0.0  # above 0 it is warm: it starts this far along the path to the current boxes
    )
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

    @one_blas_thread()
    def run(self, draws: Sequence[Draw], plan: Plan) -> Flown:
        briefs, keys = [draw.brief for draw in draws], np.array([draw.key for draw in draws])
        batch, solver = Stacked.of(briefs), SOLVERS[plan.solver]
        given, known = encode_given(batch, self.config)
        x = first_noise(briefs, keys, given, batch.used_rows, self.config.flow.prior)
        start = self._path(plan).time_of(plan.signal)
        if plan.warm:
            x = self._path(plan).point(plan.noise * x, current_state(briefs, given), start)

        constraints = [brief.constraints for brief in briefs]
        ruled = {i: own for i, own in enumerate(constraints) if own.demands and not plan.raw}
        noises = (normal(keys, x.shape[1], x.shape[2], stream) for stream in count(1))
        flow = partial(self._flow, plan, start, ruled, noises)
        arrays = x, given, known, *np.array(batch.pins, np.float32), batch.inside, *self.tables
        replayable = solver.array_only and not ruled
        corners, types, *history = (
            self.runtime.run(plan, flow, *arrays) if replayable else flow(*arrays)
        )

        corners, types = corners.astype(float), np.where(batch.types < 0, types, batch.types)
        if plan.raw:
            corners = fit(corners, batch.pins, cleanup.THINNEST_RESULT)
        else:
            scene = Scene(batch.pins, batch.inside, self.tables)
            # A flow with no noise ends as crisp as real layouts already.
            corners = cleanup.finish(corners, types, scene, constraints, snap=plan.noise > 0)
        if not plan.raw and not plan.warm:
            order = np.arange(len(draws))[:, None], reading_order(corners, batch.labels)
            corners, types = corners[order], types[order]
            history = [part.swapaxes(1, 2)[order].swapaxes(1, 2) for part in history]
        return Flown(corners, types, np.array(solver.times(plan.steps, start)), history)

    def _path(self, plan: Plan) -> Path:
        return SOLVERS[plan.solver].path or PATHS[self.config.flow.path]

    def _flow(
        self,
        plan: Plan,
        start: float,
        ruled: dict[int, Constraints],
        noises: Iterator[Array],
        x: Array,
        given: Array,
        known: Array,
        *rest: Array,
    ) -> list[Array]:
        """Everything that varies comes in as arrays, so that a GPU can replay it on new ones."""
        scene = Scene(Pins(*rest[:3]), rest[3], Tables(*rest[4:]))
        own = np.s_[:, : scene.ruled_inside.shape[1]]  # the rows of real elements
        steer = None if plan.raw else partial(cleanup.steer, scene, ruled, self.runtime.fuse)
        field = LayoutField(self.runtime.predict, self.config.flow, given, known, steer, noises)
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
