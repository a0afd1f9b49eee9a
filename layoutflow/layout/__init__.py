"""The data model, and how plain data becomes it. Nothing here needs torch."""

from .layout import Layout, Provenance, json_schema
from .parts import BOX_FIELDS, CANVAS, FIELDS, RULE_TOLERANCE, Canvas, Element, Rule
from .values import name_key
from .vocabulary import AXES

__all__ = [
    "AXES",
    "BOX_FIELDS",
    "CANVAS",
    "FIELDS",
    "RULE_TOLERANCE",
    "Canvas",
    "Element",
    "Layout",
    "Provenance",
    "Rule",
    "json_schema",
    "name_key",
]
