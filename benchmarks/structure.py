"""Rebuild real layouts from their types and their own structure.

python -m benchmarks.structure MODEL DATA [--least 6] [--most 20] [--count 300] [--seed 0]

With `--joined N`, layouts are squeezed one under another until they have N elements.
"""

import argparse
from collections.abc import Iterator, Sequence

import numpy as np

from layoutflow import Layout, LayoutFlow
from layoutflow.datasets.boxes import Boxes, to_boxes
from layoutflow.datasets.dataset import Dataset
from layoutflow.evaluation.judge import Judge, frechet_distance
from layoutflow.evaluation.measures import measure
from layoutflow.evaluation.structure import STATEMENTS, Rebuilding, rebuilding_scores
from layoutflow.limits import MAX_ELEMENTS
from layoutflow.model.config import ModelConfig
from layoutflow.model.folder import JUDGE


def as_bag(boxes: Boxes, config: ModelConfig) -> Rebuilding:
    elements = [{"type": config.types[kind]} for kind in boxes.types]
    return Rebuilding(Layout.from_dict({"elements": elements}), boxes)


def joined(layouts: Sequence[Boxes], count: int) -> Iterator[Boxes]:
    """Longer layouts than the data has. The last part loses what is too many."""
    parts: list[Boxes] = []
    for layout in layouts:
        parts.append(layout)
        if sum(len(part.types) for part in parts) >= count:
            down = np.array([0, 1, 0, 1])
            corners = [
                (part.corners + place * down) / len(parts) ** down
                for place, part in enumerate(parts)
            ]
            yield Boxes(
                np.vstack(corners)[:count], np.hstack([part.types for part in parts])[:count]
            )
            parts = []


def report(pipeline: LayoutFlow, real: Sequence[Boxes], chosen: Sequence[Boxes], seed: int) -> None:
    """FID is against all of `real`, beside that of the `chosen` originals."""
    config = pipeline.config
    assert pipeline.model.folder
    judge = Judge.load(pipeline.model.folder / JUDGE, len(config.types))
    reference = judge.features(real)
    own_fid = frechet_distance(judge.features(chosen), reference)
    collisions = measure(chosen, config)["collisions"]
    print(f"{len(chosen)} originals: FID {own_fid:.1f}, collisions {collisions:.0%}")
    for name, state in ({"types": as_bag} | STATEMENTS).items():
        briefs, originals = zip(*(state(boxes, config) for boxes in chosen), strict=True)
        for raw in (True, False):
            layouts = pipeline.generate(briefs, seed=seed, raw=raw)
            results = [to_boxes(layout, config) for layout in layouts]
            scores = rebuilding_scores(results, originals, config)
            fid = frechet_distance(judge.features(results), reference)
            print(
                f"{name:8}{'raw' if raw else '':4}IoU {scores['iou']:.3f}, "
                f"broken {scores['broken']:.2%}, FID {fid:.1f} ({fid / own_fid:.2f} times), "
                f"all rules hold {np.mean([not layout.unmet for layout in layouts]):.1%}, "
                f"collisions {measure(results, config)['collisions']:.0%}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("data")
    for option, default in {"least": 6, "most": 20, "count": 300, "seed": 0, "joined": 0}.items():
        parser.add_argument(f"--{option}", type=int, default=default)
    options = parser.parse_args()
    pipeline = LayoutFlow.from_pretrained(options.model)
    real = Dataset.read(options.data, MAX_ELEMENTS, pipeline.types).layouts
    fitting = [boxes for boxes in real if options.least <= len(boxes.types) <= options.most]
    fitting = list(joined(fitting, options.joined)) if options.joined else fitting
    order = np.random.default_rng(options.seed).permutation(len(fitting))[: options.count]
    report(pipeline, real, [fitting[index] for index in order], options.seed)


if __name__ == "__main__":
    main()
