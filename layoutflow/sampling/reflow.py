"""Live re-flow: make way for an edit, and otherwise stay still."""

import numpy as np

from ..control.cleanup import restore_rules
from ..control.constraints import consistent
from ..control.rule_set import RuleSet
from ..datasets.boxes import to_boxes
from ..errors import LayoutFlowError
from ..layout import Layout
from .brief import Brief
from .draws import Draw
from .sampler import Sampler
from .settings import REFLOW, Plan, Settings
from .typesetting import rules_to_keep, settle

NO_EDIT = 1e-9  # a smaller change is rounding
LEASH = 2.0  # no edge strays further than this many times the edit's own size


def follow(sampler: Sampler, before: Layout, after: Layout) -> Layout:
    """A short flow from the edited layout, with no noise, so small edits give small changes."""
    if len(before.elements) != len(after.elements):
        raise LayoutFlowError("a re-flow needs the same elements before and after the edit")
    if not after.elements:
        raise LayoutFlowError("there are no elements to re-flow")
    brief = Brief(after, sampler.config, warm=True)
    corners, earlier = brief.current, to_boxes(before, sampler.config).corners
    reach = LEASH * np.abs(corners - earlier).max()
    if reach > NO_EDIT and brief.setter:  # its boxes fit their content, so they only move
        carried = _with_their_holders(corners, earlier, brief)
        rules = consistent(rules_to_keep(brief, earlier), brief.pins)
        corners = settle(brief, rules, carried, brief.types, sampler.tables)
    elif reach > NO_EDIT:
        outcome = sampler.run([Draw(brief, (0,))], Plan.of(sampler.config, Settings(), REFLOW))
        corners = corners + (outcome.corners[0] - corners).clip(-reach, reach)
        corners = _keeping_rules(corners, outcome.corners, earlier, brief)
    return brief.result(corners, brief.types)


def _with_their_holders(corners: np.ndarray, earlier: np.ndarray, brief: Brief) -> np.ndarray:
    """What lies in a holder that was moved goes with it."""
    moves = (corners - earlier)[:, :2]
    carried = (brief.inside & (moves == 0).all(1, keepdims=True)) @ moves * brief.pins.slides
    return corners + np.tile(carried, 2)


def _keeping_rules(
    corners: np.ndarray, unleashed: np.ndarray, earlier: np.ndarray, brief: Brief
) -> np.ndarray:
    """The leash holds each edge back alone, which may break a rule that held before the edit."""
    rules = brief.rules
    broken_before = rules.unmet(earlier) if rules else []
    held = RuleSet([d for i, d in enumerate(rules.demands) if i not in broken_before], rules.floor)
    if not held or not held.unmet(corners):
        return corners
    return restore_rules(corners[None], unleashed, brief.pins.only(np.newaxis), held)[0]
