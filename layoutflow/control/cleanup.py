"""The clean-up in order: steer the prediction during the flow, then snap and repair the result."""

from collections.abc import Sequence

import numpy as np

from ..geometry import Array
from .collisions import Scene, find_collisions, nudge
from .constraints import Constraints
from .pins import fit
from .repair import Repair
from .snap import align_strays, snap_edges

# In shares of signal. Earlier, the prediction is a blur; later, the network has no time left to
# make a pushed box look natural again, so the exact repair takes over.
STEER_FROM, NUDGE_FROM, NUDGE_UNTIL = 0.3, 0.7, 0.95
# A repair that leaves more than this share of the collisions has only disturbed the layout.
WORTHWHILE = 0.25
STRAY_REACH = 0.03
THINNEST_RESULT = np.array(1e-3)


def steer(
    corners: Array, types: Array, signal: float, scene: Scene, ruled: dict[int, Constraints]
) -> Array:
    """A predicted final layout, moved towards its pins and rules and away from collisions."""
    if NUDGE_FROM <= signal < NUDGE_UNTIL:
        corners = nudge(corners, types, scene)
    corners = fit(corners, scene.pins, scene.tables.least_size[types])
    for index, constraints in ruled.items():
        corners[index] = Repair(
            corners[index], types[index], constraints, scene.tables
        ).meet_rules()
    return corners


def finish(
    corners: np.ndarray, types: np.ndarray, scene: Scene, constraints: Sequence[Constraints], warm: bool
) -> np.ndarray:
    """A `warm` flow began from the user's own boxes, so one that stands apart is meant to."""
    pins, least = scene.pins, scene.tables.least_size[types]
    corners = snap_edges(fit(corners, pins, least), pins)
    corners = fit(corners if warm else align_strays(corners, pins, STRAY_REACH), pins, least)
    flaws = _count_flaws(corners, types, scene)
    repaired = corners.copy()
    for index, own in enumerate(constraints):
        if flaws[index] or own.demands:
            repair = Repair(corners[index], types[index], own, scene.tables)
            repaired[index] = repair.clear(scene.only(index))
    if flaws.any():
        for index in np.flatnonzero(_count_flaws(repaired, types, scene) > flaws * WORTHWHILE):
            repair = Repair(corners[index], types[index], constraints[index], scene.tables)
            repaired[index] = repair.meet_rules()
    return fit(repaired, pins, THINNEST_RESULT)


def _count_flaws(corners: np.ndarray, types: np.ndarray, scene: Scene) -> np.ndarray:
    """Colliding pairs in each layout, but for those that the user drew that way."""
    part, enclose = find_collisions(corners, types, scene)
    frozen = scene.pins.frozen
    return ((np.triu(part) | enclose) & ~(frozen[:, :, None] & frozen[:, None, :])).sum((1, 2))
