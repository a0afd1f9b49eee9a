import os
import signal
import subprocess
import sys

import numpy as np
import pytest
import zero_gpu_stand_in
from conftest import ROOT
from gradio_client import Client
from gradio_client.exceptions import AppError

from app import pricing
from layoutflow import Layout, LayoutFlow

BRIEF = {"elements": [{}] * 16}
BULK = {"samples": 12, "steps": 4, "seed": 1, "raw": True}


class Space:
    def __init__(self, process, scheduler):
        self.process, self.calls = process, scheduler.calls
        self.url = next(line.split()[-1] for line in process.stdout if line.startswith("Space at"))
        self.client = Client(self.url, verbose=False)

    def generate(self, visitor, layout=BRIEF, patience=60, **settings):
        print(patience, file=self.process.stdin, flush=True)
        assert "set\n" in self.process.stdout
        self.calls.clear()
        headers = {"x-ip-token": visitor}  # which a Space's proxy adds
        return self.client.predict(layout, **settings, api_name="/generate", headers=headers)

    @property
    def routes(self):
        return [route for route, _ in self.calls]


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("`spaces` runs on Linux")
    home, scheduler = tmp_path_factory.mktemp("space"), zero_gpu_stand_in.Scheduler()
    (home / "cgroup").write_text("0::/space")
    environment = os.environ | {
        "SPACES_ZERO_GPU": "true",
        "SPACES_ZERO_DEVICE_API_URL": scheduler.url,
        "ZEROGPU_OFFLOAD_DIR": str(home / "tensors"),
        "ZEROGPU_PROC_SELF_CGROUP_PATH": str(home / "cgroup"),
        "HOME": str(home),
        "OMP_NUM_THREADS": "1",
        "PYTHONPATH": str(ROOT),
    }
    command, pipe = [sys.executable, zero_gpu_stand_in.__file__], subprocess.PIPE
    with subprocess.Popen(
        command, env=environment, stdin=pipe, stdout=pipe, text=True, start_new_session=True
    ) as process:
        try:
            space = Space(process, scheduler)
            assert space.routes == ["/startup-report"]  # without which a Space does not start
            yield space
        finally:
            scheduler.stop()
            os.killpg(process.pid, signal.SIGKILL)  # with the workers that it forked


def boxes(layouts):
    return np.array([Layout.from_dict(layout).boxes() for layout in layouts])


def test_a_small_call_spends_no_quota(space):
    assert len(space.generate("welcome", samples=2)) == 2 and space.routes == []


def test_a_bulk_call_runs_in_the_worker_on_the_visitor_s_quota(space, publaynet):
    results = boxes(space.generate("welcome", **BULK))
    assert space.routes == ["/schedule", "/allow", "/release"]
    assert space.calls[0][1]["token"] == "welcome" and space.calls[-1][1]["fail"] == "false"
    in_torch = LayoutFlow(publaynet.model, "cpu", "torch").generate(BRIEF, **BULK)
    assert np.allclose(results, boxes(in_torch), atol=1e-4)
    assert not np.allclose(results, boxes(publaynet.generate(BRIEF, **BULK)), atol=1e-4)


def test_a_mistake_keeps_its_message_through_the_worker(space):
    with pytest.raises(AppError, match="unknown type 'tabel'"):
        space.generate("welcome", {"elements": [{"type": "tabel"}] * 16}, **BULK)
    assert space.routes[-1] == "/release"


@pytest.mark.parametrize("visitor", ["spent", "crowded", "unlucky", "queued"])
def test_with_no_card_the_cpu_answers(space, publaynet, visitor):
    results = space.generate(visitor, patience=0.5 if visitor == "queued" else 60, **BULK)
    assert results == [layout.to_dict() for layout in publaynet.generate(BRIEF, **BULK)]
    assert visitor == "queued" or space.routes[0] == "/schedule"


@pytest.mark.parametrize(
    ("layout", "settings", "cores", "pays"),
    [
        (BRIEF, {"samples": 64}, 2, False),  # a fifth of a second
        (BRIEF, {"samples": 64, "steps": 55}, 2, True),
        (BRIEF, {"samples": 64, "steps": 55}, 8, False),
        ({}, {"samples": 64, "steps": 45}, 2, False),  # many small batches
        ({"elements": [{"width": 0.4, "height": 0.2}] * 64}, {"samples": 10}, 2, False),  # repair
    ],
)
def test_the_card_is_asked_for_only_where_it_pays(rico, monkeypatch, layout, settings, cores, pays):
    monkeypatch.setattr(rico.sampler.runtime, "workers", cores)
    monkeypatch.setattr(type(rico.sampler.runtime), "cores", 1)
    brief = Layout.from_dict(layout)
    assert pricing.accepted_seconds(rico, brief, [settings]) > 0.3
    assert (pricing.gpu_saving(rico, brief, settings) > 0) == pays
