"""The web API, for gradio_client and as MCP tools. The docstrings are what callers read."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import gradio as gr

from layoutflow import LayoutFlowError
from layoutflow.layout import json_schema
from layoutflow.sampling.settings import DEFAULT_STRENGTH, Keywords

from . import limits, pricing
from .catalogue import Catalogue
from .lanes import Lanes

BULK_SECONDS = 0.4  # on ZeroGPU, less work than this is done sooner on the CPU


def add_api(catalogue: Catalogue, lanes: Lanes) -> None:
    on_gpu = _zero_gpu(catalogue) if catalogue.bulk_pipelines else None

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
            if pricing.accepted_seconds(pipeline, brief, [settings]) > BULK_SECONDS and on_gpu:
                return await asyncio.to_thread(
                    on_gpu, catalogue.name(model), brief.to_dict(), settings
                )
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

    for endpoint in (generate, refine, models, schema):
        gr.api(endpoint, api_name=endpoint.__name__, concurrency_limit=None)  # the lanes queue


@contextmanager
def _as_gradio_error() -> Iterator[None]:
    try:
        yield
    except LayoutFlowError as error:
        raise gr.Error(str(error), print_exception=False) from None


def _zero_gpu(catalogue: Catalogue) -> Callable[..., list[dict]]:
    import spaces

    @spaces.GPU(duration=15)
    def generate(model: str, layout: dict, settings: Keywords) -> list[dict]:
        """This runs in another process, so plain data goes in and out."""
        with _as_gradio_error():
            return [
                result.to_dict()
                for result in catalogue.bulk_pipelines[model].generate(
                    limits.checked(layout), **settings
                )
            ]

    return generate
