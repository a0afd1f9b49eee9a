"""The canvas component: a constant template, brought to life by the modules in `static`."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import quote

import gradio as gr
from starlette.responses import Response

from layoutflow.drawing import fonts

from .limits import MAX_UPLOAD_BYTES
from .presets import TASKS
from .service import Service
from .wire import SCALE

STATIC = Path(__file__).resolve().parent / "static"


def build_canvas(service: Service) -> gr.HTML:
    """It fires `synced` when it has changed the settings, and `charted` when the charts are stale."""
    bold, regular = fonts.files()
    gr.set_static_paths([STATIC, bold, regular])
    folder = json.dumps(f"{_address(STATIC)}/")
    setup: dict[str, Any] = {
        "models": service.catalogue.describe(),
        "hints": {task: hint for task, (_, hint) in TASKS.items()},
        "scale": SCALE,
        "fonts": {"400": _address(regular), "700": _address(bold)},
        "uploadLimit": MAX_UPLOAD_BYTES,
    }

    async def ask(request: Any) -> Response:
        # Encoded here, since FastAPI would first walk every value in Python.
        return Response(json.dumps(await service.ask(request)), media_type="application/json")

    return gr.HTML(
        # No user's text goes through the template: Gradio would run any `${...}` in it.
        html_template=(STATIC / "studio.html").read_text("utf-8"),
        js_on_load=f"""/* events: 'synced' 'charted' */
            const folder = new URL({folder}, window.gradio_config.root + '/');
            import(new URL('main.js', folder))
              .then((main) => main.mount({{ element, setup: props.setup, trigger, server }}));""",
        server_functions=[ask],
        apply_default_css=False,
        elem_id="studio",
        setup=setup,
    )


def _address(file: Path) -> str:
    return f"gradio_api/file={quote(file.as_posix())}"
