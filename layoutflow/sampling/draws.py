"""One draw for each candidate of each sample of each input, with the key of its noise."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import LayoutFlowError
from ..flow.noise import uniform
from ..layout import Layout
from ..layout.tasks import with_free_elements
from ..model.config import ModelConfig
from .brief import Brief


class Draw(NamedTuple):
    brief: Brief
    key: tuple[int, ...]
    noise: np.ndarray | None = None  # the caller's own, in place of the key's


def draws_for(
    layout: Layout,
    config: ModelConfig,
    key: tuple[int, int],
    warm: bool = False,
    samples: Sequence[int] = (0,),
    candidates: int = 1,
    noise: np.ndarray | None = None,
) -> Iterator[Draw]:
    """`key` is the seed, and the input's index among its kind. `noise` has a row a candidate."""
    if noise is not None and not layout.elements:
        layout = with_free_elements(layout, noise.shape[1])
    briefs: dict[int, Brief] = {}
    for sample in samples:
        # One count for all candidates, or the ranking would favour short layouts.
        count = len(layout.elements) or _draw_count(config, (*key, sample))
        if count not in briefs:
            briefs[count] = Brief(with_free_elements(layout, count), config, warm)
        for k in range(candidates):
            own = None if noise is None else _row(noise, sample * candidates + k, briefs[count])
            yield Draw(briefs[count], (*key, sample, k), own)


def _row(noise: np.ndarray, row: int, brief: Brief) -> np.ndarray:
    """It covers the elements, and may cover the slots after them too."""
    config, (rows, slots, width) = brief.config, noise.shape
    all_slots = config.family.padded_slots or brief.count + len(brief.blockers)
    if row >= rows or slots not in (brief.count, all_slots) or width != 4 + config.bits:
        wanted = max(rows, row + 1), brief.count, 4 + config.bits
        message = f"noise should have shape {wanted}, not {noise.shape}"
        raise LayoutFlowError(message, brief.layout.origin)
    return noise[row]


def _draw_count(config: ModelConfig, key: tuple[int, ...]) -> int:
    totals = np.cumsum(config.count_histogram)
    return 1 + int(np.searchsorted(totals, totals[-1] * uniform(np.array([key]))[0], "right"))
