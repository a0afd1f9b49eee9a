"""`evaluate`: from a model and a data set to an `Evaluation`, with a judge that has not seen it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ..datasets.boxes import Boxes, without
from ..datasets.dataset import Dataset
from ..errors import LayoutFlowError, require_between
from ..formats.reading import Say
from ..limits import MAX_ELEMENTS, MAX_SEED
from ..model.folder import JUDGE
from ..pipeline import LayoutFlow
from ..system.files import Permit
from .generated import at_equal_sizes, read_generated
from .judge import Judge, was_trained_on
from .judge_training import train_judge
from .report import Evaluation

LEAST_LAYOUTS = 4  # two halves, each with a covariance


def prepare(
    pipeline: LayoutFlow,
    data: str,
    *,
    generated: str | None,
    train: str | None,
    judge_file: Path | None,
    judge_minutes: float | None,
    seed: int,
    say: Say,
    watch: Callable[[float], object],
) -> Evaluation:
    """With `judge_minutes`, a new judge is trained first, and `watch` is told how far it has come."""
    require_between("seed", seed, 0, MAX_SEED)
    file = judge_file or (pipeline.model.folder or Path()) / JUDGE
    kinds, device = len(pipeline.types), pipeline.sampler.runtime.device
    if judge_minutes is not None:
        require_between("--train-judge", judge_minutes, 0.01, 1e4)
        Permit(ours=False, remedy="name a new file with --judge").require(file, is_ours=True)
    real = _read(data, pipeline, pipeline.config.element_limit, say)
    training = _training_layouts(train, pipeline, real, say) if train else []
    theirs = read_generated(generated, pipeline.config, LEAST_LAYOUTS, say) if generated else []

    first_half, other_half = real[::2], real[1::2]
    if judge_minutes is not None:
        if not training and len(other_half) < LEAST_LAYOUTS:
            raise LayoutFlowError("there are too few layouts to spare half; give --train", data)
        lessons = training or first_half
        train_judge(lessons, kinds, judge_minutes, device, watch).save(file, lessons)
    judge = Judge.load(file, kinds).to(device) if judge_file or file.exists() else None
    if judge is None:
        say("the model has no judge, so FID is left out; --train-judge 5 trains one")
    elif was_trained_on(file, first_half):
        real = other_half
        say(f"the judge learned from half of --data, so the other {len(real):,} layouts are scored")
    if theirs:
        found = f"of {len(theirs):,} generated and {len(real):,} real layouts"
        real, theirs = at_equal_sizes([real, theirs], seed)
        say(f"{found}, {len(real):,} of each are scored")
    return Evaluation(pipeline, real, judge, training, seed, theirs)


def _read(path: str, pipeline: LayoutFlow, most_elements: int, say: Say) -> list[Boxes]:
    data = Dataset.read(path, most_elements, pipeline.types, least=LEAST_LAYOUTS)
    data.require_types(pipeline.types, path)
    for line in data.dropped.report():
        say(line)
    return data.layouts


def _training_layouts(
    path: str, pipeline: LayoutFlow, real: Sequence[Boxes], say: Say
) -> list[Boxes]:
    """`train` holds its validation layouts out of the file that it is given, so that has them too."""
    listed = _read(path, pipeline, MAX_ELEMENTS, say)
    layouts = without(listed, real)
    if len(layouts) < len(listed):
        say(f"left out {len(listed) - len(layouts):,} layouts of --train that are in --data too")
    return layouts
