"""Nothing is written over that should not be."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import FAULTS, contents
from PIL import Image

from layoutflow import Layout, formats


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Layout.load(FAULTS / "short-keys.json").save("in.json")
    return tmp_path


@pytest.mark.parametrize("command", ["generate", "refine", "convert"])
@pytest.mark.parametrize("name", ["in.json", "link.json", "data/a.coco.json"])
def test_an_input_is_never_written_over(cli, here, command, name):
    Path("link.json").symlink_to("in.json"), Path("data").mkdir()
    shutil.copy(FAULTS / "reversed-box.coco.json", "data/a.coco.json")
    before, source = contents(here), "data" if "data" in name else "in.json"
    assert "part of the input" in cli(command, source, "--out", name, "--overwrite").code
    assert contents(here) == before


@pytest.mark.parametrize("extension", [*formats.EXTENSIONS, ".jsonl.gz"])
@pytest.mark.parametrize("samples", [1, 2])
def test_our_own_output_is_replaced_and_anyone_else_s_only_on_request(
    cli, here, extension, samples
):
    command = "generate", "in.json", "--samples", samples, "--out", f"out/a{extension}"
    assert cli(*command).code == cli(*command).code == 0
    last = max(Path("out").iterdir())
    last.write_text('{"name": "my own work"}')
    before = contents(here)
    assert f"{last}: LayoutFlow did not write this file" in cli(*command).code
    assert contents(here) == before
    assert cli(*command, "--overwrite").code == 0 and b"my own" not in last.read_bytes()


@pytest.mark.parametrize(("first", "second"), [(5, 2), (5, 1), (1, 2)])
def test_runs_of_pictures_are_never_mixed(cli, here, first, second):
    assert cli("generate", "--samples", first, "--out", "a.png").code == 0
    Image.new("RGB", (4, 4)).save("a-0007.png")
    Layout.load("in.json").save("a-2024.png")
    before, command = contents(here), ("generate", "--samples", second, "--out", "a.png")
    assert "from an earlier run" in cli(*command).code and contents(here) == before
    assert cli(*command, "--overwrite").code == 0
    expected = {"a.png"} if second == 1 else {"a-0000.png", "a-0001.png"}
    assert {path.name for path in here.glob("*.png")} == expected | {"a-0007.png", "a-2024.png"}


def test_a_typed_brief_is_not_taken_for_an_earlier_result(cli, here):
    Path("brief.json").write_text('{"elements": [{"type": "Text"}]}')
    assert "did not write" in cli("generate", "--out", "brief.json").code
    assert [cli("convert", "brief.json", "--out", "copy.json").code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("extension", [".json", ".jsonl", ".csv", ".coco.json", ".svg", ".html"])
def test_a_result_that_was_edited_is_the_user_s(cli, here, extension):
    command, file = ("generate", "in.json", "--out", f"a{extension}"), Path(f"a{extension}")
    assert cli(*command).code == 0
    file.write_bytes(edited := file.read_bytes() + b"\n")
    assert "or it has been edited" in cli(*command).code and file.read_bytes() == edited


def test_a_file_in_our_form_is_not_taken_for_ours(cli, here):
    Path("mine.jsonl").write_text(json.dumps(Layout.load("in.json").to_dict() | {"id": 7}) + "\n")
    assert "did not write" in cli("generate", "--out", "mine.jsonl").code


def test_with_nowhere_to_keep_a_record_nothing_is_replaced(cli, here, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(here / "in.json"))
    assert cli("generate", "--out", "a.json").code == 0
    assert "add --overwrite" in cli("generate", "--out", "a.json").code


def test_saving_one_layout_replaces_just_the_file_that_is_named(here):
    layout = Layout.load("in.json")
    formats.write([layout] * 2, "a.svg")
    Path("a.svg").write_text("anything")
    layout.save("a.svg")
    assert len({*contents(here).values()}) == 2 and len(contents(here)) == 4


def run(*arguments, **options):
    command = [sys.executable, "-m", "layoutflow", *arguments]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)


def test_a_file_on_standard_input_is_an_input(here):
    with Path("in.json").open() as source:
        assert "part of the input" in run("convert", "-", "--out", "in.json", stdin=source).stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs Linux's full device")
def test_a_full_disk_gets_one_line(here):
    with Path("/dev/full").open("w") as full:
        outcome = run("convert", "in.json", stdout=full)
    assert outcome.returncode == 1
    assert outcome.stderr == "error: cannot write the output: No space left on device\n"


def test_help_in_a_legacy_code_page():
    outcome = run(
        "train", "--help", env=os.environ | {"PYTHONIOENCODING": "ascii"}, stdout=subprocess.PIPE
    )
    assert outcome.returncode == 0 and "--l1-weight" in outcome.stdout
