import json
import math

import numpy as np
import pytest

from layoutflow import Layout, formats
from layoutflow.datasets.boxes import Boxes, to_boxes
from layoutflow.evaluation.copies import copied_share
from layoutflow.evaluation.judge import Judge, frechet_distance
from layoutflow.evaluation.matching import iou_among, maximum_iou
from layoutflow.evaluation.measures import alignment, crisp, measure, overlap
from layoutflow.evaluation.report import Evaluation
from layoutflow.layout.geometry import colliding_pairs

PAIR = np.array([[0.2, 0.2, 0.6, 0.6], [0.2, 0.5, 0.4, 0.7]])
NESTED = np.array([[0.1, 0.1, 0.9, 0.9], [0.25, 0.3, 0.71, 0.6]])


def test_geometric_measures():
    assert alignment(PAIR) == 0 and alignment(NESTED) == pytest.approx(-100 * math.log(0.98))
    assert overlap(PAIR, np.array([True, True])) == pytest.approx((1 / 8 + 1 / 2) / 2)
    assert overlap(PAIR, np.array([True, False])) == 0
    assert crisp(PAIR) == 0.25
    assert colliding_pairs(PAIR, nests=True).any() and colliding_pairs(NESTED, nests=False).any()
    assert not colliding_pairs(NESTED, nests=True).any()


def test_frechet_distance_of_a_shift_and_a_stretch():
    rows = np.random.default_rng(0).normal(size=(500, 3))
    rows -= rows.mean(0)
    assert frechet_distance(rows, 3 * rows + 2) == pytest.approx(
        3 * 2**2 + 2**2 * np.cov(rows.T).trace()
    )


def test_matching_ignores_order_but_not_types():
    real, shifted = Boxes(PAIR, np.array([0, 1])), np.add(PAIR, [[0.2, 0, 0.2, 0], [0] * 4])
    assert maximum_iou([Boxes(shifted[::-1], np.array([1, 0]))], [real]) == pytest.approx(
        (1 / 3 + 1) / 2
    )
    samples = [
        Boxes(PAIR[::-1] + 0.005, np.array([1, 0])),
        Boxes(PAIR[::-1], real.types),
        Boxes(shifted, real.types),
    ]
    assert copied_share(samples, [real]) == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("name", "published"), [("rico", "0.120 0.478 0.49 19%"), ("publaynet", "0.019 0.004 0.47 9%")]
)
def test_real_data_scores_to_the_digit(request, shared, name, published):
    config = request.getfixturevalue(name).config
    real = [
        to_boxes(layout, config) for layout in formats.read(shared / f"data/{name}-val.jsonl.gz")
    ]
    assert (
        "{alignment:.3f} {overlap:.3f} {crisp:.2f} {collisions:.0%}".format(**measure(real, config))
        == published
    )


def test_the_floor_is_what_as_many_real_layouts_would_score(publaynet):
    pages = [
        to_boxes(page, publaynet.config)
        for page in publaynet.generate(samples=800, seed=0, steps=4)
    ]
    judge = Judge.load(publaynet.model.folder / "judge.safetensors", len(publaynet.types))
    evaluation, others = Evaluation(publaynet, pages[:200], judge), judge.features(pages[200:])
    for task, count in (("unconditional", 600), ("types", 200)):
        actual = frechet_distance(others[:count], evaluation.features)
        assert evaluation.real_scores(task)["fid"] == pytest.approx(actual, rel=0.25)


def test_a_real_layout_is_not_its_own_match():
    twins = [
        Boxes(PAIR, np.array([0, 1])),
        Boxes(np.add(PAIR, [[0.2, 0, 0.2, 0], [0] * 4]), np.array([0, 1])),
    ]
    assert iou_among([*twins, Boxes(PAIR, np.array([0, 0]))]) == pytest.approx((1 / 3 + 1) / 2)


def test_completion_hides_a_fifth_rounded_up(publaynet):
    real = [
        to_boxes(publaynet.generate(elements=count)[0], publaynet.config) for count in (1, 5, 6)
    ]
    briefs = Evaluation(publaynet, real).briefs("complete")
    assert [sum(element.type is None for element in brief.elements) for brief in briefs] == [
        1,
        1,
        2,
    ]


