"""How often a random drag or resize ends cleanly where there is room, and how long a re-flow takes.

A drop is clean if no two boxes overlap that did not before (but for a small one well inside a
usual holder), none has left the page, and none has less than 70% of a side.

There is room if `has_room`, which shares nothing with the re-flow, can place the boxes at their
full sizes: each outermost box with its contents as one piece, anywhere on the page. It knows
nothing of rules of order, or of how full the dragged box's own holder is, so it errs towards room.

    python -m benchmarks.drags [SEEDS] [FIRST_SEED]
"""

import sys
import time
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from app.catalogue import Catalogue
from app.presets import examples_for
from app.request import Request
from app.writing import write
from layoutflow import Layout, LayoutFlow
from layoutflow.datasets.boxes import to_boxes
from layoutflow.formats import parse
from layoutflow.layout import BOX_FIELDS
from layoutflow.layout.geometry import (
    NESTED_SHARE,
    NOTICED_SHARE,
    areas,
    covered_shares,
    shared_areas,
    sizes,
)
from layoutflow.sampling.brief import Brief

from .mockup_flaws import flaws

DRAGS_EACH, PACKINGS = 10, 60
LEAST_SIDE, USUAL_HOLDING, ROUNDING = 0.7, 0.2, 1e-4
BAG_LENGTHS = range(6, 21, 2)


class Drag(NamedTuple):
    before: Layout
    after: Layout
    held: int


def examples(pipeline: LayoutFlow, seed: int) -> Iterator[Layout]:
    """As the page holds them: what an example gives stays pinned."""
    for example in examples_for(pipeline):
        if given := example.get("layout"):
            if example["task"] == "refine":
                result = pipeline.refine(given, seed=seed)
            else:
                (result,) = pipeline.generate(given, task=example["task"], seed=seed)
            pairs = zip(result.elements, given["elements"], strict=True)
            yield result.changed(elements=[one.changed(pinned=e["pinned"]) for one, e in pairs])


def mockups(pipeline: LayoutFlow, seed: int) -> Iterator[Layout]:
    for example in examples_for(pipeline):
        if "outline" in example:
            text = example["outline"].encode()
            yield from pipeline.generate(parse(text, "example.outline", len(text)), seed=seed)


def bags(pipeline: LayoutFlow, seed: int) -> Iterator[Layout]:
    for length in BAG_LENGTHS:
        yield pipeline.generate({"canvas": pipeline.config.canvas}, elements=length, seed=seed)[0]


def random_drag(layout: Layout, random: np.random.Generator) -> Drag:
    """A third each: a move to anywhere, a move nearby, and a pull at an edge or a corner."""
    held = int(random.integers(len(layout.elements)))
    box = np.array(layout.boxes()[held])
    low, size = box[:2], box[2:]
    kind = random.integers(3)
    if kind == 0:
        low = random.random(2) * (1 - size)
    elif kind == 1:
        low = (low + random.normal(0, [0.04, 0.12])).clip(0, (1 - size).clip(min=0))
    else:
        pulls = random.normal(0.05, 0.1, 2) * [(1, 0), (0, 1), (1, 1)][random.integers(3)]
        pulls, at_start = pulls.clip(min=-size / 2), random.random(2) < 0.5
        high = (low + size + pulls * ~at_start).clip(max=1)
        low = (low - pulls * at_start).clip(min=0)
        size = high - low
    return Drag(_placed(layout, held, box), _placed(layout, held, np.append(low, size)), held)


def _placed(layout: Layout, index: int, box: np.ndarray) -> Layout:
    numbers = (box * np.tile(layout.size, 2)).tolist()
    values: dict[str, Any] = dict(zip(BOX_FIELDS, numbers, strict=True))
    elements = list(layout.elements)
    elements[index] = elements[index].changed(**values, pinned=["type", *BOX_FIELDS])
    return layout.changed(elements=elements)


def faults(pipeline: LayoutFlow, drag: Drag, result: Layout) -> list[str]:
    earlier, types = to_boxes(drag.before, pipeline.config)
    asked, now = (to_boxes(layout, pipeline.config).corners for layout in (drag.after, result))
    covered = covered_shares(now)
    usual = pipeline.sampler.tables.holds[types[:, None], types] >= USUAL_HOLDING
    taken_in = usual & (covered >= NESTED_SHARE)
    dropped = covered_shares(earlier)[:, drag.held] >= NESTED_SHARE
    dropped[drag.held] = True
    holders = taken_in[drag.held] | (covered[taken_in[drag.held]] >= NESTED_SHARE).any(0)
    allowed = dropped[:, None] & holders
    # Boxes that barely overlapped may not use that as leave to pile up.
    was, is_now = _overlaps(earlier), _overlaps(now)
    new = (is_now > was + NOTICED_SHARE) & (was < 0.1) & ~allowed & ~allowed.T
    off_page = (now < earlier.clip(max=0) - ROUNDING) | (now > earlier.clip(min=1) + ROUNDING)
    found = {
        "overlap": new.any(),
        "off the page": off_page.any(),
        "crushed": (sizes(now) < LEAST_SIDE * sizes(asked) - ROUNDING).any(),
    }
    return [name for name, is_there in found.items() if is_there]


