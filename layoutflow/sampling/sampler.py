"""Run one batch of briefs of one shape: noise, the flow, the clean-up."""

import warnings
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from ..control import cleanup
from ..control.collisions import Scene
from ..control.habits import Tables
from ..control.order import reading_order
from ..control.pins import fit
from ..control.steering import Steering
from ..drawing.looks import look_named
from ..layout.geometry import sizes
from ..model.config import ModelConfig
from ..model.runtimes import Runtime
from ..system.arrays import map_arrays
from ..system.blas import one_blas_thread
from .conditioning import Batch, current_state, encode_given, first_noise, mean_predictions
from .draws import Draw
from .integration import FlowInputs, Integrator, Outcome
from .settings import Plan
from .typesetting import typeset

LONG = 10  # elements: past this, a typical one hardly changes with their number
_GUIDED_MOCKUP = (
    "typesetting sets an outline's boxes, so guidance hardly shows; use raw=True, `score` or rules"
)


class Sampler:
    def __init__(self, config: ModelConfig, runtime: Runtime) -> None:
        self.config, self.runtime, self.tables = config, runtime, Tables.of(config)
        self.mean_table = cache(partial(mean_predictions, config, runtime.predict))
        self.is_icon = np.array([look_named(name).kind == "icon" for name in config.types])

    @one_blas_thread()
    def run(self, draws: Sequence[Draw], plan: Plan) -> Outcome:
        batch = Batch.of(draws)
        scene = Scene(batch.pins, batch.inside, self.tables)
        outcome = self._integrate(batch, scene, plan)

        corners = outcome.corners.astype(float)
        types = np.where(batch.types < 0, outcome.types, batch.types)
        if plan.raw:
            return Outcome(
                fit(corners, batch.pins, cleanup.THINNEST_RESULT), types, outcome.history
            )
        snap = plan.start.noise > 0  # a flow with no noise ends as crisp as real layouts already
        if batch.briefs[0].needs_repair:
            corners = cleanup.finish_on(
                self.runtime.cores, corners, types, scene, batch.rule_sets, snap
            )
        if batch.briefs[0].setter:
            if plan.guidance:
                warnings.warn(_GUIDED_MOCKUP, stacklevel=1)
            samples = zip(draws, corners, types, strict=True)
            placed, stylings = zip(*(typeset(*one, self.tables) for one in samples), strict=True)
            return Outcome(np.array(placed), types, outcome.history, stylings)

        if not plan.start.warm:
            corners = _with_square_icons(corners, self.is_icon[types], batch)
        finished = Outcome(corners, types, outcome.history)
        # A caller's boxes, loss or noise may tell like elements apart by their place in the list.
        keeps_order = plan.start.warm or plan.guidance or batch.own_noise is not None
        return finished if keeps_order else _in_reading_order(finished, batch.labels)

    def _integrate(self, batch: Batch, scene: Scene, plan: Plan) -> Outcome:
        given, known = encode_given(batch, self.config)
        x = first_noise(batch, given, plan.flow_config.prior)
        if plan.start.warm:
            x = plan.path.point(plan.start.noise * x, current_state(batch, given), plan.first_time)
        noise_keys = None if plan.solver.array_only else batch.keys
        relations = batch.relations
        means = None if relations else self._means(batch, plan)  # the means know no relations
        inputs = FlowInputs(x, given, known, means, relations, scene.in_float32(), noise_keys)

        steering = None
        if not plan.raw and batch.briefs[0].needs_repair:
            steering = Steering.of(scene, batch.rule_sets, self.runtime.fuse)
        integrate = Integrator(self.runtime.predict, plan, steering)
        return self.runtime.run(integrate, inputs) if integrate.replayable else integrate(inputs)

    def _means(self, batch: Batch, plan: Plan) -> np.ndarray | None:
        """None if no guess will be asked for, or if padding would need means of its own."""
        if plan.start.warm or not plan.solver.guesses or self.config.family.padded_slots:
            return None
        return self.mean_table(min(batch.used_slots, LONG))[batch.slot_types]


def _with_square_icons(corners: np.ndarray, is_icon: np.ndarray, batch: Batch) -> np.ndarray:
    """On a canvas of another shape than the model's, an icon loses what it is too long by, unless
    a pin or a rule speaks of its box."""
    free = is_icon & (batch.pins.resizes & batch.pins.slides).all(-1) & ~batch.inside.any(1)
    free &= np.array([brief.is_stretched for brief in batch.briefs])[:, None]
    if not free.any():
        return corners
    free &= ~np.array([brief.matched for brief in batch.briefs])
    page = np.array([brief.page for brief in batch.briefs])[:, None]  # (B, 1, 2)
    side = (sizes(corners) * page).min(-1, keepdims=True)
    excess = (sizes(corners) - side / page) * free[..., None] / 2
    return corners + np.concatenate([excess, -excess], -1)


def _in_reading_order(outcome: Outcome, labels: np.ndarray) -> Outcome:
    order = np.arange(len(labels))[:, None], reading_order(outcome.corners, labels)
    history = map_arrays(lambda part: part.swapaxes(1, 2)[order].swapaxes(1, 2), outcome.history)
    return Outcome(outcome.corners[order], outcome.types[order], history)
