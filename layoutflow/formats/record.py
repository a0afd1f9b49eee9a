"""What a reader finds, before it is checked as a layout, and a count of what is left out."""

from collections import Counter
from typing import Any, NamedTuple

from ..errors import LayoutFlowError
from ..layout import Layout, Provenance


class Record(NamedTuple):
    data: Any
    provenance: Provenance
    collected: bool = False  # it is from someone's data set, so the rest is of use without it
    empty_boxes: int = 0  # annotations with no area, which a layout cannot hold
    unusual: str = ""  # why training should leave it out, if it should
    fault: LayoutFlowError | None = None  # why it is no layout at all

    @property
    def origin(self) -> str:
        return self.provenance.origin

    def layout(self) -> Layout:
        if self.fault:
            raise self.fault
        layout = Layout.from_dict(self.data, self.origin).with_provenance(self.provenance)
        if self.collected and not all(element.is_placed for element in layout.elements):
            layout.understood()  # a box whose keys could not be read makes it unusable
        return layout


class LeftOut(Counter[str]):
    """How much was left out for each reason, with an example of each."""

    def __init__(self) -> None:
        super().__init__()
        self.examples: dict[str, str] = {}

    def note(self, reason: str, example: str, count: int = 1) -> None:
        if count:
            self[reason] += count
            self.examples.setdefault(reason, example)

    def report(self) -> list[str]:
        return [
            f"dropped {count:,} {reason} (first: {self.examples[reason]})"
            for reason, count in self.most_common()
        ]
