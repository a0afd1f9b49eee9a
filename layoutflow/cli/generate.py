"""Commands that turn layouts into layouts."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated, Any

from typer import Argument, Option

from .options import (
    CocoOption,
    DeviceOption,
    FittingModelOption,
    ModelOption,
    OutOption,
    OverwriteOption,
    RawOption,
    RuntimeOption,
    SeedOption,
    SolverOption,
    StepsOption,
    StyleOption,
)
from .output import Output
from .progress import counted, say

FILE_HELP = "An outline, Markdown, JSON, JSON Lines, CSV, COCO or RICO; - reads standard input."
MOST_NAMED = 10  # results whose unmet rules are spelled out


def generate(
    file: Annotated[str | None, Argument(help=FILE_HELP)] = None,
    model: FittingModelOption = None,
    task: Annotated[
        str,
        Option(help="Keep this of the input: unconditional (its length), types, sizes, complete."),
    ] = "complete",
    elements: Annotated[int | None, Option(help="Fill up to this many elements.")] = None,
    add: Annotated[int, Option(help="Append this many free elements.")] = 0,
    samples: Annotated[int, Option(help="Results for each input.")] = 1,
    seed: SeedOption = None,
    steps: StepsOption = None,
    solver: SolverOption = None,
    best_of: Annotated[int, Option(help="Candidates to draw for each sample.")] = 1,
    raw: RawOption = False,
    out: OutOption = None,
    style: StyleOption = "mockup",
    coco: CocoOption = False,
    overwrite: OverwriteOption = False,
    device: DeviceOption = None,
    runtime: RuntimeOption = "auto",
) -> None:
    """Keep what FILE gives, and generate the rest. With no FILE, start from nothing."""
    from .. import LayoutFlow, formats

    output = Output(out, file, overwrite, style, coco)
    layouts = formats.read(file, say, as_briefs=True) if file else None
    if layouts is not None:
        first = next(layouts)
        layouts, model = chain([first], layouts), model or first.provenance.model
    pipeline = LayoutFlow.from_pretrained(model or "rico", device, runtime)
    results = (pipeline.traces if output.is_animated else pipeline.stream)(
        layouts,
        task=task,
        elements=elements,
        add=add,
        samples=samples,
        seed=seed,
        steps=steps,
        solver=solver,
        best_of=best_of,
        raw=raw,
    )
    output.write(_naming_unmet(counted(results, "generating", None if file else samples)))


def refine(
    file: Annotated[str, Argument(help=FILE_HELP)],
    model: ModelOption = "rico",
    strength: Annotated[
        float | None, Option(help="How sloppy it is, in canvas fractions. [default: 0.018]")
    ] = None,
    seed: SeedOption = None,
    raw: RawOption = False,
    out: OutOption = None,
    style: StyleOption = "mockup",
    coco: CocoOption = False,
    overwrite: OverwriteOption = False,
    device: DeviceOption = None,
    runtime: RuntimeOption = "auto",
) -> None:
    """Tidy rough layouts. Types and pinned fields stay as they are."""
    from .. import LayoutFlow, formats
    from ..sampling.settings import DEFAULT_STRENGTH

    output, layouts = (
        Output(out, file, overwrite, style, coco),
        formats.read(file, say, as_briefs=True),
    )
    pipeline = LayoutFlow.from_pretrained(model, device, runtime)
    strength = DEFAULT_STRENGTH if strength is None else strength
    method = pipeline.refine_traces if output.is_animated else pipeline.refine_stream
    results = method(layouts, strength, seed=seed, raw=raw)
    output.write(_naming_unmet(counted(results, "refining")))


def convert(
    file: Annotated[str, Argument(help=FILE_HELP)],
    out: OutOption = None,
    style: StyleOption = "mockup",
    coco: CocoOption = False,
    overwrite: OverwriteOption = False,
    model: Annotated[
        str | None, Option(help="A model whose types number COCO's categories.")
    ] = None,
) -> None:
    """Write layouts in another format, or draw them."""
    from .. import formats

    output = Output(out, file, overwrite, style, coco)
    types: list[str] = []
    if model:
        from ..model.sources import load_model

        types = load_model(model).config.types
    output.write(counted(formats.read(file, say), "converting"), types)


def schema() -> None:
    """Print the JSON Schema of a layout."""
    from ..layout import json_schema

    print(json.dumps(json_schema(), indent=2))


def _naming_unmet(results: Iterable[Any]) -> Iterator[Any]:
    from ..layout import Layout

    broken = 0
    for number, result in enumerate(results):
        layout = result if isinstance(result, Layout) else result.layout
        broken += bool(layout.unmet)
        if layout.unmet and broken <= MOST_NAMED:
            rules = enumerate(layout.rules or ())
            named = ", ".join(f"rule {i} ({rule})" for i, rule in rules if i in layout.unmet)
            say(f"result {number} does not meet {named}")
        yield result
    if broken > MOST_NAMED:
        say(f"{broken:,} results have unmet rules; each lists them under `unmet`")
