import asyncio
import base64
import gzip
import threading
import time

import httpx
import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from app import flows, launch, limits, wire
from app.canvas import STATIC
from app.catalogue import Catalogue, name_sources
from app.lanes import Lanes
from app.service import Service
from layoutflow import Layout, LayoutFlow, LayoutFlowError
from layoutflow.system import interruption

BRIEF = {"elements": [{"type": "Toolbar"}, {"x": 0.25}, {}]}
CROWDED = {"elements": [{"width": 0.4, "height": 0.2}] * 64}


@pytest.fixture(scope="module")
def client(server):
    return Client(server, verbose=False)


@pytest.fixture(scope="module")
def service():
    return Service(Catalogue(["rico"], "cpu"), Lanes())


def ask(service, **request):
    return asyncio.run(service.ask(request))


def test_the_api_gives_what_python_gives(client, rico):
    results = client.predict(layout=BRIEF, model="rico", samples=2, seed=3, api_name="/generate")
    assert results == [layout.to_dict() for layout in rico.generate(BRIEF, samples=2, seed=3)]
    assert (
        client.predict(layout=results[0], api_name="/refine") == rico.refine(results[0]).to_dict()
    )
    assert client.predict(api_name="/models")["publaynet"]["types"][0] == "text"
    assert "Element" in client.predict(api_name="/schema")["$defs"]


def test_the_page_s_variations_are_python_s_samples_best_first(service, rico):
    runs = ask(service, action="generate", layout=BRIEF, seed=3)["runs"]
    samples = rico.generate(BRIEF, samples=32, seed=3)
    assert len(runs) == 8 and all(run["layout"] == samples[run["sample"]].to_dict() for run in runs)
    scores = rico.score([samples[run["sample"]] for run in runs])
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"layout": {"elements": [{"type": "Tolbar"}]}}, "unknown type 'Tolbar'"),
        ({"model": "weights/publaynet"}, "unknown model"),
        ({"model": ["rico"]}, "unknown model"),
        ({"samples": 65}, "65 samples are too many; this server takes up to 64"),
        ({"samples": "many"}, "samples: should be a whole number"),
        ({"steps": 201}, "201 steps are too many"),
        ({"samples": 64, "best_of": 64}, "could take"),
        ({"layout": CROWDED, "samples": 64, "best_of": 24, "steps": 1}, "could take"),
        ({"layout": {"elements": [{"widht": 0.5}]}}, "did you mean width"),
        ({"layout": {"layout": BRIEF}}, "it has 'layout' but no"),
        ({"layout": "text"}, "should be an object"),
    ],
)
def test_the_api_explains_a_refusal(client, arguments, message):
    with pytest.raises(AppError, match=message):
        client.predict(**arguments, api_name="/generate")


@pytest.mark.parametrize(
    "action", ["generate", "vary", "refine", "compare", "reflow", "write", "draw", "export"]
)
@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"elements": [{}] * 65}, "at most 64"),
        (
            {"elements": [{}, {}], "rules": [{"rule": "apart", "a": 0, "b": 1}] * 65},
            "65 rules in a layout are too many",
        ),
        ({"elements": [{"text": "a" * 60_000}]}, "characters in a layout"),
    ],
    ids=["elements", "rules", "bytes"],
)
def test_limits_hold_for_every_action(service, action, layout, message):
    assert (
        message in ask(service, action=action, layout=layout, before=layout, name=".png")["error"]
    )


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"action": "fly"}, "action"),
        (
            {"action": "generate", "layout": {}, "samplers": [{"steps": 201}]},
            "201 steps are too many",
        ),
        ({"action": "reflow", "layout": {}, "before": {}}, "no elements"),
        ({"action": "reflow", "layout": BRIEF, "before": BRIEF}, "has no"),
        ({"action": "export", "name": "/../x.png", "layout": {}}, "unknown format"),
        (
            {"action": "export", "name": ".gif", "trajectory": {"layout": BRIEF, "times": [0]}},
            "no flow",
        ),
        (
            {
                "action": "open",
                "name": "a.json.gz",
                "content": base64.b64encode(gzip.compress(b" " * 10**7)).decode(),
            },
            "larger than",
        ),
    ],
)
def test_a_bad_request_gets_a_message(service, request_, message):
    assert message in ask(service, **request_)["error"]


def test_an_opened_layout_keeps_what_was_given(rico):
    elements = [{"name": "a", "type": "text", "cx": 0.5}, {"cx": 0.5, "width": 0.5, "y": 0.1}]
    layout = Layout.from_dict(
        {"elements": elements, "rules": [{"rule": "above", "a": "a", "b": 1}]}
    )
    assert wire.editable(layout, rico) == {
        "elements": [
            {"name": "a", "type": "Text", "cx": 0.5, "pinned": ["cx", "type"]},
            {"x": 0.25, "y": 0.1, "width": 0.5, "pinned": ["width", "x", "y"]},
        ],
        "rules": [{"rule": "above", "a": 0, "b": 1}],
    }


