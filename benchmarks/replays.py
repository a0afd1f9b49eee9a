"""How many of a bulk job's batches a GPU would replay. It needs none: the batching and the CUDA
runtime's choices are the real ones, and only the flow is left out."""

from collections import Counter
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

import torch

from layoutflow import LayoutFlow
from layoutflow.model.folder import Model
from layoutflow.model.runtimes import buckets
from layoutflow.model.runtimes.cuda import CudaRuntime
from layoutflow.model.sources import load_model
from layoutflow.sampling.integration import FlowInputs, Outcome
from layoutflow.system.bundled import BUNDLED

MIXED = 30_000


@dataclass(frozen=True)
class Skipped:
    """Stands for a flow and for its graph. It is equal to another where their flows are."""

    flow: Any

    def replay(self, inputs: FlowInputs) -> Outcome:
        shape = len(inputs.x), inputs.scene.length
        corners = torch.tensor([0.0, 0, 1, 1]).repeat(*shape, 1)
        return Outcome(corners, torch.zeros(shape, dtype=torch.long), None)

    __call__ = replay


class Simulated(CudaRuntime):
    def run(self, function: Any, inputs: Any) -> Any:
        return super().run(Skipped(function), inputs)

    def _turn(self) -> Any:
        return nullcontext()

    def _capture(self, function: Any, arrays: Any) -> Any:
        return function


def simulate(model: Model, samples: int) -> Counter[str]:
    pipeline = LayoutFlow(model, "cpu")
    pipeline.sampler.runtime = runtime = Simulated(deepcopy(model), torch.device("cpu"))
    for _ in pipeline.stream(samples=samples, seed=0, raw=True):
        pass
    return runtime.runs


def tally(runs: Counter[str]) -> str:
    return ", ".join(f"{runs[way]} {way}" for way in ("eager", "captured", "replayed"))


if __name__ == "__main__":
    for name in BUNDLED:
        model = load_model(name)
        with patch.object(buckets, "bucket", lambda size: size):
            print(f"{name}, a graph for each exact size: {tally(simulate(model, MIXED))}")
        print(f"{name}, a graph for each bucket: {tally(simulate(model, MIXED))}")
