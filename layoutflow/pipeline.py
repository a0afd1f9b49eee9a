"""`LayoutFlow`: the one entry point that the page, the command line and the API all call."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Unpack

import numpy as np
import torch
from torch import Tensor

from .errors import LayoutFlowError, require_between
from .layout import Layout
from .layout.geometry import xywh_from_corners
from .layout.tasks import with_free_elements
from .layout.trajectory import Trajectory
from .model.folder import Model
from .model.runtimes import choose_runtime
from .model.sources import load_model
from .sampling import selection
from .sampling.batching import Sample
from .sampling.inputs import Input, Inputs, each_layout, sample_all
from .sampling.reflow import follow
from .sampling.sampler import Sampler
from .sampling.settings import (
    DEFAULT_STRENGTH,
    FROM_NOISE,
    VARY,
    Keywords,
    Plan,
    Settings,
    Start,
    refining,
)
from .sampling.velocity import VelocityField


class LayoutFlow:
    """A trained model, ready to sample.

    Its methods share the keywords `samples`, `seed`, `task`, `elements`, `add`, `solver`, `steps`,
    `best_of`, `raw`, `guidance`, `guidance_strength`, `noise` and `score`, which `Keywords`
    describes.
    """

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

    def generate(self, layout: Inputs = None, **settings: Unpack[Keywords]) -> list[Layout]:
        """Keep what the layout (or each of many) gives, and generate the rest."""
        return list(self.stream(layout, **settings))

    def stream(self, layouts: Inputs = None, **settings: Unpack[Keywords]) -> Iterator[Layout]:
        """`generate` in constant memory: in input order, each input's samples together."""
        return map(Sample.layout, self._sample(layouts, settings))

    def generate_tensors(
        self, layout: Inputs = None, **settings: Unpack[Keywords]
    ) -> tuple[Tensor, Tensor]:
        """`generate` with no Layout objects, for layouts of one length: boxes (B, N, 4) as x, y,
        width and height in canvas fractions, and indexes (B, N) into `types`."""
        samples = list(self._sample(layout, settings))
        if len({sample.draw.brief.count for sample in samples}) != 1:
            raise LayoutFlowError("tensors need layouts of one length: give `elements`")
        boxes = xywh_from_corners(np.array([sample.corners for sample in samples], np.float32))
        types = np.array([sample.types for sample in samples])
        return torch.from_numpy(boxes), torch.from_numpy(types)

    def trace(
        self, layout: Input | None = None, sample: int = 0, **settings: Unpack[Keywords]
    ) -> Trajectory:
        """Every step on the way to what `generate` returns as its sample number `sample`."""
        require_between("sample", sample, 0, 2**31)
        return next(self._sample(layout, settings, traced=True, numbers=[sample])).trajectory()

    def traces(self, layout: Inputs = None, **settings: Unpack[Keywords]) -> Iterator[Trajectory]:
        """The trajectory of every result of `stream`."""
        return map(Sample.trajectory, self._sample(layout, settings, traced=True))

    def vary(self, layout: Inputs, **settings: Unpack[Keywords]) -> list[Layout]:
        """More like this one: its types and pinned fields stay, and the rest flows from halfway."""
        return [sample.layout() for sample in self._sample(layout, settings, VARY)]

    def vary_traces(self, layout: Inputs, **settings: Unpack[Keywords]) -> Iterator[Trajectory]:
        """The trajectory of every result of `vary`."""
        return map(Sample.trajectory, self._sample(layout, settings, VARY, traced=True))

    def refine(
        self, layout: Input, strength: float = DEFAULT_STRENGTH, **settings: Unpack[Keywords]
    ) -> Layout:
        """Tidy a sketch that is off by about `strength`. Types and pinned fields stay."""
        return next(self.refine_stream(Layout.from_dict(layout), strength, **settings))

    def refine_stream(
        self, layouts: Inputs, strength: float = DEFAULT_STRENGTH, **settings: Unpack[Keywords]
    ) -> Iterator[Layout]:
        """`refine` for many layouts, in constant memory."""
        return map(Sample.layout, self._sample(layouts, settings, refining(strength)))

    def trace_refine(
        self, layout: Input, strength: float = DEFAULT_STRENGTH, **settings: Unpack[Keywords]
    ) -> Trajectory:
        """Every step of `refine`."""
        return next(self.refine_traces(layout, strength, **settings))

    def refine_traces(
        self, layouts: Inputs, strength: float = DEFAULT_STRENGTH, **settings: Unpack[Keywords]
    ) -> Iterator[Trajectory]:
        """The trajectory of every result of `refine_stream`."""
        samples = self._sample(layouts, settings, refining(strength), traced=True)
        return map(Sample.trajectory, samples)

    def reflow(self, before: Input, after: Input) -> Layout:
        """Follow an edit: `after` is `before` with some pinned boxes moved, and the rest make way.

        For a drag, pass its first frame as `before` every time; then nothing can drift.
        """
        return follow(self.sampler, Layout.from_dict(before), Layout.from_dict(after))

    def score(self, layouts: Inputs) -> list[float]:
        """How tidy each complete layout is, as `best_of` ranks them. 0 is flawless."""
        checked = list(each_layout(layouts))
        return selection.scores(self.sampler, checked, list(map(selection.broken_rules, checked)))

    def velocity_field(
        self, layout: Input | None = None, elements: int | None = None
    ) -> VelocityField:
        """The flow for one input as a plain function v(t, x), such as torchdiffeq takes."""
        given = Layout.from_dict(Layout() if layout is None else layout).understood()
        filled = with_free_elements(given, Settings.of({"elements": elements}).elements)
        return VelocityField(self.model, self.sampler.runtime.device, filled)

    def _sample(
        self,
        layouts: Inputs,
        keywords: Keywords,
        start: Start = FROM_NOISE,
        traced: bool = False,
        numbers: Sequence[int] = (),
    ) -> Iterator[Sample]:
        settings = Settings.of(keywords)
        plan = Plan.of(self.config, settings, start, traced)
        return sample_all(self.sampler, layouts, settings, plan, numbers)
