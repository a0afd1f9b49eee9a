"""The `train` command."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Exit, Option

from ..errors import LayoutFlowError
from .options import DeviceOption, SeedOption
from .progress import Meter, say


def train(
    context: Context,
    data: Annotated[
        str, Argument(help="A file in any format we read, or a folder or zip of them.")
    ],
    out: Annotated[Path, Option(help="The model folder to write.")],
    base: Annotated[str | None, Option("--from", help="A model to fine-tune.")] = None,
    only_relations: Annotated[
        bool, Option("--only-relations", help="Teach it outlines and rules, and change no more.")
    ] = False,
    minutes: Annotated[float | None, Option(help="Fit the whole schedule in this time.")] = None,
    resume: Annotated[bool, Option("--resume", help="Carry on, with the run's settings.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a model in OUT.")] = False,
    canvas: Annotated[
        str | None, Option(help="The page, such as 612x792, if DATA has none.")
    ] = None,
    preset: Annotated[str | None, Option(help="default, or paper for the paper's recipe.")] = None,
    path: Annotated[str | None, Option(help="linear, sine, sincos or diffusion.")] = None,
    prior: Annotated[str | None, Option(help="gaussian, uniform or mixed.")] = None,
    conditioning: Annotated[str | None, Option(help="mask or guidance.")] = None,
    l1_weight: Annotated[float | None, Option(help="The paper's lambda. [default: 0.2]")] = None,
    steps: Annotated[int | None, Option(help="Stop after this many steps.")] = None,
    rows: Annotated[int | None, Option(help="Packs of layouts in a step.")] = None,
    learning_rate: Annotated[float | None, Option(help="The highest rate.")] = None,
    seed: SeedOption = None,
    device: DeviceOption = None,
    compiled: Annotated[bool, Option("--compile/--no-compile", help="On a GPU.")] = True,
) -> None:
    """Train a model on your own layouts."""
    from ..training.loop import Progress
    from ..training.run import train as run

    def watch(progress: Progress) -> None:
        meter.update(f"step {progress.step:,}, loss {progress.losses[-1][1]:.3f}", progress.share)

    try:
        with Meter("training") as meter:
            run(say=say, watch=watch, **context.params | {"canvas": _canvas(canvas)})
    except KeyboardInterrupt:
        say("stopped; run the same command with --resume to carry on")
        raise Exit(130) from None


def _canvas(text: str | None) -> Any:
    from ..layout import Canvas

    if text is None:
        return None
    sides = re.fullmatch(r"([1-9]\d{0,5})\s*[xX×]\s*([1-9]\d{0,5})", text.strip())
    if not sides:
        raise LayoutFlowError(f"--canvas should be like 612x792, not {text!r}")
    return Canvas(width=int(sides[1]), height=int(sides[2]))
