"""One layout's rules as arrays: what they ask all together, and which of them a layout breaks."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..layout import RULE_TOLERANCE
from .linear import Conditions, numbered
from .rules import Demand


class RuleSet:
    def __init__(self, demands: Sequence[Demand], floor: np.ndarray | None = None) -> None:
        """`floor` (N, 2) is each box's least size, where the rules tie some to a very thin one."""
        self.demands, self.floor = demands, floor

    def __len__(self) -> int:
        return len(self.demands)

    @cached_property
    def conditions(self) -> Conditions:
        """What must all hold: the equations, then the inequalities."""
        equal = [condition for demand in self.demands for condition in demand.equal]
        at_least = [condition for demand in self.demands for condition in demand.at_least]
        return Conditions.join([Conditions.of(equal, equal=True), Conditions.of(at_least)])

    @cached_property
    def sources(self) -> np.ndarray:
        """The rule that each of `conditions` comes from."""
        equal = numbered(demand.equal for demand in self.demands)
        return np.append(equal, numbered(demand.at_least for demand in self.demands))

    @cached_property
    def alternatives(self) -> Conditions:
        """Fours of conditions, of which one each must hold."""
        return Conditions.of(
            [condition for d in self.demands for four in d.choices for condition in four]
        )

    @cached_property
    def choosers(self) -> np.ndarray:
        """The rule that each four of `alternatives` comes from."""
        return numbered(demand.choices for demand in self.demands)

    @cached_property
    def orders(self) -> Conditions:
        """Those of `conditions` that put one box before another, where a gutter is wanted too."""
        return Conditions.of([condition for demand in self.demands for condition in demand.orders])

    def unmet(self, corners: np.ndarray) -> list[int]:
        broken = self.sources[self.conditions.errors(corners) > RULE_TOLERANCE]
        no_way = self.alternatives.errors(corners).reshape(-1, 4).min(1) > RULE_TOLERANCE
        return sorted({*broken.tolist(), *self.choosers[no_way].tolist()})


NO_RULES = RuleSet(())


def nesting(count: int, pairs: Sequence[tuple[int, int]]) -> np.ndarray:
    """Entry (i, j): these (inner, outer) pairs put i in j, directly or through others."""
    nested = np.zeros((count, count), bool)
    for pair in pairs:
        nested[pair] = True
    for _ in range(len(pairs).bit_length()):
        nested |= nested @ nested
    return nested
