"""Learn from real layouts what the clean-up imitates: nesting, sizes, gutters and margins."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..datasets.boxes import Boxes, stacks
from ..layout.geometry import NESTED_SHARE, covered_shares, others, sizes
from ..model.config import Habits, ModelConfig
from ..system.arrays import Array

LEAST_NESTING_RATE = 0.015  # of layouts that have both types; rarer nesting is taken for a flaw
LEAST_SIGHTINGS = 3
DOUBT = 10  # layouts without the nesting, assumed so that a rare pair cannot score high
SLIVER_QUANTILE, SMALL_QUANTILE = 0.01, 0.25
LEAST_SIZE_RANGE = (0.004, 0.05)  # large types must stay free to be asked for small
WIDEST_GUTTER = 0.1
SAME_LINE, SHARED_LINE_SHARE = 2e-4, 0.2  # a margin that this many layouts end on is a real line
STRAY_SHARE = 0.01  # of layouts may pass a margin that is not
LEAST_FACING, SLIGHT_OVERLAP = 0.002, 0.004


class Tables(NamedTuple):
    """A model's habits as arrays, by type index."""

    holds: Array  # (inner, outer): how often the outer type contains the inner
    least_size: Array  # (types, 2)
    small_size: Array  # (types, 2)
    gutter: Array  # (types, 2)
    margins: Array  # (4,)

    @classmethod
    def of(cls, config: ModelConfig) -> "Tables":
        habits, types = config.habits, config.types
        holds = [[habits.holds.get(outer, {}).get(inner, 0) for outer in types] for inner in types]
        tiny = (LEAST_SIZE_RANGE[0],) * 2
        least = [habits.least_size.get(name, tiny) for name in types]
        small = [habits.small_size.get(name, tiny) for name in types]
        gutter = [habits.gutter.get(name, (0, 0)) for name in types]
        return cls(
            *(
                np.array(table, np.float32)
                for table in (holds, least, small, gutter, habits.margins)
            )
        )


def learn_habits(layouts: Sequence[Boxes], names: Sequence[str]) -> Habits:
    groups = [stack for _, stack in stacks(layouts)]
    types = np.concatenate([stack.types.ravel() for stack in groups])
    corners = np.concatenate([stack.corners.reshape(-1, 4) for stack in groups]).clip(0, 1)
    gaps = np.concatenate([_nearest_gaps(stack.corners).reshape(-1, 2) for stack in groups])
    nested, together = np.sum([_count_nesting(stack, len(names)) for stack in groups], axis=0)
    rates = np.where(nested >= LEAST_SIGHTINGS, nested / (together + DOUBT), 0).round(2)

    habits = Habits(margins=_margins(groups))
    for index in np.unique(types):
        name, own = names[index], types == index
        if held := np.flatnonzero(rates[:, index] >= LEAST_NESTING_RATE).tolist():
            habits.holds[name] = {names[inner]: float(rates[inner, index]) for inner in held}
        least = np.quantile(sizes(corners[own]), SLIVER_QUANTILE, axis=0).clip(*LEAST_SIZE_RANGE)
        habits.least_size[name] = tuple(least.round(4).tolist())
        small = np.quantile(sizes(corners[own]), SMALL_QUANTILE, axis=0).clip(min=least)
        habits.small_size[name] = tuple(small.round(4).tolist())
        across, down = (_usual_gap(column) for column in gaps[own].T)
        habits.gutter[name] = across, down
    return habits


def _margins(groups: Sequence[Boxes]) -> tuple[float, ...]:
    """Where content ends: on a line that many layouts share, such as a phone's status bar, or
    else on one that hardly any pass."""
    lows = np.concatenate([stack.corners[..., :2].min(1) for stack in groups])
    highs = np.concatenate([stack.corners[..., 2:].max(1) for stack in groups])
    extents = np.hstack([lows, highs])
    usual = np.median(extents, axis=0)
    shared = (abs(extents - usual) < SAME_LINE).mean(0) > SHARED_LINE_SHARE
    furthest = np.append(
        np.quantile(lows, STRAY_SHARE, axis=0), np.quantile(highs, 1 - STRAY_SHARE, axis=0)
    )
    return tuple(np.where(shared, usual, furthest).clip(0, 1).round(4).tolist())


def _count_nesting(stack: Boxes, kinds: int) -> np.ndarray:
    """For each (inner, outer) pair of types: the layouts that nest them, and that have both."""
    layout, inner, outer = np.nonzero(
        others(stack.corners) & np.ones((len(stack.types), 1, 1), bool)
    )
    keys = (layout * kinds + stack.types[layout, inner]) * kinds + stack.types[layout, outer]
    nested = covered_shares(stack.corners)[layout, inner, outer] >= NESTED_SHARE
    counts = [
        np.bincount(np.unique(k) % kinds**2, minlength=kinds**2) for k in (keys[nested], keys)
    ]
    return np.reshape(counts, (2, kinds, kinds))


def _nearest_gaps(corners: np.ndarray) -> np.ndarray:
    """From each box to the nearest that faces it, across and down; a slight overlap counts."""
    one, other = corners[..., :, None, :], corners[..., None, :, :]
    after, before = one[..., :2] - other[..., 2:], other[..., :2] - one[..., 2:]
    gaps = np.maximum(after, before)
    faces = (
        (gaps[..., ::-1] < -LEAST_FACING) & (gaps > -SLIGHT_OVERLAP) & others(corners)[..., None]
    )
    return np.where(faces, gaps, np.inf).min(-2)


def _usual_gap(gaps: np.ndarray) -> float:
    narrow = gaps[gaps < WIDEST_GUTTER]
    return round(max(0.0, float(np.median(narrow))), 4) if len(narrow) else 0.0
