import json
import shutil
import subprocess
import sys
from collections import Counter
from functools import partial

import numpy as np
import pytest
import torch
from conftest import contents
from toys import TINY, TINY_PAPER, poster_error, write_posters

from layoutflow import LayoutFlow, LayoutFlowError
from layoutflow.datasets.boxes import Boxes, to_boxes
from layoutflow.model.config import FlowConfig
from layoutflow.model.families import FAMILIES
from layoutflow.training.augment import augment
from layoutflow.training.batches import Packs
from layoutflow.training.corpus import Corpus
from layoutflow.training.first_weights import first_network
from layoutflow.training.masks import any_pattern, paper_masks
from layoutflow.training.muon import Muon
from layoutflow.training.recipe import Recipe
from layoutflow.training.run import train
from layoutflow.training.statements import draw_relations
from layoutflow.training.workspace import Workspace

QUICK = {"rows": 16, "learning_rate": 5e-3, "device": "cpu"}


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """Networks so small learn sooner on one."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def posters(tmp_path_factory):
    return write_posters(tmp_path_factory.mktemp("data") / "posters.jsonl")


@pytest.fixture(scope="module")
def trained(posters, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(posters, folder, preset=TINY, steps=300, **QUICK | {"rows": 4})
    return folder


@pytest.fixture
def no_frills(monkeypatch):
    """Skips the export and the pictures, which `trained` covers."""
    monkeypatch.setattr("layoutflow.model.export.export", lambda *arguments, told: None)
    monkeypatch.setattr(Workspace, "show", lambda *arguments: None)


def test_a_trained_folder_is_a_whole_model(trained):
    pipeline = LayoutFlow.from_pretrained(trained, "cpu")
    assert pipeline.sampler.runtime.name == "onnx" and poster_error(pipeline) < 0.02
    assert pipeline.types == ["banner", "body"] and pipeline.config.count_histogram == [0, 57]
    assert pipeline.config.canvas.to_dict() == {"width": 200, "height": 300}
    assert "banner, body" in (trained / "README.md").read_text()
    notes = {path.name for path in (trained / "training").iterdir()}
    assert {
        "loss.html",
        "samples-000300.png",
        "validation.jsonl",
    } <= notes and "checkpoint.pt" not in notes


def test_the_page_offers_a_trained_model(trained):
    from app.catalogue import Catalogue

    (model,) = Catalogue([f"posters={trained}"]).describe().values()
    assert len({example["task"] for example in model["examples"]}) == 5


def test_a_model_is_not_overwritten_unasked(cli, posters, trained):
    assert "--overwrite" in cli("train", posters, "--out", trained).code
    assert "no unfinished run" in cli("train", posters, "--out", trained, "--resume").code


@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
@pytest.mark.parametrize(
    "name",
    [
        "README.md",
        "config.json",
        "training/validation.jsonl",
        "training/loss.html",
        "training/checkpoint.pt",
    ],
)
def test_a_user_s_own_file_is_never_replaced(cli, posters, tmp_path, name, overwrite):
    (tmp_path / "training").mkdir()
    shutil.copy(posters, tmp_path / name)
    before = contents(tmp_path)
    assert (
        f"{name}: LayoutFlow did not write"
        in cli("train", posters, "--out", tmp_path, *overwrite).code
    )
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("data", "message"),
    [("training", "read as data"), ("training/validation.jsonl", "part of the input")],
)
def test_training_never_writes_over_its_data(cli, trained, data, message):
    outcome = cli("train", trained / data, "--out", trained, "--overwrite")
    assert message in outcome.code


def test_a_user_s_own_held_out_set_in_a_model_folder_is_kept(cli, posters, trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / "model")
    shutil.copy(posters, folder / "training/validation.jsonl")
    assert "did not write" in cli("train", posters, "--out", folder, "--overwrite").code


def test_an_edited_model_card_is_kept(cli, posters, trained, tmp_path):
    card = shutil.copytree(trained, tmp_path / "model") / "README.md"
    card.write_text(card.read_text() + "Trained on our posters.\n")
    outcome = cli("train", posters, "--out", card.parent, "--overwrite")
    assert "it has been edited" in outcome.code and card.read_text().endswith("posters.\n")


def test_a_model_stays_whole_until_its_replacement_is_ready(trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / "model")
    (folder / "judge.safetensors").write_bytes(b"the old model's")
    before, other = contents(folder), write_posters(tmp_path / "other.jsonl", 100)
    run = partial(train, other, folder, preset=TINY_PAPER, overwrite=True, device="cpu")
    for attempt in ("last-good", "last-good-2"):
        with pytest.raises(LayoutFlowError, match=f"diverged.*{attempt};"):
            run(steps=200, learning_rate=1000.0)
    assert contents(folder).items() >= before.items()
    run(steps=1)
    names = {
        str(path.relative_to(folder)) for path in contents(folder) if "last-good" not in str(path)
    }
    notes = {"loss.html", "plotly.min.js", "samples-000001.png", "validation.jsonl"}
    assert names == {
        "README.md",
        "config.json",
        "model.safetensors",
        *(f"training/{n}" for n in notes),
    }
    assert len((folder / "training/validation.jsonl").read_text().splitlines()) == 5


def test_the_canvas_has_the_usual_shape(posters):
    corpus = Corpus.read(posters, 48)
    corpus.canvases = Counter({(600 + n % 9, 780 + n): 1 for n in range(57)} | {(1920, 1080): 3})
    canvas = corpus.describe(None, TINY, FlowConfig()).canvas
    assert canvas.width / canvas.height == pytest.approx(0.75, abs=0.02)


@pytest.mark.parametrize(
    ("choices", "solvers"),
    [
        ({"path": "sine", "prior": "uniform"}, ["euler"]),
        ({"path": "sincos", "prior": "mixed", "l1_weight": 0.0}, ["euler"]),
        ({"conditioning": "guidance"}, ["euler"]),
        ({"path": "diffusion", "steps": 1500, "rows": 48, "learning_rate": 2e-3}, ["ddim", "ddpm"]),
    ],
    ids=str,
)
def test_each_of_the_paper_s_options_learns_the_toy(posters, tmp_path, no_frills, choices, solvers):
    train(posters, tmp_path, preset=TINY_PAPER, **QUICK | {"steps": 700} | choices)
    pipeline = LayoutFlow.from_pretrained(tmp_path, "cpu")
    assert pipeline.config.solver == solvers[0]
    for solver in solvers:
        assert poster_error(pipeline, solver=solver) < 0.08


def test_after_ctrl_c_it_carries_on_where_it_was(posters, tmp_path, no_frills):
    def interrupt(progress):
        if progress.step == 40:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(posters, tmp_path, watch=interrupt, preset=TINY, steps=60, **QUICK | {"rows": 2})
    with pytest.raises(LayoutFlowError, match="--resume"):
        train(posters, tmp_path)
    with pytest.raises(LayoutFlowError, match="not the data"):
        train(write_posters(tmp_path / "other.jsonl", 30), tmp_path, resume=True)
    seen = []
    train(
        posters,
        tmp_path,
        watch=lambda progress: seen.append(list(progress.losses)),
        resume=True,
        device="cpu",
    )
    steps, losses = zip(*seen[-1], strict=True)
    assert (
        len(seen) == 20
        and steps == tuple(range(1, 61))
        and np.mean(losses[40:45]) < np.mean(losses[:5])
    )


def test_the_full_recipe_learns_across_a_resume(posters, tmp_path, no_frills, monkeypatch):
    """Muon, augmentation and dropout, which a CPU's own recipe leaves out, and auxiliary data."""
    monkeypatch.setattr(Recipe, "for_cpu", lambda recipe, *arguments: recipe)
    elsewhere = [
        json.loads(line) | {"auxiliary": True} for line in posters.read_text().splitlines()
    ]
    for layout in elsewhere:
        layout["elements"][0]["y"] += 220
    data, folder = tmp_path / "mixed.jsonl", tmp_path / "model"
    data.write_text(posters.read_text() + "".join(json.dumps(one) + "\n" for one in elsewhere))

    def interrupt(progress):
        if progress.step >= 200:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(data, folder, watch=interrupt, preset=TINY, steps=500, **QUICK | {"rows": 4})
    saved = Workspace(folder).load_checkpoint()
    recipe, (_, muon_state) = Recipe(**saved["recipe"]), saved["trainer"]["optimisers"]
    assert recipe.augmented and recipe.dropout and muon_state
    # As a release wrote it.
    saved["recipe"]["rows"] = saved["recipe"].pop("packs")
    Workspace(folder).save_checkpoint(saved)

    train(data, folder, resume=True, device="cpu")
    pipeline = LayoutFlow.from_pretrained(folder, "cpu")
    samples = pipeline.generate(
        {"elements": [{"type": "banner"}, {"type": "body"}]}, samples=32, seed=0, raw=True
    )
    assert poster_error(pipeline) < 0.03
    assert sum(sample.elements[0].y > 0.5 for sample in samples) <= 1, "the auxiliary look shows"


