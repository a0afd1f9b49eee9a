"""An edit to an outline's text or to its layout becomes both, and a mock-up that has moved little."""

from typing import Any

import numpy as np

from layoutflow import Layout, LayoutFlowError
from layoutflow.editing import text
from layoutflow.editing.dropping import dropped
from layoutflow.editing.matching import Origins, carried_over, match
from layoutflow.editing.mending import Fault, mended
from layoutflow.layout.trajectory import Trajectory
from layoutflow.layout.tree import Node, tree_of
from layoutflow.sampling.settings import new_seed

from . import pricing, wire
from .catalogue import Catalogue
from .request import Request

CANDIDATES = 4  # beside the sample on view
MANY = 20
STEADY = 0.025  # of the canvas's width


def write(catalogue: Catalogue, earlier: Layout, request: Request) -> dict[str, Any]:
    """If the outline has faults, the answer has them, and a mock-up of what can be made out."""
    answer: dict[str, Any] = {"outline": request.outline}
    tree = tree_of(earlier)
    if drop := request.dropped:
        if drop.index >= len(earlier.elements):
            raise LayoutFlowError(f"there is no element {drop.index}")
        tree, place, is_home, region = dropped(earlier, drop.index, drop.point)
        answer |= {"place": place, "isHome": is_home, "region": region}
        if place in drop.known or (is_home and _says(request.outline, earlier)):
            return answer
    if request.edited == "layout":
        usual = catalogue[request.model].config.page_in_points
        answer["outline"] = text.rewritten(request.outline, earlier, tree, usual)
        readable, faults = answer["outline"], list[Fault]()
    else:
        types = [name for pipeline in catalogue.pipelines.values() for name in pipeline.types]
        readable, faults = mended(request.outline, types)
    try:
        mockup = _mockup(catalogue, readable, earlier, tree, request)
    except LayoutFlowError as error:
        mockup, faults = {}, faults or [Fault.of(error)]
    if faults and _loses_a_pin(earlier, mockup.get("origins", ())):
        mockup = {}
    return answer | mockup | ({"faults": [one._asdict() for one in faults]} if faults else {})


def _loses_a_pin(earlier: Layout, origins: Origins) -> bool:
    """As a line would that was left out for a slip."""
    gone = (element for index, element in enumerate(earlier.elements) if index not in origins)
    return any(element.name or {*element.given()} - {"type"} for element in gone)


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

    def moves(number: int) -> np.ndarray:
        boxes = (
            np.array([one.elements[i].box_values() for i in placed])
            for one in (traces[number].layout, brief)
        )
        return abs(np.subtract(*boxes))

    def movement(number: int) -> float:
        """Things are pushed up or down by any edit, so that counts for less."""
        return float((moves(number) @ (1, 0.25, 1, 1)).sum())

    def is_steady_enough() -> bool:
        """For a drag, which has little time to try others: none at all, with many boxes."""
        return len(placed) > MANY or bool(np.median(moves(request.sample)[:, 0]) < STEADY)

    is_rearranged = origins != list(range(len(earlier.elements)))
    if placed and is_rearranged and not (request.dropped and is_steady_enough()):
        traces = dict(enumerate(pipeline.traces(translation.layout, **settings))) | traces
    number = min(reversed(traces), key=movement) if placed else request.sample
    translation.restore(traces[number].layout)
    return number, traces[number]
