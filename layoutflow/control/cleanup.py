"""The second half of the clean-up: snap and repair the result of a flow."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from ..system import interruption
from .collisions import Scene, find_collisions
from .constraints import Constraints, floors
from .pins import fit
from .repair import Repair
from .rule_set import RuleSet
from .snap import align_strays, snap_edges

CROWDED = 8  # collisions
THINNEST_RESULT = np.array(1e-3)  # so that a size stays positive when it is rounded
THREAD_SLOTS = 2000  # with fewer elements each, threads mostly wait for the interpreter


def finish_on(
    cores: int,
    corners: np.ndarray,
    types: np.ndarray,
    scene: Scene,
    rule_sets: Sequence[RuleSet],
    snap: bool,
) -> np.ndarray:
    """`finish`, with a batch as large as a GPU's shared out among the cores."""
    threads = min(cores, types.size // THREAD_SLOTS)
    if threads < 2:
        return finish(corners, types, scene, rule_sets, snap)
    size = ceil(len(rule_sets) / threads)

    def finish_part(first: int) -> np.ndarray:
        part = slice(first, first + size)
        return finish(corners[part], types[part], scene.only(part), rule_sets[part], snap)

    with interruption.thread_pool(threads) as pool:
        return np.concatenate(list(pool.map(finish_part, range(0, len(rule_sets), size))))


def finish(
    corners: np.ndarray,
    types: np.ndarray,
    scene: Scene,
    rule_sets: Sequence[RuleSet],
    snap: bool,
) -> np.ndarray:
    pins, least = scene.pins, scene.tables.least_size[types]
    corners = fit(corners, pins, least)
    if snap:
        corners = fit(align_strays(snap_edges(corners, pins), pins), pins, least)
    flaws = _count_flaws(corners, types, scene)
    chosen = np.flatnonzero(flaws + list(map(len, rule_sets)))
    if not len(chosen):
        return corners
    repaired = _repair(corners, types, scene, rule_sets, chosen).clear()
    # Half a repair only disturbs a layout, and is undone, unless it was crowded to begin with.
    tolerated = (flaws[chosen] - CROWDED).clip(min=0)
    done = _count_flaws(repaired, types[chosen], scene.only(chosen)) <= tolerated
    corners[chosen[done]] = repaired[done]
    if ruled := [index for index in chosen[~done] if rule_sets[index]]:
        corners[ruled] = _repair(corners, types, scene, rule_sets, np.array(ruled)).meet_rules()
    thinnest = np.minimum(
        THINNEST_RESULT, floors([rule_sets[i] for i in chosen.tolist()], types.shape[1])
    )
    corners[chosen] = fit(corners[chosen], pins.only(chosen), thinnest)
    return corners


def _repair(
    corners: np.ndarray,
    types: np.ndarray,
    scene: Scene,
    rule_sets: Sequence[RuleSet],
    layouts: np.ndarray,
) -> Repair:
    scene = scene.only(layouts)
    constraints = Constraints(scene.pins, [rule_sets[index] for index in layouts])
    return Repair(corners[layouts], types[layouts], scene, constraints)


def _count_flaws(corners: np.ndarray, types: np.ndarray, scene: Scene) -> np.ndarray:
    """Colliding pairs in each layout, but for those that the user drew that way."""
    part, enclose = find_collisions(corners, types, scene)
    frozen = scene.pins.frozen
    return ((np.triu(part) | enclose) & ~(frozen[:, :, None] & frozen[:, None, :])).sum((1, 2))
