"""A data set as training sees it: split in two, and described in a model's config."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ..control.habits import learn_habits
from ..datasets.boxes import Boxes, to_layout
from ..datasets.dataset import Dataset
from ..evaluation.measures import measure
from ..layout import Canvas, Layout, name_key
from ..model.config import FlowConfig, ModelConfig
from ..model.network import NetworkConfig

VALIDATION_SHARE, MOST_VALIDATION = 0.05, 2000
MOST_FOR_HABITS = 50_000
SAME_SHAPE = 0.05  # pages whose proportions differ by less
SQUARE = Canvas(width=1000, height=1000)


class Corpus(Dataset):
    @cached_property
    def split(self) -> tuple[list[int], list[int]]:
        """Positions to train on, and to validate on. Exact duplicates stay on one side."""
        main = [i for i, auxiliary in enumerate(self.auxiliary) if not auxiliary]
        count = min(MOST_VALIDATION, max(2, round(VALIDATION_SHARE * len(main))))
        keys = [_digest([layout]) for layout in self.layouts]
        distinct = sorted({keys[i] for i in main})
        held = set(distinct[: min(count, len(distinct) // 5)])
        validation = [i for i in main if keys[i] in held]
        return [i for i, key in enumerate(keys) if key not in held], validation

    def fingerprint(self) -> str:
        return _digest(self.layouts)

    def describe(
        self, canvas: Canvas | None, network: NetworkConfig, flow_config: FlowConfig
    ) -> ModelConfig:
        """A config with the types, canvas, counts and habits of the training layouts."""
        training = self.split[0]
        if canvas is None and self.canvases:
            canvas = _usual_canvas(self.canvases)
        main = [self.layouts[i] for i in training if not self.auxiliary[i]]
        main = main or [self.layouts[i] for i in training]
        sample = main[:: math.ceil(len(main) / MOST_FOR_HABITS)]
        config = ModelConfig(
            types=self.types,
            canvas=canvas or SQUARE,
            most_elements=max(len(self.layouts[i].types) for i in training),
            count_histogram=np.bincount([len(layout.types) for layout in main])[1:].tolist(),
            network=network,
            flow=flow_config,
            habits=learn_habits(sample, self.types),
            overlap_ignores=[name for name in self.types if name_key(name) in _PUBLISHED_HOLDERS],
        )
        config.real_scores = {
            name: round(value, 4) for name, value in measure(sample, config).items()
        }
        return config

    def as_layouts(self, positions: Iterable[int]) -> Iterable[Layout]:
        return (to_layout(self.layouts[index], self.types) for index in positions)


_PUBLISHED_HOLDERS = ("listitem", "card", "backgroundimage", "modal")  # RICO's, outside Overlap


def _usual_canvas(counts: Counter[tuple[float, float]]) -> Canvas:
    """The commonest size of the commonest shape. Scanned pages share a shape, but seldom a size."""
    sizes = sorted(counts, key=lambda size: size[0] / size[1])
    shapes = np.log([width / height for width, height in sizes])
    first = shapes.searchsorted(shapes - SAME_SHAPE)
    last = shapes.searchsorted(shapes + SAME_SHAPE, "right")
    totals = np.cumsum([0, *(counts[size] for size in sizes)])
    centre = int(np.argmax(totals[last] - totals[first]))
    alike = sizes[first[centre] : last[centre]]
    middle = len(alike) // 2
    _, (width, height) = max(enumerate(alike), key=lambda at: (counts[at[1]], -abs(at[0] - middle)))
    return Canvas(width=width, height=height)


def _digest(layouts: Iterable[Boxes]) -> str:
    digest = hashlib.sha256()
    for corners, types in layouts:
        digest.update(corners.tobytes() + types.tobytes())
    return digest.hexdigest()
