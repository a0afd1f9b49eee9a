"""Another generator's layouts, read to be scored."""

from collections.abc import Sequence

import numpy as np

from ..datasets.boxes import Boxes, to_boxes
from ..errors import LayoutFlowError
from ..formats import records
from ..formats.reading import Say
from ..formats.record import LeftOut
from ..model.config import ModelConfig


def read_generated(path: str, config: ModelConfig, least: int, say: Say) -> list[Boxes]:
    """Unlike real data, they keep boxes that are off the canvas: dropping those would flatter."""
    layouts, dropped = [], LeftOut()
    for record in records(path):
        dropped.note("generated elements with no area", record.origin, record.empty_boxes)
        try:
            layout = record.layout()
            boxes = layout.boxes()
        except LayoutFlowError as error:
            dropped.note("generated layouts with bad or missing values", str(error))
            continue
        if len(boxes):
            layouts.append(to_boxes(layout, config))
        else:
            dropped.note("generated layouts with no elements", record.origin)
    if len(layouts) < least:
        usable = f"{len(layouts)} layouts are usable, and it takes {least}"
        raise LayoutFlowError("; ".join([usable, *dropped.report()]), path)
    for line in dropped.report():
        say(line)
    return layouts


def at_equal_sizes(sets: Sequence[Sequence[Boxes]], seed: int) -> list[list[Boxes]]:
    """Each cut to the size of the smallest; at random, since a file may be in some order."""
    random, size = np.random.default_rng(seed), min(map(len, sets))
    return [[one[i] for i in sorted(random.permutation(len(one))[:size].tolist())] for one in sets]
