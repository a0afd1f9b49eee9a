"""Where a batch's flow begins: what is given, and the first state."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .brief import Brief
from .control.order import sort_noise
from .control.pins import Pins
from .field import Predict
from .flow.noise import normal
from .flow.priors import shape_noise
from .model.config import ModelConfig
from .model.encoding import encode_boxes, type_codes


class Stacked(NamedTuple):
    """The briefs of one batch, which all have one shape, as arrays."""

    pins: Pins
    types: np.ndarray  # −1 where free
    inside: np.ndarray
    labels: np.ndarray
    ghosts: np.ndarray

    @classmethod
    def of(cls, briefs: Sequence[Brief]) -> "Stacked":
        rows: dict[Brief, int] = {}  # samples share their brief, which is stacked only once
        index = np.array([rows.setdefault(brief, len(rows)) for brief in briefs])
        parts = ((*b.pins.numbers, b.types, b.inside, b.labels, b.ghosts) for b in rows)
        stacks = [np.array(part)[index] for part in zip(*parts, strict=True)]
        return cls(Pins.of(*stacks[:3]), *stacks[3:])

    @property
    def row_types(self) -> np.ndarray:
        """Of the elements, and then of the ghosts, which are free."""
        return np.hstack([self.types, np.full(self.ghosts.shape[:2], -1)])

    @property
    def used_rows(self) -> int:
        return self.types.shape[1] + self.ghosts.shape[1]


def encode_given(batch: Stacked, config: ModelConfig) -> tuple[np.ndarray, np.ndarray]:
    """The given state and its flags. After the elements come the ghosts, then any padding."""
    (size, count), used = batch.types.shape, batch.used_rows
    given = np.full((size, config.padded_rows or used, 4 + config.bits), np.nan, np.float32)
    given[:, :count, :2], given[:, :count, 2:4] = 2 * batch.pins.centre - 1, 2 * batch.pins.size - 1
    given[:, :count, 4:] = np.where(
        batch.types[..., None] < 0, np.nan, type_codes(config)[batch.types]
    )
    given[:, count:used, :4] = encode_boxes(batch.ghosts)
    missing = np.isnan(given)
    known = ~missing[..., :5]
    # In the paper's masks, padding is given whatever every element is given, but for its position.
    known[:, used:, 2:] = known[:, :count, 2:].all(1, keepdims=True)
    return np.where(missing, 0, given), known


def first_noise(
    briefs: Sequence[Brief], keys: np.ndarray, given: np.ndarray, used_rows: int, prior: str
) -> np.ndarray:
    noise = shape_noise(prior, normal(keys, *given.shape[1:]))
    noise[:, used_rows:] = 0  # padding starts at 0
    for row, brief in enumerate(briefs):
        if brief.asked:
            sort_noise(noise[row], brief.types, brief.asked.demands)
    return noise


def mean_predictions(config: ModelConfig, predict: Predict, count: int) -> np.ndarray:
    """What is predicted at t = 0 for one of `count` elements: for each type, then for a free one."""
    kinds = len(config.types)
    x = np.zeros((kinds + 1, count, 4 + config.bits), np.float32)
    known = np.zeros((*x.shape[:2], 5), bool)
    x[:kinds, 0, 4:], known[:kinds, 0, 4] = type_codes(config), True
    return np.concatenate(predict(x, known, 0.0), -1)[:, 0]


def current_state(briefs: Sequence[Brief], given: np.ndarray) -> np.ndarray:
    """The clean state of warm briefs' own boxes."""
    state = given.copy()
    state[:, : briefs[0].count, :4] = encode_boxes(np.array([brief.current for brief in briefs]))
    return state
