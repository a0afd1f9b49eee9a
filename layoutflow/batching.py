"""Turn a stream of draws into batches of one shape, run them, and give results back in order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from . import interruption
from .draws import Draw
from .flow.solvers import SOLVERS
from .layout import Layout
from .sampler import Flown, Plan, Sampler

# What is held at once, which bounds the memory: the clean-up's arrays grow with pairs of elements.
WINDOW, MOST_PAIRS = 2048, 2**18


class Sample(NamedTuple):
    """One draw's place in its finished batch."""

    draw: Draw
    flown: Flown
    row: int

    def layout(self) -> Layout:
        interruption.check()
        return self.draw.brief.result(self.flown.corners[self.row], self.flown.types[self.row])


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
    batches = _batches(sampler, draws, plan)
    workers = min(sampler.runtime.workers, len(batches))

    def run(positions: list[int]) -> Flown:
        return sampler.run([draws[i] for i in positions], plan)

    if workers == 1:
        results = [run(batch) for batch in batches]
    else:
        with interruption.thread_pool(workers) as pool:
            results = list(pool.map(run, batches))
    samples = {
        position: Sample(draws[position], flown, row)
        for batch, flown in zip(batches, results, strict=True)
        for row, position in enumerate(batch)
    }
    return [samples[position] for position in range(len(draws))]


def _batches(sampler: Sampler, draws: Sequence[Draw], plan: Plan) -> list[list[int]]:
    """Positions of draws with equal shapes, so that nothing is padded; the largest batch first."""
    by_shape = defaultdict(list)
    for position, (brief, _) in enumerate(draws):
        by_shape[brief.count, len(brief.ghosts)].append(position)
    runtime, batches = sampler.runtime, []
    fair_share = ceil(len(draws) / runtime.workers)
    for (count, _), group in by_shape.items():
        most = min(runtime.batch_rows // count, fair_share)
        parts = len(group) if SOLVERS[plan.solver].adaptive else ceil(len(group) / most)
        batches += [group[part::parts] for part in range(parts)]
    return sorted(batches, key=lambda batch: -len(batch) * draws[batch[0]].brief.count)
