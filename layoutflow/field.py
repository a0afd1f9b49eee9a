"""The field that solvers follow: the network, with given entries held and its prediction steered."""

from collections.abc import Callable, Iterator, Sequence

from .flow.paths import PATHS
from .flow.solvers import Estimate
from .geometry import Array, namespace
from .model.config import FlowConfig
from .model.encoding import known_entries

Predict = Callable[[Array, Array, float], Sequence[Array]]
Steer = Callable[[Array, Array, float], None]  # edits the clean state in place


class LayoutField:
    def __init__(
        self,
        predict: Predict,
        flow: FlowConfig,
        given: Array,
        known: Array,
        steer: Steer | None = None,
        noises: Iterator[Array] | None = None,
    ) -> None:
        self.predict, self.steer, self.noises = predict, steer, noises or iter(())
        self.path, self.guided = PATHS[flow.path], flow.conditioning == "guidance"
        self.given, self.held = given, known_entries(known, given.shape[-1] - 4)
        self.known = known & (not self.guided)

    def hold(self, x: Array) -> Array:
        """The state as the network sees it. Under guidance, given entries flow there too."""
        return x if self.guided else namespace(x).where(self.held, self.given, x)

    def __call__(self, x: Array, t: float) -> Estimate:
        where, x = namespace(x).where, self.hold(x)
        clean, probabilities = self.predict(x, self.known, t)
        if self.steer:
            self.steer(clean, probabilities, self.path.signal(t))
        velocity = where(self.held, self.given - x, self.path.velocity(x, clean, t))
        return Estimate(velocity, where(self.held, self.given, clean), probabilities)
