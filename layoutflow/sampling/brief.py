"""A layout as the arrays that the sampler needs, and a sample as a layout again."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..control.constraints import consistent, overflowing_rows
from ..control.order import interchangeable
from ..control.pins import Pins
from ..control.rule_set import RuleSet, nesting
from ..control.rules import translate
from ..datasets.boxes import to_boxes
from ..drawing.themes import stated_theme
from ..errors import LayoutFlowError
from ..layout import AXES, BOX_FIELDS, Element, Layout
from ..layout.geometry import corners_from_xywh, sizes
from ..model.config import ModelConfig
from ..typeset.setter import Styling
from .contents import keys_to_write, setter_for
from .outlines import in_model_terms, relations_of, structure_demands
from .settings import PACKING_STEPS, TYPESET_STEPS

FRACTION_DIGITS = 5
COOLING = 0.15  # of the noise, where every pair of elements is related
THINNEST_BLOCKER = 0.06  # a thinner region is kept clear by the rules alone


class Brief:
    """What one input gives. A `warm` one starts from its current boxes, which must be complete:
    it keeps its types and pinned fields, and the rest may move."""

    def __init__(self, layout: Layout, config: ModelConfig, warm: bool = False) -> None:
        layout = in_model_terms(layout, config, warm)
        self.layout, self.config, self.count = layout, config, len(layout.elements)
        if self.count > config.element_limit:
            message = f"it has {self.count} elements; this model takes {config.element_limit}"
            raise LayoutFlowError(message, layout.origin)
        self.given = [_held(e) if warm else e.given() for e in layout.elements]
        self.types = np.array([self._type_index(index) for index in range(self.count)])
        self.current = to_boxes(layout, config).corners if warm else np.empty((0, 4))
        self.pins = self._pins()

        self.asked = RuleSet([translate(r, layout, self.pins.frozen) for r in layout.rules or ()])
        self.kept = self.rules = consistent(self.asked, self.pins) if self.asked else self.asked
        if len(self.rules) < len(self.asked) and not warm:
            self._require_room_for_rows()
        current = self.current if warm else None
        self.structure = structure_demands(layout, config, self.pins, current, self.kept.demands)
        if self.structure:
            self.rules = consistent(RuleSet([*self.kept.demands, *self.structure]), self.pins)
        self.setter = setter_for(layout, config, self.pins, self.kept.demands, warm)
        self.inside = nesting(self.count, [d.nested for d in self.rules.demands if d.nested])
        self.blockers = self._blockers()
        self.relations = None
        if config.network.adapter and self.rules:
            self.relations = relations_of(self.rules.demands, self.count + len(self.blockers))

        ruled = {member for rule in layout.rules or () for member in layout.members(rule)}
        ruled |= {index for demand in self.structure for _, *pair in demand.facts for index in pair}
        givens = zip(self.types.tolist(), np.hstack(self.pins.numbers), strict=True)
        self.labels = interchangeable([(kind, pins.tobytes()) for kind, pins in givens], ruled)

    @property
    def page(self) -> tuple[float, float]:
        canvas = self.layout.canvas or self.config.canvas
        return canvas.width, canvas.height

    @cached_property
    def is_stretched(self) -> bool:
        """Its canvas has another shape than its model's."""
        (width, height), own = self.page, self.config.canvas
        return not math.isclose(width / height, own.width / own.height, rel_tol=0.05)

    @cached_property
    def matched(self) -> np.ndarray:
        """The elements that a rule lines up with something, or sizes like it."""
        edges = [
            edge for demand in self.rules.demands for terms, _ in demand.equal for edge in terms
        ]
        return np.isin(np.arange(self.count), np.array(edges) // 4)

    @property
    def needs_repair(self) -> bool:
        """Typesetting reads a plain outline's choices straight off a told network's sample."""
        return not (self.setter and self.relations) or self.setter.steered

    @cached_property
    def steps(self) -> int | None:
        """Those that suit it, if not the solver's own."""
        if not self.needs_repair:
            return TYPESET_STEPS
        return PACKING_STEPS if is_mostly_sized(self.given) else None

    @cached_property
    def temperature(self) -> float:
        """Of its noise. The more of a structure is stated, the more a typical layout is wanted; but
        mock-ups are wanted for their variety."""
        if not self.relations or self.setter:
            return 1
        related = self.relations.pairs.any(0).sum() / max(1, self.count * (self.count - 1))
        return 1 - COOLING * float(related)

    @cached_property
    def batch_key(self) -> tuple[Any, ...]:
        """Equal for briefs that can flow together. Its length comes first."""
        return (
            self.count,
            len(self.blockers),
            self.relations is None,
            self.setter is None,
            self.steps,
        )

    def _require_room_for_rows(self) -> None:
        """Were their rule set aside, like any other that cannot hold, they would be piled up."""
        for index in overflowing_rows(self.asked, self.rules, self.pins):
            rows = (self.layout.rules or [])[index].rows or []
            raise LayoutFlowError(
                f"the {len(rows)} rows that start at element {self.layout.index(rows[0][0])} do "
                "not fit; ask for fewer or shorter rows, or for a taller canvas or holder",
                self.layout.origin,
            )

    def _blockers(self) -> np.ndarray:
        """Keep-out regions, within the margins. The network makes room for them as for elements."""
        low, high = np.reshape(self.config.habits.margins, (2, 2))
        regions = [demand.region for demand in self.asked.demands if demand.region is not None]
        blockers = np.reshape(regions, (-1, 2, 2)).clip(low, high).reshape(-1, 4)
        return blockers[sizes(blockers).min(-1) > THINNEST_BLOCKER][
            : self.config.element_limit - self.count
        ]

    def _type_index(self, index: int) -> int:
        name = self.given[index].get("type")
        try:
            return -1 if name is None else self.config.type_index(name)
        except LayoutFlowError as error:
            raise LayoutFlowError(str(error), self.layout.where(index)) from None

    def _pins(self) -> Pins:
        values = [[[given.get(f, math.nan) for f in axis] for axis in AXES] for given in self.given]
        start, centre, size = np.reshape(values, (-1, 2, 3)).transpose(2, 0, 1) / self.layout.size
        size = np.where(np.isnan(size), 2 * (centre - start), size)
        start = np.where(np.isnan(start), centre - size / 2, start)
        return Pins.of(start, np.where(np.isnan(centre), start + size / 2, centre), size)

    def result(
        self, corners: np.ndarray, types: np.ndarray, styling: Styling | None = None
    ) -> Layout:
        """The input, filled in. Given values are copied, not converted there and back."""
        layout, scale = self.layout, np.tile(self.layout.size, 2)
        digits = FRACTION_DIGITS - math.floor(math.log10(min(layout.size)))
        rounded = (corners * scale).round(digits) + 0.0  # adding 0 turns −0 into 0
        rounded[:, 2:] = (rounded[:, 2:] - rounded[:, :2]).round(digits)
        elements = []
        parts = zip(layout.elements, self.given, rounded.tolist(), types.tolist(), strict=True)
        for index, (element, given, box, kind) in enumerate(parts):
            values = dict(zip(BOX_FIELDS, box, strict=True)) | given
            values["type"] = self.config.types[kind]
            for start, centre, size in AXES:
                if centre in given and start not in given:
                    values[start] = round(given[centre] - values[size] / 2, digits + 6)
                if centre in given and start in given and size not in given:
                    values[size] = 2 * (given[centre] - given[start])
                if centre not in given and getattr(element, centre) is not None:
                    values[centre] = values[start] + values[size] / 2
                if getattr(element, centre) is None:
                    values.pop(centre, None)
            if styling:
                values |= keys_to_write(element, styling.keys.get(index, {}))
            elements.append(element.changed(**values))
        theme = {"theme": styling.theme} if styling and not stated_theme(layout.own) else {}
        result = layout.changed(elements=elements, unmet=None, **theme)
        result.made_by(self.config.canvas, self.config.types)
        if self.asked:
            result.unmet = self.asked.unmet(corners_from_xywh(np.array(result.boxes())))
        return result


def is_mostly_sized(given: Sequence[Mapping[str, Any]]) -> bool:
    """On most axes of most elements, the size is given and the place is free."""
    sized = [own.keys() & {*axis} == {axis[-1]} for own in given for axis in AXES]
    return 2 * sum(sized) > len(sized)


def _held(element: Element) -> dict:
    return {"type": element.type} | (element.given() if element.pinned else {})
