"""The first half of the clean-up: edit the prediction during the flow, so that the rest adapts."""

from collections.abc import Callable, Sequence
from typing import Any

from ..geometry import Array, namespace
from ..model.encoding import decode_boxes, encode_boxes
from .collisions import Scene, nudge
from .constraints import Constraints
from .pins import fit
from .repair import Repair
from .rulebook import Rulebook

# In shares of signal. Earlier, the prediction is a blur; later, the network has no time left to
# make a pushed box look natural again, so the exact repair takes over.
STEERING, NUDGING = (0.4, 0.99), (0.84, 0.96)


class Steering:
    """One batch's steering. All that it branches on is settled here, on the host, since a GPU that
    replays the flow cannot look at a value."""

    def __init__(self, scene: Scene, books: Sequence[Rulebook], fuse: Callable[[Any], Any]) -> None:
        self.fuse, self.anchored = fuse, bool(scene.pins.anchored.any())
        self.ruled = [index for index, book in enumerate(books) if book]
        if self.ruled:
            self.ruled_scene = scene.only(self.ruled)
            self.constraints = Constraints(self.ruled_scene.pins, [books[i] for i in self.ruled])

    def __call__(self, scene: Scene, clean: Array, probabilities: Array, signal: float) -> None:
        """Move a predicted clean state, in place, towards its pins and rules and out of collisions."""
        if not STEERING[0] <= signal < STEERING[1]:
            return
        count = scene.ruled_inside.shape[1]
        geometry, types = clean[:, :count, :4], probabilities[:, :count].argmax(-1)
        if NUDGING[0] <= signal < NUDGING[1]:
            geometry[:] = self.fuse(_nudged)(geometry, types, scene)
        elif self.anchored:
            geometry[:] = self.fuse(_anchored)(geometry, types, scene)
        if self.ruled:
            corners = decode_boxes(geometry[self.ruled]).astype(float)
            repair = Repair(corners, types[self.ruled], self.ruled_scene, self.constraints)
            geometry[self.ruled] = encode_boxes(repair.approach_rules(rounds=2))


def _anchored(geometry: Array, types: Array, scene: Scene) -> Array:
    xp, pins = namespace(geometry), scene.pins
    fitted = encode_boxes(fit(decode_boxes(geometry), pins, scene.tables.least_size[types]))
    return xp.where(xp.concatenate([pins.anchored] * 2, -1), fitted, geometry)


def _nudged(geometry: Array, types: Array, scene: Scene) -> Array:
    corners = nudge(decode_boxes(geometry), types, scene)
    return encode_boxes(fit(corners, scene.pins, scene.tables.least_size[types]))
