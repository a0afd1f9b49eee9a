"""The web API, for gradio_client and as MCP tools. The docstrings are what callers read."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import gradio as gr
from gradio.utils import get_function_description

from layoutflow import Layout, LayoutFlowError
from layoutflow.editing import text
from layoutflow.layout import json_schema
from layoutflow.sampling.settings import DEFAULT_STRENGTH, Keywords, new_seed

from . import guide, limits, pricing
from .catalogue import Catalogue
from .lanes import Lanes
from .pictured import MOST_LAYOUTS, Pictured, pictured
from .zero_gpu import ZeroGpu


def add_api(catalogue: Catalogue, lanes: Lanes) -> None:
    gpu = ZeroGpu(catalogue) if catalogue.bulk_pipelines else None

    async def generate(
        layout: dict | None = None,
        model: str = catalogue.default,
        samples: int = 1,
        seed: int | None = None,
        best_of: int = 1,
        steps: int | None = None,
        raw: bool = False,
    ) -> list[dict]:
        """Generate layouts. What the layout gives is kept exactly; what it leaves out is generated.

        Args:
            layout: Such as {"canvas": {"width": 360, "height": 640}, "elements": [{"type": "Toolbar"}, {}]}.
            model: A name that the models endpoint lists, with the types it knows.
            samples: How many layouts to return.
            seed: The same seed gives the same layouts.
            best_of: Candidates to draw for each sample, of which the tidiest is kept.
            steps: Solver steps.
            raw: Skip the clean-up.

        Returns:
            The layouts, with every element's type, x, y, width and height filled in.
        """
        settings: Keywords = {
            "samples": samples,
            "seed": seed,
            "best_of": best_of,
            "steps": steps,
            "raw": raw,
        }
        with _as_gradio_error():
            pipeline, brief = catalogue[model], limits.checked({} if layout is None else layout)
            pricing.accepted_seconds(pipeline, brief, [settings])
            if gpu and (answer := await gpu.generate(catalogue.name(model), brief, settings)):
                return answer
            results = await lanes.generate.run(partial(pipeline.generate, brief, **settings))
            return [result.to_dict() for result in results]

    async def refine(
        layout: dict,
        model: str = catalogue.default,
        strength: float = DEFAULT_STRENGTH,
        seed: int | None = None,
    ) -> dict:
        """Tidy a rough layout. Types, and fields listed in an element's `pinned`, stay as they are.

        Args:
            layout: A layout whose elements have a type, x, y, width and height.
            model: A name that the models endpoint lists.
            strength: How far off the boxes may be, as a fraction of the canvas.
            seed: Used only if some values are missing.

        Returns:
            The tidied layout.
        """
        with _as_gradio_error():
            job = partial(catalogue[model].refine, limits.checked(layout), strength, seed=seed)
            return (await lanes.generate.run(job)).to_dict()

    async def mockup(
        outline: str,
        model: str = catalogue.default,
        samples: int = 1,
        seed: int | None = None,
        best_of: int = 1,
    ) -> Pictured:
        """Design a screen or a page from an outline of what it says, and see it.

        Args:
            outline: Plain text, with a line for each thing.
            model: A name that the models endpoint lists.
            samples: How many designs to return. Each has another theme, unless the outline gives one.
            seed: The same seed and outline give the same designs.
            best_of: Candidates to draw for each sample, of which the tidiest is kept.

        Returns:
            The seed, the layouts, and one PNG picture of them in reading order.
        """
        seed = new_seed() if seed is None else seed
        settings: Keywords = {"samples": samples, "seed": seed, "best_of": best_of}

        def design() -> Pictured:
            pipeline, brief = catalogue[model], _outlined(outline)
            pricing.accepted_seconds(pipeline, brief, [settings])
            limits.require_at_most(samples, MOST_LAYOUTS, "samples in a picture")
            return pictured(pipeline.generate(brief, **settings), seed)

        with _as_gradio_error():
            return await lanes.generate.run(design)

    async def draw(layout: dict, model: str = catalogue.default) -> Pictured:
        """See a finished layout, such as a result that you have edited. Nothing in it is moved.

        Args:
            layout: A layout whose elements have a type, x, y, width and height.
            model: The model whose page it is drawn on, if it has no canvas.

        Returns:
            The layout, as the only one of `layouts`, and a PNG picture of it.
        """
        with _as_gradio_error():
            config = catalogue[model].config
            finished = limits.checked(layout).made_by(config.canvas, config.types)
            return await lanes.files.run(pictured, [finished])

    def models() -> dict:
        """List the models on offer, with their element types, everyday names and page shapes."""
        return {
            name: {
                "types": pipeline.types,
                "everyday": pipeline.config.everyday,
                "canvas": pipeline.config.canvas.to_dict(),
            }
            for name, pipeline in catalogue.pipelines.items()
        }

    def schema() -> dict:
        """Get the JSON Schema of a layout, rules included."""
        return json_schema()

    details = guide.descriptions(catalogue)
    for endpoint in (generate, refine, models, schema, mockup, draw):
        name, (summary, _, returns) = endpoint.__name__, get_function_description(endpoint)
        summary += "".join(f" Returns: {line}" for line in returns)
        gr.api(
            endpoint,
            api_name=name,
            api_description=f"{summary}\n\n{details.get(name, '')}".strip(),
            concurrency_limit=None,  # the lanes queue
        )


def _outlined(outline: object) -> Layout:
    if not isinstance(outline, str):
        raise LayoutFlowError("outline should be text; give a layout in JSON to generate")
    limits.require_at_most(len(outline), limits.MAX_LAYOUT_BYTES, "characters in an outline")
    brief = limits.checked(text.read(outline.replace("\r\n", "\n")))
    if not brief.elements:
        raise LayoutFlowError("it has no elements; write a line such as `title: Shop`", text.ORIGIN)
    return brief


@contextmanager
def _as_gradio_error() -> Iterator[None]:
    try:
        yield
    except LayoutFlowError as error:
        raise gr.Error(str(error), print_exception=False) from None
