"""Search for the costliest request that the server accepts, and time how soon it lets go of one.

Each trial draws a hard layout and odd settings, raises the samples and candidates as far as the
server's price allows, and sends that to a real server. Later trials vary the costliest so far.
"""

import base64
import json
import random
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import httpx

from app import limits, pricing
from layoutflow import LayoutFlow, LayoutFlowError
from layoutflow.flow.solvers import SOLVERS
from layoutflow.sampling.settings import Keywords
from layoutflow.system.bundled import BUNDLED

from .serving import Server, serving

CHOICES: dict[str, list[Any]] = {
    "model": [*BUNDLED],
    "route": ["api", "api", "generate", "vary", "compare"],
    "count": [1, 2, 4, 8, 12, 16, 24, 32, 48, 64],
    "boxes": ["free", "crowded", "tight", "wide", "piled", "worded", "wordy"],
    "rules": ["none", "chain", "apart", "mixed", "keep_out", "rows"],
    "steps": [None, 1, 2, 6, 30, 200],
    "solver": [*SOLVERS],
    "ballast": [0, 0, 0, 500, 11_000],  # lists under a key of the user's own
}
_BOXES = {
    "free": lambda count: {},
    "crowded": lambda count: {"width": 0.4, "height": 0.2},
    "tight": lambda count: {"width": 0.9 / count**0.5, "height": 0.9 / count**0.5},
    "wide": lambda count: {"width": 0.8},
    "piled": lambda count: {"y": 0.5, "height": 0.1},
    "worded": lambda count: {"type": "text", "text": "a few words"},
    "wordy": lambda count: {"type": "text", "text": "word " * (4000 // count), "y": 0.5},
}


class Trial(NamedTuple):
    seconds: float
    expected: float
    outcome: str
    choices: dict[str, Any]


def _rules(kind: str, count: int) -> list[dict[str, Any]]:
    draw = random.Random(count)
    if kind == "keep_out":
        places = range(min(limits.MAX_RULES, limits.MAX_KEEP_OUT_PAIRS // count))
        region = {"rule": "keep_out", "width": 0.45, "height": 0.45}
        return [region | {"x": draw.random() * 0.55, "y": draw.random() * 0.55} for _ in places]
    if kind == "none" or count == 1:
        return []
    if kind == "rows":
        return [
            {"rule": "rows", "rows": [[i, i + 1] for i in range(0, count, 2)]}
        ] * limits.MAX_RULES
    if kind == "chain":
        return [{"rule": "above", "a": i, "b": i + 1} for i in range(count - 1)]
    names = ["apart"] if kind == "apart" else ["apart", "inside", "above", "left_of", "same_width"]
    pairs = (draw.sample(range(count), 2) for _ in range(limits.MAX_RULES))
    return [{"rule": draw.choice(names), "a": a, "b": b} for a, b in pairs]


def _brief(choices: dict[str, Any]) -> dict[str, Any]:
    count = choices["count"]
    elements, rules = [_BOXES[choices["boxes"]](count)] * count, _rules(choices["rules"], count)
    return {"elements": elements, "rules": rules, "notes": [[]] * choices["ballast"]}


def _largest(
    pipeline: LayoutFlow, brief: dict[str, Any], steps: int | None
) -> tuple[int, int, float]:
    """The samples and candidates of the dearest request that is accepted, and its price."""
    layout, best = limits.checked(brief), (1, 1, 0.0)
    for samples in (1, 2, 4, 8, 16, 32, 64):
        with suppress(LayoutFlowError):
            for best_of in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256):
                settings: Keywords = {"samples": samples, "best_of": best_of, "steps": steps}
                price = pricing.accepted_seconds(pipeline, layout, [settings])
                best = max(best, (samples, best_of, price), key=lambda option: option[2])
    return best


class Prober:
    def __init__(self, server: Server, web: httpx.Client) -> None:
        self.server, self.web = server, web
        self.pipelines = {name: LayoutFlow.from_pretrained(name, "cpu") for name in BUNDLED}
        components = web.get("/config").json()["components"]
        self.canvas = next(c["id"] for c in components if c["props"].get("elem_id") == "studio")

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        body = {"component_id": self.canvas, "fn_name": "ask", "session_hash": "a", "data": request}
        return self.web.post("/gradio_api/component_server/", json=body).json()

    def call(self, *data: Any) -> str:
        """`/generate` as gradio_client calls it: join the queue, then listen."""
        event = self.web.post("/gradio_api/call/generate", json={"data": data}).json()["event_id"]
        return self.web.get(f"/gradio_api/call/generate/{event}").text

    def run(self, choices: dict[str, Any]) -> Trial:
        brief, model, steps, expected = _brief(choices), choices["model"], choices["steps"], 0.0
        if choices["route"] == "api":
            with suppress(LayoutFlowError):
                samples, best_of, expected = _largest(self.pipelines[model], brief, steps)
        started = self.server.cpu_seconds()
        if choices["route"] == "api":
            answer = (
                self.call(brief, model, samples, 0, best_of, steps, False) if expected else "too"
            )
        else:
            samplers = [{"solver": choices["solver"], "steps": steps}]
            samplers *= 3 if choices["route"] == "compare" else 1
            request = {"action": choices["route"], "model": model, "layout": brief, "seed": 0}
            answer = self.ask(request | {"samplers": samplers}).get("error", '"elements"')
        outcome = (
            "stopped" if "took over" in answer else "done" if '"elements"' in answer else "refused"
        )
        return Trial(self.server.cpu_seconds() - started, expected, outcome, choices)

    def other_routes(self) -> Iterator[tuple[str, float]]:
        """The routes that have no price, each on the worst input that we know for it."""
        brief = {"elements": [_BOXES["tight"](64)] * 64, "rules": _rules("apart", 64)}
        (run,) = self.ask({"action": "compare", "model": "publaynet", "layout": brief})["runs"]
        heap = {
            "type": "text",
            "x": 0.3,
            "y": 0.3,
            "width": 0.11,
            "height": 0.11,
            "text": "W" * 500,
        }
        piled = brief | {"elements": [heap] * 64}
        dragged = piled | {"elements": [heap | {"x": 0.8, "pinned": ["x"]}, *[heap] * 63]}
        images = [{"id": number} for number in range(60_000)]
        uploads = {
            "a.csv": "layout,x\n" + "".join(f"{number},0\n" for number in range(110_000)),
            "a.md": "```\nx y\n```\n" * 80_000,
            "b.md": "[a](" * 45_000,
            "a.outline": "row\n" * 200_000,
            "a.json": json.dumps({"images": images, "annotations": [], "categories": []}),
        }
        requests = {
            "refine": {"action": "refine", "layout": piled},
            "reflow": {"action": "reflow", "before": piled, "layout": dragged},
            "export a GIF": {"action": "export", "name": ".gif", "trajectory": run},
            "export a PNG": {
                "action": "export",
                "name": ".png",
                "layout": piled | {"canvas": {"width": 2560, "height": 2560}},
            },
            "draw": {"action": "draw", "layout": piled},
        } | {
            f"open {name}": {
                "action": "open",
                "name": name,
                "content": base64.b64encode(text.encode()).decode(),
            }
            for name, text in uploads.items()
        }
        for name, request in requests.items():
            started = self.server.cpu_seconds()
            error = self.ask(request | {"model": "publaynet"}).get("error")
            yield f"{name} ({error[:60]})" if error else name, self.server.cpu_seconds() - started
        started = self.server.cpu_seconds()
        self.call({"notes": [[]] * 600_000}, "rico", 1, 0, 1, None, False)
        yield "the largest request", self.server.cpu_seconds() - started

    def after_leaving(self) -> float:
        """What the server still spends once the client of a long call has left."""
        data = [{"elements": [{}] * 20}, "rico", 64, 0, 4, None, False]
        event = self.web.post("/gradio_api/call/generate", json={"data": data}).json()["event_id"]
        with suppress(httpx.TimeoutException):
            self.web.get(f"/gradio_api/call/generate/{event}", timeout=0.3)
        started = self.server.cpu_seconds()
        time.sleep(3)
        return self.server.cpu_seconds() - started


def search(prober: Prober, count: int) -> list[Trial]:
    draw, trials = random.Random(0), list[Trial]()
    while len(trials) < count:
        choices = {name: draw.choice(options) for name, options in CHOICES.items()}
        if len(trials) > count / 2:
            parent = draw.choice(sorted(trials, key=lambda trial: -trial.seconds)[:5]).choices
            choices = parent | {name: choices[name] for name in draw.sample([*CHOICES], 2)}
        trials.append(prober.run(choices))
        print(*trials[-1], file=sys.stderr)
    return trials


if __name__ == "__main__":
    with (
        serving() as running,
        httpx.Client(base_url=running.url, timeout=600, trust_env=False) as web,
    ):
        probe = Prober(running, web)
        found = search(probe, int(sys.argv[1]) if sys.argv[1:] else 200)
        for result in ("done", "stopped", "refused"):
            if own := [trial for trial in found if trial.outcome == result]:
                worst = max(own, key=lambda trial: trial.seconds)
                print(f"{len(own)} {result}; at most {worst.seconds:.1f} s, for {worst.choices}")
        for route, seconds in probe.other_routes():
            print(f"{route}: {seconds:.1f} s")
        print(f"after its client has left: {probe.after_leaving():.2f} s")
