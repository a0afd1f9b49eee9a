"""Turn a stream of draws into batches of one shape, run them, and give results back in order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from ..layout import Layout
from ..layout.geometry import xywh_from_corners
from ..layout.trajectory import Trajectory
from ..system import interruption
from .draws import Draw
from .integration import Outcome
from .sampler import Sampler
from .settings import Plan

# What is held at once, which bounds the memory: the clean-up's arrays grow with pairs of elements.
WINDOW, MOST_PAIRS = 2048, 2**18


class Sample(NamedTuple):
    """One draw's place in its finished batch."""

    draw: Draw
    plan: Plan
    outcome: Outcome
    position: int

    @property
    def corners(self) -> np.ndarray:
        return self.outcome.corners[self.position]

    @property
    def types(self) -> np.ndarray:
        return self.outcome.types[self.position]

    def layout(self) -> Layout:
        interruption.check()
        styling = self.outcome.stylings[self.position] if self.outcome.stylings else None
        return self.draw.brief.result(self.corners, self.types, styling)

    def trajectory(self) -> Trajectory:
        assert self.outcome.history, "its plan was not traced"
        corners, predicted, probabilities = (part[self.position] for part in self.outcome.history)
        layout, plan = self.layout(), self.plan
        boxes, ends = xywh_from_corners(np.array([corners, predicted], float))
        boxes[-1] = ends[-1] = layout.boxes()
        times = np.array(plan.solver.times(plan.steps, plan.first_time))
        return Trajectory(
            layout, [*self.draw.brief.config.types], times, boxes, ends, probabilities
        )


def run_all(sampler: Sampler, draws: Iterable[Draw], plan: Plan) -> Iterator[Sample]:
    window, pairs = [], 0
    for draw in draws:
        window.append(draw)
        pairs += draw.brief.count**2
        if len(window) == WINDOW or pairs > MOST_PAIRS:
            yield from _run_window(sampler, window, plan)
            window, pairs = [], 0
    if window:
        yield from _run_window(sampler, window, plan)


def _run_window(sampler: Sampler, draws: Sequence[Draw], plan: Plan) -> list[Sample]:
    workers = 1 if plan.calls_back else sampler.runtime.workers  # it may not be safe in threads
    batches = _batches(sampler, draws, plan, workers)
    workers = min(workers, len(batches))

    plans = {steps: plan.with_steps(steps) for steps in {draw.brief.steps for draw in draws}}

    def run(positions: list[int]) -> Outcome:
        return sampler.run([draws[i] for i in positions], plans[draws[positions[0]].brief.steps])

    if workers == 1:
        results = [run(batch) for batch in batches]
    else:
        with interruption.thread_pool(workers) as pool:
            results = list(pool.map(run, batches))
    samples = {
        position: Sample(
            draws[position], plans[draws[position].brief.steps], outcome, place_in_batch
        )
        for batch, outcome in zip(batches, results, strict=True)
        for place_in_batch, position in enumerate(batch)
    }
    return [samples[position] for position in range(len(draws))]


def _batches(sampler: Sampler, draws: Sequence[Draw], plan: Plan, workers: int) -> list[list[int]]:
    """Positions of draws with equal shapes, so that nothing is padded; the largest batch first."""
    by_shape = defaultdict(list)
    for position, draw in enumerate(draws):
        by_shape[draw.brief.batch_key].append(position)
    runtime, batches = sampler.runtime, []
    fair_share = ceil(len(draws) / workers)
    for (count, *_), group in by_shape.items():
        most = min(runtime.batch_slots // count, fair_share)
        parts = len(group) if plan.solver.adaptive else ceil(len(group) / most)
        batches += [group[part::parts] for part in range(parts)]
    return sorted(batches, key=lambda batch: -len(batch) * draws[batch[0]].brief.count)
