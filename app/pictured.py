"""Layouts together with a picture of them, as the API sends it."""

import base64
import io
from collections.abc import Sequence
from typing import TypedDict

from layoutflow import Layout
from layoutflow.drawing import raster
from layoutflow.drawing.sheet import picture_size

PNG_ADDRESS = "data:image/png;base64,"
SIDE = 1024  # of each layout: enough to read small type
SLIM = 0.6  # four layouts up to this shape fit side by side in the widest picture
MOST_LAYOUTS = 4


class Pictured(TypedDict):
    seed: int | None
    layouts: list[dict]
    picture: str


def pictured(layouts: Sequence[Layout], seed: int | None = None) -> Pictured:
    width, height = picture_size(layouts[0])
    png = io.BytesIO()
    raster.sheet(layouts, MOST_LAYOUTS if width / height <= SLIM else 2, SIDE).save(png, "PNG")
    return {
        "seed": seed,
        "layouts": [layout.to_dict() for layout in layouts],
        "picture": PNG_ADDRESS + base64.b64encode(png.getvalue()).decode(),
    }