def test_it_listens_on_loopback_and_serves_only_its_own_files(server):
    assert server.startswith("http://127.0.0.1:")
    with httpx.Client(base_url=f"{server}gradio_api/", trust_env=False) as web:
        assert web.get(f"file={STATIC}/main.js").status_code == 200
        for path in (
            STATIC.parent / "page.py",
            f"{STATIC}/%2e%2e/page.py",
            "README.md",
            f"{server}config",
        ):
            assert web.get(f"file={path}").status_code == 403
        assert web.post("upload", files={"files": b"x"}).status_code == 403
        for route in ("component_server/", "queue/join"):
            assert web.post(route, json={"data": "x" * limits.MAX_REQUEST_BYTES}).status_code == 413


def test_closed_routes_are_closed_under_a_root_path(monkeypatch):
    monkeypatch.setenv("GRADIO_ROOT_PATH", "/lf")
    page = launch(["publaynet"], device="cpu", block=False)
    try:
        with httpx.Client(base_url=page.local_url, trust_env=False) as web:
            for root in ("", "/lf"):
                assert web.get(f"{root}/config").status_code == 200
                assert (
                    web.post(f"{root}/gradio_api/upload", files={"files": b"x"}).status_code == 403
                )
    finally:
        page.close()


def test_an_empty_canvas_gets_the_data_s_lengths(service, rico):
    runs = ask(service, action="generate", layout={}, seed=3)["runs"]
    assert [run["layout"] for run in runs] == [
        one.to_dict() for one in rico.generate(samples=8, seed=3)
    ]


def test_work_that_overruns_is_stopped(service, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.001)
    assert "took over 0.001 seconds" in ask(service, action="generate", layout=CROWDED)["error"]


@pytest.mark.parametrize("route", ["run", "call", "queue", "canvas"])
def test_work_stops_when_its_client_leaves(server, monkeypatch, route):
    stopped = threading.Event()

    def endless(*arguments, **settings):
        with pytest.raises(LayoutFlowError, match="cancelled"):
            for _ in range(2000):
                interruption.check()
                time.sleep(0.01)
        stopped.set()
        return []

    (
        monkeypatch.setattr(LayoutFlow, "generate", endless),
        monkeypatch.setattr(LayoutFlow, "traces", endless),
    )
    body = {"data": [{}, "rico", 1, 0, 1, None, False]}
    with httpx.Client(base_url=f"{server}gradio_api/", trust_env=False) as web:
        config = web.get(f"{server}config").json()
        with pytest.raises(httpx.ReadTimeout):
            if route == "run":
                web.post("run/generate", json=body, timeout=0.5)
            elif route == "call":
                event = web.post("call/generate", json=body).json()["event_id"]
                web.get(f"call/generate/{event}", timeout=0.5)
            elif route == "queue":
                index = next(d["id"] for d in config["dependencies"] if d["api_name"] == "generate")
                web.post("queue/join", json=body | {"fn_index": index, "session_hash": "leaver"})
                web.get("queue/data?session_hash=leaver", timeout=0.5)
            else:
                canvas = next(
                    c["id"] for c in config["components"] if c["props"].get("elem_id") == "studio"
                )
                call = {"component_id": canvas, "fn_name": "ask", "session_hash": "leaver"}
                web.post(
                    "component_server/",
                    json=call | {"data": {"action": "generate", "layout": {}}},
                    timeout=0.5,
                )
    assert stopped.wait(10)


def test_the_page_can_call_off_its_own_work_and_no_other(service, monkeypatch):
    finish = threading.Event()

    def slow(*arguments):
        while not finish.wait(0.01):
            interruption.check()
        return {"runs": []}

    async def visit():
        mine, other = (
            asyncio.create_task(service.ask({"action": "generate", "layout": {}, "ticket": ticket}))
            for ticket in ("mine", None)
        )
        await asyncio.sleep(0)
        for ticket in (None, "mine"):
            await service.ask({"action": "call off", "ticket": ticket})
        await asyncio.wait([mine], timeout=10)
        finish.set()
        return await mine, await other

    monkeypatch.setattr(flows, "sample", slow)
    assert asyncio.run(visit()) == ({"error": "the request was cancelled"}, {"runs": []})


def test_the_models_on_offer_come_from_the_option_or_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("LAYOUTFLOW_MODELS", f"pages=me/repo@v1, {tmp_path}")
    assert name_sources(None) == {"pages": "me/repo@v1", tmp_path.name: str(tmp_path)}
    assert name_sources(["rico"]) == {"rico": "rico"}


def test_a_full_queue_of_drags_does_not_hold_up_generate():
    async def scenario():
        lanes, release = Lanes(), threading.Event()
        drags = [
            asyncio.create_task(lanes.drag.run(release.wait, 30))
            for _ in range(limits.MAX_WAITING + 1)
        ]
        await asyncio.sleep(0)  # they all join the queue
        assert await lanes.generate.run(str, "done") == "done"
        release.set()
        return await asyncio.gather(*drags, return_exceptions=True)

    *served, refused = asyncio.run(scenario())
    assert all(answer is True for answer in served) and "busy" in str(refused)