def test_minutes_end_the_schedule(posters, tmp_path, no_frills):
    shares = []
    train(
        posters,
        tmp_path,
        watch=lambda p: shares.append(p.share),
        preset=TINY,
        minutes=0.02,
        steps=10**8,
    )
    assert shares[-1] > 0.9 and (tmp_path / "model.safetensors").is_file()


def test_divergence_is_reported_and_the_last_good_weights_kept(posters, tmp_path, no_frills):
    with pytest.raises(LayoutFlowError, match="diverged"):
        train(posters, tmp_path, preset=TINY_PAPER, steps=200, **QUICK | {"learning_rate": 1000.0})
    assert LayoutFlow.from_pretrained(tmp_path / "last-good").generate(steps=2)[0].boxes()
    assert not (tmp_path / "model.safetensors").exists()


def test_two_processes_under_torchrun(posters, tmp_path, no_frills):
    train(posters, tmp_path / "base", preset=TINY_PAPER, steps=1, **QUICK)
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
    ]
    options = ["--steps", "400", "--rows", "16", "--learning-rate", "5e-3", "--device", "cpu"]
    command = [
        "-m",
        "layoutflow",
        "train",
        posters,
        "--from",
        tmp_path / "base",
        "--out",
        tmp_path / "team",
    ]
    run = subprocess.run(torchrun + command + options, capture_output=True, text=True, timeout=200)
    assert run.stderr.count("trained for 400 steps") == 1, run.stderr
    assert poster_error(LayoutFlow.from_pretrained(tmp_path / "team")) < 0.08


