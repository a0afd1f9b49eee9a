"""The `evaluate` command."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import LayoutFlowError, require_between, unknown
from .common import (
    DeviceOption,
    Meter,
    ModelOption,
    RawOption,
    RuntimeOption,
    SolverOption,
    StepsOption,
    counted,
    say,
)

if TYPE_CHECKING:
    from ..dataset import Boxes
    from ..evaluation.judge import Judge
    from ..pipeline import LayoutFlow

COLUMNS = {
    "fid": ("FID", ".2f"),
    "alignment": ("Alignment", ".3f"),
    "overlap": ("Overlap", ".3f"),
    "miou": ("mIoU", ".3f"),
    "crisp": ("Crisp", ".2f"),
    "collisions": ("Collisions", ".1%"),
    "copies": ("Copies", ".1%"),
    "error_ratio": ("Error left", ".2f"),
}
DISCERNING = 2  # jitter should at least double the real data's FID


def evaluate(
    data: Annotated[str, Option(help="Real layouts that the model was not trained on.")],
    model: ModelOption = "rico",
    task: Annotated[
        list[str] | None,
        Option(help="unconditional, types, sizes, complete or refine. [default: all]"),
    ] = None,
    raw: RawOption = False,
    seed: Annotated[int, Option(help="The same seed gives the same scores.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print JSON, not a table.")] = False,
    train: Annotated[str | None, Option(help="The training layouts, to count copies of.")] = None,
    judge: Annotated[Path | None, Option(help="The judge's file. [default: the model's]")] = None,
    train_judge: Annotated[
        float | None,
        Option(metavar="MINUTES", help="First train a judge, on --train or else --data."),
    ] = None,
    steps: StepsOption = None,
    solver: SolverOption = None,
    best_of: Annotated[int, Option(help="Candidates to draw for each sample.")] = 1,
    device: DeviceOption = None,
    runtime: RuntimeOption = "auto",
) -> None:
    """Score a model on each task, beside the real data's own scores."""
    from ..evaluation.report import TASKS, Evaluation
    from ..pipeline import LayoutFlow

    for name in set(task or ()) - set(TASKS):
        raise unknown("task", name, TASKS)
    flow = LayoutFlow.from_pretrained(model, device, runtime)
    real, training = (
        _read(data, flow, flow.config.element_limit),
        _read(train, flow) if train else [],
    )
    evaluation = Evaluation(
        flow, real, _judge(flow, judge, train_judge, training or real), training, seed
    )

    scores = {"real": evaluation.real_scores()}
    if evaluation.judge:
        floor, jittered = scores["real"]["fid"], evaluation.jittered_fid()
        scores["real"]["jittered_fid"] = jittered
        verdict = "tells them apart" if jittered > DISCERNING * floor else "CANNOT tell them apart"
        say(
            f"FID of real layouts is {floor:.2f}, and of jittered ones {jittered:.2f}: the judge {verdict}"
        )
    settings = {"raw": raw, "solver": solver, "best_of": best_of, "steps": steps}
    for name in task or TASKS:
        scores[name] = evaluation.task_scores(name, counted, **settings)
    print(json.dumps(scores, indent=2) if as_json else _table(scores))


def _read(path: str, flow: "LayoutFlow", most_elements: int = 64) -> "list[Boxes]":
    from ..training.corpus import Corpus

    corpus = Corpus.read(path, most_elements, flow.types, least=4)
    for name in corpus.types[len(flow.types) :]:
        raise unknown("type", name, flow.types, path)
    for line in corpus.report():
        say(line)
    return corpus.layouts


def _judge(
    flow: "LayoutFlow", file: Path | None, minutes: float | None, layouts: "list[Boxes]"
) -> "Judge | None":
    from ..evaluation import judge_training
    from ..evaluation.judge import Judge
    from ..model.folder import JUDGE

    path = file or (flow.model.folder or Path()) / JUDGE
    if minutes is not None:
        require_between("--train-judge", minutes, 0.01, 1e4)
        if path.exists():
            raise LayoutFlowError(
                "a judge is there already; name a new file with --judge", str(path)
            )
        with Meter("training the judge") as meter:
            device, watch = flow.sampler.runtime.device, lambda share: meter.update("", share)
            judge_training.train_judge(layouts, len(flow.types), minutes, device, watch).save(path)
    if file or path.exists():
        return Judge.load(path, len(flow.types)).to(flow.sampler.runtime.device)
    say("the model has no judge, so FID is left out; --train-judge 5 trains one")
    return None


def _table(scores: dict[str, dict[str, float]]) -> str:
    shown = {
        key: spec for key, spec in COLUMNS.items() if any(key in row for row in scores.values())
    }
    lines = [" " * 13 + "".join(f"{title:>12}" for title, _ in shown.values())]
    for name, row in scores.items():
        cells = (format(row[key], style) if key in row else "" for key, (_, style) in shown.items())
        lines.append(f"{name:13}" + "".join(f"{cell:>12}" for cell in cells))
    return "\n".join(line.rstrip() for line in lines)
