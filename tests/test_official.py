import json

import numpy as np
import pytest
import torch
from toys import TINY_PAPER

from layoutflow import LayoutFlow, LayoutFlowError
from layoutflow.flow.solvers import SOLVERS
from layoutflow.layout import Layout
from layoutflow.model.folder import build_network, read_config
from layoutflow.sampling.brief import Brief
from layoutflow.sampling.conditioning import Batch, encode_given
from layoutflow.sampling.draws import Draw
from layoutflow.sampling.field import LayoutField
from layoutflow.system.bundled import bundled_folder

CASES = ["uncond", "cat_cond", "size_cond", "elem_compl", "refinement", "refinement_fixed_labels"]


def write_checkpoint(path, data, extra=None):
    size = TINY_PAPER.model_copy(update={"heads": 8})
    network = build_network(read_config(bundled_folder(data)).model_copy(update={"network": size}))
    state = {f"model.{key}": value for key, value in network.state_dict().items()}
    state |= {"model.pos_enc.pe": torch.zeros(3), "fid_model.weight": torch.zeros(3)}
    torch.save({"state_dict": state, "hyper_parameters": {"module": network, "extra": extra}}, path)
    return path


@pytest.fixture(scope="module")
def tiny(shared):
    return LayoutFlow.from_pretrained(shared / "official/tiny_rico.ckpt", "cpu")


def load_case(shared, name):
    reference = json.loads((shared / "official/tiny_rico_expected.json").read_text())
    case = {key: np.array(value, np.float32) for key, value in reference["cases"][name].items()}
    bits = case["labels"].astype(int)[:, None] >> np.arange(5) & 1
    real = (np.arange(20) < reference["length"])[:, None]
    given = np.where(real, 2 * np.hstack([case["boxes"], bits]) - 1, 0).astype(np.float32)
    return case, given[None], case["mask"][None, :, :5] == 0


@pytest.mark.parametrize("name", CASES)
def test_the_authors_reference_values(shared, tiny, name):
    case, given, known = load_case(shared, name)
    inputs = case["xt"][None], known, case["t"].reshape(1)
    velocity = tiny.model.network(*map(torch.from_numpy, inputs))
    assert np.allclose(velocity[0], case["velocity"], atol=1e-4)

    field = LayoutField(tiny.sampler.runtime.predict, tiny.config.flow, given, known)
    x, start = (given, 0.97) if name.startswith("refinement") else (case["x0"][None], 0.0)
    *_, last = SOLVERS["euler"].solve(field, x, steps=10, start=start)
    assert np.allclose((last.x[0, :5, :4] + 1) / 2, case["final_boxes"][:5], atol=1e-4)
    labels = ((last.x[0, :5, 4:] > 0) << np.arange(5)).sum(1).clip(max=25)
    assert labels.tolist() == case["final_labels"][:5].tolist()


@pytest.mark.parametrize(
    ("name", "fields"),
    [("uncond", []), ("cat_cond", ["type"]), ("size_cond", ["type", "width", "height"])],
)
def test_a_brief_becomes_the_authors_mask_and_padding(shared, tiny, name, fields):
    case, given, known = load_case(shared, name)
    elements = [
        {
            "type": tiny.types[int(label) - 1],
            "cx": cx,
            "cy": cy,
            "width": w,
            "height": h,
            "pinned": fields,
        }
        for (cx, cy, w, h), label in zip(
            case["boxes"][:5].tolist(), case["labels"][:5], strict=True
        )
    ]
    brief = Brief(Layout.from_dict({"elements": elements}), tiny.config)
    ours, flags = encode_given(Batch.of([Draw(brief, (0,))]), tiny.config)
    assert (flags == known).all() and np.allclose(ours, given * (1 - case["mask"]), atol=1e-6)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_pickled_code_does_not_run(tmp_path):
    path = write_checkpoint(tmp_path / "trap.ckpt", "rico", Trap(tmp_path / "ran"))
    assert len(LayoutFlow.from_pretrained(path).generate(elements=3, steps=2)[0].elements) == 3
    assert not (tmp_path / "ran").exists()


def test_their_limit_is_twenty_elements(tmp_path):
    pipeline = LayoutFlow.from_pretrained(write_checkpoint(tmp_path / "pages.ckpt", "publaynet"))
    with pytest.raises(LayoutFlowError, match="21 elements; this model takes 20"):
        pipeline.generate(elements=21)


def test_a_damaged_checkpoint(tmp_path):
    path = write_checkpoint(tmp_path / "cut.ckpt", "rico")
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(LayoutFlowError, match=r"cut\.ckpt: it is damaged"):
        LayoutFlow.from_pretrained(path)
