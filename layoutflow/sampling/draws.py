"""One draw for each candidate of each sample of each input, with the key of its noise."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..flow.noise import uniform
from ..layout import Layout
from ..layout.tasks import with_free_elements
from ..model.config import ModelConfig
from .brief import Brief


class Draw(NamedTuple):
    brief: Brief
    key: tuple[int, ...]


def draws_for(
    layout: Layout,
    config: ModelConfig,
    key: tuple[int, int],
    warm: bool = False,
    samples: Sequence[int] = (0,),
    candidates: int = 1,
) -> Iterator[Draw]:
    """`key` is the seed, and the input's index among its kind."""
    briefs: dict[int, Brief] = {}
    for sample in samples:
        # One count for all candidates, or the ranking would favour short layouts.
        count = len(layout.elements) or _draw_count(config, (*key, sample))
        if count not in briefs:
            briefs[count] = Brief(with_free_elements(layout, count), config, warm)
        yield from (Draw(briefs[count], (*key, sample, k)) for k in range(candidates))


def _draw_count(config: ModelConfig, key: tuple[int, ...]) -> int:
    totals = np.cumsum(config.count_histogram)
    return 1 + int(np.searchsorted(totals, totals[-1] * uniform(np.array([key]))[0], "right"))
