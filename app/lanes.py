"""Queues for model work, so that no request can starve another."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from layoutflow import LayoutFlowError
from layoutflow.system.interruption import supervised

from . import limits
from .departures import client_departure

GIVE_WAY_SECONDS = 0.1


class Allowance:
    """Stops a job when its client has left, or when its threads together have used its time."""

    def __init__(self, left: threading.Event) -> None:
        self.left = left
        self._spent: list[list[float]] = []  # each thread's clock when it joined, and of late
        self._own = threading.local()

    def __call__(self) -> None:
        if self.left.is_set():
            raise LayoutFlowError("the request was cancelled")
        now = time.thread_time()
        if not hasattr(self._own, "span"):
            self._own.span = [now, now]
            self._spent.append(self._own.span)
        self._own.span[1] = now
        if sum(latest - first for first, latest in self._spent) > limits.MAX_SECONDS:
            raise LayoutFlowError(
                f"this took over {limits.MAX_SECONDS:g} seconds of work, the most that this server "
                f"gives one request; {limits.ASK_FOR_LESS}"
            )


class Lane:
    """First come, first served. Only the event loop changes `waiting`."""

    def __init__(self, workers: int, gives_way_to: "Lane | None" = None) -> None:
        self.pool, self.gives_way_to = ThreadPoolExecutor(workers), gives_way_to
        self.waiting = 0

    async def run(
        self, function: Callable[..., Any], *arguments: Any, ticket: str | None = None
    ) -> Any:
        if self.waiting >= limits.MAX_WAITING:
            raise LayoutFlowError("the server is busy; try again in a moment")
        self.waiting += 1
        try:
            with client_departure(ticket) as left:
                job = self.pool.submit(self._work, Allowance(left), function, *arguments)
                return await asyncio.wrap_future(job)
        finally:
            self.waiting -= 1

    def _work(self, allowance: Allowance, function: Callable[..., Any], *arguments: Any) -> Any:
        allowance()
        if self.gives_way_to and self.gives_way_to.waiting:
            time.sleep(GIVE_WAY_SECONDS)
        with supervised(allowance):
            return function(*arguments)


class Lanes:
    def __init__(self) -> None:
        self.generate = Lane(workers=2)
        self.drag = Lane(workers=1, gives_way_to=self.generate)
        self.files = Lane(workers=1)
