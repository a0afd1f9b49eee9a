"""Live re-flow: make way for an edit, and otherwise stay still."""

import numpy as np

from ..control.edit import NO_EDIT
from ..control.making_way import Gesture
from ..control.pins import Pins
from ..datasets.boxes import to_boxes
from ..errors import LayoutFlowError
from ..layout import Layout
from ..layout.geometry import sizes
from .brief import Brief
from .sampler import Sampler


def follow(sampler: Sampler, before: Layout, after: Layout) -> Layout:
    """Geometry alone decides, with the model's habits: the network would move what should stay."""
    if len(before.elements) != len(after.elements):
        raise LayoutFlowError("a re-flow needs the same elements before and after the edit")
    if not after.elements:
        raise LayoutFlowError("there are no elements to re-flow")
    brief = Brief(after, sampler.config, warm=True)
    corners, earlier = brief.current, to_boxes(before, sampler.config).corners
    if np.abs(corners - earlier).max() > NO_EDIT:
        pins, (width, height) = brief.pins, brief.page
        if brief.setter:  # its boxes fit their content, so they only move
            size = sizes(corners)
            start = np.where(pins.slides, np.nan, corners[:, :2])
            pins = Pins.of(start, start + size / 2, size)
        gesture = Gesture(earlier, brief.types, pins, brief.kept, sampler.tables, width / height)
        corners = gesture.make_way(corners)
    return brief.result(corners, brief.types)
