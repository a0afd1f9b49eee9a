"""The canvas component: a constant template, brought to life by the modules in `static`."""

import json
import re
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote

import gradio as gr
from starlette.responses import Response

from layoutflow.drawing import fonts, icons

from .limits import MAX_STEPS, MAX_UPLOAD_BYTES
from .names import CANVASES, SOLVERS, TASKS
from .service import Service
from .wire import SCALE

STATIC = Path(__file__).resolve().parent / "static"
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
SKETCH_STRENGTH = 0.025  # a hand is further off than the noise that `refine` usually expects


def build_canvas(service: Service) -> gr.HTML:
    bold, regular = fonts.files()
    gr.set_static_paths([STATIC, bold, regular, PLOTLY])
    folder = json.dumps(f"{_address(STATIC)}/")
    setup: dict[str, Any] = {
        "models": service.catalogue.describe(),
        "tasks": TASKS,
        "solvers": SOLVERS,
        "canvases": CANVASES,
        "strength": SKETCH_STRENGTH,
        "scale": SCALE,
        "fonts": {"400": _address(regular), "700": _address(bold)},
        "plotly": _address(PLOTLY),
        "limits": {"upload": MAX_UPLOAD_BYTES, "steps": MAX_STEPS},
    }

    async def ask(request: Any) -> Response:
        # Encoded here, since FastAPI would first walk every value in Python.
        return Response(json.dumps(await service.ask(request)), media_type="application/json")

    return gr.HTML(
        # No user's text goes through the template: Gradio would run any `${...}` in it.
        html_template=_template(),
        js_on_load=f"""
            const folder = new URL({folder}, window.gradio_config.root + '/');
            import(new URL('main.js', folder))
              .then((main) => main.mount({{ element, setup: props.setup, server }}));""",
        server_functions=[ask],
        apply_default_css=False,
        elem_id="studio",
        setup=setup,
    )


def _template() -> str:
    """With a drawing for each `<i>name</i>`."""

    def icon(tag: re.Match[str]) -> str:
        return f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{icons.strokes(tag[1])}</svg>'

    return re.sub(r"<i>([\w-]+)</i>", icon, (STATIC / "studio.html").read_text("utf-8"))


def _address(file: Path) -> str:
    return f"gradio_api/file={quote(file.as_posix())}"
