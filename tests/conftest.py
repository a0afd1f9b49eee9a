import itertools
import json
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks.driver import Visitor, chromium
from benchmarks.mockup_flaws import flaws
from layoutflow import LayoutFlow, formats
from layoutflow.cli import main

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parents[1]
FAULTS = ROOT / "tests" / "faults"  # small inputs that are easy to get wrong
OUTLINES = ROOT / "tests" / "outlines"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="session", autouse=True)
def own_receipts(tmp_path_factory):
    """The record of what was written starts empty, and the user's own is left alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def rico():
    return LayoutFlow.from_pretrained("rico", "cpu")


@pytest.fixture(scope="session")
def publaynet():
    return LayoutFlow.from_pretrained("publaynet", "cpu")


def read(text, name="a.outline"):
    return next(formats.parse(text.encode(), name, 100_000))


@pytest.fixture
def eight(rico):
    def generate(*lines):
        results = rico.generate(read("\n".join(lines)), samples=8, seed=3)
        assert [flaw for result in results for flaw in flaws(result)] == []
        return results

    return generate


def right(element):
    return element.x + element.width


def middle(element, axis=0):
    return [element.x + element.width / 2, element.y + element.height / 2][axis]


@pytest.fixture(scope="session")
def shared():
    """Real data and the authors' sample checkpoint, which are not part of the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the reference data is not beside the checkout")
    return folder


class Outcome:
    def __init__(self, code, out, err):
        self.code, self.out, self.err = code, out, err

    @property
    def layouts(self):
        assert self.code == 0, self.code
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs the command in this process. For a user's mistake, `code` is the message."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def server():
    from app import launch

    page = launch(["rico", "publaynet"], device="cpu", block=False)
    yield page.local_url
    page.close()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, server, monkeypatch):
    monkeypatch.setattr("app.flows.new_seed", itertools.count().__next__)
    monkeypatch.setattr("app.writing.new_seed", itertools.count().__next__)
    for name in ("MOCKUP_CANDIDATES", "MOST_CANDIDATES"):  # ranking is tested without a browser
        monkeypatch.setattr(f"app.flows.{name}", 8)
    visitors = []

    def visit(url=server, **options):
        visitors.append(Visitor(browser, url, **{"reduced_motion": "reduce"} | options))
        visitors[-1].page.set_default_timeout(15_000)
        return visitors[-1]

    yield visit
    for context in {visitor.page.context for visitor in visitors}:
        context.close()
    for visitor in visitors:
        assert visitor.errors == []
        assert [
            url for url in visitor.requests if not url.startswith((server, "data:", "blob:"))
        ] == []


@pytest.fixture
def user(visit):
    return visit()
