"""The fast path on a CPU."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import cast

import numpy as np
import torch

from ...errors import LayoutFlowError
from ...system.arrays import Array
from .. import graph
from ..folder import GRAPH, WEIGHTS, Model
from ..magnet import MagnetNetwork
from .eager import Runtime


class OnnxRuntime(Runtime):
    """The exported int8 graph. Each batch gets one core, which beats sharing out each product."""

    name = "onnx"
    batch_slots = 384  # so that a layer's activations stay in the cache

    def __init__(self, model: Model, file: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        super().__init__(model, torch.device("cpu"))
        self.workers = torch.get_num_threads()
        self.time_inputs = lru_cache(256)(self._time_inputs)  # every flow visits the same few times
        slower = ["SkipLayerNormFusion"]  # its kernel is not vectorised
        self.session = onnxruntime.InferenceSession(
            file.read_bytes(), options, ["CPUExecutionProvider"], disabled_optimizers=slower
        )

    def predict(self, x: Array, known: Array, t: float) -> Sequence[Array]:
        return self.session.run(None, {"x": x, "known": known, **self.time_inputs(t)})

    def _time_inputs(self, t: float) -> dict[str, np.ndarray]:
        time = torch.tensor([t], dtype=torch.float32)
        modulations = cast(MagnetNetwork, self.network).modulations(time)
        return {"t": time.numpy(), "modulations": modulations.detach().numpy()}


def fast_runtime(model: Model) -> Runtime | None:
    """On the folder's graph, unless it has none or that was made from something else."""
    if not (
        model.folder and model.config.family.graph_version and (model.folder / GRAPH).is_file()
    ):
        return None
    file = model.folder / GRAPH
    try:
        fast = OnnxRuntime(model, file)
    except Exception as error:  # ONNX Runtime's errors share no narrower base class
        message = f"the file is damaged ({type(error).__name__}); delete it to run in PyTorch"
        raise LayoutFlowError(message, str(file)) from None
    stamped = fast.session.get_modelmeta().custom_metadata_map.get("stamp")
    return fast if graph.is_current(file, stamped, model.config, model.folder / WEIGHTS) else None
