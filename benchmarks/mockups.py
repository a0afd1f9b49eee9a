"""Measure the mock-ups of the tests' outlines: their flaws, their variety and their time."""

import random
import time
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from layoutflow import Canvas, Layout, LayoutFlow
from layoutflow.drawing.looks import look_of
from layoutflow.drawing.themes import USUAL_THEME
from layoutflow.layout import BOX_FIELDS
from layoutflow.layout.tree import Node, tree_of
from layoutflow.sampling.brief import Brief

from .mockup_flaws import flaws

OUTLINES = Path(__file__).parents[1] / "tests" / "outlines"
CANVASES = {
    "phone": (390, 844),
    "tablet": (820, 1180),
    "desktop": (1280, 800),
    "square": (800, 800),
}
SEEDS, SAMPLES = range(100, 105), 8
VISIBLE_MOVE = 16  # points, by which a quarter of the elements must differ


def briefs() -> Iterator[tuple[str, LayoutFlow, Layout]]:
    pipelines = {name: LayoutFlow.from_pretrained(name, "cpu") for name in ("rico", "publaynet")}
    for file in sorted(OUTLINES.iterdir()):
        brief = Layout.load(file)
        yield file.stem, pipelines[brief.provenance.model or "rico"], brief


def plain_stack(pipeline: LayoutFlow, layout: Layout) -> Layout:
    """The typesetter with no model: its sample has every child in an equal slice of its holder."""
    brief = Brief(layout, pipeline.config)
    corners = np.zeros((brief.count, 4))

    def slice_up(node: Node, top: float, bottom: float) -> None:
        if node.element is not None:
            corners[node.element] = 0.01, top, 0.9, bottom
        edges = np.linspace(top, bottom, len(node.children) + 1)
        for child, start, end in zip(node.children, edges, edges[1:], strict=False):
            slice_up(child, start, end)

    slice_up(tree_of(layout), 0, 1)
    assert brief.setter
    setting = brief.setter.set(corners, [look_of(e) for e in brief.layout.elements], [USUAL_THEME])
    return brief.result(setting.corners, brief.types, setting.styling)


def with_pins(mockup: Layout, pinned: Collection[int]) -> Layout:
    """As the page asks for it again, with these boxes kept and the theme free."""
    data = mockup.to_dict()
    del data["theme"]
    for index, element in enumerate(data["elements"]):
        element["pinned"] = ["type", *BOX_FIELDS] if index in pinned else ["type"]
    return Layout.from_dict(data).with_provenance(mockup.provenance)


def distinct(layouts: list[Layout]) -> int:
    """How many differ visibly from all before them, in their boxes or in how their text is aligned."""
    kept: list[np.ndarray] = []
    for layout in layouts:
        centred = [
            VISIBLE_MOVE * 2 * (e.own.get("text_align") == "center") for e in layout.elements
        ]
        values = np.column_stack([[element.box_values() for element in layout.elements], centred])
        if all((abs(values - other).max(1) >= VISIBLE_MOVE).mean() >= 0.25 for other in kept):
            kept.append(values)
    return len(kept)


def time_beside_a_bag(pipeline: LayoutFlow, brief: Layout) -> float:
    bag = Layout.from_dict(
        {"elements": [{"type": e.type} for e in pipeline.generate(brief)[0].elements]}
    )

    def seconds(layout: Layout, seed: int) -> float:
        started = time.perf_counter()
        pipeline.generate(layout, samples=SAMPLES, seed=seed)
        return time.perf_counter() - started

    return float(np.median([seconds(brief, seed) / seconds(bag, seed) for seed in range(15)]))


def main() -> None:
    from app.flows import variations

    results, around_pins = [], {1: list[Layout](), 3: list[Layout]()}
    for name, pipeline, brief in briefs():
        eights = [pipeline.generate(brief, samples=SAMPLES, seed=seed) for seed in SEEDS]
        shown = [
            [one.layout for _, one in variations(pipeline, brief, {"seed": seed})] for seed in SEEDS
        ]
        results += [layout for eight in eights for layout in eight]
        for count, found in around_pins.items():
            for seed, (first, *_) in zip(SEEDS, eights, strict=True):
                pinned = random.Random(seed).sample(range(len(first.elements)), count)
                found += pipeline.generate(with_pins(first, pinned), samples=4, seed=seed + 50)
        for width, height in CANVASES.values() if not brief.provenance.model else ():
            resized = brief.changed(canvas=Canvas(width=width, height=height))
            results += pipeline.generate(resized, samples=SAMPLES, seed=SEEDS[0])
        print(
            f"{name:12} distinct of 8: {np.mean([*map(distinct, eights)]):.1f}, on the page "
            f"{np.mean([*map(distinct, shown)]):.1f}; time {time_beside_a_bag(pipeline, brief):.2f} of a bag"
        )
    for count, found in ({0: results} | around_pins).items():
        clean = np.mean([not flaws(one) for one in found])
        print(f"With {count} pinned, {clean:.1%} of {len(found):,} have no flaw")


if __name__ == "__main__":
    main()
