"""Read training data, leave out what cannot be learned from, and describe the rest."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from ..control.habits import learn_habits
from ..dataset import Boxes, to_layout
from ..errors import LayoutFlowError
from ..evaluation.measures import measure
from ..formats import records
from ..formats.record import LeftOut, Record
from ..geometry import corners_from_xywh
from ..layout import Canvas, Layout, name_key
from ..limits import MAX_ELEMENTS
from ..model.config import FlowConfig, ModelConfig, NetworkConfig

OVERHANG = 0.005  # of the canvas: a box that reaches further out is off it
VALIDATION_SHARE, MOST_VALIDATION = 0.05, 2000
MOST_TYPES = 256
MOST_FOR_HABITS = 50_000
SAME_SHAPE = 0.05  # pages whose proportions differ by less
SQUARE = Canvas(width=1000, height=1000)


@dataclass
class Corpus:
    types: list[str]
    layouts: list[Boxes] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    auxiliary: list[bool] = field(default_factory=list)  # from a source unlike the rest
    canvases: Counter[tuple[float, float]] = field(default_factory=Counter)
    dropped: LeftOut = field(default_factory=LeftOut)

    def __post_init__(self) -> None:
        self._indexes = {name_key(name): index for index, name in enumerate(self.types)}

    @classmethod
    def read(
        cls, path: str | Path, most_elements: int, types: Sequence[str] = (), least: int = 10
    ) -> "Corpus":
        """`types` come first, in order; others are added as they are met."""
        corpus = cls(list(types))
        for record in records(path):
            corpus._add(record, most_elements)
        if len(corpus.layouts) < least:
            usable = f"{len(corpus.layouts)} layouts are usable, and it takes {least}"
            raise LayoutFlowError("; ".join([usable, *corpus.dropped.report()]), str(path))
        return corpus

    def _add(self, record: Record, most_elements: int) -> None:
        if record.unusual:
            return self.dropped.note(f"layouts {record.unusual}", record.origin)
        self.dropped.note("elements with no area", record.origin, record.empty_boxes)
        listed = record.data.get("elements") if isinstance(record.data, dict) else None
        try:
            if isinstance(listed, list) and len(listed) > MAX_ELEMENTS:
                return self.dropped.note(f"layouts of over {most_elements} elements", record.origin)
            layout = record.layout()
            corners = corners_from_xywh(np.array(layout.boxes()).reshape(-1, 4))
            weight = _weight(layout)
        except LayoutFlowError as error:
            return self.dropped.note("layouts with bad or missing values", str(error))

        typed = np.array([element.type is not None for element in layout.elements], bool)
        on_canvas = (abs(corners - 0.5) <= 0.5 + OVERHANG).all(1)
        self.dropped.note("elements with no type", record.origin, (~typed).sum())
        self.dropped.note("elements off the canvas", record.origin, (typed & ~on_canvas).sum())
        kept = np.flatnonzero(typed & on_canvas)
        if not 0 < len(kept) <= most_elements:
            size = f"of over {most_elements}" if len(kept) else "with no"
            return self.dropped.note(f"layouts {size} elements", record.origin)
        types = [self._index(str(layout.elements[index].type), record.origin) for index in kept]
        self.layouts.append(Boxes(corners[kept], np.array(types)))
        self.weights.append(weight)
        self.auxiliary.append(getattr(layout, "auxiliary", False) is True)
        if layout.canvas:
            self.canvases[layout.size] += 1

    def _index(self, name: str, where: str) -> int:
        index = self._indexes.setdefault(name_key(name), len(self.types))
        if index == len(self.types):
            self.types.append(name.strip())
        if index >= MOST_TYPES:
            raise LayoutFlowError(f"the data has over {MOST_TYPES} types", where)
        return index

    def sort_types(self, preferred: Sequence[str] = ()) -> None:
        """The commonest first; or in the `preferred` order, if those are the same types."""
        counts = np.bincount(np.concatenate([layout.types for layout in self.layouts]))
        order = np.argsort(-counts, kind="stable")
        if {name_key(name) for name in preferred} == self._indexes.keys():
            order = np.array([self._indexes[name_key(name)] for name in preferred])
        self.types, renumber = [self.types[old] for old in order], order.argsort()
        self.layouts = [Boxes(corners, renumber[types]) for corners, types in self.layouts]
        self.__post_init__()

    @cached_property
    def split(self) -> tuple[list[int], list[int]]:
        """Positions to train on, and to validate on. Exact duplicates stay on one side."""
        main = [i for i, auxiliary in enumerate(self.auxiliary) if not auxiliary]
        count = min(MOST_VALIDATION, max(2, round(VALIDATION_SHARE * len(main))))
        keys = [_digest([layout]) for layout in self.layouts]
        distinct = sorted({keys[i] for i in main})
        held = set(distinct[: min(count, len(distinct) // 5)])
        validation = [i for i in main if keys[i] in held]
        return [i for i, key in enumerate(keys) if key not in held], validation

    def fingerprint(self) -> str:
        return _digest(self.layouts)

    def describe(
        self, canvas: Canvas | None, network: NetworkConfig, flow: FlowConfig
    ) -> ModelConfig:
        """A config with the types, canvas, counts and habits of the training layouts."""
        training = self.split[0]
        if canvas is None and self.canvases:
            canvas = _usual_canvas(self.canvases)
        main = [self.layouts[i] for i in training if not self.auxiliary[i]]
        main = main or [self.layouts[i] for i in training]
        sample = main[:: math.ceil(len(main) / MOST_FOR_HABITS)]
        config = ModelConfig(
            types=self.types,
            canvas=canvas or SQUARE,
            most_elements=max(len(self.layouts[i].types) for i in training),
            count_histogram=np.bincount([len(layout.types) for layout in main])[1:].tolist(),
            network=network,
            flow=flow,
            habits=learn_habits(sample, self.types),
            overlap_ignores=[name for name in self.types if name_key(name) in _PUBLISHED_HOLDERS],
        )
        config.real_scores = {
            name: round(value, 4) for name, value in measure(sample, config).items()
        }
        return config

    def as_layouts(self, positions: Iterable[int]) -> Iterable[Layout]:
        return (to_layout(self.layouts[index], self.types) for index in positions)


_PUBLISHED_HOLDERS = ("listitem", "card", "backgroundimage", "modal")  # RICO's, outside Overlap


def _usual_canvas(counts: Counter[tuple[float, float]]) -> Canvas:
    """The commonest size of the commonest shape. Scanned pages share a shape, but seldom a size."""
    sizes = sorted(counts, key=lambda size: size[0] / size[1])
    shapes = np.log([width / height for width, height in sizes])
    first = shapes.searchsorted(shapes - SAME_SHAPE)
    last = shapes.searchsorted(shapes + SAME_SHAPE, "right")
    totals = np.cumsum([0, *(counts[size] for size in sizes)])
    centre = int(np.argmax(totals[last] - totals[first]))
    alike = sizes[first[centre] : last[centre]]
    middle = len(alike) // 2
    _, (width, height) = max(enumerate(alike), key=lambda at: (counts[at[1]], -abs(at[0] - middle)))
    return Canvas(width=width, height=height)


def _weight(layout: Layout) -> float:
    weight = getattr(layout, "weight", 1)
    if not isinstance(weight, int | float) or not 0 < weight < math.inf:
        raise LayoutFlowError(f"weight should be a positive number, not {weight!r}", layout.origin)
    return weight


def _digest(layouts: Iterable[Boxes]) -> str:
    digest = hashlib.sha256()
    for corners, types in layouts:
        digest.update(corners.tobytes() + types.tobytes())
    return digest.hexdigest()
