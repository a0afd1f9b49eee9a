"""Ways to execute a network. Each answers `predict`, and they differ only in speed."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from copy import deepcopy
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..errors import LayoutFlowError, unknown
from ..geometry import Array
from .folder import GRAPH, Model, stamp
from .network import PRODUCTS, MagnetNetwork

RUNTIMES = ("auto", "torch", "compiled")


class Runtime:
    """Eager PyTorch in float32: the reference."""

    name = "torch"
    batch_rows = 1024  # elements a batch
    workers = 1  # batches at a time

    def __init__(self, model: Model, device: torch.device) -> None:
        self.device = device
        self.network = model.network if device.type == "cpu" else deepcopy(model.network).to(device)

    @property
    def cores(self) -> int:
        """Of the host, for each batch."""
        return torch.get_num_threads() // self.workers

    def predict(self, x: Array, known: Array, t: float) -> Sequence[Array]:
        """The clean state and the type probabilities."""
        with torch.no_grad():
            inputs = (torch.as_tensor(array, device=self.device) for array in (x, known))
            outputs = self._call(*inputs, torch.full((1,), t, device=self.device))
        return [out.cpu().numpy() for out in outputs] if isinstance(x, np.ndarray) else outputs

    def _call(self, *inputs: torch.Tensor) -> Sequence[torch.Tensor]:
        return self.fuse(self.network.predict)(*inputs)

    def run(
        self, key: Hashable, function: Callable[..., Sequence[Array]], *arrays: np.ndarray
    ) -> Sequence[np.ndarray]:
        """Call a function of plain array arithmetic. Equal keys promise equal functions."""
        return function(*arrays)

    def fuse(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The quickest form of a function of arrays."""
        return function


