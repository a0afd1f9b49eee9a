"""Live re-flow: make way for an edit, and otherwise stay still."""

import numpy as np

from .brief import Brief
from .dataset import to_boxes
from .draws import Draw
from .errors import LayoutFlowError
from .layout import Layout
from .sampler import Plan, Sampler

LEASH = 2.0  # no edge strays further than this many times the edit's own size


def follow(sampler: Sampler, plan: Plan, before: Layout, after: Layout) -> Layout:
    """A short flow from the edited layout, with no noise, so small edits give small changes."""
    if len(before.elements) != len(after.elements):
        raise LayoutFlowError("a re-flow needs the same elements before and after the edit")
    if not after.elements:
        raise LayoutFlowError("there are no elements to re-flow")
    brief = Brief(after, sampler.config, warm=True)
    corners = brief.current
    reach = LEASH * np.abs(corners - to_boxes(before, sampler.config).corners).max()
    if reach > 1e-9:
        flown = sampler.run([Draw(brief, (0,))], plan)
        corners = corners + (flown.corners[0] - corners).clip(-reach, reach)
    return brief.result(corners, brief.types)
