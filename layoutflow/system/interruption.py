"""A way for a caller, such as a server, to stop work that has begun. Long loops `check` in."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar

_supervisor: ContextVar[Callable[[], None]] = ContextVar("supervisor", default=lambda: None)


@contextmanager
def supervised(supervisor: Callable[[], None]) -> Iterator[None]:
    """It is called often, from each thread that shares the work, and raises to stop it."""
    token = _supervisor.set(supervisor)
    try:
        yield
    finally:
        _supervisor.reset(token)


def check() -> None:
    _supervisor.get()()


def thread_pool(workers: int) -> ThreadPoolExecutor:
    """Threads that answer to the caller's supervisor."""
    return ThreadPoolExecutor(workers, initializer=_supervisor.set, initargs=(_supervisor.get(),))
