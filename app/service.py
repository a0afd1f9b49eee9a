"""What the canvas asks of the server. Every answer depends on its request alone."""

import base64
import binascii
import tempfile
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from layoutflow import Layout, LayoutFlow, LayoutFlowError, formats
from layoutflow.errors import explain, unknown
from layoutflow.layout.trajectory import Trajectory
from layoutflow.sampling.contents import is_set_as_mockup
from layoutflow.sampling.outlines import in_model_terms
from layoutflow.sampling.selection import shortlist
from layoutflow.sampling.settings import DEFAULT_STRENGTH, Keywords, new_seed

from . import limits, pricing, wire
from .catalogue import Catalogue
from .lanes import Lanes

VARIATIONS, MOCKUP_CANDIDATES, MOST_CANDIDATES = 8, 16, 32
CANDIDATE_WORK = 2800  # of `pricing.flow_work`: about a tenth of a second on two cores


class Sampling(BaseModel):
    solver: str | None = None
    steps: int | None = None


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    action: Literal["generate", "vary", "refine", "compare", "reflow", "draw", "open", "export"]
    model: str | None = None
    layout: Any = None
    before: Any = None  # reflow: the layout as the drag began
    seed: int | None = None
    raw: bool = False
    strength: float = DEFAULT_STRENGTH
    samplers: list[Sampling] = Field([Sampling()], min_length=1, max_length=3)
    name: str = Field("", max_length=255)  # of the file to open or export
    content: str = ""  # of the file to open, in base64
    trajectory: Any = None  # to export
    style: str = "mockup"

    def settings(self, sampler: Sampling, samples: int = 1) -> Keywords:
        chosen: Keywords = {"solver": sampler.solver, "steps": sampler.steps}
        return chosen | {"samples": samples, "seed": self.seed, "raw": self.raw}


class Service:
    def __init__(self, catalogue: Catalogue, lanes: Lanes) -> None:
        self.catalogue, self.lanes = catalogue, lanes

    async def ask(self, data: Any) -> dict[str, Any]:
        """Errors come back as data, since Gradio drops a server function's exceptions."""
        try:
            request = Request.model_validate(data)
            pipeline = self.catalogue[request.model]
            if request.action in ("open", "export"):
                handle = open_file if request.action == "open" else export
                return await self.lanes.files.run(handle, pipeline, request)
            layout = limits.checked(request.layout)
            if request.action == "draw":
                layout.made_by(pipeline.config.canvas, pipeline.config.types)
                return {"pieces": await self.lanes.files.run(wire.pieces, layout)}
            if request.action == "reflow":
                before = limits.checked(request.before)
                moved = await self.lanes.drag.run(pipeline.reflow, before, layout)
                return {"layout": moved.to_dict()}
            samples = VARIATIONS if request.action in ("generate", "vary") else 1
            runs = [request.settings(sampler, samples) for sampler in request.samplers]
            pricing.accepted_seconds(pipeline, layout, runs)
            return await self.lanes.generate.run(sample, pipeline, layout, request)
        except ValidationError as error:
            return {"error": str(explain(error))}
        except LayoutFlowError as error:
            return {"error": str(error)}


def sample(pipeline: LayoutFlow, layout: Layout, request: Request) -> dict[str, Any]:
    seed = request.seed = new_seed() if request.seed is None else request.seed
    if request.action == "refine":
        trace = pipeline.trace_refine(layout, request.strength, seed=seed, raw=request.raw)
        runs = [wire.pack(trace) | {"sample": 0}]
    elif request.action == "compare":
        runs = [
            wire.pack(pipeline.trace(layout, **request.settings(sampler)))
            | {"sample": 0, "solver": sampler.solver or pipeline.config.solver}
            for sampler in request.samplers
        ]
    else:
        settings = request.settings(request.samplers[0])
        best = variations(pipeline, layout, settings, varied=request.action == "vary")
        runs = [wire.pack(trace) | {"sample": number} for number, trace in best]
    return {"seed": seed, "runs": runs}


def variations(
    pipeline: LayoutFlow, layout: Layout, settings: Keywords, varied: bool = False
) -> list[tuple[int, Trajectory]]:
    """The best eight of as many samples as there is time for, each with its number."""
    affordable = CANDIDATE_WORK // pricing.flow_work(pipeline, layout, settings)
    affordable -= affordable % 2  # an odd one would leave a core waiting
    spare = layout.elements and not settings.get("raw")
    settings = settings.copy()
    least = (
        MOCKUP_CANDIDATES
        if is_set_as_mockup(in_model_terms(layout, pipeline.config))
        else VARIATIONS
    )
    settings["samples"] = min(MOST_CANDIDATES, max(least, affordable)) if spare else VARIATIONS
    traces = list((pipeline.vary_traces if varied else pipeline.traces)(layout, **settings))
    if not layout.elements:  # their lengths differ, and short layouts have fewer flaws
        return list(enumerate(traces))
    results = [trace.layout for trace in traces]
    return [
        (number, traces[number])
        for number in shortlist(results, pipeline.score(results), VARIATIONS)
    ]


def open_file(pipeline: LayoutFlow, request: Request) -> dict[str, Any]:
    try:
        content = base64.b64decode(request.content)
    except (binascii.Error, ValueError):
        raise LayoutFlowError("the upload was damaged on its way") from None
    notes: list[str] = []
    layouts = formats.parse(content, request.name, limits.MAX_UPLOAD_BYTES, notes.append)
    first, *more = islice(layouts, 2)
    layout = limits.checked(first if first.elements else first.understood())
    return {"layout": wire.editable(layout, pipeline), "more": bool(more), "notes": notes}


def export(pipeline: LayoutFlow, request: Request) -> dict[str, Any]:
    if request.name not in formats.EXTENSIONS:
        raise unknown("format", request.name, formats.EXTENSIONS)
    item: Any = (
        wire.unpack(request.trajectory, pipeline)
        if request.name == ".gif"
        else limits.checked(request.layout)
    )
    if isinstance(item, Layout):
        item.made_by(pipeline.config.canvas, pipeline.config.types)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"layout{request.name}")
        item.save(path, request.style)
        return {"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()}
