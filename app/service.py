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
from layoutflow.settings import DEFAULT_STRENGTH, new_seed

from . import limits, pricing, wire
from .catalogue import Catalogue
from .lanes import Lanes

VARIATIONS, MOST_CANDIDATES = 8, 32
CANDIDATE_WORK = 2800  # of `pricing.flow_work`: about a tenth of a second on two cores


class Sampling(BaseModel):
    solver: str | None = None
    steps: int | None = None


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    action: Literal["generate", "vary", "refine", "compare", "reflow", "open", "export"]
    model: str | None = None
    layout: Any = None
    before: Any = None  # reflow: the layout as the drag began
    seed: int | None = None
    raw: bool = False
    strength: float = DEFAULT_STRENGTH
    samplers: list[Sampling] = Field([Sampling()], min_length=1, max_length=3)
    name: str = Field("", max_length=255)  # of the file to open or export
    content: str = ""  # of the file to open, in base64
    flow: Any = None  # the trajectory to export


class Service:
    def __init__(self, catalogue: Catalogue, lanes: Lanes) -> None:
        self.catalogue, self.lanes = catalogue, lanes

    async def ask(self, data: Any) -> dict[str, Any]:
        """Errors come back as data, since Gradio drops a server function's exceptions."""
        try:
            request = Request.model_validate(data)
            flow = self.catalogue[request.model]
            if request.action in ("open", "export"):
                handle = open_file if request.action == "open" else export
                return await self.lanes.files.run(handle, flow, request)
            layout = limits.checked(request.layout)
            if request.action == "reflow":
                before = limits.checked(request.before)
                moved = await self.lanes.drag.run(flow.reflow, before, layout)
                return {"layout": moved.to_dict()}
            samples = VARIATIONS if request.action in ("generate", "vary") else 1
            common = {"samples": samples, "seed": request.seed, "raw": request.raw}
            pricing.accepted_seconds(flow, layout, [common | dict(s) for s in request.samplers])
            return await self.lanes.generate.run(sample, flow, layout, request)
        except ValidationError as error:
            return {"error": str(explain(error))}
        except LayoutFlowError as error:
            return {"error": str(error)}


def sample(flow: LayoutFlow, layout: Layout, request: Request) -> dict[str, Any]:
    seed = new_seed() if request.seed is None else request.seed
    common = {"seed": seed, "raw": request.raw}
    if request.action == "refine":
        runs = [wire.pack(flow.trace_refine(layout, request.strength, **common)) | {"sample": 0}]
    elif request.action == "compare":
        runs = [
            wire.pack(flow.trace(layout, **common, **dict(sampler)))
            | {"sample": 0, "solver": sampler.solver or flow.config.solver}
            for sampler in request.samplers
        ]
    else:
        like, settings = request.action == "vary", common | dict(request.samplers[0])
        runs = [
            wire.pack(trace) | {"sample": k}
            for k, trace in variations(flow, layout, like, **settings)
        ]
    return {"seed": seed, "runs": runs}


def variations(flow: LayoutFlow, layout: Layout, like: bool = False, **settings: Any) -> list[Any]:
    """The best eight of as many samples as there is time for, each with its number."""
    # Short layouts have fewer flaws, so samples whose length is drawn are not ranked.
    if not layout.elements:
        return list(enumerate(flow.traces(layout, like, samples=VARIATIONS, **settings)))
    affordable = CANDIDATE_WORK // pricing.flow_work(flow, layout, **settings)
    affordable -= affordable % 2  # an odd one would leave a core waiting
    count = VARIATIONS if settings.get("raw") else min(MOST_CANDIDATES, max(VARIATIONS, affordable))
    traces = list(flow.traces(layout, like, samples=count, **settings))
    scores = flow.score([trace.layout for trace in traces])
    return sorted(enumerate(traces), key=lambda pair: -scores[pair[0]])[:VARIATIONS]


def open_file(flow: LayoutFlow, request: Request) -> dict[str, Any]:
    try:
        content = base64.b64decode(request.content)
    except (binascii.Error, ValueError):
        raise LayoutFlowError("the upload was damaged on its way") from None
    notes: list[str] = []
    layouts = formats.parse(content, request.name, limits.MAX_UPLOAD_BYTES, notes.append)
    first, *more = islice(layouts, 2)
    layout = limits.checked(first if first.elements else first.understood())
    return {"layout": wire.editable(layout, flow), "more": bool(more), "notes": notes}


def export(flow: LayoutFlow, request: Request) -> dict[str, Any]:
    if request.name not in formats.EXTENSIONS:
        raise unknown("format", request.name, formats.EXTENSIONS)
    item: Any = (
        wire.unpack(request.flow, flow)
        if request.name == ".gif"
        else limits.checked(request.layout)
    )
    if isinstance(item, Layout):
        item.made_by(flow.config.canvas, flow.config.types)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"layout{request.name}")
        item.save(path)
        return {"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()}
