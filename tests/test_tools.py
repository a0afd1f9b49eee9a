"""The MCP tools, through the real MCP client."""

import asyncio
import base64
import io
import json

import numpy as np
import pytest
from gradio_client import Client
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from PIL import Image

from app.guide import EXAMPLE_OUTLINE
from layoutflow.drawing import raster
from layoutflow.editing import text

BRIEF = {
    "canvas": {"width": 360, "height": 640},
    "elements": [{"type": "Toolbar", "mine": [True, None, "é"]}, {"left": "25%"}, {}],
}


@pytest.fixture(scope="module")
def ask(server):
    async def session(method, *arguments, **options):
        async with (
            streamable_http_client(f"{server}gradio_api/mcp/") as (reading, writing, _),
            ClientSession(reading, writing) as client,
        ):
            await client.initialize()
            return await getattr(client, method)(*arguments, **options)

    return lambda *arguments, **options: asyncio.run(session(*arguments, **options))


def call(ask, tool, **arguments):
    """Its JSON, and any pictures."""
    result = ask("call_tool", tool, arguments)
    assert not result.isError, result.content
    words, *images = result.content
    assert all(image.mimeType == "image/png" for image in images)
    return json.loads(words.text), *(opened(image.data) for image in images)


def opened(data):
    return np.array(Image.open(io.BytesIO(base64.b64decode(data))))


def test_the_tools_state_units_types_models_and_limits(ask, rico):
    tools = {tool.name: tool for tool in ask("list_tools").tools}
    assert tools.keys() == {"generate", "refine", "models", "schema", "mockup", "draw"}
    for fact in ("fractions from 0 to 1", "publaynet", "64 samples", "64 elements", *rico.types):
        assert fact in tools["generate"].description
    assert (
        EXAMPLE_OUTLINE in tools["mockup"].description and "avatar" in tools["mockup"].description
    )
    for name in ("generate", "refine", "draw"):
        layout = tools[name].inputSchema["properties"]["layout"]["properties"]
        assert "canvas units" in layout["elements"]["items"]["properties"]["x"]["description"]


def test_answers_are_the_library_s_in_json(ask, rico):
    (results,) = call(ask, "generate", layout=BRIEF, samples=2, seed=3)
    assert results == [layout.to_dict() for layout in rico.generate(BRIEF, samples=2, seed=3)]
    sketch = results[0] | {"picture": "mine"}
    assert call(ask, "refine", layout=sketch) == (rico.refine(sketch).to_dict(),)
    assert call(ask, "models")[0]["rico"]["types"] == rico.types


def test_a_client_that_follows_progress_gets_json_too(ask):
    async def follow(*progress):
        pass

    result = ask("call_tool", "schema", {}, progress_callback=follow)
    assert json.loads(result.content[0].text)["additionalProperties"] is True


def test_an_outline_becomes_layouts_and_a_picture_of_them(ask, rico):
    answer, picture = call(ask, "mockup", outline=EXAMPLE_OUTLINE, samples=2)
    expected = rico.generate(text.read(EXAMPLE_OUTLINE), samples=2, seed=answer["seed"])
    assert answer == {"seed": answer["seed"], "layouts": [one.to_dict() for one in expected]}
    assert np.array_equal(picture, raster.sheet(expected, side=1024))
    _, drawn = call(ask, "draw", layout=answer["layouts"][1])
    assert np.array_equal(drawn, raster.sheet(expected[1:], side=1024))


def test_the_web_api_has_the_picture_as_an_address_and_opens_no_file_for_it(server, tmp_path):
    Image.new("RGB", (40, 40), (255, 0, 0)).save(tmp_path / "red.png")
    client = Client(server, verbose=False)
    answer = client.predict(f"picture: {tmp_path}/red.png", seed=0, api_name="/mockup")
    assert answer["layouts"][0]["elements"][0]["src"].endswith("red.png")
    for one in (answer, client.predict(answer["layouts"][0], api_name="/draw")):
        kind, data = one["picture"].split(",")
        assert kind == "data:image/png;base64"
        assert not (abs(opened(data) - (255, 0, 0)).max(-1) < 10).any()


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("mockup", {"outline": "title: Hi\nbuton: Go"}, "line 2"),
        ("mockup", {"outline": "# nothing"}, "no elements"),
        ("mockup", {"outline": "title: Hi", "samples": 5}, "takes up to 4"),
        ("mockup", {"outline": "text: " + "a" * 50_000}, "characters in an outline"),
        ("draw", {"layout": BRIEF}, "has no"),
        ("generate", {"layout": {"elements": [{"type": "Tolbar"}]}}, "did you mean Toolbar"),
    ],
)
def test_a_mistake_is_explained(ask, tool, arguments, message):
    result = ask("call_tool", tool, arguments)
    assert result.isError and message in result.content[0].text
