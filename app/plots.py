"""Charts of one trajectory. The browser moves each chart's first shape, a cursor, with the slider."""

from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go

from layoutflow.datasets.boxes import Boxes
from layoutflow.drawing.boxes import colour
from layoutflow.evaluation.measures import measure_each
from layoutflow.layout import BOX_FIELDS
from layoutflow.layout.geometry import corners_from_xywh
from layoutflow.layout.trajectory import Trajectory
from layoutflow.model.config import ModelConfig

from . import wire
from .catalogue import Catalogue
from .request import Request

SHOWN_TYPES = 5
INK, GRID = "#7b8494", "rgba(128, 128, 128, 0.2)"  # legible in both themes
COLOURS = ("#6366f1", "#e11d48", "#0d9488", "#d97706")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


def charts(catalogue: Catalogue, request: Request) -> dict[str, Any]:
    """Each with a plain name, and a line on how to read it."""
    pipeline = catalogue[request.model]
    trajectory = wire.unpack(request.trajectory, pipeline)
    element = min(request.position, len(trajectory.layout.elements) - 1)
    figures = {
        "Where the box is": (
            "Its place and size, as shares of the canvas.",
            coordinates(trajectory, element),
        ),
        "What the box is": (
            "How likely the network finds each type.",
            type_probabilities(trajectory, element),
        ),
        "Overlap": (
            "How much all the boxes cover each other.",
            tidiness(trajectory, pipeline.config, "overlap"),
        ),
        "Misalignment": (
            "How far edges are from lining up.",
            tidiness(trajectory, pipeline.config, "alignment"),
        ),
    }
    return {
        "charts": [
            {"title": title, "line": line, "figure": figure.to_plotly_json()}
            for title, (line, figure) in figures.items()
        ]
    }


def coordinates(trajectory: Trajectory, element: int) -> go.Figure:
    lines = zip(BOX_FIELDS, trajectory.boxes[:, element].T, COLOURS, strict=True)
    return _chart(trajectory.times, list(lines))


def type_probabilities(trajectory: Trajectory, element: int) -> go.Figure:
    chances = trajectory.probabilities[:, element]
    likeliest = [k for k in np.argsort(-chances.max(0))[:SHOWN_TYPES] if chances[:, k].max() > 0.01]
    lines = [(trajectory.types[k], chances[:, k], colour(trajectory.types[k])) for k in likeliest]
    figure = _chart(trajectory.times, lines)
    return figure.update_yaxes(range=(-0.03, 1.03))


def tidiness(trajectory: Trajectory, config: ModelConfig, measure: str) -> go.Figure:
    types = trajectory.probabilities.argmax(-1)
    boxes, predicted = (
        measure_each(Boxes(_upright(part), types), config)[measure]
        for part in (trajectory.boxes, trajectory.predicted)
    )
    lines = [("boxes", boxes, COLOURS[0]), ("best guess", predicted, COLOURS[2])]
    if measure in config.real_scores:
        lines.append(("real data", np.full(len(boxes), config.real_scores[measure]), INK))
    return _chart(trajectory.times, lines)


def _upright(boxes: np.ndarray) -> np.ndarray:
    """Corners, in order even where noise has made a size negative."""
    return np.sort(corners_from_xywh(boxes).reshape(*boxes.shape[:-1], 2, 2), -2).reshape(
        boxes.shape
    )


def _chart(times: np.ndarray, lines: list[tuple[str, np.ndarray, str]]) -> go.Figure:
    traces = [
        go.Scatter(
            x=times.tolist(),
            y=values.tolist(),
            name=escape(name),
            mode="lines",
            line={"color": ink, "dash": dash},
        )
        for (name, values, ink), dash in zip(lines, DASHES, strict=False)
    ]
    cursor = {
        "type": "line",
        "x0": 1,
        "x1": 1,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"color": INK},
    }
    layout = {
        "template": "none",
        "height": 130,
        "margin": {"l": 30, "r": 4, "t": 4, "b": 22},
        "font": {"color": INK, "size": 11},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "xaxis": {"gridcolor": GRID, "zeroline": False, "tickprefix": "t=", "ticklabelstandoff": 6},
        "yaxis": {"gridcolor": GRID, "zeroline": False},
        "showlegend": True,
        "legend": {"orientation": "h", "y": -0.25, "font": {"size": 10}, "itemwidth": 30},
        "shapes": [cursor],
    }
    return go.Figure(traces, layout)
