"""`LayoutFlow`: the one entry point that the page, the command line and the API all call."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Tensor

from .batching import Sample, run_all
from .control import ranking
from .control.rulebook import Rulebook, nesting
from .control.rules import translate
from .dataset import stacks, to_boxes
from .draws import all_draws
from .errors import LayoutFlowError, require_between
from .flow.solvers import SOLVERS
from .following import follow
from .geometry import corners_from_xywh, xywh_from_corners
from .layout import BOX_FIELDS, Layout
from .layout.tasks import apply_task, with_free_elements
from .model.folder import Model
from .model.runtimes import choose_runtime
from .model.sources import load_model
from .sampler import Plan, Sampler
from .settings import DEFAULT_STRENGTH, Settings, new_seed
from .trajectory import Trajectory

Input: TypeAlias = Layout | Mapping[str, Any]
Inputs: TypeAlias = Input | Iterable[Input] | None

REFINE_STEPS = 4
NOISE_PER_STRENGTH = 3.0  # the best start has (1 − t)/t about this many times the sloppiness
VARY_SIGNAL = 0.6
REFLOW_SIGNAL, REFLOW_STEPS = 0.85, 4


class LayoutFlow:
    """A trained model, ready to sample. Keyword `settings` are the fields of `Settings`."""

    def __init__(self, model: Model, device: str | None = None, runtime: str = "auto") -> None:
        self.model, self.config = model, model.config
        self.sampler = Sampler(model.config, choose_runtime(model, device, runtime))

    @classmethod
    def from_pretrained(
        cls, source: str | Path = "rico", device: str | None = None, runtime: str = "auto"
    ) -> "LayoutFlow":
        """Load a bundled name, a folder, a `.ckpt` file or `user/repo[@revision][:name]`.

        It runs on CUDA where there is one. `runtime="torch"` is the float32 reference.
        """
        return cls(load_model(source), device, runtime)

    @property
    def types(self) -> list[str]:
        return list(self.config.types)

    def generate(self, layout: Inputs = None, **settings: Any) -> list[Layout]:
        """Keep what the layout (or each of many) gives, and generate the rest."""
        return list(self.stream(layout, **settings))

    def stream(self, layouts: Inputs = None, **settings: Any) -> Iterator[Layout]:
        """`generate` in constant memory: in input order, each input's samples together."""
        return map(Sample.layout, self._sample(layouts, Settings.of(settings)))

    def generate_tensors(self, layout: Inputs = None, **settings: Any) -> tuple[Tensor, Tensor]:
        """`generate` with no Layout objects, for layouts of one length: boxes (B, N, 4) as x, y,
        width and height in canvas fractions, and indexes (B, N) into `types`."""
        samples = list(self._sample(layout, Settings.of(settings)))
        corners = [flown.corners[row] for _, flown, row in samples]
        if len({len(boxes) for boxes in corners}) != 1:
            raise LayoutFlowError("tensors need layouts of one length: give `elements`")
        types = np.array([flown.types[row] for _, flown, row in samples])
        boxes = xywh_from_corners(np.array(corners, np.float32))
        return torch.from_numpy(boxes), torch.from_numpy(types)

    def trace(self, layout: Input | None = None, sample: int = 0, **settings: Any) -> Trajectory:
        """Every step on the way to what `generate` returns as its sample number `sample`."""
        require_between("sample", sample, 0, 2**31)
        results = self._sample(layout, Settings.of(settings), trace=True, numbers=[sample])
        return self._trajectory(next(results))

    def traces(
        self, layout: Inputs = None, like: bool = False, **settings: Any
    ) -> Iterator[Trajectory]:
        """The trajectory of every sample of `stream`, or with `like`, of `vary`."""
        results = self._sample(layout, Settings.of(settings), trace=True, signal=VARY_SIGNAL * like)
        return map(self._trajectory, results)

    def vary(self, layout: Inputs, **settings: Any) -> list[Layout]:
        """More like this one: its types and pinned fields stay, and the rest flows from halfway."""
        results = self._sample(layout, Settings.of(settings), signal=VARY_SIGNAL)
        return [sample.layout() for sample in results]

    def refine(self, layout: Input, strength: float = DEFAULT_STRENGTH, **settings: Any) -> Layout:
        """Tidy a sketch that is off by about `strength`. Types and pinned fields stay."""
        return next(self.refine_stream(Layout.from_dict(layout), strength, **settings))

    def refine_stream(
        self, layouts: Inputs, strength: float = DEFAULT_STRENGTH, **settings: Any
    ) -> Iterator[Layout]:
        """`refine` for many layouts, in constant memory."""
        return map(Sample.layout, self._refine(layouts, strength, settings))

    def trace_refine(
        self, layout: Input, strength: float = DEFAULT_STRENGTH, **settings: Any
    ) -> Trajectory:
        """Every step of `refine`."""
        return next(self.refine_traces(layout, strength, **settings))

    def refine_traces(
        self, layouts: Inputs, strength: float = DEFAULT_STRENGTH, **settings: Any
    ) -> Iterator[Trajectory]:
        """The trajectory of every result of `refine_stream`."""
        return map(self._trajectory, self._refine(layouts, strength, settings, trace=True))

    def reflow(self, before: Input, after: Input) -> Layout:
        """Follow an edit: `after` is `before` with some pinned boxes moved, and the rest make way.

        For a drag, pass its first frame as `before` every time; then nothing can drift.
        """
        plan = self._plan(Settings(), REFLOW_STEPS, signal=REFLOW_SIGNAL, noise=0.0)
        return follow(self.sampler, plan, Layout.from_dict(before), Layout.from_dict(after))

    def score(self, layouts: Inputs) -> list[float]:
        """How tidy each complete layout is, as `best_of` ranks them. 0 is flawless."""
        checked = list(_each(layouts))
        return self._score(checked, [_broken_rules(layout) for layout in checked])

    def _score(self, layouts: Sequence[Layout], unmet: Sequence[Sequence[int]]) -> list[float]:
        scores = np.array([-ranking.UNMET_RULE * len(rules) for rules in unmet], float)
        for positions, stack in stacks([to_boxes(layout, self.config) for layout in layouts]):
            count = stack.types.shape[1]
            if not count:
                raise LayoutFlowError("it has no elements to score", layouts[positions[0]].origin)
            ruled = np.array([nesting(count, layouts[i].nested_pairs()) for i in positions])
            scores[positions] += ranking.score(*stack, ruled, self.sampler.tables)
        return scores.tolist()

    def _plan(self, settings: Settings, steps: int | None = None, **more: Any) -> Plan:
        solver = settings.solver or self.config.solver
        return Plan(solver, settings.steps or steps or SOLVERS[solver].steps, settings.raw, **more)

    def _refine(
        self, layouts: Inputs, strength: float, settings: dict[str, Any], trace: bool = False
    ) -> Iterator[Sample]:
        require_between("strength", strength, 0.001, 0.2)
        signal = 1 / (1 + NOISE_PER_STRENGTH * strength)
        return self._sample(
            layouts,
            Settings.of(settings),
            steps=REFINE_STEPS,
            signal=signal,
            noise=0.0,
            trace=trace,
        )

    def _sample(
        self, layouts: Inputs, settings: Settings, numbers: Sequence[int] = (), **plan: Any
    ) -> Iterator[Sample]:
        """The best candidate for each sample of each input."""
        seed = new_seed() if settings.seed is None else settings.seed
        flow = self._plan(settings, **plan)
        inputs = self._prepared(layouts, settings, seed, flow.warm)
        numbers = numbers or range(settings.samples)
        draws = all_draws(inputs, self.config, flow.warm, seed, numbers, settings.best_of)
        samples = run_all(self.sampler, draws, flow)
        return samples if settings.best_of == 1 else self._best(samples, settings.best_of)

    def _best(self, samples: Iterator[Sample], best_of: int) -> Iterator[Sample]:
        while candidates := list(islice(samples, best_of)):
            results = [candidate.layout() for candidate in candidates]
            yield candidates[np.argmax(self._score(results, [one.unmet or [] for one in results]))]

    def _prepared(
        self, layouts: Inputs, settings: Settings, seed: int, warm: bool
    ) -> Iterator[Layout]:
        for index, layout in enumerate(_each(layouts)):
            layout = with_free_elements(layout.understood(), settings.elements, settings.add)
            layout = apply_task(layout, settings.task)
            yield self._completed(layout, seed, index) if warm else layout

    def _completed(self, layout: Layout, seed: int, index: int) -> Layout:
        """A warm start needs every value, so those that are missing are generated first."""
        values = (e.value(field) for e in layout.elements for field in ("type", *BOX_FIELDS))
        if layout.elements and None not in values:
            return layout
        bare = layout.changed(
            elements=[element.changed(pinned=None) for element in layout.elements]
        )
        draws = all_draws([bare], self.config, False, seed, [0], 1, first_index=index)
        filled = next(run_all(self.sampler, draws, self._plan(Settings()))).layout()
        for element, original in zip(filled.elements, layout.elements, strict=False):
            element.pinned = original.pinned
        return filled

    def _trajectory(self, sample: Sample) -> Trajectory:
        layout = sample.layout()
        corners, predicted, probabilities = (part[sample.row] for part in sample.flown.history)
        boxes, ends = xywh_from_corners(np.array([corners, predicted], float))
        boxes[-1] = ends[-1] = layout.boxes()
        return Trajectory(layout, self.types, sample.flown.times, boxes, ends, probabilities)


def _each(layouts: Inputs) -> Iterator[Layout]:
    many = isinstance(layouts, Iterable) and not isinstance(layouts, Layout | Mapping | str)
    inputs: Any = layouts if many else [Layout() if layouts is None else layouts]
    for index, data in enumerate(inputs):
        yield Layout.from_dict(data, f"layout {index}" if many else "")


def _broken_rules(layout: Layout) -> list[int]:
    """Of the boxes as they stand. Only a box that is pinned whole may lie in a keep-out."""
    if not layout.rules:
        return []
    frozen = np.array(
        [{*BOX_FIELDS} <= {*(element.pinned or ())} for element in layout.elements], bool
    )
    book = Rulebook([translate(rule, layout, frozen) for rule in layout.rules])
    return book.unmet(corners_from_xywh(np.reshape(layout.boxes(), (-1, 4))))
