"""Read real layouts, and leave out what cannot be learned from or scored."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np

from ..errors import LayoutFlowError, unknown
from ..formats import records
from ..formats.record import LeftOut, Record
from ..layout import Layout, name_key
from ..layout.geometry import corners_from_xywh
from ..limits import MAX_ELEMENTS
from .boxes import Boxes

OVERHANG = 0.005  # of the canvas: a box that reaches further out is off it
MOST_TYPES = 256


@dataclass
class Dataset:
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
    ) -> Self:
        """`types` come first, in order; others are added as they are met."""
        data = cls(list(types))
        for record in records(path):
            data._add(record, most_elements)
        if len(data.layouts) < least:
            usable = f"{len(data.layouts)} layouts are usable, and it takes {least}"
            raise LayoutFlowError("; ".join([usable, *data.dropped.report()]), str(path))
        return data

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

    def require_types(self, types: Sequence[str], where: str) -> None:
        """It was read with these types, and must have met no other."""
        for name in self.types[len(types) :]:
            raise unknown("type", name, types, where)

    def sort_types(self, preferred: Sequence[str] = ()) -> None:
        """The commonest first; or in the `preferred` order, if those are the same types."""
        counts = np.bincount(np.concatenate([layout.types for layout in self.layouts]))
        order = np.argsort(-counts, kind="stable")
        if {name_key(name) for name in preferred} == self._indexes.keys():
            order = np.array([self._indexes[name_key(name)] for name in preferred])
        self.types, renumber = [self.types[old] for old in order], order.argsort()
        self.layouts = [Boxes(corners, renumber[types]) for corners, types in self.layouts]
        self.__post_init__()


def _weight(layout: Layout) -> float:
    weight = getattr(layout, "weight", 1)
    if not isinstance(weight, int | float) or not 0 < weight < math.inf:
        raise LayoutFlowError(f"weight should be a positive number, not {weight!r}", layout.origin)
    return weight
