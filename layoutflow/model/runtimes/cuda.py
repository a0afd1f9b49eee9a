"""The fast path on a GPU."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import torch

from ...layout.relations import Relations
from ...system.arrays import Array, arrays_in, map_arrays
from ..folder import Model
from .buckets import batch_size, filled
from .eager import Runtime


class Capture(NamedTuple):
    """A CUDA graph, and the tensors that it reads and writes."""

    graph: torch.cuda.CUDAGraph
    inputs: Any
    outputs: Any

    def replay(self, inputs: Any) -> Any:
        for tensor, array in zip(arrays_in(self.inputs), arrays_in(inputs), strict=True):
            tensor.copy_(torch.from_numpy(array), non_blocking=True)
        self.graph.replay()
        return self.outputs


class CudaRuntime(Runtime):
    """Blocks in half precision, and whole flows replayed as CUDA graphs."""

    name = "cuda"
    batch_slots = 32768
    KEPT_GRAPHS = 64
    lock = threading.Lock()  # one for all models: a process can capture only one graph at a time

    def __init__(self, model: Model, device: torch.device, compiled: bool = False) -> None:
        """If `compiled`, kernels are fused too, which needs a C compiler and a minute's wait."""
        super().__init__(model, device)
        self.compiled: Any = cache(torch.compile) if compiled else None
        self.network.mix_precision(torch.float16)
        for layer in self.network.large_layers():
            layer.half()
        self.graphs: OrderedDict[Hashable, Capture | None] = OrderedDict()
        self.runs: Counter[str] = Counter()  # how many were eager, captured and replayed

    def fuse(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def fused(*arguments: Any) -> Any:  # flows with rules are steered in numpy, on the host
            on_device = self.compiled and not isinstance(arguments[0], np.ndarray)
            return (self.compiled(function) if on_device else function)(*arguments)

        return fused

    def predict(
        self, x: Array, known: Array, t: float, relations: Relations | None = None
    ) -> Sequence[Array]:
        if isinstance(x, np.ndarray):  # the flow runs on the host, so each call is its own graph
            return self.run(self._call, (x, known, np.array([t], np.float32), relations))
        return super().predict(x, known, t, relations)

    def run[Inputs, Outputs](
        self, function: Callable[[Inputs], Outputs], inputs: Inputs
    ) -> Outputs:
        size, inputs = batch_size(inputs), filled(inputs)
        key = function, map_arrays(np.shape, inputs)
        with self._turn():
            # A capture costs a few eager runs, so only a shape that comes back earns one.
            if key not in self.graphs:
                self.graphs[key], way = None, "eager"
                outputs = function(self._on_device(inputs))
            else:
                way = "replayed" if self.graphs[key] else "captured"
                capture = self.graphs[key] = self.graphs[key] or self._capture(function, inputs)
                outputs = capture.replay(inputs)
            self.runs[way] += 1
            self.graphs.move_to_end(key)
            if len(self.graphs) > self.KEPT_GRAPHS:
                self.graphs.popitem(last=False)
            return map_arrays(lambda tensor: tensor[:size].cpu().numpy(), outputs)

    @cached_property
    def stream(self) -> torch.cuda.Stream:
        """torch's own capture stream is one for the process: it is on the first card that used it,
        and cuBLAS's workspace for it would lie in the memory of one runtime's graphs."""
        stream = torch.cuda.Stream(self.device)
        stream.wait_stream(torch.cuda.current_stream(self.device))  # for the weights
        return stream

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with (
            self.lock,
            torch.no_grad(),
            torch.cuda.device(self.device),
            torch.cuda.stream(self.stream),
        ):
            yield

    def _on_device[Inputs](self, inputs: Inputs) -> Inputs:
        return map_arrays(lambda array: torch.tensor(array, device=self.device), inputs)

    def _capture[Inputs](self, function: Callable[[Inputs], Any], arrays: Inputs) -> Capture:
        inputs = self._on_device(arrays)
        # cuBLAS sets itself up for each thread and stream, and cannot in a capture.
        function(inputs)
        alive = next((capture.graph for capture in self.graphs.values() if capture), None)
        graph = torch.cuda.CUDAGraph()
        pool = alive.pool() if alive else None  # graphs run one at a time, so they share memory
        with torch.cuda.graph(graph, pool, self.stream, capture_error_mode="thread_local"):
            outputs = function(inputs)
        return Capture(graph, inputs, outputs)
