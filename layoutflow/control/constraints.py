"""What a batch's pins, canvas and rules ask, and which rules can all hold at once."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from ..layout import RULE_TOLERANCE
from .linear import CENTRE, EXACT, FIRM, MINUS_END, SIZE, START, Conditions
from .pins import Pins
from .rulebook import NO_RULES, Rulebook
from .springs import nearest
from .threads import one_blas_thread

THINNEST = 2e-3  # whatever the rules ask
MET = RULE_TOLERANCE / 4


class Constraints:
    """These do not depend on where the boxes are, so one set serves a whole flow."""

    def __init__(self, pins: Pins, books: Sequence[Rulebook]) -> None:
        self.ruled = np.array([len(book) > 0 for book in books])
        self.firm = _pins_and_canvas(pins)
        self.alternatives, self.orders = NO_RULES.alternatives, NO_RULES.orders
        self.blocked = np.zeros(0, bool)
        if self.ruled.any():
            count = pins.size.shape[1]
            parts = ((book.conditions, book.alternatives, book.orders) for book in books)
            rules, self.alternatives, self.orders = (
                Conditions.stack(part, count) for part in zip(*parts, strict=True)
            )
            self.firm = Conditions.join([self.firm, rules])
            self.blocked = _ruled_out(self.alternatives, pins)


def _pins_and_canvas(pins: Pins) -> Conditions:
    """Given numbers hold, free edges stay on the canvas, and free sizes stay positive."""
    no_start = np.isnan(pins.start)
    overhangs = (pins.size > 1) | (abs(pins.centre - 0.5) > 0.5 - THINNEST)
    fits = (pins.resizes | pins.slides) & ~overhangs & ~(pins.start > 1 - THINNEST)
    parts = [
        Conditions.on_boxes(np.where(fits & no_start, 0, np.nan), START, FIRM),
        Conditions.on_boxes(np.where(fits, -1, np.nan), MINUS_END, FIRM),
        Conditions.on_boxes(np.where(pins.resizes, THINNEST, np.nan), SIZE, FIRM),
    ]
    if not (pins.resizes & pins.slides).all():
        centre = np.where(no_start, pins.centre, np.nan)  # else it follows, to within rounding
        given = (pins.start, START), (centre, CENTRE), (pins.size, SIZE)
        parts += [Conditions.on_boxes(bounds, of, EXACT, equal=True) for bounds, of in given]
    return Conditions.join(parts)


def _ruled_out(conditions: Conditions, pins: Pins) -> np.ndarray:
    """Those that the canvas or a pin makes impossible, such as left of the left border."""
    size = np.nan_to_num(pins.size, nan=10 * THINNEST)
    low = pins.low(size)
    least, most = np.nan_to_num(low, nan=0), np.where(np.isnan(low), 1 - size, low)
    lowest, highest = (
        np.concatenate([start, start + size], -1).ravel()[conditions.edges]
        for start in (least, most)
    )
    best = np.vecdot(conditions.factors, np.where(conditions.factors > 0, highest, lowest))
    return best < conditions.bounds - MET


@one_blas_thread()
def consistent(book: Rulebook, pins: Pins) -> Rulebook:
    """One layout's rules, less each that contradicts the pins or the rules before it."""
    given = _pins_and_canvas(pins)
    anywhere = np.tile([0.4, 0.4, 0.6, 0.6], (1, len(pins.size), 1))

    def example(kept: np.ndarray, guess: np.ndarray) -> np.ndarray | None:
        conditions = Conditions.join([given, book.conditions.select(kept[book.sources])])
        corners = nearest(anywhere, conditions, guess)
        return corners if (conditions.errors(corners) < MET).all() else None

    kept = np.zeros(len(book), bool)
    if example(~kept, anywhere) is not None:
        return book
    last = example(kept, anywhere)
    if last is None:
        return NO_RULES
    for rule in range(len(book)):
        kept[rule] = True
        # If the last example meets this rule too, there is nothing to solve.
        if (book.conditions.errors(last)[book.sources == rule] >= MET).any():
            found = example(kept, last)
            if found is None:
                kept[rule] = False
            else:
                last = found
    return Rulebook(list(compress(book.demands, kept)))
