"""What the canvas asks of the server. Every answer depends on its request alone."""

from functools import cache
from typing import Any

from pydantic import ValidationError

from layoutflow import Layout, LayoutFlowError
from layoutflow.errors import explain

from . import dragging, files, flows, gallery, plots, wire, writing
from .catalogue import Catalogue
from .departures import call_off
from .lanes import Lanes
from .request import Request


class Service:
    def __init__(self, catalogue: Catalogue, lanes: Lanes) -> None:
        self.catalogue, self.lanes = catalogue, lanes
        self.examples = cache(lambda: {"examples": gallery.previews(catalogue)})

    async def ask(self, data: Any) -> dict[str, Any]:
        """Errors come back as data, since Gradio drops a server function's exceptions."""
        try:
            return await self._answer(Request.model_validate(data))
        except ValidationError as error:
            return {"error": str(explain(error))}
        except LayoutFlowError as error:
            return {"error": str(error)}

    async def _answer(self, request: Request) -> dict[str, Any]:
        catalogue, lanes, action = self.catalogue, self.lanes, request.action
        if action == "call off":
            call_off(request.ticket)
            return {"ticket": request.ticket}
        if action == "examples":
            return await lanes.files.run(self.examples)
        if action in ("open", "export", "chart"):
            handlers = {"open": files.open_file, "export": files.export, "chart": plots.charts}
            return await lanes.files.run(handlers[action], catalogue, request)
        layout = request.checked(request.layout)
        if action == "draw":
            return await lanes.files.run(self._draw, layout, request)
        if action == "reflow":
            return await lanes.drag.run(dragging.follow, catalogue, layout, request)
        if action == "write":
            return await lanes.generate.run(writing.write, catalogue, layout, request)
        flows.require_affordable(catalogue, layout, request)
        return await lanes.generate.run(
            flows.sample, catalogue, layout, request, ticket=request.ticket
        )

    def _draw(self, layout: Layout, request: Request) -> dict[str, Any]:
        config = self.catalogue[request.model].config
        layout.made_by(config.canvas, config.types)
        return {"pieces": wire.pieces(layout), "unmet": dragging.broken_rules(layout)}
