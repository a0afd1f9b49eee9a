"""One layout's pins and rules, as equations and firm conditions that can all hold at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..layout import RULE_TOLERANCE
from .linear import FIRM, Conditions, Freedom
from .pins import Pins
from .rules import Demand, quantity
from .threads import one_blas_thread

THINNEST = 2e-3  # whatever the rules ask
MET = RULE_TOLERANCE / 4

_PINNED_QUANTITIES = (("left", "top"), ("center_x", "center_y"), ("width", "height"))


class Constraints:
    def __init__(self, pins: Pins, demands: Sequence[Demand]) -> None:
        self.pins, self.demands, self.count = pins, demands, len(pins.size)

    @classmethod
    def consistent(cls, pins: Pins, demands: Sequence[Demand]) -> "Constraints":
        """Set aside each rule that contradicts the pins or earlier rules, so the rest can hold."""
        everything = cls(pins, demands)
        if not demands or everything._example() is not None:
            return everything
        kept: list[Demand] = []
        example = cls(pins, kept)._example()
        for demand in demands:
            # If the last example already meets this rule too, there is nothing to solve.
            met = example is not None and demand.holds(example)
            found = example if met else cls(pins, [*kept, demand])._example()
            if found is not None:
                kept, example = [*kept, demand], found
        return cls(pins, kept)

    @one_blas_thread()
    def _example(self) -> np.ndarray | None:
        """Edges that meet every equation and firm condition, if there are any."""
        edges = self.freedom.nearest(np.tile([0.4, 0.4, 0.6, 0.6], self.count), self.firm)
        errors = np.concatenate([abs(self.equations.shortfall(edges)), self.firm.shortfall(edges)])
        return edges if (errors < MET).all() else None

    @cached_property
    def equations(self) -> Conditions:
        pinned = [
            (quantity(names[axis], index), values[index, axis])
            for names, values in zip(_PINNED_QUANTITIES, self.pins, strict=True)
            for index, axis in np.argwhere(~np.isnan(values)).tolist()
        ]
        ruled = [row for demand in self.demands for row in demand.equal]
        return Conditions.of(self.count, pinned + ruled)

    @cached_property
    def freedom(self) -> Freedom:
        # A collision is best trimmed away, but a rule such as `above` asks for a move.
        return Freedom.under(self.equations, resize_ease=0.5 if self.demands else 1)

    @cached_property
    def firm(self) -> Conditions:
        """The rules' inequalities; and free edges stay on the canvas, and free sizes positive."""
        pins = self.pins
        overhangs = (pins.size > 1) | (abs(pins.centre - 0.5) > 0.5 - THINNEST)
        fits = (pins.resizes | pins.slides) & ~overhangs & ~(pins.start > 1 - THINNEST)
        low, high = np.where(fits & np.isnan(pins.start), 0, -np.inf), np.where(fits, 1, np.inf)
        canvas = Conditions.within(np.hstack([low, high]), FIRM)
        positive = Conditions.sizes(THINNEST * pins.resizes, FIRM)
        firm = Conditions.join([canvas, positive, *(demand.conditions for demand in self.demands)])
        return self.freedom.distinct(firm) if any(d.repeated for d in self.demands) else firm

    @cached_property
    def alternatives(self) -> Conditions:
        """Fours of conditions, of which one each must hold."""
        rows = [row for demand in self.demands for four in demand.choices for row in four]
        return Conditions.of(self.count, rows)

    @cached_property
    def blocked(self) -> np.ndarray:
        """The alternatives that the canvas or a pin rules out, such as left of the left border."""
        pins, (matrix, bounds, _) = self.pins, self.alternatives
        size = np.nan_to_num(pins.size, nan=10 * THINNEST)
        low = np.where(np.isnan(pins.start), pins.centre - size / 2, pins.start)
        least, most = np.nan_to_num(low, nan=0), np.where(np.isnan(low), 1 - size, low)
        lowest, highest = (np.hstack([start, start + size]).ravel() for start in (least, most))
        return matrix.clip(min=0) @ highest + matrix.clip(max=0) @ lowest < bounds - MET

    @cached_property
    def orders(self) -> np.ndarray:
        """Three rows: the rules put `first` before `second` on `axis`."""
        orders = [order for demand in self.demands for order in demand.orders]
        return np.array(orders, int).reshape(-1, 3).T

    @cached_property
    def inside(self) -> np.ndarray:
        """Entry (i, j): rules put i in j, directly or through others."""
        nested = np.zeros((self.count, self.count), bool)
        pairs = [demand.nested for demand in self.demands if demand.nested]
        for pair in pairs:
            nested[pair] = True
        for _ in range(len(pairs).bit_length()):
            nested |= nested @ nested
        return nested
