"""Rules, refinement, re-flow and long layouts, against real ones: `quality MODEL DATA`."""

import sys
from itertools import permutations
from typing import Any, get_args

import numpy as np

from layoutflow import Layout, LayoutFlow, formats
from layoutflow.control.rule_set import RuleSet
from layoutflow.control.rules import translate
from layoutflow.datasets.boxes import Boxes, to_boxes
from layoutflow.evaluation.measures import measure
from layoutflow.evaluation.report import Evaluation
from layoutflow.layout import BOX_FIELDS, Rule
from layoutflow.layout.geometry import areas, centres, colliding_pairs
from layoutflow.layout.parts import Edge, RuleName

KINDS, EDGES = (
    [name for name in get_args(RuleName) if name not in ("rows", "group")],
    get_args(Edge),
)
DRAGS, FRAMES, JUMP = 24, 50, 0.1


def true_rule(layout: Layout, corners: np.ndarray, random: np.random.Generator) -> dict[str, Any]:
    """A rule of a random kind that the layout meets."""
    pairs = list(permutations(range(len(corners)), 2))
    while True:
        kind = str(random.choice(KINDS))
        for a, b in random.permutation(pairs)[:30].tolist():
            rule: dict[str, Any] = {"rule": kind, "a": a, "b": b, "edge": str(random.choice(EDGES))}
            if kind == "keep_out":
                rule |= zip(
                    BOX_FIELDS,
                    [*random.uniform(0, 0.8, 2), *random.uniform(0.08, 0.2, 2)],
                    strict=True,
                )
            demand = translate(Rule(**rule), layout, np.zeros(len(corners), bool))
            if not RuleSet([demand]).unmet(corners):
                return rule


def collisions(pipeline: LayoutFlow, layouts: list[Layout]) -> float:
    return measure([to_boxes(layout, pipeline.config) for layout in layouts], pipeline.config)[
        "collisions"
    ]


def rules(pipeline: LayoutFlow, layouts: list[Layout], real: list[Boxes]) -> None:
    random = np.random.default_rng(0)
    briefs = [
        layout.to_dict() | {"rules": [true_rule(layout, corners, random) for _ in range(3)]}
        for layout, (corners, _) in zip(layouts, real, strict=True)
        if len(corners) > 2
    ]
    results = pipeline.generate(briefs, task="types", seed=0)
    held = np.mean([not result.unmet for result in results])
    collided = collisions(pipeline, results)
    print(f"three true rules, {len(briefs):,} briefs: {held:.1%} hold, {collided:.1%} collide")


def refinement(pipeline: LayoutFlow, real: list[Boxes]) -> None:
    evaluation = Evaluation(pipeline, real)
    for noise in (0.01, 0.03):
        sketches = list(evaluation.briefs("refine", noise))
        before, after = (
            evaluation.error([to_boxes(layout, pipeline.config) for layout in layouts])
            for layouts in (sketches, pipeline.refine_stream(sketches))
        )
        print(f"refinement at noise {noise}: {after / before:.2f} of the error is left")


def drags(pipeline: LayoutFlow) -> None:
    random, jumps, collided = np.random.default_rng(0), [], []
    for layout in pipeline.generate(elements=9, samples=DRAGS, seed=0):
        before, previous = layout.to_dict(), to_boxes(layout, pipeline.config).corners
        index = random.choice(np.flatnonzero(areas(previous) < 0.3))
        held = before["elements"][index] = before["elements"][index] | {"pinned": BOX_FIELDS}
        goal = random.random(2) * [1 - held["width"], 1 - held["height"]]
        for x, y in np.linspace([held["x"], held["y"]], goal, FRAMES):
            elements = [e | {"x": x, "y": y} if e is held else e for e in before["elements"]]
            now = to_boxes(pipeline.reflow(before, {"elements": elements}), pipeline.config).corners
            jumps.append(np.linalg.norm(centres(now) - centres(previous), axis=1).max() > JUMP)
            collided.append(colliding_pairs(now, pipeline.config.nests).any())
            previous = now
    print(f"re-flow: {np.mean(jumps):.1%} of updates jump, {np.mean(collided):.1%} collide")


def lengths(pipeline: LayoutFlow) -> None:
    for count in (10, 20, 30, 48):
        clean, raw = (
            collisions(pipeline, pipeline.generate(elements=count, samples=100, seed=0, raw=raw))
            for raw in (False, True)
        )
        print(f"{count} elements: {clean:.0%} collide (raw {raw:.0%})")


if __name__ == "__main__":
    model, data = LayoutFlow.from_pretrained(sys.argv[1]), list(formats.read(sys.argv[2]))
    boxes = [to_boxes(layout, model.config) for layout in data]
    rules(model, data[::2], boxes[::2])
    refinement(model, boxes)
    drags(model)
    lengths(model)
