import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file
from toys import poster_error

from layoutflow import LayoutFlow, LayoutFlowError
from layoutflow.evaluation.judge import Judge
from layoutflow.flow.solvers import SOLVERS
from layoutflow.sampling.field import LayoutField
from layoutflow.system.bundled import bundled_folder


@pytest.fixture(scope="module", params=["rico", "publaynet"])
def name(request):
    return request.param


@pytest.fixture(scope="module")
def reference(name):
    return LayoutFlow.from_pretrained(name, "cpu", "torch")


@pytest.fixture(scope="module")
def expected(name):
    return json.loads((Path(__file__).parent / "expected" / f"{name}.json").read_text())


def test_network_calls(reference, expected):
    for call in expected["calls"]:
        inputs = (torch.tensor([value]) for value in (call["x"], expected["known"], call["t"]))
        clean, logits = reference.model.network(*inputs)
        assert np.allclose(clean[0], call["clean"], atol=1e-4, rtol=0)
        assert np.allclose(logits[0], call["logits"], atol=1e-4, rtol=1e-4)


def test_sixteen_step_sample(reference, expected):
    given, noise = (np.array([expected[key]], np.float32) for key in ("given", "noise"))
    predict, pipeline = reference.sampler.runtime.predict, reference.config.flow
    field = LayoutField(predict, pipeline, given, np.array([expected["known"]]))
    *_, last = SOLVERS["multistep"].solve(field, noise, 16)
    assert np.allclose((last.x[0, :, :4] + 1) / 2, expected["sample"]["boxes"], atol=1e-4, rtol=0)
    assert last.estimate.probabilities[0].argmax(-1).tolist() == expected["sample"]["types"]


def test_judge_features(reference, expected):
    judge, case = (
        Judge.load(reference.model.folder / "judge.safetensors", len(reference.types)),
        expected["judge"],
    )
    features = judge(torch.tensor([case["corners"]]), torch.tensor([case["types"]]))
    assert np.allclose(features[0, :8], case["first_features"], atol=1e-4, rtol=0)


def test_packed_layouts_do_not_see_each_other(reference):
    torch.manual_seed(0)
    network, group = reference.model.network, torch.tensor([0, 0, 0, 1, 1, 1, 1, 1])
    x, known = torch.randn(2, 8, 4 + reference.config.bits), torch.rand(2, 8, 5) < 0.3
    t, together = torch.tensor([0.3, 0.8]), (group[:, None] == group).expand(2, 8, 8)
    alone = network(x[1:, 3:], known[1:, 3:], t[1:])[0]
    assert torch.allclose(network(x, known, t, together)[0][1:, 3:], alone, atol=1e-4)


def test_the_bundled_graph_is_current_and_close_to_the_module(name, reference, expected):
    fast = LayoutFlow.from_pretrained(name, "cpu").sampler.runtime
    assert fast.name == "onnx"
    for call in expected["calls"]:
        inputs = np.array([call["x"]], np.float32), np.array([expected["known"]]), call["t"]
        ours, theirs = fast.predict(*inputs)[0], reference.sampler.runtime.predict(*inputs)[0]
        assert abs(ours - theirs)[..., :4].mean() < 0.005


def test_the_graph_gives_a_layout_the_same_bits_alone_and_in_a_batch(name):
    pipeline, random = LayoutFlow.from_pretrained(name, "cpu"), np.random.default_rng(0)
    for count in range(1, 65):
        x = random.standard_normal((3, count, 4 + pipeline.config.bits), np.float32)
        known = random.random((3, count, 5)) < 0.3
        together = pipeline.sampler.runtime.predict(x, known, 0.7)[0]
        for row in range(3):
            alone = pipeline.sampler.runtime.predict(x[[row]], known[[row]], 0.7)[0]
            assert (alone == together[row]).all(), count


def test_the_first_release_s_model_opens_without_its_batch_dependent_graph():
    pipeline = LayoutFlow.from_pretrained(Path(__file__).parent / "released" / "0.1.0", "cpu")
    assert pipeline.sampler.runtime.name == "torch" and poster_error(pipeline) < 0.003


def test_a_sound_graph_of_version_1_stays_in_use(folder):
    graph = (folder / "model.onnx").read_bytes()
    assert graph.count(b"version 2, ") == 1
    (folder / "model.onnx").write_bytes(graph.replace(b"version 2, ", b"version 1, "))
    assert LayoutFlow.from_pretrained(folder, "cpu").sampler.runtime.name == "onnx"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(bundled_folder("publaynet"), tmp_path / "model")


def edit_weights(folder, change):
    weights = {key: value.clone() for key, value in load_file(folder / "model.safetensors").items()}
    change(weights)
    save_file(weights, folder / "model.safetensors")


def edit_config(folder, **changes):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | changes))


def test_a_stale_or_missing_graph_is_not_used(folder):
    edit_weights(folder, lambda weights: weights["head.bias"].add_(0.5))
    assert LayoutFlow.from_pretrained(folder, "cpu").sampler.runtime.name == "torch"
    (folder / "model.onnx").unlink()
    assert LayoutFlow.from_pretrained(folder, "cpu").sampler.runtime.name == "torch"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: (f / "config.json").unlink(), "not a model folder"),
        (lambda f: (f / "config.json").write_text("{"), "config.json: the file is damaged"),
        (lambda f: edit_config(f, format_version=99), "newer LayoutFlow"),
        (lambda f: edit_config(f, types=[]), "config.json, types"),
        (lambda f: edit_config(f, network={"width": 4096, "depth": 64}), "do not fit"),
        (lambda f: (f / "model.safetensors").unlink(), "model.safetensors: the file is missing"),
        (lambda f: (f / "model.safetensors").write_bytes(b"\0" * 99), "damaged or cut short"),
        (lambda f: edit_weights(f, lambda w: w.pop("head.bias")), "head.bias"),
        (lambda f: edit_weights(f, lambda w: w["head.bias"].fill_(torch.nan)), "not finite"),
        (lambda f: (f / "model.onnx").write_bytes(b"junk"), "model.onnx: the file is damaged"),
    ],
)
def test_a_damaged_model_is_refused(folder, damage, message):
    damage(folder)
    with pytest.raises(LayoutFlowError, match=message):
        LayoutFlow.from_pretrained(folder, "cpu")


def test_a_folder_named_like_a_bundled_model_is_not_passed_over(folder, monkeypatch):
    monkeypatch.chdir(folder.rename(folder.with_name("rico")).parent)
    with pytest.raises(LayoutFlowError, match=r"write \./rico"):
        LayoutFlow.from_pretrained("rico")
    assert len(LayoutFlow.from_pretrained("./rico").types) == 5


@pytest.mark.parametrize("count", [1, 8])
def test_the_default_solver_is_nearer_the_exact_flow_than_multistep_for_as_many_calls(name, count):
    pipeline = LayoutFlow.from_pretrained(name, "cpu")
    exact, ours, other = (
        pipeline.generate_tensors(elements=count, samples=48, seed=0, raw=True, **settings)[0]
        for settings in (
            {"solver": "multistep", "steps": 48},
            {},
            {"solver": "multistep", "steps": 10},
        )
    )
    assert (ours - exact).abs().median() < 0.8 * (other - exact).abs().median()


def test_given_types_are_certain_from_the_first_step(reference):
    first = reference.trace({"elements": [{"type": reference.types[3]}, {}]}, seed=0).probabilities[
        0
    ]
    assert first[0, 3] > 0.999 and first[1].max() < 0.9 and first[1].sum() == pytest.approx(1)