def write_stacks(path):
    """Two boxes of one type, one over the other: only a relation can say which is which."""
    boxes = [{"type": "body", "x": 0.2, "y": y, "width": 0.6, "height": 0.2} for y in (0.1, 0.6)]
    path.write_text(
        "".join(json.dumps({"elements": boxes[::side]}) + "\n" for side in (1, -1) * 20)
    )
    return path


def share_in_order(folder):
    brief = {"elements": [{"type": "body"}] * 2, "rules": [{"rule": "below", "a": 0, "b": 1}]}
    results = LayoutFlow.from_pretrained(folder, "cpu", "torch").generate(
        brief, samples=40, seed=0, raw=True
    )
    return np.mean([first.y > second.y for first, second in (one.elements for one in results)])


@pytest.mark.usefixtures("no_frills")
def test_relations_are_learned_with_the_rest(tmp_path):
    preset = TINY.model_copy(update={"adapter": 16})
    train(
        write_stacks(tmp_path / "a.jsonl"),
        tmp_path / "model",
        preset=preset,
        steps=300,
        **QUICK | {"rows": 2},
    )
    assert share_in_order(tmp_path / "model") > 0.9


@pytest.mark.usefixtures("no_frills")
def test_relations_are_added_to_a_model_that_otherwise_stays_as_it_was(tmp_path):
    data, base, told = write_stacks(tmp_path / "a.jsonl"), tmp_path / "base", tmp_path / "told"
    train(data, base, preset=TINY, steps=150, **QUICK | {"rows": 2})
    (base / "judge.safetensors").write_bytes(b"its judge")
    train(data, told, base=base, only_relations=True, steps=100, **QUICK | {"rows": 2})
    assert 0.25 < share_in_order(base) < 0.75 and share_in_order(told) > 0.9
    for name in ("model.safetensors", "judge.safetensors"):
        assert (told / name).read_bytes() == (base / name).read_bytes()


@pytest.mark.parametrize("columns_first", [False, True])
def test_what_a_layout_is_told_is_true_of_it(rico, columns_first):
    torch.manual_seed(0)
    layouts = [to_boxes(layout, rico.config) for layout in rico.generate(samples=40, seed=0)]
    corpus = Corpus(rico.types, layouts, [1] * 40, [False] * 40)
    batch = augment(Packs(corpus, range(40), rico.config.family, torch.device("cpu")).draw(32), 0.5)
    (pairs, _), _ = draw_relations(batch, columns_first, share=1)
    overhang = batch.corners[:, :, None, 2:] - batch.corners[:, None, :, :2]
    above, left_of = pairs[:, 0], pairs[:, 1]
    assert above.sum() > 1000 and left_of.sum() > 100
    assert max(overhang[..., 1][above].max(), overhang[..., 0][left_of].max()) < 0.03
    assert not (pairs.any(1) & ~batch.together()).any()


