"""Live re-flow: make way for an edit, and otherwise stay still."""

from .brief import Brief
from .errors import LayoutFlowError
from .layout import Layout
from .sampler import Draw, Plan, Sampler

LEASH = 2.0  # no edge strays further than this many times the edit's own size


def follow(sampler: Sampler, plan: Plan, before: Brief, after: Brief) -> Layout:
    """A short flow from the edited layout, with no noise, so small edits give small changes."""
    if before.count != after.count:
        raise LayoutFlowError("a re-flow needs the same elements before and after the edit")
    if not after.count:
        raise LayoutFlowError("there are no elements to re-flow")
    reach = LEASH * abs(after.current - before.current).max()
    corners = after.current
    if reach > 1e-9:
        flown = sampler.run([Draw(after, (0,))], plan, alone=True)
        corners = corners + (flown.corners[0] - corners).clip(-reach, reach)
    return after.result(corners, after.types)
