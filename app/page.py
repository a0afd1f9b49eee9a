"""The page: the canvas, and the web API behind it."""

import gradio as gr

from .api import add_api
from .canvas import build_canvas
from .catalogue import Catalogue
from .lanes import Lanes
from .limits import MAX_WAITING
from .service import Service


def build_page(catalogue: Catalogue) -> gr.Blocks:
    lanes = Lanes()
    with gr.Blocks(title="LayoutFlow", fill_width=True, analytics_enabled=False) as page:
        build_canvas(Service(catalogue, lanes))
        add_api(catalogue, lanes)
    return page.queue(max_size=4 * MAX_WAITING)
