import io
import json

import pytest
from PIL import Image

from layoutflow import formats

BRIEF = {"elements": [{"type": "Toolbar"}, {}, {}]}
CPU = ("--device", "cpu")


@pytest.fixture
def briefs(tmp_path):
    path = tmp_path / "briefs.jsonl"
    path.write_text("".join(json.dumps(BRIEF | {"id": number}) + "\n" for number in range(3)))
    return path


def test_it_gives_what_python_gives_in_input_order(cli, briefs, rico):
    results = cli("generate", briefs, "--samples", 2, "--seed", 7, *CPU).layouts
    assert [result.pop("id") for result in results] == [0, 0, 1, 1, 2, 2]
    assert results == [layout.to_dict() for layout in rico.generate([BRIEF] * 3, samples=2, seed=7)]


def test_standard_input_is_read_only_for_a_dash(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"type\nDate Picker\n")))
    assert len(cli("generate", "--elements", 5).layouts[0]["elements"]) == 5
    assert cli("generate", "-").layouts[0]["elements"][0]["type"] == "Date Picker"


def test_results_can_be_refined_and_converted(cli, briefs, tmp_path):
    rough, tidy = tmp_path / "rough.jsonl", tmp_path / "tidy.jsonl"
    assert cli("generate", briefs, "--out", rough).out == ""
    assert cli("refine", rough, "--strength", 0.01, "--out", tidy).code == 0
    assert cli("convert", tidy, "--out", tmp_path / "a.csv").code == 0
    assert [len(layout.boxes()) for layout in formats.read(tmp_path / "a.csv")] == [3, 3, 3]


def test_a_log_gets_a_line_of_progress_and_results_stay_apart(cli, monkeypatch):
    monkeypatch.setattr("layoutflow.cli.progress.FIRST_LOG_SECONDS", 0)
    outcome = cli("generate", "--samples", 4)
    (line,) = outcome.err.splitlines()
    assert len(outcome.layouts) == 4 and "generating: 0 layouts" in line and "0%" in line


def test_the_flow_as_a_gif(cli, tmp_path):
    assert cli("generate", "--out", tmp_path / "flow.gif").code == 0
    assert Image.open(tmp_path / "flow.gif").is_animated


def test_unmet_rules_are_named(cli, tmp_path):
    rules = [{"rule": name, "a": 1, "b": 2} for name in ("above", "below")]
    (tmp_path / "a.json").write_text(json.dumps(BRIEF | {"rules": rules}))
    outcome = cli("generate", tmp_path / "a.json")
    assert outcome.layouts[0]["unmet"] == [1] and "rule 1 (1 below 2)" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate", "nowhere.json"], "nowhere.json: it cannot be read"),
        (["generate", "--model", "ricco"], "there is no model 'ricco'"),
        (["generate", "--out", "a.pdf"], "should end in one of"),
        (["generate", "--elements", 65], "elements: should be at most 64, not 65"),
        (["generate", "BRIEFS", "--elements", 2], "line 1: it has 3 elements, more than 2"),
        (
            ["generate", "BRIEFS", "--model", "publaynet"],
            "line 1: element 0: unknown type 'Toolbar'",
        ),
        (["refine", "BRIEFS", "--strength", 5], "strength should be"),
        (["evaluate", "--data", "BRIEFS"], "element 0 has no x"),
        (["generate", "--device", "cuda:99"], "no device 'cuda:99'"),
        (["train", ".", "--out", "model"], "would be read as data"),
        (["push", "nowhere", "me/model"], "no such model folder"),
    ],
)
def test_a_mistake_gets_one_line(cli, briefs, arguments, message):
    outcome = cli(*(briefs if argument == "BRIEFS" else argument for argument in arguments))
    assert message in outcome.code and "\n" not in outcome.code and outcome.out == ""
