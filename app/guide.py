"""What a caller is told of the API. A language model may read nothing else, so it is all here."""

from typing import Any

from layoutflow.drawing.themes import THEMES
from layoutflow.layout import json_schema

from . import limits
from .catalogue import Catalogue
from .names import model_name
from .pictured import MOST_LAYOUTS

UNITS = (
    "Units: x and y are a box's top-left corner, with y going down. With a canvas, every length is "
    "in its units; without one, lengths are fractions from 0 to 1."
)
EXAMPLE_OUTLINE = """\
canvas: 390x844
toolbar
  title: Shop | icon: filter
grid (2 columns)
  card (x4)
    picture (3:2)
    text: Linen shirt
    price: $49
button (bottom): Go to basket"""
OUTLINES = f"""\
Each line is `type (options): text`, the last two optional. Indented lines are its children, and \
` | ` puts things in a row. `row`, `column`, `grid`, `list`, `form` and `section` group their \
children. Options, parted by commas: x5 (five copies), 2 columns, 3:2 (a picture's shape), left, \
center, right, top, bottom, grow, primary, secondary, checked, off. An icon's text is a Lucide name, \
and `tabs: Day, Week` has two tabs. Pictures are placeholders. Optional first lines give the \
`canvas`, in points, and the `theme`: {", ".join(THEMES)}. A mistake is reported with its line. \
For example:

{EXAMPLE_OUTLINE}"""


def descriptions(catalogue: Catalogue) -> dict[str, str]:
    """For each endpoint, what its docstring cannot know: the units, and this server's offer."""
    size = f"Limits: {limits.MAX_LAYOUT_BYTES:,} characters and {limits.MAX_RULES} rules a layout"
    work = f"{limits.MAX_EXPECTED_SECONDS:g} seconds of work a call"
    sampling = f"{size}, {limits.MAX_SAMPLES} samples, {limits.MAX_STEPS} steps, and {work}."
    picturing = f"{size}, {MOST_LAYOUTS} samples, and {work}."
    models = _models(catalogue)
    parts = {
        "generate": [UNITS, models, sampling],
        "refine": [UNITS, models, f"{size}."],
        "mockup": [OUTLINES, UNITS, _models(catalogue, everyday=True), picturing],
        "draw": [UNITS, f"{size}."],
    }
    return {name: "\n\n".join(paragraphs) for name, paragraphs in parts.items()}


def _models(catalogue: Catalogue, everyday: bool = False) -> str:
    lines = [f"Models (the default is {catalogue.default}):"]
    for name, pipeline in catalogue.pipelines.items():
        config, (title, _) = pipeline.config, model_name(name, pipeline)
        page = config.page_in_points if everyday else config.canvas
        types = [*config.types, *(config.everyday if everyday else ())]
        lines.append(
            f"- {name} ({title}): its page is {page.width:g}x{page.height:g}, and it takes up to "
            f"{config.element_limit} elements. Types: {', '.join(types)}."
        )
    return "\n".join(lines)


def layout_schema() -> dict[str, Any]:
    """It names the keys and refuses no value, since the library reads more spellings than a schema
    could list, and explains its refusals better. It has no `$ref`, which many clients cannot follow."""
    rule_kinds = json_schema()["$defs"]["Rule"]["properties"]["rule"]["enum"]
    length = "A number in canvas units, or a fraction if there is no canvas."
    element = _keys(
        type="One of the model's types, or an everyday name such as heading, button or picture.",
        x=f"The left edge. {length}",
        y="The top edge, likewise.",
        width="Over 0, likewise.",
        height="Over 0, likewise.",
        name="For rules to refer to.",
        text="Its words. A layout with words reads in the order listed, and is typeset.",
        children="A list of elements that lie inside it.",
        arrange="How its children stand: row, column or grid.",
        repeat="A number of like copies.",
        pinned="A list of fields, such as x and type. If it is there, only those are kept.",
    )
    rule = _keys(
        rule=f"One of {', '.join(rule_kinds)}. The schema tool has their keys in full.",
        a="An element's name, or its index from 0.",
        b="Likewise; or canvas, for align, same_width, same_height and inside.",
        edge="For align: left, right, top, bottom, center_x or center_y.",
        gap="The least distance, in canvas units.",
    )
    canvas = _keys(width="A number, such as 360.", height="A number, such as 640.")
    return {
        "type": ["object", "null"],
        "properties": {
            "canvas": canvas | {"description": "The page's size, which sets the units."},
            "elements": {"type": ["array", "null"], "items": element},
            "rules": {"type": ["array", "null"], "items": rule},
        },
    }


def _keys(**meanings: str) -> dict[str, Any]:
    return {"properties": {key: {"description": meaning} for key, meaning in meanings.items()}}
