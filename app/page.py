"""The page: Gradio's controls around the canvas, and the charts below it.

The controls talk to the canvas in the browser, through `window.layoutflow`.
"""

from functools import partial
from typing import Any

import gradio as gr

from layoutflow import LayoutFlowError
from layoutflow.flow.solvers import SOLVERS
from layoutflow.sampling.settings import DEFAULT_STRENGTH

from . import plots, wire
from .api import add_api
from .canvas import build_canvas
from .catalogue import Catalogue
from .lanes import Lanes
from .limits import MAX_STEPS, MAX_WAITING
from .presets import TASKS
from .service import Service

SOLVER_CHOICES = [("the model's own", ""), *((name, name) for name in SOLVERS)]
EXPLANATION = """\
**How it works.** Every box starts as random numbers. At each step the network guesses the final
layout (the *ghost*), and each box moves a little towards its guess (the *arrow*). Early guesses are
blurry averages, so the *trails* bend. Drag the slider to see it."""
COMPARISON = """\
Side by side, on the same noise. One model drives all three: its guess of the clean layout also gives
the score that diffusion samplers need."""


def build_page(catalogue: Catalogue) -> gr.Blocks:
    lanes = Lanes()
    with gr.Blocks(title="LayoutFlow", fill_width=True, analytics_enabled=False) as page:
        with gr.Row(elem_id="top"):
            with gr.Column(scale=0, min_width=240, elem_id="controls"):
                settings = _controls(catalogue)
            with gr.Column(min_width=300, elem_id="workspace"):
                canvas = build_canvas(Service(catalogue, lanes))
        canvas.synced(None, None, settings, js="() => window.layoutflow.settings()")
        _charts(canvas, catalogue, lanes)
        add_api(catalogue, lanes)
    return page.queue(max_size=4 * MAX_WAITING)


def _tell(listen: Any, method: str, *inputs: gr.components.Component) -> None:
    listen(None, list(inputs), js=f"(...values) => {{ window.layoutflow?.{method}(...values); }}")


def _controls(catalogue: Catalogue) -> list[gr.components.Component]:
    """Returns those that the canvas sets, when it restores work or follows a link."""
    gr.Markdown("## LayoutFlow")
    model = gr.Dropdown(list(catalogue.pipelines), label="Model", filterable=False, elem_id="model")
    choices = [(label, task) for task, (label, _) in TASKS.items()]
    task = gr.Radio(choices, value=choices[0][1], label="Task", elem_id="task")
    generate = gr.Button("Generate", variant="primary", elem_id="generate")

    with gr.Accordion("Advanced", open=False):
        seed = gr.Textbox(label="Seed", placeholder="a new one each time", max_lines=1)
        steps = gr.Textbox(
            label="Steps", placeholder=f"the solver's own; up to {MAX_STEPS}", max_lines=1
        )
        solver = gr.Dropdown(SOLVER_CHOICES, label="Solver", filterable=False)
        strength = gr.Slider(0.005, 0.05, DEFAULT_STRENGTH, step=0.001, label="Refinement strength")
        raw = gr.Checkbox(label="Raw model, with no clean-up")
    with gr.Accordion("Compare samplers", open=False):
        gr.Markdown(COMPARISON)
        paper = gr.Button("Flow, DDIM and DDPM", size="md")
        other = gr.Dropdown(SOLVER_CHOICES, value="euler", label="Other solver", filterable=False)
        other_steps = gr.Slider(1, MAX_STEPS, 4, step=1, label="Other steps")
        pair = gr.Button("Advanced settings against these", size="md")
    gr.Markdown(EXPLANATION, elem_id="explanation")

    _tell(model.input, "pickModel", model)
    _tell(task.input, "pickTask", task)
    advanced: list[Any] = [seed, steps, solver, strength, raw]
    _tell(partial(gr.on, [control.change for control in advanced]), "configure", *advanced)
    _tell(generate.click, "generate", *advanced)
    _tell(paper.click, "compareWithDiffusion")
    _tell(pair.click, "compareWith", other, other_steps)
    return [model, task, seed]


def _charts(canvas: gr.HTML, catalogue: Catalogue, lanes: Lanes) -> None:
    with gr.Accordion("Charts of this flow", open=False, elem_id="charts") as fold, gr.Row():
        charts = [gr.Plot(show_label=False, min_width=260) for _ in range(4)]

    def draw(data: dict[str, Any]) -> list[Any]:
        pipeline = catalogue[data.get("model")]
        trajectory, element = wire.unpack(data.get("trajectory"), pipeline), data.get("element", 0)
        element = int(element) if element in range(len(trajectory.layout.elements)) else 0
        return [
            plots.coordinates(trajectory, element),
            plots.type_probabilities(trajectory, element),
            *(
                plots.tidiness(trajectory, pipeline.config, name)
                for name in ("overlap", "alignment")
            ),
        ]

    async def update(event: gr.EventData) -> list[Any]:
        try:
            return await lanes.files.run(draw, event._data if isinstance(event._data, dict) else {})
        except LayoutFlowError:  # no flow yet, or none since the last edit
            return [None] * len(charts)

    hidden: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}
    canvas.charted(update, None, charts, trigger_mode="always_last", **hidden)
    for chart in charts:
        _tell(chart.change, "moveCursors")
    fold.expand(None, js="() => window.layoutflow.showCharts(true)")
    fold.collapse(None, js="() => window.layoutflow.showCharts(false)")
