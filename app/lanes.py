"""Queues for model work, so that no kind of request can starve another."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from layoutflow import LayoutFlowError

from .limits import MAX_WAITING

GIVE_WAY_SECONDS = 0.1


class Lane:
    """First come, first served. Only the event loop changes `waiting`."""

    def __init__(self, workers: int, gives_way_to: "Lane | None" = None) -> None:
        self.pool, self.gives_way_to = ThreadPoolExecutor(workers), gives_way_to
        self.waiting = 0

    async def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if self.waiting >= MAX_WAITING:
            raise LayoutFlowError("the server is busy; try again in a moment")
        self.waiting += 1
        try:
            return await asyncio.wrap_future(self.pool.submit(self._work, function, *arguments))
        finally:
            self.waiting -= 1

    def _work(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if self.gives_way_to and self.gives_way_to.waiting:
            time.sleep(GIVE_WAY_SECONDS)
        return function(*arguments)


class Lanes:
    def __init__(self) -> None:
        self.generate = Lane(workers=2)
        self.drag = Lane(workers=1, gives_way_to=self.generate)
        self.files = Lane(workers=1)
