"""What a reader finds, before it is checked as a layout."""

from typing import Any, NamedTuple


class Record(NamedTuple):
    data: Any
    origin: str  # the file and the place in it
    empty_boxes: int = 0  # annotations with no area, which a layout cannot hold
    unusual: str = ""  # why training should leave it out, if it should
