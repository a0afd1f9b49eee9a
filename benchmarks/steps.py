"""Plot quality against time by step count: `steps MODEL DATA`. It writes docs/images/steps.png."""

import sys

import plotly.graph_objects as go

from layoutflow import LayoutFlow, formats
from layoutflow.dataset import to_boxes
from layoutflow.evaluation.judge import Judge, frechet_distance
from layoutflow.model.folder import JUDGE

from .driver import chromium
from .pictures import IMAGES
from .timing import seconds

STEPS = (4, 6, 8, 12, 16, 24, 48)


def main(model: str, data: str) -> None:
    flow, layouts = LayoutFlow.from_pretrained(model, "cpu"), list(formats.read(data))
    assert flow.model.folder is not None
    judge = Judge.load(flow.model.folder / JUDGE, len(flow.types))
    real = judge.features([to_boxes(layout, flow.config) for layout in layouts])

    def point(steps: int) -> tuple[float, float]:
        results = flow.stream(layouts, task="unconditional", steps=steps, seed=0)
        fid = frechet_distance(
            judge.features([to_boxes(one, flow.config) for one in results]), real
        )
        return 1e3 * seconds(
            lambda seed: flow.generate(elements=10, steps=steps, seed=seed), 30, 2
        ), fid

    times, fids = zip(*map(point, STEPS), strict=True)
    labels = [f"{steps} steps" for steps in STEPS]
    figure = go.Figure(
        go.Scatter(
            x=times,
            y=fids,
            text=labels,
            mode="lines+markers+text",
            textposition="top right",
            cliponaxis=False,
        )
    )
    figure.update_layout(template="simple_white", width=720, height=380, margin={"t": 30, "r": 60})
    figure.update_xaxes(title="milliseconds for one layout of 10 elements", rangemode="tozero")
    figure.update_yaxes(title=f"unconditional FID, {model}", type="log")
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(figure.to_html(config={"staticPlot": True}))
        page.locator(".js-plotly-plot").screenshot(path=IMAGES / "steps.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
