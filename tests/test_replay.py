"""The CUDA runtime on a CPU, with a stand-in for CUDA graphs. test_cuda.py uses real ones."""

from contextlib import nullcontext
from copy import deepcopy
from unittest.mock import Mock

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from benchmarks.replays import simulate
from layoutflow import LayoutFlow
from layoutflow.flow.solvers import SOLVERS
from layoutflow.model.runtimes import Runtime
from layoutflow.model.runtimes.buckets import bucket
from layoutflow.model.runtimes.cuda import CudaRuntime
from layoutflow.system.arrays import map_arrays

aten = torch.ops.aten
# Each of these waits for the device or copies from the host, which a capture does not allow.
UNCAPTURABLE = (aten._local_scalar_dense, aten.nonzero, aten.masked_select, aten.lift_fresh)
BRIEF = {"elements": [{"x": 0.1}, {"width": 0.5}, {"type": "Toolbar"}, *[{}] * 5]}
OTHER = {"elements": [{"type": "Image"}, {"y": 0.6}, {"cx": 0.5}, *[{}] * 5]}
FREE = {"elements": [{}] * 8}


class Recording(TorchDispatchMode):
    """Like a CUDA graph, it repeats the same operations on the same memory, and runs no Python."""

    def __init__(self):
        super().__init__()
        self.operations = []

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        assert operation.overloadpacket not in UNCAPTURABLE
        result = operation(*args, **(kwargs or {}))
        if not operation.is_view:
            self.operations.append((operation, args, kwargs or {}, result))
        return result

    def replay(self):
        for operation, args, kwargs, result in self.operations:
            fresh = operation(*args, **kwargs)
            for slot, value in zip(tree_leaves(result), tree_leaves(fresh), strict=True):
                slot.copy_(value)

    def pool(self):
        return None


def begin_capture(graph, pool, stream, **_):
    graph.stream = stream
    return graph


def on_stand_in(model):
    pipeline = LayoutFlow(model, "cpu", "torch")
    pipeline.sampler.runtime = CudaRuntime(deepcopy(model), torch.device("cpu"))
    return pipeline


@pytest.fixture
def pipeline(rico, monkeypatch):
    monkeypatch.setattr(torch.cuda, "CUDAGraph", Recording)
    monkeypatch.setattr(torch.cuda, "graph", begin_capture)
    monkeypatch.setattr(torch.cuda, "Stream", lambda device: Mock())
    monkeypatch.setattr(torch.cuda, "current_stream", Mock())
    monkeypatch.setattr(torch.cuda, "stream", nullcontext)
    monkeypatch.setattr(torch.cuda, "device", lambda device: nullcontext())
    # From a device this copies; here the next replay would write over an earlier result.
    monkeypatch.setattr(torch.Tensor, "cpu", torch.Tensor.clone)
    return on_stand_in(rico.model)


@pytest.mark.parametrize("solver", [name for name, solver in SOLVERS.items() if solver.array_only])
def test_a_replay_sees_new_inputs_and_half_precision_stays_near_the_reference(
    pipeline, rico, solver
):
    settings, graphs = {"solver": solver, "steps": 6}, pipeline.sampler.runtime.graphs
    eager = pipeline.trace(BRIEF, seed=0, **settings).boxes
    pipeline.trace(FREE, seed=1, **settings)  # steered differently, so it must not share the graph
    pipeline.trace(OTHER, seed=2, **settings)
    assert sum(map(bool, graphs.values())) == 1
    assert (pipeline.trace(BRIEF, seed=0, **settings).boxes == eager).all()
    reference = LayoutFlow(rico.model, "cpu", "torch").trace(BRIEF, seed=0, **settings).boxes
    assert np.allclose(eager, reference, rtol=0, atol=0.005)


def test_a_flow_with_rules_replays_each_call_of_the_network(pipeline, rico):
    ruled = BRIEF | {"rules": [{"rule": "above", "a": 3, "b": 4}]}
    ours, theirs = (
        one.generate(ruled, seed=0)[0] for one in (pipeline, LayoutFlow(rico.model, "cpu", "torch"))
    )
    assert any(pipeline.sampler.runtime.graphs.values()) and ours.unmet == []
    assert np.allclose(ours.boxes(), theirs.boxes(), rtol=0, atol=0.005)


def test_buckets():
    sizes = [1, 2, 3, 4, 5, 100, 256, 257, 513, 1025]
    assert list(map(bucket, sizes)) == [1, 2, 4, 4, 8, 128, 256, 512, 768, 1280]


def test_batches_of_near_sizes_share_a_graph_and_each_sample_stays_its_own(pipeline):
    results = [pipeline.generate(BRIEF, samples=size, seed=0, steps=3) for size in (6, 8, 5, 7)]
    assert pipeline.sampler.runtime.runs == {"eager": 1, "captured": 1, "replayed": 2}
    assert results == [results[1][:size] for size in (6, 8, 5, 7)]


@pytest.mark.parametrize("rules", [[], [{"rule": "above", "a": 3, "b": 4}]], ids=["bag", "ruled"])
def test_a_batch_as_long_as_the_table_of_types_is_filled_safely(pipeline, publaynet, rules):
    ours, brief = on_stand_in(publaynet.model), FREE | {"rules": rules}
    assert len(publaynet.types) == 5
    five, eight = (ours.generate(brief, samples=size, seed=0, steps=6) for size in (5, 8))
    assert five == eight[:5]


def test_each_runtime_captures_on_a_stream_of_its_own(pipeline, rico):
    streams = []
    for one in (pipeline, on_stand_in(rico.model)):
        for count in (1, 1, 2, 2):
            one.generate(elements=count, steps=1)
        streams += [capture.graph.stream for capture in one.sampler.runtime.graphs.values()]
    assert streams[0] is streams[1] is not streams[2] is streams[3]


def test_bulk_generation_of_mixed_lengths_is_mostly_replayed(rico):
    runs = simulate(rico.model, 16_000)
    assert runs["replayed"] > runs["eager"] + runs["captured"]


class TensorRuntime(Runtime):
    """Runs whole flows on tensors, in float32."""

    def run(self, function, inputs):
        self.outcome = function(
            map_arrays(lambda array: torch.tensor(array, device=self.device), inputs)
        )
        return map_arrays(
            lambda out: out.numpy() if out.is_cpu else np.zeros(out.shape, int), self.outcome
        )


@pytest.mark.parametrize("solver", [name for name, solver in SOLVERS.items() if solver.array_only])
def test_the_steered_flow_is_the_same_on_tensors_and_stays_on_their_device(rico, solver):
    settings = {"seed": 0, "steps": 12, "solver": solver}
    pipeline = LayoutFlow(rico.model, "cpu", "torch")
    on_arrays = pipeline.trace(BRIEF, **settings).boxes
    pipeline.sampler.runtime = TensorRuntime(rico.model, torch.device("cpu"))
    assert np.allclose(pipeline.trace(BRIEF, **settings).boxes, on_arrays, atol=1e-3)
    # A meta tensor has no values, and does not mix with one that was made on the host.
    pipeline.sampler.runtime = runtime = TensorRuntime(rico.model, torch.device("meta"))
    pipeline.trace(BRIEF, **settings)
    assert runtime.outcome.history.corners.shape == (1, 13, 8, 4)


def test_old_graphs_are_let_go(pipeline, monkeypatch):
    monkeypatch.setattr(CudaRuntime, "KEPT_GRAPHS", 2)
    for count in (1, 2, 3):
        pipeline.generate(elements=count, steps=1)
    assert len(pipeline.sampler.runtime.graphs) == 2
