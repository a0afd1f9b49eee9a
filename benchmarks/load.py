"""Twenty visitors at once for two minutes. Each generates, looks for a second, drags, and repeats."""

import asyncio
import copy
import time
from typing import Any

import httpx
import numpy as np

from layoutflow import Layout
from layoutflow.layout import BOX_FIELDS

from .mockups import OUTLINES
from .serving import Server, serving

VISITORS, SECONDS = 20, 120
LOOK_SECONDS, DRAG_SECONDS = 1.0, 1.5

LOGIN = Layout.load(OUTLINES / "login.outline")


class Crowd:
    def __init__(self, web: httpx.AsyncClient, canvas: int) -> None:
        self.web, self.canvas = web, canvas
        self.waits: dict[str, list[float]] = {"generate": [], "reflow": []}

    async def ask(self, visitor: int, **request: Any) -> dict[str, Any]:
        body = {
            "component_id": self.canvas,
            "fn_name": "ask",
            "session_hash": str(visitor),
            "data": request,
        }
        started = time.perf_counter()
        answer = (await self.web.post("/gradio_api/component_server/", json=body)).json()
        self.waits[request["action"]].append(time.perf_counter() - started)
        assert "error" not in answer, answer
        return answer

    async def generate(self, visitor: int) -> dict[str, Any]:
        brief = LOGIN.to_dict() | {"canvas": {"width": 360, "height": 640}, "owner": visitor}
        return await self.ask(visitor, action="generate", layout=brief, seed=visitor)

    async def visit(self, visitor: int, alone: dict[str, Any]) -> None:
        end = time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            assert await self.generate(visitor) == alone, "a seed gave another result under load"
            await asyncio.sleep(LOOK_SECONDS)
            before = copy.deepcopy(alone["runs"][0]["layout"])
            before["elements"][0]["pinned"] = BOX_FIELDS
            after, released = copy.deepcopy(before), time.perf_counter() + DRAG_SECONDS
            while time.perf_counter() < released:
                after["elements"][0]["y"] += 1
                answer = await self.ask(visitor, action="reflow", before=before, layout=after)
                assert answer["boxes"]["0"][1] == after["elements"][0]["y"], "it got another's drag"


async def watch(server: Server) -> None:
    for _ in range(4):
        await asyncio.sleep(SECONDS / 4)
        print(
            f"{server.megabytes():.0f} MB, {server.temporary_files()} temporary files", flush=True
        )


async def main(server: Server) -> None:
    async with httpx.AsyncClient(base_url=server.url, timeout=60, trust_env=False) as web:
        components = (await web.get("/config")).json()["components"]
        crowd = Crowd(
            web, next(c["id"] for c in components if c["props"].get("elem_id") == "studio")
        )
        alone = [await crowd.generate(visitor) for visitor in range(VISITORS)]
        crowd.waits["generate"].clear()
        await asyncio.gather(watch(server), *(crowd.visit(*pair) for pair in enumerate(alone)))
    for action, waits in crowd.waits.items():
        median, slow = np.quantile(waits, [0.5, 0.95])
        print(
            f"{action}: {len(waits):,} calls, no errors, median {median:.2f} s, 95% within {slow:.2f} s"
        )


if __name__ == "__main__":
    with serving() as running:
        asyncio.run(main(running))
