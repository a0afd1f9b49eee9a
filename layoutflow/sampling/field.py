"""The field that solvers follow: the network, with given entries held and its prediction steered."""

from collections.abc import Callable, Iterator, Sequence

from ..flow.paths import PATHS
from ..flow.solvers import Estimate
from ..layout.relations import Relations
from ..model.config import FlowConfig
from ..model.encoding import known_entries
from ..system import interruption
from ..system.arrays import Array, namespace

Predict = Callable[[Array, Array, float, Relations | None], Sequence[Array]]
Steer = Callable[[Array, Array, float], None]  # edits the clean state in place


class LayoutField:
    def __init__(
        self,
        predict: Predict,
        config: FlowConfig,
        given: Array,
        known: Array,
        steer: Steer | None = None,
        noises: Iterator[Array] | None = None,
        means: Array | None = None,
        relations: Relations | None = None,
    ) -> None:
        """`means` are roughly what `predict` gives at t = 0, its two parts side by side."""
        self.predict, self.steer, self.noises = predict, steer, noises or iter(())
        self.path, self.guided = PATHS[config.path], config.conditioning == "guidance"
        self.given, self.held = given, known_entries(known, given.shape[-1] - 4)
        self.known, self.means = known & (not self.guided), means
        self.relations = relations

    def hold(self, x: Array) -> Array:
        """The state as the network sees it. Under guidance, given entries flow there too."""
        return x if self.guided else namespace(x).where(self.held, self.given, x)

    def __call__(self, x: Array, t: float) -> Estimate:
        interruption.check()
        x = self.hold(x)
        clean, probabilities = self.predict(x, self.known, t, self.relations)
        if self.steer:
            self.steer(clean, probabilities, self.path.signal(t))
        return self._estimate(x, t, clean, probabilities)

    def guess(self, x: Array) -> Estimate:
        if self.means is None:
            return self(x, 0.0)
        width = x.shape[-1]
        return self._estimate(self.hold(x), 0.0, self.means[..., :width], self.means[..., width:])

    def _estimate(self, x: Array, t: float, clean: Array, probabilities: Array) -> Estimate:
        where = namespace(x).where
        velocity = where(self.held, self.given - x, self.path.velocity(x, clean, t))
        return Estimate(velocity, where(self.held, self.given, clean), probabilities)
