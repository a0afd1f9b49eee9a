"""The `evaluate` command."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import LayoutFlowError, require_between, unknown
from ..files import Permit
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
    "fid_floor": ("FID floor", ".2f"),
    "alignment": ("Alignment", ".3f"),
    "overlap": ("Overlap", ".3f"),
    "miou": ("mIoU", ".3f"),
    "crisp": ("Crisp", ".2f"),
    "collisions": ("Collisions", ".1%"),
    "copies": ("Copies", ".1%"),
    "error_ratio": ("Error left", ".2f"),
}
LEAST_LAYOUTS = 4  # two halves, each with a covariance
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
        Option(metavar="MINUTES", help="First train a judge, on --train or else half of --data."),
    ] = None,
    steps: StepsOption = None,
    solver: SolverOption = None,
    best_of: Annotated[int, Option(help="Candidates to draw for each sample.")] = 1,
    device: DeviceOption = None,
    runtime: RuntimeOption = "auto",
) -> None:
    """Score a model on each task, beside the real data's own scores."""
    from ..evaluation.judge import was_trained_on
    from ..evaluation.report import TASKS, Evaluation
    from ..model.folder import JUDGE
    from ..pipeline import LayoutFlow

    for name in set(task or ()) - set(TASKS):
        raise unknown("task", name, TASKS)
    flow = LayoutFlow.from_pretrained(model, device, runtime)
    judge_file = judge or (flow.model.folder or Path()) / JUDGE
    if train_judge is not None:
        require_between("--train-judge", train_judge, 0.01, 1e4)
        Permit(ours=False, remedy="name a new file with --judge").require(judge_file, is_ours=True)
    real = _read(data, flow, flow.config.element_limit)
    training = _training_layouts(train, flow, real) if train else []
    if train_judge is not None:
        if not training and len(real) < 2 * LEAST_LAYOUTS:
            raise LayoutFlowError("there are too few layouts to spare half; give --train", data)
        _train_judge(flow, training or _half_for_judge(real), train_judge, judge_file)
    loaded = _load_judge(flow, judge_file, required=bool(judge))
    if loaded and was_trained_on(judge_file, _half_for_judge(real)):
        real = real[1::2]
        say(f"the judge learned from half of --data, so the other {len(real):,} layouts are scored")
    evaluation = Evaluation(flow, real, loaded, training, seed)

    scores = {"real": evaluation.real_scores((task or TASKS)[0])}
    if evaluation.judge:
        plain, jittered = evaluation.halves_fid, evaluation.jittered_fid()
        scores["real"]["jittered_fid"] = jittered
        verdict = "tells them apart" if jittered > DISCERNING * plain else "CANNOT tell them apart"
        say(
            f"half the data has FID {plain:.2f}, and {jittered:.2f} if jittered: the judge {verdict}"
        )
    settings = {"raw": raw, "solver": solver, "best_of": best_of, "steps": steps}
    for name in task or TASKS:
        scores[name] = evaluation.task_scores(name, counted, **settings)
    print(json.dumps(scores, indent=2) if as_json else _table(scores))


def _read(path: str, flow: "LayoutFlow", most_elements: int = 64) -> "list[Boxes]":
    from ..training.corpus import Corpus

    corpus = Corpus.read(path, most_elements, flow.types, least=LEAST_LAYOUTS)
    for name in corpus.types[len(flow.types) :]:
        raise unknown("type", name, flow.types, path)
    for line in corpus.dropped.report():
        say(line)
    return corpus.layouts


def _training_layouts(path: str, flow: "LayoutFlow", real: "list[Boxes]") -> "list[Boxes]":
    """`train` holds its validation layouts out of the file that it is given, so that has them too."""
    from ..dataset import without

    listed = _read(path, flow)
    layouts = without(listed, real)
    if len(layouts) < len(listed):
        say(f"left out {len(listed) - len(layouts):,} layouts of --train that are in --data too")
    return layouts


def _half_for_judge(real: "list[Boxes]") -> "list[Boxes]":
    return real[::2]


def _train_judge(flow: "LayoutFlow", layouts: "list[Boxes]", minutes: float, file: Path) -> None:
    from ..evaluation.judge_training import train_judge

    with Meter("training the judge") as meter:
        device, watch = flow.sampler.runtime.device, lambda share: meter.update("", share)
        train_judge(layouts, len(flow.types), minutes, device, watch).save(file, layouts)


def _load_judge(flow: "LayoutFlow", file: Path, required: bool) -> "Judge | None":
    from ..evaluation.judge import Judge

    if required or file.exists():
        return Judge.load(file, len(flow.types)).to(flow.sampler.runtime.device)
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