def test_fine_tuning_onto_other_types_keeps_what_the_model_knew(rico):
    config = rico.config.model_copy(update={"types": ["toolbar", "icon", "badge"]})
    network = first_network(config, Recipe(steps=1, packs=1, learning_rate=1), rico.model).eval()
    x, known, t = (
        torch.randn(1, 2, 4),
        torch.tensor([[[False] * 4 + [True]] * 2]),
        torch.tensor([0.5]),
    )
    ours = network(torch.cat([x, network.codes[None, [0, 1]]], -1), known, t)[0]
    theirs = rico.model.network(
        torch.cat([x, rico.model.network.codes[None, [5, 2]]], -1), known, t
    )[0]
    assert torch.allclose(ours, theirs, atol=1e-4)


def test_what_is_dropped_is_counted_with_its_reason(posters, tmp_path):
    box = {"type": "BANNER", "x": 0.1, "y": 0.1, "width": 0.2, "height": 0.2}
    odd = [
        {"elements": [box, box | {"x": 0.95}]},
        {"elements": [box] * 70},
        {"elements": [box | {"width": -1}]},
        {"bounds": [0, 0, 2560, 1440]},
    ]
    (tmp_path / "a.jsonl").write_text(posters.read_text() + "\n".join(map(json.dumps, odd)))
    corpus = Corpus.read(tmp_path, 48)
    assert len(corpus.layouts) == 61 and corpus.types == ["banner", "body"]
    assert corpus.dropped == {
        "elements off the canvas": 1,
        "layouts of over 48 elements": 1,
        "layouts with bad or missing values": 1,
        "layouts on a landscape or offset screen": 1,
    }
    assert "line 63, element 0, width" in "".join(corpus.dropped.report())


@pytest.fixture(scope="module")
def batch():
    """Layouts of 3, 10 and 20 boxes with one left edge, whose type is their length; weighted 1:1:2."""
    layouts = [Boxes(np.tile([0.2, 0.1, 0.5, 0.3], (n, 1)), np.full(n, n)) for n in (3, 10, 20)]
    torch.manual_seed(0)
    return Packs(
        Corpus([], layouts, [1, 1, 2], [False] * 3),
        [0, 1, 2],
        FAMILIES["magnet"],
        torch.device("cpu"),
    ).draw(4000)


def test_packs_hold_whole_layouts_in_proportion_to_their_weights(batch):
    assert (batch.together().sum(-1) == batch.types)[batch.present].all()
    drawn = np.array([(batch.types[batch.present] == n).sum() / n for n in (3, 10, 20)])
    assert drawn / drawn.sum() == pytest.approx([0.25, 0.25, 0.5], abs=0.02)


def test_augmentation_keeps_edges_aligned_and_is_always_hinted(batch):
    changed = augment(batch, 0.5)
    lefts, mirrored, warped = (
        changed.corners[..., 0],
        changed.hints[..., 1] == 1,
        changed.hints[..., 2] == 1,
    )
    assert ((lefts[:, :, None] - lefts[:, None]).abs() * changed.together()).max() < 1e-6
    assert torch.equal(lefts[~warped], torch.where(mirrored, 0.5, 0.2)[~warped])
    assert changed.hints.mean((0, 1)).tolist() == pytest.approx([0, 0.2, 0.4, 0.15], abs=0.02)


def test_mask_shares(batch):
    shares = any_pattern(batch)[batch.present].float().mean(0).tolist()
    assert shares == pytest.approx([0.2, 0.2, 0.32, 0.32, 0.55], abs=0.02)
    known = paper_masks(batch._replace(present=(torch.arange(48) < 10).expand(4000, 48)))
    assert known[:, 0].float().mean(0).tolist() == pytest.approx([0, 0, 0.25, 0.25, 0.5], abs=0.03)
    assert set(known[..., 0].sum(1).tolist()) == {0, 1, 2}


def test_muon_agrees_with_torch_s_own():
    torch.manual_seed(0)
    ours, theirs = (torch.nn.Parameter(torch.ones(24, 8)) for _ in range(2))
    optimisers = (
        Muon([ours], torch.tensor(0.02)),
        torch.optim.Muon([theirs], 0.02, adjust_lr_fn="match_rms_adamw"),
    )
    for _ in range(3):
        ours.grad = theirs.grad = torch.randn(24, 8)
        for optimiser in optimisers:
            optimiser.step()
    assert (ours - theirs).abs().max() < 0.05 * (theirs - 1).abs().max()
