"""The first half of the clean-up: edit the prediction during the flow, so that the rest adapts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..model.encoding import decode_boxes, encode_boxes
from ..system.arrays import Array, namespace
from .collisions import Scene, nudge
from .constraints import Constraints
from .pins import fit
from .repair import Repair
from .rule_set import RuleSet

# In shares of signal. Earlier, the prediction is a blur; later, the network has no time left to
# make a pushed box look natural again, so the exact repair takes over.
STEERING, NUDGING = (0.4, 0.99), (0.84, 0.96)
RULE_ROUNDS = 2  # at each step; the final repair has more


class RuleSteering:
    """Moves the layouts of a batch that have rules towards them. It runs on the host."""

    def __init__(self, scene: Scene, rule_sets: Sequence[RuleSet]) -> None:
        self.ruled = [index for index, rule_set in enumerate(rule_sets) if rule_set]
        self.scene = scene.only(self.ruled)
        self.constraints = Constraints(self.scene.pins, [rule_sets[i] for i in self.ruled])

    def __call__(self, geometry: Array, types: Array) -> None:
        corners = decode_boxes(geometry[self.ruled]).astype(float)
        repair = Repair(corners, types[self.ruled], self.scene, self.constraints)
        geometry[self.ruled] = encode_boxes(repair.approach_rules(RULE_ROUNDS))


@dataclass(frozen=True)
class Steering:
    """One batch's steering. All that it branches on is settled in its fields, since a GPU that
    replays the flow cannot look at a value."""

    fuse: Callable[[Any], Any]
    anchored: bool  # some box has an edge given without its size
    rules: RuleSteering | None

    @classmethod
    def of(
        cls, scene: Scene, rule_sets: Sequence[RuleSet], fuse: Callable[[Any], Any]
    ) -> "Steering":
        rules = RuleSteering(scene, rule_sets) if any(rule_sets) else None
        return cls(fuse, bool(scene.pins.anchored.any()), rules)

    def __call__(self, scene: Scene, clean: Array, probabilities: Array, signal: float) -> None:
        """Move a predicted clean state, in place, towards its pins and rules and out of collisions."""
        if not STEERING[0] <= signal < STEERING[1]:
            return
        geometry, types = clean[:, : scene.length, :4], probabilities[:, : scene.length].argmax(-1)
        if NUDGING[0] <= signal < NUDGING[1]:
            geometry[:] = self.fuse(_nudged)(geometry, types, scene)
        elif self.anchored:
            geometry[:] = self.fuse(_anchored)(geometry, types, scene)
        if self.rules:
            self.rules(geometry, types)


def _anchored(geometry: Array, types: Array, scene: Scene) -> Array:
    xp, pins = namespace(geometry), scene.pins
    fitted = encode_boxes(fit(decode_boxes(geometry), pins, scene.tables.least_size[types]))
    return xp.where(xp.concatenate([pins.anchored] * 2, -1), fitted, geometry)


def _nudged(geometry: Array, types: Array, scene: Scene) -> Array:
    corners = nudge(decode_boxes(geometry), types, scene)
    return encode_boxes(fit(corners, scene.pins, scene.tables.least_size[types]))
