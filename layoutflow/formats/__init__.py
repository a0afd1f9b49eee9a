"""Readers and writers, one module a format. `read` and `write` choose among them."""

from ..drawing.svg import to_svg
from .json_files import write_lines
from .reading import parse, read, read_one, records
from .writing import EXTENSIONS, coco_beside, extension, save, write

__all__ = [
    "EXTENSIONS",
    "coco_beside",
    "extension",
    "parse",
    "read",
    "read_one",
    "records",
    "save",
    "to_svg",
    "write",
    "write_lines",
]
