"""The `evaluate` command."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import unknown
from .options import DeviceOption, ModelOption, RawOption, RuntimeOption, SolverOption, StepsOption
from .progress import Meter, counted, say

COLUMNS = {
    "fid": ("FID", ".2f"),
    "fid_floor": ("FID floor", ".2f"),
    "alignment": ("Alignment", ".3f"),
    "overlap": ("Overlap", ".3f"),
    "miou": ("mIoU", ".3f"),
    "crisp": ("Crisp", ".2f"),
    "collisions": ("Collisions", ".1%"),
    "copies": ("Copies", ".1%"),
    "error_ratio": ("Error left", ".2f"),
    "iou": ("IoU", ".3f"),
    "broken": ("Broken", ".1%"),
    "rules_hold": ("Rules hold", ".1%"),
}
UNWRAPPED = 200  # columns: a narrow terminal would have numbers cut short
DISCERNING = 2  # jitter should at least double the real data's FID


def evaluate(
    data: Annotated[str, Option(help="Real layouts that the model was not trained on.")],
    model: ModelOption = "rico",
    generated: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Score these layouts, from any generator, with the model's types and judge.",
        ),
    ] = None,
    task: Annotated[
        list[str] | None,
        Option(
            help="unconditional, types, sizes, complete, refine, outline or rules. "
            "[default: all; with --generated, none]"
        ),
    ] = None,
    raw: RawOption = False,
    seed: Annotated[int, Option(help="The same seed gives the same scores.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print JSON, not a table.")] = False,
    train: Annotated[str | None, Option(help="The training layouts, to count copies of.")] = None,
    judge: Annotated[Path | None, Option(help="The judge's file. [default: the model's]")] = None,
    train_judge: Annotated[
        float | None,
        Option(metavar="MINUTES", help="First train a judge, on --train or else half of --data."),
    ] = None,
    steps: StepsOption = None,
    solver: SolverOption = None,
    best_of: Annotated[int, Option(help="Candidates to draw for each sample.")] = 1,
    device: DeviceOption = None,
    runtime: RuntimeOption = "auto",
) -> None:
    """Score a model on each task, or any generator's layouts, beside the real data's own scores."""
    from ..evaluation.report import TASKS
    from ..evaluation.run import prepare
    from ..pipeline import LayoutFlow

    for name in set(task or ()) - set(TASKS):
        raise unknown("task", name, TASKS)
    with Meter("training the judge") as meter:
        evaluation = prepare(
            LayoutFlow.from_pretrained(model, device, runtime),
            data,
            generated=generated,
            train=train,
            judge_file=judge,
            judge_minutes=train_judge,
            seed=seed,
            say=say,
            watch=lambda share: meter.update("", share),
        )

    scores = {"real": evaluation.real_scores((task or TASKS)[0])}
    if evaluation.judge:
        plain, jittered = evaluation.halves_fid, evaluation.jittered_fid()
        scores["real"]["jittered_fid"] = jittered
        verdict = "tells them apart" if jittered > DISCERNING * plain else "CANNOT tell them apart"
        say(
            f"half the data has FID {plain:.2f}, and {jittered:.2f} if jittered: the judge {verdict}"
        )
    if generated:
        scores["generated"] = evaluation.scores_of(evaluation.generated)
    for name in task or (() if generated else TASKS):
        scores[name] = evaluation.task_scores(
            name, counted, raw=raw, solver=solver, best_of=best_of, steps=steps
        )
    if as_json:
        print(json.dumps(scores, indent=2))
    else:
        _print_table(scores)


def _print_table(scores: dict[str, dict[str, float]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    shown = {key: spec for key, spec in COLUMNS.items() if any(key in s for s in scores.values())}
    headers = (Column(title, justify="right") for title, _ in shown.values())
    table = Table("", *headers, box=None, pad_edge=False)
    for name, own in scores.items():
        table.add_row(
            name, *(format(own[k], style) if k in own else "" for k, (_, style) in shown.items())
        )
    Console(width=UNWRAPPED).print(table)
