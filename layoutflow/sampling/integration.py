"""One batch's flow, as a function from arrays to arrays, so that a GPU can replay it on new ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from ..control.collisions import Scene
from ..control.steering import Steering
from ..flow.noise import normal
from ..layout.relations import Relations
from ..model.encoding import decode_boxes
from ..system.arrays import Array, namespace
from ..typeset.setter import Styling
from .field import LayoutField, Predict
from .settings import Plan


class FlowInputs(NamedTuple):
    """B layouts of S slots, of which the first N are elements."""

    x: Array  # (B, S, 4 + bits): the first state
    given: Array  # the same shape: what is held
    known: Array  # (B, S, 5): which of it is
    means: Array | None  # what stands in for the first prediction, if the solver guesses
    relations: Relations | None
    scene: Scene
    noise_keys: np.ndarray | None  # for a solver that draws more noise on its way


class History(NamedTuple):
    """Each is (B, steps, N, ·)."""

    corners: Array
    predicted: Array  # the final corners, as foreseen at each step
    probabilities: Array


class Outcome(NamedTuple):
    corners: Array  # (B, N, 4)
    types: Array  # (B, N)
    history: History | None  # if it was traced
    stylings: Sequence[Styling] | None = None  # if it was typeset


@dataclass(frozen=True)
class Integrator:
    """All that it branches on is in its fields, so two that are equal do the same."""

    predict: Predict
    plan: Plan
    steering: Steering | None

    @property
    def replayable(self) -> bool:
        """It is plain array arithmetic, which never looks at a value."""
        on_host = self.plan.calls_back or (self.steering and self.steering.rules)
        return self.plan.solver.array_only and not on_host

    def _steer(self, scene: Scene, clean: Array, probabilities: Array, signal: float) -> None:
        """The clean-up comes last, so that pins and rules win over a loss."""
        if self.plan.guidance:
            self.plan.guidance(scene.pins, clean, signal)
        if self.steering:
            self.steering(scene, clean, probabilities, signal)

    def __call__(self, inputs: FlowInputs) -> Outcome:
        plan = self.plan
        field = LayoutField(
            self.predict,
            plan.flow_config,
            inputs.given,
            inputs.known,
            partial(self._steer, inputs.scene),
            _noises(inputs),
            inputs.means,
            inputs.relations,
        )
        elements = np.s_[:, : inputs.scene.length]
        frames = []
        for _, state, estimate in plan.solver.solve(field, inputs.x, plan.steps, plan.first_time):
            if plan.traced:
                frames.append((field.hold(state), estimate.clean, estimate.probabilities))

        history = None
        if plan.traced:
            states, cleans, probabilities = (
                namespace(state).stack([frame[elements] for frame in series], 1)
                for series in zip(*frames, strict=True)
            )
            history = History(decode_boxes(states), decode_boxes(cleans), probabilities)
        types = estimate.probabilities[elements].argmax(-1)
        return Outcome(decode_boxes(state[elements]), types, history)


def _noises(inputs: FlowInputs) -> Iterator[Array]:
    if inputs.noise_keys is not None:
        slots, width = inputs.x.shape[1:]
        yield from (normal(inputs.noise_keys, slots, width, stream) for stream in count(1))
