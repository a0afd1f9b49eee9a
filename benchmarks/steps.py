"""Plot quality against time by step count: `steps MODEL DATA`. It writes docs/images/steps.png."""

import sys
from typing import Any

import plotly.graph_objects as go

from layoutflow import LayoutFlow, formats
from layoutflow.datasets.boxes import to_boxes
from layoutflow.evaluation.judge import Judge, frechet_distance
from layoutflow.model.folder import JUDGE

from .driver import chromium
from .pictures import IMAGES
from .timing import seconds

STEPS = (6, 8, 11, 16, 24, 48)
LABEL_PLACES = {"corrected": "bottom left", "multistep": "top right"}


def main(model: str, data: str) -> None:
    pipeline, layouts = LayoutFlow.from_pretrained(model, "cpu"), list(formats.read(data))
    assert pipeline.model.folder is not None
    judge = Judge.load(pipeline.model.folder / JUDGE, len(pipeline.types))
    real = judge.features([to_boxes(layout, pipeline.config) for layout in layouts])

    def point(solver: str, steps: int) -> tuple[float, float]:
        settings: dict[str, Any] = {"solver": solver, "steps": steps}
        results = pipeline.stream(layouts, task="unconditional", seed=0, **settings)
        features = judge.features([to_boxes(one, pipeline.config) for one in results])
        time = seconds(lambda seed: pipeline.generate(elements=10, seed=seed, **settings), 30, 2)
        return 1e3 * time, frechet_distance(features, real)

    figure = go.Figure()
    for solver, place in LABEL_PLACES.items():
        times, fids = zip(*(point(solver, steps) for steps in STEPS), strict=True)
        figure.add_scatter(
            x=times, y=fids, text=STEPS, name=solver, mode="lines+markers+text", textposition=place
        )
    figure.update_layout(template="simple_white", width=720, height=380, margin={"t": 30, "r": 60})
    figure.update_layout(legend={"title": "solver; labels are steps", "x": 0.7})
    figure.update_xaxes(title="milliseconds for one layout of 10 elements", rangemode="tozero")
    figure.update_yaxes(title=f"unconditional FID, {model}", type="log")
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(figure.to_html(config={"staticPlot": True}))
        page.locator(".js-plotly-plot").screenshot(path=IMAGES / "steps.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
