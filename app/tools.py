"""Gradio makes an MCP tool of each endpoint. Left to itself, it would call a layout a bare object,
answer in Python reprs, and send only pictures that it has stored."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import gradio as gr

from .guide import layout_schema
from .pictured import PNG_ADDRESS, Pictured


@asynccontextmanager
async def fitted_tools(page: gr.Blocks, _app: object) -> AsyncIterator[None]:
    """The server's lifespan, which begins once the tools exist and before any call."""
    if tools := page.mcp_server_obj:
        tools.postprocess_output_data = _content  # type: ignore[method-assign, assignment]
        for endpoint in tools.api_info["named_endpoints"].values():
            for parameter in endpoint["parameters"]:
                if parameter["parameter_name"] == "layout":
                    parameter["type"] = layout_schema()
    yield


def _content(outputs: list[Any], _root_url: str) -> list[Any]:
    """The answer as JSON, but for its picture, which a language model can only see as an image."""
    from mcp.types import ImageContent, TextContent

    (answer,), images = outputs, []
    if isinstance(answer, dict) and answer.keys() == Pictured.__annotations__.keys():
        png = answer.pop("picture").removeprefix(PNG_ADDRESS)
        images.append(ImageContent(type="image", data=png, mimeType="image/png"))
    text = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
    return [TextContent(type="text", text=text), *images]
