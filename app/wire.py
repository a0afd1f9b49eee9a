"""Layouts and trajectories as the browser holds them."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np

from layoutflow import Layout, LayoutFlow, LayoutFlowError
from layoutflow.drawing.scene import scene_of
from layoutflow.drawing.svg import markup
from layoutflow.layout import AXES, BOX_FIELDS, CANVAS
from layoutflow.layout.trajectory import Trajectory
from layoutflow.sampling.outlines import in_model_terms

from .limits import MAX_STEPS, checked
from .translating import best_informed, knows

SCALE = 4096  # numbers travel as 16-bit fixed point: nested lists are many times slower


def editable(
    layout: Layout, pipeline: LayoutFlow, others: Sequence[LayoutFlow] = ()
) -> dict[str, Any]:
    """A layout in the one form that the canvas edits: pins listed, and rules by index. Types that
    this model lacks may be those of the `others`."""
    pipeline = best_informed(layout, [pipeline, *others])
    layout = in_model_terms(layout, pipeline.config)
    data = layout.to_dict()
    for index, (element, item) in enumerate(zip(layout.elements, data["elements"], strict=True)):
        pins = set(element.given())
        for start, centre, size in AXES:
            if centre in pins:
                pins ^= {centre}
                pins |= {size if start in pins else start if size in pins else centre}
            if element.value(start) is not None:
                item.pop(centre, None)
        item |= {
            field: element.value(field) for field in BOX_FIELDS if element.value(field) is not None
        }
        item["pinned"] = sorted(pins)
        if element.type is not None:
            config = next(
                (one.config for one in (pipeline, *others) if knows(one.config, element.type)),
                pipeline.config,
            )
            item["type"] = config.types[config.type_index(element.type, layout.where(index))]
    for rule, item in zip(layout.rules or (), data.setdefault("rules", []), strict=True):
        if key := {"rows": "rows", "group": "parts"}.get(rule.rule):
            item[key] = [[layout.index(member) for member in listed] for listed in item[key]]
        else:
            members = ("canvas" if index == CANVAS else index for index in layout.members(rule))
            item |= zip("ab", members, strict=False)
    return data


def pieces(layout: Layout) -> list[dict[str, Any] | None]:
    """Each element's part of the mock-up, as SVG in points; None for one that has no box yet."""
    placed = [index for index, element in enumerate(layout.elements) if element.is_placed]
    if len(placed) < len(layout.elements):
        shown = layout.changed(elements=[layout.elements[index] for index in placed], rules=None)
    else:
        shown = layout
    drawn: list[dict[str, Any] | None] = [None] * len(layout.elements)
    for depth, piece in enumerate(scene_of(shown).pieces):
        size = {"width": piece.box.width or 1, "height": piece.box.height or 1}
        drawn[placed[piece.number]] = size | {"depth": depth, "markup": markup(piece.marks)}
    return drawn


def pack(trajectory: Trajectory) -> dict[str, Any]:
    """For each step and element: its box, its predicted box, then its type probabilities."""
    numbers = np.concatenate([trajectory.boxes, trajectory.predicted, trajectory.probabilities], -1)
    fixed = (numbers * SCALE).round().clip(-(2**15), 2**15 - 1).astype("<i2")
    return {
        "layout": trajectory.layout.to_dict(),
        "pieces": pieces(trajectory.layout),
        "times": trajectory.times.round(5).tolist(),
        "numbers": base64.b64encode(fixed.tobytes()).decode(),
        "pathLength": round(trajectory.path_length, 3),
    }


def unpack(data: Any, pipeline: LayoutFlow) -> Trajectory:
    """The inverse of `pack`, so that the server need remember nothing."""
    try:
        layout, times = checked(data["layout"]), np.array(data["times"], float).ravel()
        fixed = np.frombuffer(base64.b64decode(data["numbers"]), "<i2")
        numbers = fixed.reshape(len(times), len(layout.elements), 8 + len(pipeline.types)) / SCALE
        if not (2 <= len(times) <= MAX_STEPS + 2 and layout.elements):
            raise ValueError
    except (KeyError, TypeError, ValueError):
        raise LayoutFlowError("there is no flow to show; generate a layout first") from None
    layout.made_by(pipeline.config.canvas, pipeline.config.types)
    return Trajectory(layout, pipeline.types, times, *np.split(numbers, [4, 8], -1))
