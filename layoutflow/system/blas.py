"""Keep OpenBLAS on one thread while we sample.

The clean-up's matrices are small, and its idle threads spin on the cores that the network needs,
which doubles the time of a long layout. The setting is the whole process's, so it is put back.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy  # noqa: F401  (its OpenBLAS must be loaded to be found)
from threadpoolctl import ThreadpoolController

_BLAS = ThreadpoolController().select(internal_api="openblas")
_lock, _limit, _users = threading.Lock(), ExitStack(), 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Threads may overlap: the first one in sets the limit, and the last one out lifts it."""
    global _users
    with _lock:
        _users += 1
        if _users == 1:
            _limit.enter_context(_BLAS.limit(limits=1))
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
