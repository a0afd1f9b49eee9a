"""Run one batch of briefs of one shape: noise, the flow, the clean-up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from .brief import Brief
from .control import cleanup
from .control.collisions import Scene
from .control.constraints import Constraints
from .control.habits import Tables
from .control.pins import Pins, fit
from .field import LayoutField
from .flow.paths import PATHS
from .flow.priors import shape_noise
from .flow.solvers import SOLVERS
from .geometry import Array, namespace
from .model.config import ModelConfig
from .model.encoding import decode_boxes, encode_boxes, type_codes
from .model.runtimes import Runtime


@dataclass(frozen=True)
class Plan:
    """How a batch flows."""

    solver: str
    steps: int
    raw: bool = False
    trace: bool = False
    signal: float = 0.0  # above 0, the flow starts this far along the path to the current boxes
    noise: float = 1.0  # how much of that point's noise is added


class Draw(NamedTuple):
    brief: Brief
    seed: tuple[int, ...]


class Flown(NamedTuple):
    corners: np.ndarray
    types: np.ndarray
    times: np.ndarray
    history: Sequence[np.ndarray]  # if traced: corners, predicted corners, type probabilities


class Sampler:
    def __init__(self, config: ModelConfig, runtime: Runtime) -> None:
        self.config, self.runtime = config, runtime
        self.tables, self.codes = Tables.of(config), type_codes(config)

    def run(self, draws: Sequence[Draw], plan: Plan, alone: bool = False) -> Flown:
        """`alone` says that no other batch runs beside this one."""
        briefs, solver = [draw.brief for draw in draws], SOLVERS[plan.solver]
        runtime = self.runtime.alone() if alone else self.runtime
        constraints = [brief.constraints for brief in briefs]
        pins = Pins(*np.stack([brief.pins for brief in briefs], 1))
        scene = Scene(pins, np.stack([own.inside for own in constraints]), self.tables)
        types = np.stack([brief.types for brief in briefs])
        given, known = self._encode(briefs, pins, types)
        randoms = [np.random.default_rng(draw.seed) for draw in draws]
        x = self._first_state(briefs, given, plan, randoms)

        ruled = {i: own for i, own in enumerate(constraints) if own.demands and not plan.raw}
        arrays = x, given, known, *np.float32(pins), scene.ruled_inside, *self.tables
        flow = partial(self._flow, runtime, plan, ruled, randoms)
        replayable = solver.array_only and not ruled
        clean, probabilities, *history = (
            runtime.run(plan, flow, *arrays) if replayable else flow(*arrays)
        )

        corners = decode_boxes(clean.astype(float))
        types = np.where(types >= 0, types, probabilities.argmax(-1))
        if plan.raw:
            corners = fit(corners, pins, cleanup.THINNEST_RESULT)
        else:
            corners = cleanup.finish(corners, types, scene, constraints, warm=plan.signal > 0)
        times = solver.times(plan.steps, self._start_time(plan))
        return Flown(corners, types, np.array(times), history)

    def _encode(
        self, briefs: Sequence[Brief], pins: Pins, types: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The given state and its flags, with rows after the elements' own where they are needed."""
        count, ghosts = briefs[0].count, len(briefs[0].regions)
        rows = self.config.padded_rows or count + ghosts
        given = np.full((len(briefs), rows, 4 + self.config.bits), np.nan, np.float32)
        given[:, :count, :2], given[:, :count, 2:4] = 2 * pins.centre - 1, 2 * pins.size - 1
        given[:, :count, 4:] = np.where(types[..., None] >= 0, self.codes[types], np.nan)
        if ghosts:  # the network makes room for a keep-out region that it takes for an element
            regions = np.stack([brief.regions for brief in briefs])
            given[:, count : count + ghosts, :4] = encode_boxes(regions)
        known = ~np.isnan(given[..., :5])
        # The paper's masks give the padding whatever they give of every element, but positions.
        known[:, count + ghosts :, 2:] = known[:, :count, 2:].all(1, keepdims=True)
        return np.nan_to_num(given), known

    def _start_time(self, plan: Plan) -> float:
        return (SOLVERS[plan.solver].path or PATHS[self.config.flow.path]).time_of(plan.signal)

    def _first_state(
        self,
        briefs: Sequence[Brief],
        given: np.ndarray,
        plan: Plan,
        randoms: list[np.random.Generator],
    ) -> np.ndarray:
        count, prior = briefs[0].count, self.config.flow.prior
        normal = [random.standard_normal(given.shape[1:], np.float32) for random in randoms]
        noise = shape_noise(prior, np.stack(normal))
        noise[:, count + len(briefs[0].regions) :] = 0  # padding starts at 0
        if not plan.signal:
            return noise
        current = given.copy()
        current[:, :count, :4] = encode_boxes(np.stack([brief.current for brief in briefs]))
        path = SOLVERS[plan.solver].path or PATHS[self.config.flow.path]
        return path.point(plan.noise * noise, current, self._start_time(plan))

    def _flow(
        self,
        runtime: Runtime,
        plan: Plan,
        ruled: dict[int, Constraints],
        randoms: list[np.random.Generator],
        x: Array,
        given: Array,
        known: Array,
        *rest: Array,
    ) -> list[Array]:
        """Everything it needs comes in as arrays, so that a GPU can replay it on new ones."""
        scene = Scene(Pins(*rest[:3]), rest[3], Tables(*rest[4:]))
        own = np.s_[:, : scene.ruled_inside.shape[1]]

        def steer(clean: Array, probabilities: Array, signal: float) -> None:
            if signal >= cleanup.STEER_FROM:
                corners, types = decode_boxes(clean[own]), probabilities[own].argmax(-1)
                clean[own][..., :4] = encode_boxes(
                    cleanup.steer(corners, types, signal, scene, ruled)
                )

        field = LayoutField(
            runtime.predict, self.config.flow, given, known, None if plan.raw else steer, randoms
        )
        frames = []
        for _, state, estimate in SOLVERS[plan.solver].solve(
            field, x, plan.steps, self._start_time(plan)
        ):
            if plan.trace:
                frames.append(
                    (field.hold(state)[own], estimate.clean[own], estimate.probabilities[own])
                )
        outputs = [state[own], estimate.probabilities[own]]
        if plan.trace:
            states, cleans, probabilities = (
                namespace(x).stack(part, 1) for part in zip(*frames, strict=True)
            )
            outputs += [decode_boxes(states), decode_boxes(cleans), probabilities]
        return outputs
