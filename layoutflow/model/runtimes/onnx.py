"""The fast path on a CPU."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

import numpy as np
import torch

from ...errors import LayoutFlowError
from ...layout.relations import Relations
from ...system.arrays import Array
from .. import graph
from ..folder import ADAPTER_GRAPH, GRAPH, GRAPH_SOURCES, Model
from ..magnet import MagnetNetwork
from .eager import Runtime


class OnnxRuntime(Runtime):
    """The exported int8 graphs. Each batch gets one core, which beats sharing out each product."""

    name = "onnx"
    batch_slots = 384  # so that a layer's activations stay in the cache

    def __init__(self, model: Model, session: Any, told_session: Any) -> None:
        super().__init__(model, torch.device("cpu"))
        self.session, self.told_session = session, told_session
        self.workers = torch.get_num_threads()
        self.time_inputs = lru_cache(256)(self._time_inputs)  # every flow visits the same few times

    def predict(
        self, x: Array, known: Array, t: float, relations: Relations | None = None
    ) -> Sequence[Array]:
        inputs = {"x": x, "known": known, **self.time_inputs(t)}
        if relations is None:
            return self.session.run(None, inputs)
        return self.told_session.run(None, inputs | relations._asdict())

    def _time_inputs(self, t: float) -> dict[str, np.ndarray]:
        time = torch.tensor([t], dtype=torch.float32)
        modulations = cast(MagnetNetwork, self.network).modulations(time)
        return {"t": time.numpy(), "modulations": modulations.detach().numpy()}


def fast_runtime(model: Model) -> Runtime | None:
    """On the folder's graphs, unless it lacks one or that was made from something else."""
    session = _open_graph(model, GRAPH)
    told_session = _open_graph(model, ADAPTER_GRAPH) if model.config.network.adapter else None
    if session is None or (model.config.network.adapter and told_session is None):
        return None
    return OnnxRuntime(model, session, told_session)


def _open_graph(model: Model, name: str) -> Any:
    if not (model.folder and model.config.family.graph_version and (model.folder / name).is_file()):
        return None
    import onnxruntime

    file, options = model.folder / name, onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    slower = ["SkipLayerNormFusion"]  # its kernel is not vectorised
    try:
        session = onnxruntime.InferenceSession(
            file.read_bytes(), options, ["CPUExecutionProvider"], disabled_optimizers=slower
        )
    except Exception as error:  # ONNX Runtime's errors share no narrower base class
        message = f"the file is damaged ({type(error).__name__}); delete it to run in PyTorch"
        raise LayoutFlowError(message, str(file)) from None
    stamped = session.get_modelmeta().custom_metadata_map.get("stamp")
    sources = [model.folder / source for source in GRAPH_SOURCES[name]]
    return session if graph.is_current(file, stamped, model.config, sources) else None
