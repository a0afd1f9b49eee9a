"""What a batch's pins, canvas and rules ask, and which rules can all hold at once."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from ..layout import RULE_TOLERANCE
from ..layout.geometry import sizes
from ..system.blas import one_blas_thread
from .linear import CENTRE, EXACT, FIRM, MINUS_END, SIZE, START, Conditions
from .pins import Pins
from .rule_set import NO_RULES, RuleSet
from .springs import nearest

THINNEST = 2e-3  # whatever the rules ask, unless they tie the box to a thinner given one
LEAST_USEFUL_SIZE = 10 * THINNEST  # a side that leaves a box less room is not tried
MET = RULE_TOLERANCE / 4  # well within it, so that rounding cannot break a rule


class Constraints:
    """These do not depend on where the boxes are, so one set serves a whole flow."""

    def __init__(self, pins: Pins, rule_sets: Sequence[RuleSet]) -> None:
        self.ruled = np.array([len(rule_set) > 0 for rule_set in rule_sets])
        self.firm = _pins_and_canvas(pins, floors(rule_sets, pins.size.shape[1]))
        self.alternatives, self.orders = NO_RULES.alternatives, NO_RULES.orders
        self.blocked = np.zeros(0, bool)
        if self.ruled.any():
            count = pins.size.shape[1]
            parts = (
                (rule_set.conditions, rule_set.alternatives, rule_set.orders)
                for rule_set in rule_sets
            )
            rules, self.alternatives, self.orders = (
                Conditions.stack(part, count) for part in zip(*parts, strict=True)
            )
            self.firm = Conditions.join([self.firm, rules])
            self.blocked = _ruled_out(self.alternatives, pins)


def floors(rule_sets: Sequence[RuleSet], count: int) -> np.ndarray:
    """The least size of each box: (B, N, 2)."""
    least = np.full((len(rule_sets), count, 2), THINNEST)
    for index, rule_set in enumerate(rule_sets):
        if rule_set.floor is not None:
            least[index] = rule_set.floor
    return least


def _pins_and_canvas(pins: Pins, floor: np.ndarray | float, endless: bool = False) -> Conditions:
    """Given numbers hold, free edges stay on the canvas, and free sizes stay positive.

    An `endless` canvas has no top or bottom.
    """
    no_start = np.isnan(pins.start)
    overhangs = (pins.size > 1) | (abs(pins.centre - 0.5) > 0.5 - THINNEST)
    fits = (pins.resizes | pins.slides) & ~overhangs & ~(pins.start > 1 - THINNEST)
    fits = fits & [True, not endless]
    parts = [
        Conditions.on_boxes(np.where(fits & no_start, 0, np.nan), START, FIRM),
        Conditions.on_boxes(np.where(fits, -1, np.nan), MINUS_END, FIRM),
        Conditions.on_boxes(np.where(pins.resizes, floor, np.nan), SIZE, FIRM),
    ]
    if not (pins.resizes & pins.slides).all():
        centre = np.where(no_start, pins.centre, np.nan)  # else it follows, to within rounding
        given = (pins.start, START), (centre, CENTRE), (pins.size, SIZE)
        parts += [Conditions.on_boxes(bounds, of, EXACT, equal=True) for bounds, of in given]
    return Conditions.join(parts)


def _ruled_out(conditions: Conditions, pins: Pins) -> np.ndarray:
    """Those that the canvas or a pin makes impossible, such as left of the left border."""
    size = np.nan_to_num(pins.size, nan=LEAST_USEFUL_SIZE)
    low = pins.low(size)
    least, most = np.nan_to_num(low, nan=0), np.where(np.isnan(low), 1 - size, low)
    lowest, highest = (
        np.concatenate([start, start + size], -1).ravel()[conditions.edges]
        for start in (least, most)
    )
    kindest = np.where(conditions.factors > 0, highest, lowest)
    best = np.vecdot(conditions.factors, kindest)
    return best < conditions.bounds - MET


@one_blas_thread()
def consistent(rule_set: RuleSet, pins: Pins) -> RuleSet:
    """One layout's rules, less each that contradicts the pins or the rules before it."""
    floor = _lowered_floor(rule_set, pins)
    kept = _can_hold(rule_set, pins, _pins_and_canvas(pins, THINNEST if floor is None else floor))
    if kept.all() and floor is None:
        return rule_set
    return RuleSet(list(compress(rule_set.demands, kept)), floor)


@one_blas_thread()
def overflowing_rows(rule_set: RuleSet, kept: RuleSet, pins: Pins) -> list[int]:
    """The `rows` rules that were not kept only because the canvas or a holder is too short."""
    floor, found = THINNEST if kept.floor is None else kept.floor, []
    for index, rows in enumerate(rule_set.demands):
        is_kept = any(rows is demand for demand in kept.demands)
        if not is_kept and pins.slides[rows.repeated, 1].any():
            unbounded = [d for d in kept.demands if not d.nested or d.nested[1] in rows.repeated]
            endless = _pins_and_canvas(pins, floor, endless=True)
            if _can_hold(RuleSet([*unbounded, rows]), pins, endless).all():
                found.append(index)
    return found


def _can_hold(rule_set: RuleSet, pins: Pins, given: Conditions) -> np.ndarray:
    """For each rule: whether it can hold beside what is given and the earlier ones that can."""
    anywhere = _anywhere(pins)

    def example(kept: np.ndarray, guess: np.ndarray) -> np.ndarray | None:
        conditions = Conditions.join([given, rule_set.conditions.select(kept[rule_set.sources])])
        corners = nearest(anywhere, conditions, guess)
        return corners if (conditions.errors(corners) < MET).all() else None

    kept = np.zeros(len(rule_set), bool)
    if example(~kept, anywhere) is not None:
        return ~kept
    last = example(kept, anywhere)
    if last is None:
        return kept
    for rule in range(len(rule_set)):
        kept[rule] = True
        # If the last example meets this rule too, there is nothing to solve.
        if (rule_set.conditions.errors(last)[rule_set.sources == rule] >= MET).any():
            found = example(kept, last)
            if found is None:
                kept[rule] = False
            else:
                last = found
    return kept


def _lowered_floor(rule_set: RuleSet, pins: Pins) -> np.ndarray | None:
    """A box that must match a given hairline, or lie in one, may be as thin as that."""
    if not (pins.size < THINNEST).any():
        return None
    # Rules of order are left out: a circle of them could be met only by crushing its boxes.
    tying = np.array([bool(demand.equal or demand.nested) for demand in rule_set.demands])
    ties = rule_set.conditions.select(tying[rule_set.sources])
    anywhere, thinnest_given = _anywhere(pins), np.fmin.reduce(pins.size, 0, initial=THINNEST)
    corners = nearest(anywhere, Conditions.join([_pins_and_canvas(pins, 0), ties]), anywhere)
    return sizes(corners[0]).clip(thinnest_given, THINNEST)


def _anywhere(pins: Pins) -> np.ndarray:
    return np.tile([0.4, 0.4, 0.6, 0.6], (1, len(pins.size), 1))
