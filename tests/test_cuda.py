"""These need a card, and nothing of conftest.py, so that `benchmarks.gpu` can run them anywhere."""

import gc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from toys import TINY, TINY_PAPER, poster_error, write_posters

from layoutflow import LayoutFlow
from layoutflow.training.run import train

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")

BRIEF = {"elements": [{"type": "Toolbar"}, {"type": "Image", "x": 0.1}, {}, {}, {}, {}]}


@pytest.fixture(scope="module")
def reference():
    return LayoutFlow.from_pretrained("rico", "cpu", "torch")


@pytest.fixture(scope="module")
def gpu():
    return LayoutFlow.from_pretrained("rico")


def boxes(layouts):
    return np.array([layout.boxes() for layout in layouts])


def distance(ours, theirs):
    """Of the usual layout. Rounding sends the odd one another way."""
    return np.median(abs(boxes(ours) - boxes(theirs)).max((1, 2)))


def test_cuda_is_the_default(gpu):
    assert gpu.sampler.runtime.name == "cuda"


@pytest.mark.parametrize("solver", ["corrected", "multistep", "euler", "rk4", "ddim", "ddpm"])
def test_it_agrees_with_the_float32_reference(gpu, reference, solver):
    ours, theirs = (
        pipeline.generate(BRIEF, samples=16, seed=0, solver=solver, steps=12)
        for pipeline in (gpu, reference)
    )
    assert distance(ours, theirs) < 0.003


def test_a_replayed_graph_equals_the_eager_run_and_sees_new_inputs(gpu):
    eager = gpu.generate(BRIEF, samples=3, seed=1)
    captured = gpu.generate(BRIEF, samples=3, seed=2)
    gpu.generate(elements=4, samples=5), gpu.generate(elements=4, samples=5)
    assert any(gpu.sampler.runtime.graphs.values())
    assert gpu.generate(BRIEF, samples=3, seed=1) == eager != captured


def test_rules_traces_and_refinement(gpu):
    ruled = BRIEF | {"rules": [{"rule": "above", "a": 2, "b": 3}]}
    for seed in range(3):
        layout = gpu.generate(ruled, seed=seed)[0]
        assert layout.unmet == [] and layout.elements[1].x == 0.1
        trace = gpu.trace(BRIEF, seed=seed)
        assert trace.layout == gpu.generate(BRIEF, seed=seed)[0]
        assert abs(boxes([gpu.refine(trace.layout)]) - trace.boxes[-1]).mean() < 0.02


def test_a_sample_is_the_same_in_any_batch(gpu):
    five, seven, many = (gpu.generate(BRIEF, samples=size, seed=3) for size in (5, 7, 100))
    assert five == seven[:5]
    assert distance(seven, many[:7]) < 0.003  # another bucket may take other kernels


def test_two_models_take_turns_from_two_threads():
    pipelines = [LayoutFlow.from_pretrained(name) for name in ("rico", "publaynet")]

    def thrice(pipeline):
        return [pipeline.generate(samples=40, seed=0) for _ in range(3)]

    with ThreadPoolExecutor(2) as pool:
        for eager, captured, replayed in pool.map(thrice, pipelines):
            assert eager == captured == replayed
    survivor = pipelines.pop()
    pipelines.clear()
    gc.collect()
    torch.cuda.empty_cache()
    assert survivor.generate(samples=40, seed=0) == eager


def test_compiled_sampling_is_replayed_and_agrees_with_the_reference(reference):
    pipeline = LayoutFlow.from_pretrained("rico", "cuda", "compiled")
    for seed in range(3):
        ours, theirs = (one.generate(BRIEF, samples=16, seed=seed) for one in (pipeline, reference))
        assert distance(ours, theirs) < 0.003
    assert pipeline.sampler.runtime.runs["replayed"]


@pytest.mark.parametrize(
    ("preset", "compiled", "bfloat16"),
    [
        pytest.param(TINY, False, True, id="bundled"),
        pytest.param(TINY, False, False, id="as on an older card"),
        pytest.param(TINY_PAPER, False, True, id="paper"),
        pytest.param(TINY.model_copy(update={"adapter": 16}), True, True, id="compiled"),
    ],
)
def test_a_captured_training_step_learns(tmp_path, monkeypatch, preset, compiled, bfloat16):
    # Neither needs a card, and the first needs a large package.
    monkeypatch.setattr("layoutflow.training.workspace.plot_losses", lambda *arguments: None)
    monkeypatch.setattr("layoutflow.model.export.export", lambda *arguments, told: None)
    if not bfloat16:
        monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: False)
    data, model = write_posters(tmp_path / "posters.jsonl"), tmp_path / "model"
    train(data, model, preset=preset, steps=1500, rows=64, learning_rate=3e-3, compiled=compiled)
    assert poster_error(LayoutFlow.from_pretrained(model)) < 0.05