def test_the_command_reports_every_task_beside_the_real_data(cli, publaynet, tmp_path):
    data = tmp_path / "pages.jsonl"
    pages = publaynet.generate(samples=30, seed=9)
    formats.write(pages, data)
    near_copy = pages[0].to_dict()
    near_copy["elements"][0]["x"] += 0.001
    formats.write([*pages, Layout.from_dict(near_copy)], tmp_path / "all.coco.json")
    command = "evaluate", "--model", "publaynet", "--data", data
    outcome = cli(*command, "--train", tmp_path / "all.coco.json", "--json")
    scores = json.loads(outcome.out)
    assert list(scores) == [
        "real",
        "unconditional",
        "types",
        "sizes",
        "complete",
        "refine",
        "outline",
        "rules",
    ]
    assert (
        scores["real"]["copies"] == 1 / 30
        and "left out 30 layouts of --train" in outcome.err
        and "tells them apart" in outcome.err
    )
    assert (
        scores["refine"]["miou"] > scores["types"]["miou"]
        and scores["refine"]["fid"] < scores["types"]["fid"]
    )
    header, _, row = cli(*command, "--task", "types").out.splitlines()
    assert (
        header.split()[:4] == ["FID", "FID", "floor", "Alignment"]
        and row.split()[1] == f"{scores['types']['fid']:.2f}"
    )


def test_a_judge_is_trained_and_never_overwritten(cli, publaynet, tmp_path, monkeypatch):
    monkeypatch.setattr("layoutflow.evaluation.judge_training.MOST_STEPS", 5)
    formats.write(publaynet.generate(samples=12, seed=0), tmp_path / "pages.jsonl")
    command = (
        "evaluate",
        "--model",
        "publaynet",
        "--data",
        tmp_path / "pages.jsonl",
        "--task",
        "refine",
        "--json",
    )
    own = *command, "--judge", tmp_path / "judge.safetensors"
    assert cli(*own, "--train-judge", 1).out == cli(*own).out != cli(*command).out
    assert "the other 6 layouts are scored" in cli(*own).err
    assert "there already" in cli(*command, "--train-judge", 1).code


def test_a_file_of_our_samples_scores_as_its_task_does(cli, publaynet, tmp_path):
    pages = publaynet.generate(samples=12, seed=9)
    formats.write(pages, tmp_path / "real.jsonl")
    formats.write(publaynet.stream(pages, task="unconditional", seed=0), tmp_path / "ours.csv")
    files = "--data", tmp_path / "real.jsonl", "--generated", tmp_path / "ours.csv"
    outcome = cli("evaluate", "--model", "publaynet", *files, "--task", "unconditional", "--json")
    scores = json.loads(outcome.out)
    assert scores["generated"] == pytest.approx(scores["unconditional"])
    assert scores["generated"]["fid_floor"] == scores["real"]["fid"]


@pytest.mark.parametrize(("real", "generated"), [(9, 5), (5, 9)])
def test_generated_layouts_are_scored_unflattered_and_at_equal_sizes(
    cli, tmp_path, real, generated
):
    def line(x, width=0.5, kind="text"):
        box = {"type": kind, "y": 0.1, "width": width, "height": 0.2}
        return json.dumps({"elements": [box | {"x": 0.5}, box | {"x": x}]}) + "\n"

    data, theirs = tmp_path / "real.jsonl", tmp_path / "theirs.jsonl"
    command = "evaluate", "--model", "publaynet", "--data", data, "--generated", theirs, "--json"
    data.write_text(line(0) * real)
    theirs.write_text(line(0.75) * generated + line(0, width=0) + '{"elements": []}')
    outcome = cli(*command)
    scores = json.loads(outcome.out)
    assert list(scores) == ["real", "generated"]
    assert (scores["real"]["overlap"], scores["generated"]["overlap"]) == (0, pytest.approx(0.5))
    assert f"of {generated} generated and {real} real layouts, 5 of each" in outcome.err
    assert outcome.err.count("dropped 1 generated layouts") == 2

    theirs.write_text(line(0, kind="banner") * 5)
    assert "unknown type 'banner'" in cli(*command).code
    theirs.write_text(line(0))
    assert "1 layouts are usable, and it takes 4" in cli(*command).code
