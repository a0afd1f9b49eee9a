"""An edit to an outline's text or to its layout becomes both, and a mock-up that has moved little."""

import re
from typing import Any

import numpy as np

from layoutflow import Layout, LayoutFlowError
from layoutflow.editing import text
from layoutflow.editing.dropping import dropped
from layoutflow.editing.matching import Origins, carried_over, match
from layoutflow.layout.trajectory import Trajectory
from layoutflow.layout.tree import Node, tree_of
from layoutflow.sampling.settings import new_seed

from . import pricing, wire
from .catalogue import Catalogue
from .request import Request

CANDIDATES = 4  # beside the sample on view


def write(catalogue: Catalogue, earlier: Layout, request: Request) -> dict[str, Any]:
    """If the outline has a fault, the answer still has the outline, and the line."""
    answer: dict[str, Any] = {"outline": request.outline}
    tree = tree_of(earlier)
    if drop := request.dropped:
        if drop.index >= len(earlier.elements):
            raise LayoutFlowError(f"there is no element {drop.index}")
        tree, place, is_home = dropped(earlier, drop.index, drop.point)
        answer |= {"place": place, "isHome": is_home}
        if place == drop.known or (is_home and _says(request.outline, earlier)):
            return answer
    if request.edited == "layout":
        answer["outline"] = text.rewritten(
            request.outline, earlier, tree, catalogue[request.model].config.page_in_points
        )
    try:
        return answer | _mockup(catalogue, answer["outline"], earlier, tree, request)
    except LayoutFlowError as error:
        found = re.match(rf"{text.ORIGIN}(?:, line (\d+))?[:,] (.*)", str(error), re.S)
        line, cause = (found[1] and int(found[1]), found[2]) if found else (None, str(error))
        return answer | {"fault": {"line": line, "cause": cause}}


def _says(outline: str, layout: Layout) -> bool:
    """The text has these elements already, as it has not if one was drawn or changed."""
    lines = text.rewritten(outline, layout, tree_of(layout), layout.canvas)
    return text.read(lines).elements == text.read(outline).elements


def _mockup(
    catalogue: Catalogue, outline: str, earlier: Layout, tree: Node, request: Request
) -> dict[str, Any]:
    written, order = text.read(outline), tree.elements
    matches = match([earlier.elements[index] for index in order], written.elements)
    origins = [None if place is None else order[place] for place in matches]
    answer = {
        "origins": origins,
        "lines": written.provenance.lines,
        "themed": "theme" in written.own,
    }
    written.canvas = (
        written.canvas or earlier.canvas or catalogue[request.model].config.page_in_points
    )
    brief = request.checked(carried_over(written, earlier, origins))
    editable = catalogue.editable(brief, request.model)
    if not brief.elements:
        return answer | {"layout": editable}

    request.seed = new_seed() if request.seed is None else request.seed
    brief = request.checked(editable).with_provenance(brief.provenance)
    number, trace = _steadiest(catalogue, brief, earlier, origins, request)
    run = wire.pack(trace) | {
        "model": catalogue.name(request.model),
        "sample": number,
        "seed": str(request.seed),
    }
    return answer | {"layout": run["layout"], "run": run, "seed": str(request.seed)}


def _steadiest(
    catalogue: Catalogue, brief: Layout, earlier: Layout, origins: Origins, request: Request
) -> tuple[int, Trajectory]:
    """The sample on view, if only words have changed. Other edits change the flow's choices, so of a
    few samples it is the one whose boxes are nearest to where they were."""
    pipeline, translation = catalogue[request.model], catalogue.translated(brief, request.model)
    settings = request.settings(request.samplers[0], CANDIDATES)
    pricing.accepted_seconds(pipeline, brief, [settings])
    traces = {request.sample: pipeline.trace(translation.layout, request.sample, **settings)}
    placed = [
        i for i, origin in enumerate(origins) if origin is not None and brief.elements[i].is_placed
    ]

    def movement(number: int) -> float:
        """Things are pushed up or down by any edit, so that counts for less."""
        boxes = (
            np.array([one.elements[i].box_values() for i in placed])
            for one in (traces[number].layout, brief)
        )
        return float((abs(np.subtract(*boxes)) @ (1, 0.25, 1, 1)).sum())

    if placed and origins != list(range(len(earlier.elements))):
        traces = dict(enumerate(pipeline.traces(translation.layout, **settings))) | traces
    number = min(reversed(traces), key=movement) if placed else request.sample
    translation.restore(traces[number].layout)
    return number, traces[number]
