"""Run a model on real layouts' briefs, task by task, and score what it generates."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Unpack

import numpy as np

from ..datasets.boxes import Boxes, to_boxes, to_layout
from ..errors import require_between
from ..layout import Element, Layout
from ..layout.geometry import centres, sizes
from ..limits import MAX_SEED
from ..pipeline import LayoutFlow
from ..sampling.settings import Keywords
from .copies import copied_share
from .judge import Judge, frechet_distance
from .judge_training import JITTER
from .matching import iou_among, maximum_iou
from .measures import measure
from .structure import STATEMENTS, rebuilding_scores

TASKS = ("unconditional", "types", "sizes", "complete", "refine", *STATEMENTS)
UNCONDITIONAL_SAMPLES = 3
FLOOR_SPLITS = 4
HIDDEN_SHARE = 0.2
REFINE_NOISE = 0.01

Scores = dict[str, float]
Watch = Callable[[Iterable[Layout], str, int], Iterable[Layout]]


class Evaluation:
    """Scores against one set of real layouts. With `training`, copies of it are counted too.

    `generated` are as many layouts from elsewhere. Beside them, every task makes as many too.
    """

    def __init__(
        self,
        pipeline: LayoutFlow,
        real: Sequence[Boxes],
        judge: Judge | None = None,
        training: Sequence[Boxes] = (),
        seed: int = 0,
        generated: Sequence[Boxes] = (),
    ) -> None:
        require_between("seed", seed, 0, MAX_SEED)
        self.pipeline, self.judge, self.training, self.seed = pipeline, judge, training, seed
        self.real, self.generated = real, generated
        self.features = judge.features(self.real) if judge else None

    def real_scores(self, task: str = TASKS[0]) -> Scores:
        """The data's own scores. FID is its floor for a set as large as this task's."""
        scores = self._absolute(self.real) | {"miou": iou_among(self.real)}
        return scores | ({"fid": self._fid_floor(self._samples(task))} if self.judge else {})

    def _fid_floor(self, samples: float) -> float:
        """Between real sets of m and n layouts, FID is about proportional to 1/m + 1/n. Two halves
        of the data give that as 4/n."""
        return self.halves_fid * (1 + 1 / samples) / 4

    @cached_property
    def halves_fid(self) -> float:
        """Of one random half of the data against the other."""
        assert self.features is not None
        splits = islice(self._halves(), FLOOR_SPLITS)
        return float(
            np.mean([frechet_distance(self.features[a], self.features[b]) for a, b in splits])
        )

    def jittered_fid(self) -> float:
        """`halves_fid` with one half jittered. A judge that is any good makes it larger."""
        assert self.judge and self.features is not None
        first, second = next(self._halves())
        random = np.random.default_rng(self.seed)
        jittered = [
            Boxes(corners + random.normal(0, JITTER, corners.shape), types)
            for corners, types in (self.real[i] for i in first)
        ]
        return frechet_distance(self.judge.features(jittered), self.features[second])

    def _halves(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        random = np.random.default_rng(self.seed)
        while True:
            order = random.permutation(len(self.real))
            yield order[::2], order[1::2]

    def task_scores(
        self, task: str, /, watch: Watch | None = None, **settings: Unpack[Keywords]
    ) -> Scores:
        samples = self._samples(task)
        config, settings["seed"] = self.pipeline.config, self.seed
        stated = [STATEMENTS[task](boxes, config) for boxes in self.real if task in STATEMENTS]
        briefs = [one.brief for one in stated] or list(self.briefs(task))
        if task == "refine":
            results = self.pipeline.refine_stream(briefs, **settings)
        else:
            settings["task"], settings["samples"] = "complete" if stated else task, samples
            results = self.pipeline.stream(briefs, **settings)
        layouts = list(watch(results, task, samples * len(briefs)) if watch else results)
        generated = [to_boxes(layout, config) for layout in layouts]
        scores = self.scores_of(generated)
        if task == "refine":
            sketches = [to_boxes(brief, config) for brief in briefs]
            scores["error_ratio"] = self.error(generated) / self.error(sketches)
        if stated:
            scores |= rebuilding_scores(generated, [one.original for one in stated], config)
            scores["rules_hold"] = float(np.mean([not layout.unmet for layout in layouts]))
        return scores

    def scores_of(self, generated: Sequence[Boxes]) -> Scores:
        """The measures that need no knowledge of how layouts were made."""
        scores = self._absolute(generated) | {"miou": maximum_iou(generated, self.real)}
        if self.judge and self.features is not None:
            scores["fid"] = frechet_distance(self.judge.features(generated), self.features)
            scores["fid_floor"] = self._fid_floor(len(generated) / len(self.real))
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
            elements = to_layout(Boxes(corners, types), self.pipeline.types).elements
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
        scores = measure(layouts, self.pipeline.config)
        if self.training:
            scores["copies"] = copied_share(layouts, self.training)
        return scores

    def _samples(self, task: str) -> int:
        return UNCONDITIONAL_SAMPLES if task == "unconditional" and not self.generated else 1
