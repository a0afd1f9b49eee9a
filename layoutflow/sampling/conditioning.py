"""Where a batch's flow begins: what is given, and the first state."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..control.order import sort_noise
from ..control.pins import Pins
from ..control.rule_set import RuleSet
from ..flow.noise import normal
from ..flow.priors import shape_noise
from ..layout.relations import Relations
from ..model.config import ModelConfig
from ..model.encoding import encode_boxes
from .brief import Brief
from .draws import Draw
from .field import Predict


class Batch(NamedTuple):
    """Draws whose briefs all have one shape, as arrays: B layouts of N elements."""

    briefs: Sequence[Brief]
    keys: np.ndarray  # (B, 4): of each one's noise
    pins: Pins
    types: np.ndarray  # (B, N); −1 where free
    inside: np.ndarray  # (B, N, N)
    labels: np.ndarray  # (B, N): equal for elements that may swap
    blockers: np.ndarray  # (B, regions, 4)
    own_noise: np.ndarray | None  # (B, slots, 4 + bits)

    @classmethod
    def of(cls, draws: Sequence[Draw]) -> "Batch":
        briefs, keys = [draw.brief for draw in draws], np.array([draw.key for draw in draws])
        distinct: dict[Brief, int] = {}  # samples share their brief, which is stacked only once
        index = np.array([distinct.setdefault(brief, len(distinct)) for brief in briefs])
        parts = ((*b.pins.numbers, b.types, b.inside, b.labels, b.blockers) for b in distinct)
        start, centre, size, *rest = (np.array(part)[index] for part in zip(*parts, strict=True))
        types, inside, labels, blockers = rest
        noise = None if draws[0].noise is None else np.array([draw.noise for draw in draws])
        return cls(
            briefs, keys, Pins.of(start, centre, size), types, inside, labels, blockers, noise
        )

    @property
    def rule_sets(self) -> list[RuleSet]:
        return [brief.rules for brief in self.briefs]

    @property
    def relations(self) -> Relations | None:
        """Either every brief of a batch has them, or none has."""
        each = [brief.relations for brief in self.briefs if brief.relations]
        return Relations(*map(np.array, zip(*each, strict=True))) if each else None

    @property
    def slot_types(self) -> np.ndarray:
        """Of the elements, and then of the blockers, which are free."""
        return np.hstack([self.types, np.full(self.blockers.shape[:2], -1)])

    @property
    def used_slots(self) -> int:
        return self.types.shape[1] + self.blockers.shape[1]


def encode_given(batch: Batch, config: ModelConfig) -> tuple[np.ndarray, np.ndarray]:
    """The given state and its flags. After the elements come the blockers, then any padding."""
    (size, count), used = batch.types.shape, batch.used_slots
    given = np.full((size, config.family.padded_slots or used, 4 + config.bits), np.nan, np.float32)
    given[:, :count, :2], given[:, :count, 2:4] = 2 * batch.pins.centre - 1, 2 * batch.pins.size - 1
    is_untyped, codes = batch.types[..., None] < 0, config.codes[batch.types]
    given[:, :count, 4:] = np.where(is_untyped, np.nan, codes)
    given[:, count:used, :4] = encode_boxes(batch.blockers)
    missing = np.isnan(given)
    known = ~missing[..., :5]
    # In the paper's masks, padding is given whatever every element is given, but for its position.
    known[:, used:, 2:] = known[:, :count, 2:].all(1, keepdims=True)
    return np.where(missing, 0, given), known


def first_noise(batch: Batch, given: np.ndarray, prior: str) -> np.ndarray:
    noise = shape_noise(prior, normal(batch.keys, *given.shape[1:]))
    noise[:, batch.used_slots :] = 0  # padding starts at 0
    for own, brief in zip(noise, batch.briefs, strict=True):
        own *= brief.temperature
        if brief.asked and not brief.relations:  # a told network forms rows from any noise
            sort_noise(own, brief.types, brief.asked.demands)
    if batch.own_noise is not None:
        noise[:, : batch.own_noise.shape[1]] = batch.own_noise
    return noise


def mean_predictions(config: ModelConfig, predict: Predict, count: int) -> np.ndarray:
    """What is predicted at t = 0 for one of `count` elements: for each type, then for a free one."""
    kinds = len(config.types)
    x = np.zeros((kinds + 1, count, 4 + config.bits), np.float32)
    known = np.zeros((*x.shape[:2], 5), bool)
    x[:kinds, 0, 4:], known[:kinds, 0, 4] = config.codes, True
    return np.concatenate(predict(x, known, 0.0, None), -1)[:, 0]


def current_state(batch: Batch, given: np.ndarray) -> np.ndarray:
    """The clean state of warm briefs' own boxes."""
    state = given.copy()
    corners = np.array([brief.current for brief in batch.briefs])
    state[:, : corners.shape[1], :4] = encode_boxes(corners)
    return state
