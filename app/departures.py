"""Notice when a client leaves, so that the work it asked for can stop. Gradio would let it run."""

import asyncio
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gradio.context import LocalContext
from starlette.datastructures import QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A call is answered on its own connection or, if queued, on a stream named for its session or event.
_connection: ContextVar[Hashable] = ContextVar("connection", default=None)
_waiting: dict[threading.Event, set[Hashable]] = {}


@contextmanager
def client_departure(ticket: str | None = None) -> Iterator[threading.Event]:
    """An event that is set if the present caller leaves or calls off its `ticket`, and at the latest
    when the block ends."""
    session = getattr(LocalContext.request.get(None), "session_hash", None)
    left = threading.Event()
    _waiting[left] = {_connection.get(), LocalContext.event_id.get(None), session, ticket} - {None}
    try:
        yield left
    finally:
        left.set()
        del _waiting[left]


def call_off(*names: Hashable) -> None:
    for left, own in list(_waiting.items()):
        if own.intersection(names):
            left.set()


class NoticeDepartures:
    """Listens on every connection for as long as its answer is unfinished."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        connection = _Connection(scope, receive, send)
        token, listening = _connection.set(connection), asyncio.create_task(connection.listen())
        try:
            await self.app(scope, connection.receive, connection.send)
        finally:
            listening.cancel()
            _connection.reset(token)


class _Connection:
    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._scope, self._receive, self._send = scope, receive, send
        self._messages: asyncio.Queue[Message] = asyncio.Queue(1)
        self._answered = False

    async def listen(self) -> None:
        while (message := await self._receive())["type"] != "http.disconnect":
            await self._messages.put(message)
        if not self._answered:
            session = QueryParams(self._scope["query_string"]).get("session_hash")
            event = (
                self._scope["path"].rpartition("/")[2] if "/call/" in self._scope["path"] else None
            )
            call_off(self, session, event)
        while True:  # whoever asks from now on is told
            await self._messages.put(message)

    async def receive(self) -> Message:
        return await self._messages.get()

    async def send(self, message: Message) -> None:
        self._answered = message["type"] == "http.response.body" and not message.get("more_body")
        await self._send(message)
