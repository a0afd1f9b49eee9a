"""Start the server, with only the routes that the playground needs."""

import gc
import re
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec

import gradio as gr
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from layoutflow import LayoutFlowError

from .canvas import STATIC
from .catalogue import Catalogue
from .departures import NoticeDepartures
from .limits import MAX_REQUEST_BYTES
from .page import build_page
from .tools import fitted_tools

# Gradio routes that store a stranger's files, or fetch or redirect to an address of their choice.
_UNUSED_ROUTES = re.compile(
    r"(/gradio_api)?/(upload|process_recording|deep_link|vibe-|proxy=|file[=/]https?:)", re.I
)


class RefuseUnusedRoutes:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Under a root path, routes answer both with it and without.
        path, root = scope.get("path", ""), scope.get("root_path", "").rstrip("/")
        refused = _UNUSED_ROUTES.match(path) or _UNUSED_ROUTES.match(path.removeprefix(root))
        answer = PlainTextResponse("The playground does not use this route.", 403)
        await (answer if refused else self.app)(scope, receive, send)


def launch(
    models: Sequence[str] | None = None,
    host: str | None = None,
    port: int | None = None,
    browser: bool = False,
    device: str | None = None,
    block: bool = True,
) -> gr.Blocks:
    """Serve on loopback, unless `host` or GRADIO_SERVER_NAME (as on a Space) says otherwise."""
    page = build_page(Catalogue(models, device))
    gc.freeze()  # or each full collection would walk all of torch and Gradio, and stall a drag
    limit = Middleware(RequestBodyLimitMiddleware, max_body_size=MAX_REQUEST_BYTES)
    try:
        page.launch(
            server_name=host,
            server_port=port,
            inbrowser=browser,
            prevent_thread_lock=not block,
            app_kwargs={
                "middleware": [Middleware(NoticeDepartures), limit, Middleware(RefuseUnusedRoutes)],
                "lifespan": partial(fitted_tools, page),
            },
            theme=gr.themes.Default(primary_hue="indigo", spacing_size="sm", text_size="md"),
            css_paths=STATIC / "page.css",
            footer_links=["api", "gradio"],
            mcp_server=find_spec("mcp") is not None,
            run_history=False,  # it makes every event several times slower
            ssr_mode=False,
            enable_monitoring=False,
            state_session_capacity=256,  # the page keeps its state in the browser
        )
    except OSError as error:
        raise LayoutFlowError(f"the server cannot start: {error}") from None
    return page
