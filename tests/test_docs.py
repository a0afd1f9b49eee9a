"""The manual's examples run. Blocks marked `console` need the Hub or minutes, and are only shown."""

import re
import shlex
from pathlib import Path

import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(
    r"^```(python|sh|json|csv|text(?= title))(?: title=(\S+))?\n(.*?)^```", re.M | re.S
)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=lambda p: p.name
)
def test_examples(page, cli, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, code in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(code.replace("http://127.0.0.1:7860", server), names)
        elif language == "sh":
            for program, *arguments in (
                shlex.split(line, comments=True) for line in code.splitlines()
            ):
                assert (program, cli(*arguments).code) == ("layoutflow", 0)
        else:
            Path(title).write_text(code)
            assert cli("generate", title, "--out", "example.json").code == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