class OnnxRuntime(Runtime):
    """The exported int8 graph. Each batch gets one core, which beats sharing out each product."""

    name = "onnx"
    batch_rows = 384  # so that a layer's activations stay in the cache

    def __init__(self, network: MagnetNetwork, graph: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self.device, self.workers = torch.device("cpu"), torch.get_num_threads()
        self.network: MagnetNetwork = network
        self.time_inputs = lru_cache(256)(self._time_inputs)  # every flow visits the same few times
        slower = ["SkipLayerNormFusion"]  # its kernel is not vectorised
        self.session = onnxruntime.InferenceSession(
            graph, options, ["CPUExecutionProvider"], disabled_optimizers=slower
        )

    def predict(self, x: Array, known: Array, t: float) -> Sequence[Array]:
        return self.session.run(None, {"x": x, "known": known, **self.time_inputs(t)})

    def _time_inputs(self, t: float) -> dict[str, np.ndarray]:
        time = torch.tensor([t], dtype=torch.float32)
        return {"t": time.numpy(), "modulations": self.network.modulations(time).detach().numpy()}


class CudaRuntime(Runtime):
    """Blocks in half precision, and whole flows replayed as CUDA graphs."""

    name = "cuda"
    batch_rows = 32768
    KEPT_GRAPHS = 64
    lock = threading.Lock()  # one for all models: a process can capture only one graph at a time

    def __init__(self, model: Model, device: torch.device, compiled: bool = False) -> None:
        """If `compiled`, kernels are fused too, which needs a C compiler and a minute's wait."""
        super().__init__(model, device)
        self.compiled: Any = cache(torch.compile) if compiled else None
        if isinstance(self.network, MagnetNetwork):
            self.network.block_dtype = torch.float16
            for block in self.network.blocks:
                for name in PRODUCTS:
                    getattr(block, name).half()
        self.graphs: OrderedDict[Hashable, Any] = OrderedDict()

    def fuse(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def fused(*arguments: Any) -> Any:  # flows with rules are steered in numpy, on the host
            on_device = self.compiled and not isinstance(arguments[0], np.ndarray)
            return (self.compiled(function) if on_device else function)(*arguments)

        return fused

    def predict(self, x: Array, known: Array, t: float) -> Sequence[Array]:
        if isinstance(x, np.ndarray):  # the flow runs on the host, so each call is its own graph
            return self.run("predict", self._call, x, known, np.array([t], np.float32))
        return super().predict(x, known, t)

    def run(
        self, key: Hashable, function: Callable[..., Sequence[Array]], *arrays: np.ndarray
    ) -> Sequence[np.ndarray]:
        key = key, *(array.shape for array in arrays)
        with self.lock, torch.no_grad(), torch.cuda.device(self.device):
            # A capture costs a few eager runs, so only a shape that comes back earns one.
            if key not in self.graphs:
                self.graphs[key] = None
                outputs = function(*(torch.tensor(array, device=self.device) for array in arrays))
            else:
                self.graphs[key] = self.graphs[key] or self._capture(function, arrays)
                graph, inputs, outputs = self.graphs[key]
                for slot, array in zip(inputs, arrays, strict=True):
                    slot.copy_(torch.from_numpy(array), non_blocking=True)
                graph.replay()
            self.graphs.move_to_end(key)
            if len(self.graphs) > self.KEPT_GRAPHS:
                self.graphs.popitem(last=False)
            return [output.cpu().numpy() for output in outputs]

    def _capture(self, function: Callable[..., Any], arrays: Sequence[np.ndarray]) -> Any:
        inputs = [torch.tensor(array, device=self.device) for array in arrays]
        function(*inputs)  # cuBLAS sets itself up once a thread, and cannot during a capture
        alive = next((entry[0] for entry in self.graphs.values() if entry), None)
        graph = torch.cuda.CUDAGraph()
        pool = alive.pool() if alive else None  # graphs run one at a time, so they share memory
        with torch.cuda.graph(graph, pool, capture_error_mode="thread_local"):
            outputs = function(*inputs)
        return graph, inputs, outputs


def choose_runtime(model: Model, device: str | None, runtime: str) -> Runtime:
    if runtime not in RUNTIMES:
        raise unknown("runtime", runtime, RUNTIMES)
    place = choose_device(device)
    if runtime != "torch" and place.type == "cuda":
        return CudaRuntime(model, place, compiled=runtime == "compiled")
    if runtime == "compiled":
        raise LayoutFlowError("the compiled runtime needs a CUDA device")
    if runtime == "auto" and place.type == "cpu":
        return _fast_graph(model) or Runtime(model, place)
    return Runtime(model, place)


def choose_device(device: str | None) -> torch.device:
    try:
        place = torch.device(device or ("cuda" if torch.cuda.is_available() else "cpu"))
    except RuntimeError:
        raise unknown("device", device, ("cpu", "cuda", "mps")) from None
    if device is None:
        return place
    present = {"cpu": 1, "cuda": torch.cuda.device_count(), "mps": torch.mps.device_count()}
    if (place.index or 0) >= present.get(place.type, 0):
        raise LayoutFlowError(f"this machine has no device {device!r}")
    return place


def _fast_graph(model: Model) -> Runtime | None:
    """The folder's graph, unless it has none or it was made from other weights."""
    if not (
        model.folder
        and isinstance(model.network, MagnetNetwork)
        and (model.folder / GRAPH).is_file()
    ):
        return None
    try:
        fast = OnnxRuntime(model.network, (model.folder / GRAPH).read_bytes())
    except Exception as error:  # ONNX Runtime's errors share no narrower base class
        message = f"the file is damaged ({type(error).__name__}); delete it to run in PyTorch"
        raise LayoutFlowError(message, str(model.folder / GRAPH)) from None
    stamped = fast.session.get_modelmeta().custom_metadata_map.get("stamp")
    if stamped == stamp(model.config, model.folder):
        return fast
    is_first_version = stamped == stamp(model.config, model.folder, version=1)
    return fast if is_first_version and _ignores_its_batch(model.folder / GRAPH) else None


def _ignores_its_batch(graph: Path) -> bool:
    """Some graphs of version 1 take the logarithm of the length once for each row. A vector's last
    few round differently, so there a sample depends on its batch. The others equal version 2."""
    import onnx

    nodes = onnx.load(graph, load_external_data=False).graph.node
    operations = {output: node.op_type for node in nodes for output in node.output}
    return all(operations.get(n.input[0]) == "ReduceSum" for n in nodes if n.op_type == "Log")
