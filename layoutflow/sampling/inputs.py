"""From what a caller gives to samples: check each input, apply its task, and draw."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..layout import Layout
from ..layout.tasks import apply_task, with_free_elements
from .batching import Sample, run_all
from .draws import draws_for
from .own_noise import samples_in
from .sampler import Sampler
from .selection import best_of_each
from .settings import Plan, Settings, new_seed

type Input = Layout | Mapping[str, Any]
type Inputs = Input | Iterable[Input] | None


def each_layout(layouts: Inputs) -> Iterator[Layout]:
    many = isinstance(layouts, Iterable) and not isinstance(layouts, Layout | Mapping | str)
    inputs: Any = layouts if many else [Layout() if layouts is None else layouts]
    for index, data in enumerate(inputs):
        yield Layout.from_dict(data, f"layout {index}" if many else "")


def sample_all(
    sampler: Sampler, layouts: Inputs, settings: Settings, plan: Plan, numbers: Sequence[int] = ()
) -> Iterator[Sample]:
    """The best candidate for each sample of each input; with `numbers`, for just those samples."""
    seed = new_seed() if settings.seed is None else settings.seed
    samples, noise, best_of = settings.samples, settings.noise, settings.best_of
    if noise is not None:
        samples = samples_in(
            noise, samples if "samples" in settings.model_fields_set else None, best_of
        )
    numbers, warm = numbers or range(samples), plan.start.warm

    def prepared(layout: Layout, index: int) -> Layout:
        layout = with_free_elements(layout.understood(), settings.elements, settings.add)
        layout = apply_task(layout, settings.task)
        return _completed(sampler, layout, (seed, index)) if warm else layout

    draws = (
        draw
        for index, layout in enumerate(each_layout(layouts))
        for draw in draws_for(
            prepared(layout, index), sampler.config, (seed, index), warm, numbers, best_of, noise
        )
    )
    results = run_all(sampler, draws, plan)
    return results if best_of == 1 else best_of_each(sampler, results, best_of, settings.score)


def _completed(sampler: Sampler, layout: Layout, key: tuple[int, int]) -> Layout:
    """A warm start needs every value, so those that are missing are generated first."""
    if layout.elements and all(e.type is not None and e.is_placed for e in layout.elements):
        return layout
    bare = layout.changed(elements=[element.changed(pinned=None) for element in layout.elements])
    draws, plan = draws_for(bare, sampler.config, key), Plan.of(sampler.config, Settings())
    filled = next(run_all(sampler, draws, plan)).layout()
    for element, original in zip(filled.elements, layout.elements, strict=False):
        element.pinned = original.pinned
    return filled
