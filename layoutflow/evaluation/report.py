"""Run a model on real layouts' briefs, task by task, and score what it generates."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ..dataset import Boxes, to_boxes, to_layout
from ..errors import require_between
from ..geometry import centres, sizes
from ..layout import Element, Layout
from ..limits import MAX_SEED
from ..pipeline import LayoutFlow
from .copies import copied_share
from .judge import Judge, frechet_distance
from .judge_training import JITTER
from .matching import maximum_iou
from .measures import measure

TASKS = ("unconditional", "types", "sizes", "complete", "refine")
UNCONDITIONAL_SAMPLES = 3
HIDDEN_SHARE = 0.2
REFINE_NOISE = 0.01

Scores = dict[str, float]
Watch = Callable[[Iterable[Layout], str, int], Iterable[Layout]]


class Evaluation:
    """Scores against one set of real layouts. With `training`, copies of it are counted too."""

    def __init__(
        self,
        flow: LayoutFlow,
        real: Sequence[Boxes],
        judge: Judge | None = None,
        training: Sequence[Boxes] = (),
        seed: int = 0,
    ) -> None:
        require_between("seed", seed, 0, MAX_SEED)
        self.flow, self.judge, self.training, self.seed = flow, judge, training, seed
        self.real = real
        self.features = judge.features(self.real) if judge else None

    def real_scores(self) -> Scores:
        """The data's own scores. FID and mIoU are of one random half against the other."""
        first, second = self._halves()
        scores = self._absolute(self.real)
        scores["miou"] = maximum_iou([self.real[i] for i in first], [self.real[i] for i in second])
        if self.features is not None:
            scores["fid"] = frechet_distance(self.features[first], self.features[second])
        return scores

    def jittered_fid(self) -> float:
        """The real FID again with one half jittered. A judge that is any good makes it larger."""
        assert self.judge and self.features is not None
        first, second = self._halves()
        random = np.random.default_rng(self.seed)
        jittered = [
            Boxes(corners + random.normal(0, JITTER, corners.shape), types)
            for corners, types in (self.real[i] for i in first)
        ]
        return frechet_distance(self.judge.features(jittered), self.features[second])

    def _halves(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.random.default_rng(self.seed).permutation(len(self.real))
        return order[::2], order[1::2]

    def task_scores(self, task: str, watch: Watch | None = None, **settings: Any) -> Scores:
        samples = UNCONDITIONAL_SAMPLES if task == "unconditional" else 1
        briefs = list(self.briefs(task))
        if task == "refine":
            results = self.flow.refine_stream(briefs, seed=self.seed, **settings)
        else:
            results = self.flow.stream(
                briefs, task=task, samples=samples, seed=self.seed, **settings
            )
        watched = watch(results, task, samples * len(briefs)) if watch else results
        generated = [to_boxes(layout, self.flow.config) for layout in watched]
        scores = self._absolute(generated) | {"miou": maximum_iou(generated, self.real)}
        if self.judge and self.features is not None:
            scores["fid"] = frechet_distance(self.judge.features(generated), self.features)
        if task == "refine":
            sketches = [to_boxes(brief, self.flow.config) for brief in briefs]
            scores["error_ratio"] = self.error(generated) / self.error(sketches)
        return scores

    def briefs(self, task: str, noise: float = REFINE_NOISE) -> Iterator[Layout]:
        """The real layouts; for `complete` with a fifth hidden, for `refine` with noise added."""
        random = np.random.default_rng(self.seed)
        for corners, types in self.real:
            if task == "refine":
                shift, growth = random.normal(0, noise, (2, len(types), 2))
                centre, half = (
                    centres(corners) + shift,
                    (sizes(corners) + growth).clip(min=1e-3) / 2,
                )
                corners = np.hstack([centre - half, centre + half])
            elements = to_layout(Boxes(corners, types), self.flow.types).elements
            if task == "complete":
                for index in random.permutation(len(types))[: math.ceil(HIDDEN_SHARE * len(types))]:
                    elements[index] = Element()
            yield Layout(elements=elements)

    def error(self, layouts: Sequence[Boxes]) -> float:
        """The mean distance of each centre and size from the real one."""
        errors = np.concatenate(
            [a.corners - b.corners for a, b in zip(layouts, self.real, strict=True)]
        )
        low, high = errors[:, :2], errors[:, 2:]
        return float(abs(np.hstack([(low + high) / 2, high - low])).mean())

    def _absolute(self, layouts: Sequence[Boxes]) -> Scores:
        scores = measure(layouts, self.flow.config)
        if self.training:
            scores["copies"] = copied_share(layouts, self.training)
        return scores
