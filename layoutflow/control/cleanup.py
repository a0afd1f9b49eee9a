"""The clean-up in order: steer the prediction during the flow, then snap and repair the result."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..geometry import Array
from ..model.encoding import decode_boxes, encode_boxes
from .collisions import Scene, find_collisions, nudge
from .constraints import Constraints
from .pins import fit
from .repair import Repair
from .snap import align_strays, snap_edges

# In shares of signal. Earlier, the prediction is a blur; later, the network has no time left to
# make a pushed box look natural again, so the exact repair takes over.
STEERING, NUDGING = (0.4, 0.99), (0.8, 0.95)
CROWDED = 8  # collisions
THINNEST_RESULT = np.array(1e-3)


def steer(
    scene: Scene,
    ruled: dict[int, Constraints],
    fuse: Callable[[Any], Any],
    clean: Array,
    probabilities: Array,
    signal: float,
) -> None:
    """Move a predicted clean state, in place, towards its pins and rules and out of collisions."""
    if not STEERING[0] <= signal < STEERING[1]:
        return
    count = scene.ruled_inside.shape[1]
    geometry, types = clean[:, :count, :4], probabilities[:, :count].argmax(-1)
    step = _nudged if NUDGING[0] <= signal < NUDGING[1] else _fitted
    geometry[:] = fuse(step)(geometry, types, scene)
    for index, constraints in ruled.items():
        repair = Repair(decode_boxes(geometry[index]), types[index], constraints, scene.tables)
        geometry[index] = encode_boxes(repair.meet_rules(rounds=2))


def _fitted(geometry: Array, types: Array, scene: Scene) -> Array:
    return encode_boxes(fit(decode_boxes(geometry), scene.pins, scene.tables.least_size[types]))


def _nudged(geometry: Array, types: Array, scene: Scene) -> Array:
    corners = nudge(decode_boxes(geometry), types, scene)
    return encode_boxes(fit(corners, scene.pins, scene.tables.least_size[types]))


def finish(
    corners: np.ndarray,
    types: np.ndarray,
    scene: Scene,
    constraints: Sequence[Constraints],
    snap: bool,
) -> np.ndarray:
    pins, least = scene.pins, scene.tables.least_size[types]
    corners = fit(corners, pins, least)
    if snap:
        corners = fit(align_strays(snap_edges(corners, pins), pins), pins, least)
    flaws = _count_flaws(corners, types, scene)
    repaired = corners.copy()
    for index, own in enumerate(constraints):
        if flaws[index] or own.demands:
            repair = Repair(corners[index], types[index], own, scene.tables)
            repaired[index] = repair.clear(scene.only(index))
    if flaws.any():
        # Half a repair only disturbs a layout, and is undone, unless it was crowded to begin with.
        tolerated = (flaws - CROWDED).clip(min=0)
        for index in np.flatnonzero(_count_flaws(repaired, types, scene) > tolerated).tolist():
            repair = Repair(corners[index], types[index], constraints[index], scene.tables)
            repaired[index] = repair.meet_rules()
    return fit(repaired, pins, THINNEST_RESULT)


def _count_flaws(corners: np.ndarray, types: np.ndarray, scene: Scene) -> np.ndarray:
    """Colliding pairs in each layout, but for those that the user drew that way."""
    part, enclose = find_collisions(corners, types, scene)
    frozen = scene.pins.frozen
    return ((np.triu(part) | enclose) & ~(frozen[:, :, None] & frozen[:, None, :])).sum((1, 2))
