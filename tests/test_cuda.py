import numpy as np
import pytest
import torch
from toys import TINY, TINY_PAPER, poster_error, write_posters

from layoutflow import LayoutFlow
from layoutflow.training.run import train

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")

BRIEF = {"elements": [{"type": "Toolbar"}, {"type": "Image", "x": 0.1}, {}, {}, {}, {}]}


@pytest.fixture(scope="module")
def gpu():
    return LayoutFlow.from_pretrained("rico")


def boxes(layouts):
    return np.array([layout.boxes() for layout in layouts])


def test_cuda_is_the_default(gpu):
    assert gpu.sampler.runtime.name == "cuda"


@pytest.mark.parametrize("solver", ["corrected", "multistep", "euler", "rk4", "ddim", "ddpm"])
def test_it_agrees_with_the_float32_reference(gpu, solver):
    reference = LayoutFlow.from_pretrained("rico", "cpu", "torch")
    ours, theirs = (
        boxes(pipeline.generate(BRIEF, samples=16, seed=0, solver=solver, steps=12))
        for pipeline in (gpu, reference)
    )
    assert np.median(abs(ours - theirs).max((1, 2))) < 0.003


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


@pytest.mark.parametrize("preset", [TINY, TINY_PAPER], ids=["bundled", "paper"])
def test_a_captured_training_step_learns(tmp_path, preset):
    data = write_posters(tmp_path / "posters.jsonl")
    train(
        data,
        tmp_path / "model",
        preset=preset,
        steps=1500,
        rows=64,
        learning_rate=3e-3,
        compiled=False,
    )
    assert poster_error(LayoutFlow.from_pretrained(tmp_path / "model")) < 0.05
