"""Many complete layouts as arrays, for training and for scoring."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import LayoutFlowError
from ..layout import BOX_FIELDS, Layout
from ..layout.geometry import corners_from_xywh, xywh_from_corners
from ..model.config import ModelConfig


class Boxes(NamedTuple):
    """One layout, or a stack of layouts of one length."""

    corners: np.ndarray  # (..., N, 4)
    types: np.ndarray  # (..., N)


def to_boxes(layout: Layout, config: ModelConfig) -> Boxes:
    types = []
    for index, element in enumerate(layout.elements):
        if element.type is None:
            raise LayoutFlowError(f"element {index} has no type", layout.origin)
        types.append(config.type_index(element.type, layout.origin))
    return Boxes(corners_from_xywh(np.array(layout.boxes()).reshape(-1, 4)), np.array(types, int))


def to_layout(boxes: Boxes, names: Sequence[str]) -> Layout:
    pairs = zip(boxes.types, xywh_from_corners(boxes.corners).round(12).tolist(), strict=True)
    elements = [dict(zip(BOX_FIELDS, box, strict=True), type=names[kind]) for kind, box in pairs]
    return Layout.from_dict({"elements": elements})


def without(layouts: Sequence[Boxes], others: Sequence[Boxes]) -> list[Boxes]:
    """Those that are not among `others`, whatever rounding a file has done to either."""
    taken = {identity(layout) for layout in others}
    return [layout for layout in layouts if identity(layout) not in taken]


def identity(layout: Boxes) -> bytes:
    # The offset keeps round numbers, which real edges often are, away from the grid's lines.
    cells = np.floor(layout.corners * 1e6 + 1 / np.pi).astype(np.int64)
    return cells.tobytes() + layout.types.astype(np.int64).tobytes()


def stacks(layouts: Sequence[Boxes], most: int = 512) -> Iterator[tuple[list[int], Boxes]]:
    """Layouts of one length at a time, with their positions in `layouts`."""
    by_length = defaultdict(list)
    for position, layout in enumerate(layouts):
        by_length[len(layout.types)].append(position)
    for group in by_length.values():
        for first in range(0, len(group), most):
            positions = group[first : first + most]
            corners, types = zip(*(layouts[i] for i in positions), strict=True)
            yield positions, Boxes(np.stack(corners), np.stack(types))
