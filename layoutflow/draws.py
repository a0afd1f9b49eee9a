"""One draw for each candidate of each sample of each input, with the key of its noise."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .brief import Brief
from .flow.noise import uniform
from .layout import Layout
from .layout.tasks import with_free_elements
from .model.config import ModelConfig


class Draw(NamedTuple):
    brief: Brief
    key: tuple[int, ...]


def all_draws(
    layouts: Iterable[Layout],
    config: ModelConfig,
    warm: bool,
    seed: int,
    samples: Sequence[int],
    candidates: int,
    first_index: int = 0,
) -> Iterator[Draw]:
    for index, layout in enumerate(layouts, first_index):
        briefs: dict[int, Brief] = {}
        for sample in samples:
            # One count for all candidates, or the ranking would favour short layouts.
            count = len(layout.elements) or _draw_count(config, (seed, index, sample))
            if count not in briefs:
                briefs[count] = Brief(with_free_elements(layout, count), config, warm)
            yield from (Draw(briefs[count], (seed, index, sample, k)) for k in range(candidates))


def _draw_count(config: ModelConfig, key: tuple[int, ...]) -> int:
    totals = np.cumsum(config.count_histogram)
    return 1 + int(np.searchsorted(totals, totals[-1] * uniform(np.array([key]))[0], "right"))
