"""Bulk calls on a ZeroGPU Space. The card is a short cut, and the CPU does whatever it does not."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

from layoutflow import Layout, LayoutFlowError
from layoutflow.sampling.settings import Keywords
from layoutflow.system.interruption import supervised

from . import limits, pricing
from .catalogue import Catalogue
from .lanes import Allowance

RESERVED_SECONDS = 10  # a visitor with less quota than this is refused, so it is kept short
PATIENCE_SECONDS = 8.0  # the queue for a card can take a minute, and the CPU takes seconds
MOST_CALLS = 2  # at once, counting those that are no longer waited for
_warn = logging.getLogger("layoutflow").warning


class ZeroGpu:
    def __init__(self, catalogue: Catalogue) -> None:
        import spaces

        self.catalogue = catalogue
        self._on_card = spaces.GPU(duration=RESERVED_SECONDS)(self._in_worker)
        self._pool, self._places = ThreadPoolExecutor(MOST_CALLS), threading.Semaphore(MOST_CALLS)

    async def generate(self, model: str, layout: Layout, settings: Keywords) -> list[dict] | None:
        """None if the CPU should do it: that is quicker, or no card is to be had."""
        pays = pricing.gpu_saving(self.catalogue[model], layout, settings) > 0
        if not (pays and self._places.acquire(blocking=False)):
            return None
        # `spaces` finds the visitor, whose quota it spends, in the context.
        job = self._pool.submit(
            copy_context().run, self._on_card, model, layout.to_dict(), settings
        )
        job.add_done_callback(lambda _: self._places.release())
        try:
            answer = await asyncio.wait_for(asyncio.wrap_future(job), PATIENCE_SECONDS)
        except (
            Exception
        ) as error:  # those of `spaces` and of its HTTP client share no narrower base
            _warn(f"no GPU ({str(error) or type(error).__name__}), so the CPU takes this call")
            return None
        if isinstance(answer, LayoutFlowError):
            raise answer
        return answer

    def _in_worker(
        self, model: str, layout: dict, settings: Keywords
    ) -> list[dict] | LayoutFlowError:
        """This runs in another process. A mistake is returned: raised, it would lose its message."""
        pipeline = self.catalogue.bulk_pipelines[model]
        try:
            with supervised(Allowance(threading.Event())):
                results = pipeline.generate(limits.checked(layout), **settings)
        except LayoutFlowError as error:
            return error
        return [result.to_dict() for result in results]
