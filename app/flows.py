"""The flows that the canvas plays: variations, refinements and comparisons."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from layoutflow import Layout, LayoutFlow
from layoutflow.layout.trajectory import Trajectory
from layoutflow.sampling.contents import is_set_as_mockup
from layoutflow.sampling.outlines import in_model_terms
from layoutflow.sampling.selection import shortlist
from layoutflow.sampling.settings import Keywords, new_seed

from . import pricing, wire
from .catalogue import Catalogue
from .request import Request, Sampling

VARIATIONS, MOCKUP_CANDIDATES, MOST_CANDIDATES = 8, 16, 32
CANDIDATE_WORK = 2800  # of `pricing.flow_work`: about a tenth of a second on two cores


def require_affordable(catalogue: Catalogue, layout: Layout, request: Request) -> None:
    """A varied sample is reached through those before it."""
    is_varied = request.action == "compare" and request.start == "vary"
    samples = (
        VARIATIONS if request.action in ("generate", "vary") else 1 + is_varied * request.sample
    )
    runs = [request.settings(sampler, samples) for sampler in request.samplers]
    pricing.accepted_seconds(catalogue[request.model], layout, runs)


def sample(catalogue: Catalogue, layout: Layout, request: Request) -> dict[str, Any]:
    request.seed = new_seed() if request.seed is None else request.seed
    samplers = request.samplers if request.action == "compare" else request.samplers[:1]
    runs = [run for sampler in samplers for run in _runs(catalogue, layout, request, sampler)]
    return {"seed": str(request.seed), "runs": runs}  # the browser's numbers end at 2**53


def _runs(
    catalogue: Catalogue, layout: Layout, request: Request, sampler: Sampling
) -> Iterator[dict[str, Any]]:
    model = catalogue.name(sampler.model or request.model)
    pipeline, translation = catalogue[model], catalogue.translated(layout, model)
    settings, brief = request.settings(sampler), translation.layout
    start = request.start if request.action == "compare" else request.action
    if start == "refine":
        traces = [(0, pipeline.trace_refine(brief, request.strength, **settings))]
    elif request.action != "compare":
        traces = variations(pipeline, brief, settings, varied=start == "vary")
    elif start == "vary":
        varied = pipeline.vary_traces(brief, **request.settings(sampler, request.sample + 1))
        traces = [(request.sample, next(islice(varied, request.sample, None)))]
    else:
        traces = [(request.sample, pipeline.trace(brief, request.sample, **settings))]
    for number, trace in traces:
        translation.restore(trace.layout)
        solver = sampler.solver or pipeline.config.solver
        yield wire.pack(trace) | {
            "model": model,
            "solver": solver,
            "sample": number,
            "seed": str(request.seed),
        }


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
