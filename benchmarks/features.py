"""Every other feature at 1, 20 and 48 elements: milliseconds a layout, on the CPU."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from layoutflow import LayoutFlow, formats
from layoutflow.datasets.boxes import to_boxes
from layoutflow.evaluation.judge import Judge
from layoutflow.evaluation.report import Evaluation
from layoutflow.model.folder import JUDGE
from layoutflow.system.bundled import bundled_folder

from .timing import seconds

COUNTS, MANY = (1, 20, 48), 40


def timings(pipeline: LayoutFlow, count: int, folder: Path) -> dict[str, float]:
    layouts = pipeline.generate(elements=count, samples=MANY, seed=0)
    rules = [
        {"rule": name, "a": i, "b": i + 1}
        for i, name in enumerate(("above", "same_width", "apart"))
    ]
    region = {"rule": "keep_out", "x": 0.6, "y": 0.7, "width": 0.3, "height": 0.2}
    ruled = {"elements": [{}] * count, "rules": rules if count > 3 else [region]}
    trace = pipeline.trace(elements=count, seed=0)
    single: dict[str, Callable[[int], object]] = {
        "generate": lambda seed: pipeline.generate(elements=count, seed=seed),
        "trace": lambda seed: pipeline.trace(elements=count, seed=seed),
        "refine": lambda seed: pipeline.refine(layouts[seed]),
        "with rules": lambda seed: pipeline.generate(ruled, seed=seed),
        "best of 8": lambda seed: pipeline.generate(elements=count, seed=seed, best_of=8),
        "write .gif": lambda _: trace.save(folder / "a.gif"),
    }
    times = {name: seconds(work, 7, warm_ups=1) for name, work in single.items()}

    def each(work: Callable[..., object], *arguments: object) -> float:
        return seconds(lambda _: work(*arguments), 3) / MANY

    for extension in formats.EXTENSIONS[:-1]:
        path = folder / f"a{extension}"
        times[f"write {extension}"] = each(formats.write, layouts, path)
        if path.exists():  # pictures went to numbered files
            times[f"read {extension}"] = each(lambda file: list(formats.read(file)), path)
    judge = Judge.load(bundled_folder("rico") / JUDGE, len(pipeline.types))
    evaluation = Evaluation(
        pipeline, [to_boxes(layout, pipeline.config) for layout in layouts], judge
    )
    return times | {"evaluate a task": each(evaluation.task_scores, "types")}


if __name__ == "__main__":
    rico = LayoutFlow.from_pretrained("rico", "cpu")
    with tempfile.TemporaryDirectory() as scratch:
        columns = [timings(rico, count, Path(scratch)) for count in COUNTS]
    print("| Elements | 1 | 20 | 48 |\n|---|---|---|---|")
    for name in columns[0]:
        print(
            f"| {name} | "
            + " | ".join(f"{float(f'{1e3 * c[name]:.2g}'):g}" for c in columns)
            + " |"
        )