def _overlaps(corners: np.ndarray) -> np.ndarray:
    covered = covered_shares(corners)
    return np.maximum(covered, covered.T)


def has_room(pipeline: LayoutFlow, drag: Drag, random: np.random.Generator) -> bool:
    """Pack the pieces one by one, in random orders, each against the page's or another's edges."""
    brief = Brief(drag.after, pipeline.config, warm=True)
    earlier, corners = to_boxes(drag.before, pipeline.config).corners, brief.current.copy()
    area = areas(earlier) - 1e-9 * np.arange(brief.count)
    inside = (covered_shares(earlier) >= NESTED_SHARE) & (area[:, None] < area)
    for holder in np.flatnonzero(brief.inside[drag.held]):  # a rule takes it along
        move = corners[drag.held] - corners[holder]
        shift = np.tile(move[:2].clip(max=0) + move[2:].clip(min=0), 2)
        corners[holder] += shift * np.tile(brief.pins.slides[holder], 2)
    pinned = ~brief.pins.slides.all(1)
    fixed = (
        pinned
        | brief.inside[drag.held]
        | inside[pinned & (np.arange(brief.count) != drag.held)].any(0)
    )
    carried = inside.any(1) & ~pinned
    obstacles = np.flatnonzero(fixed & ~carried)
    newly = (_overlaps(corners) > NOTICED_SHARE) & (_overlaps(earlier) <= NOTICED_SHARE)
    if newly[np.ix_(obstacles, obstacles)].any():
        return False
    pieces = sizes(corners[~fixed & ~carried])
    for _ in range(PACKINGS):
        order = np.argsort(-pieces.prod(1) * random.lognormal(0, 1, len(pieces)))
        if _packs(corners[obstacles], pieces[order], random):
            return True
    return False


def _packs(placed: np.ndarray, pieces: np.ndarray, random: np.random.Generator) -> bool:
    for size in pieces:
        starts = np.vstack([[0, 0], 1 - size, placed[:, 2:], placed[:, :2] - size])
        low = np.stack(np.meshgrid(*starts.T), -1).reshape(-1, 2)
        spots = np.hstack([low, low + size])
        spots = spots[((spots > -1e-9) & (spots < 1 + 1e-9)).all(1)]
        spots = spots[(shared_areas(spots, placed) < 1e-9).all(1)]
        if not len(spots):
            return False
        placed = np.vstack([placed, random.permutation(spots)[0]])
    return True


def report(name: str, pipeline: LayoutFlow, layouts: list[Layout], seed: int) -> None:
    random, packing = np.random.default_rng(seed), np.random.default_rng(seed)
    rows = []
    for layout in layouts:
        for _ in range(DRAGS_EACH):
            drag = random_drag(layout, random)
            started = time.process_time()
            result = pipeline.reflow(drag.before, drag.after)
            taken = 1000 * (time.process_time() - started)
            asked, now = (np.array(one.boxes())[:, 2:] for one in (drag.after, result))
            clean, trimmed = not faults(pipeline, drag, result), (now < 0.99 * asked).any()
            rows.append((has_room(pipeline, drag, packing), clean, trimmed, len(now), taken))
    room, clean, trimmed, length, times = np.array(rows).T
    room = room > 0
    print(
        f"{name}: {clean[room].mean():.1%} clean of {room.sum()} drags with room "
        f"({trimmed[room].mean():.1%} trim a box); {clean.mean():.1%} of all {len(rows)}"
    )
    for fewest, most in ((1, 10), (11, 20), (21, 64)):
        if (chosen := (length >= fewest) & (length <= most)).any():
            median, slow = np.percentile(times[chosen], [50, 99])
            print(
                f"  {fewest} to {most} elements: median {median:.1f} ms, 99th percentile {slow:.1f} ms"
            )


def report_drops(model: str, seeds: range) -> None:
    """On the page, a box of an outline takes its place in the order, and the outline is set again."""
    catalogue, random = Catalogue([model], "cpu"), np.random.default_rng(seeds.start)
    outlines = [one["outline"] for one in examples_for(catalogue[model]) if "outline" in one]
    clean, refused = [], 0
    for outline, seed in product(outlines, seeds):
        asked = {"action": "write", "outline": outline, "seed": seed}
        first = Layout.from_dict(
            write(catalogue, Layout(), Request.model_validate(asked))["layout"]
        )
        for _ in range(DRAGS_EACH):
            drop = {
                "index": int(random.integers(len(first.elements))),
                "point": random.random(2).tolist(),
            }
            request = Request.model_validate(asked | {"edited": "layout", "dropped": drop})
            answer = write(catalogue, first, request)
            if "faults" in answer:
                refused += 1
            else:
                clean.append(
                    not flaws(Layout.from_dict(answer["layout"]) if "layout" in answer else first)
                )
    print(
        f"{model} drops: {np.mean(clean):.1%} clean of {len(clean)}; {refused} more would not fit"
    )


def main(seeds: int = 5, first: int = 0) -> None:
    for model in ("rico", "publaynet"):
        pipeline = LayoutFlow.from_pretrained(model, "cpu")
        for source in (examples, mockups, bags):
            layouts = [one for seed in range(seeds) for one in source(pipeline, first + seed)]
            report(f"{model} {source.__name__}", pipeline, layouts, first)
        report_drops(model, range(first, first + seeds))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
