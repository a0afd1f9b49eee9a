"""Old cards and small containers, described to torch and not present; and the GPU command's runner."""

import os
import time
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import torch

from benchmarks.gpu import Job, Stage, run_stage
from layoutflow import LayoutFlow, LayoutFlowError
from layoutflow.model.runtimes import choose_device
from layoutflow.training.precision import has_bfloat16

CUDA_13 = "sm_75 sm_80 sm_86 sm_90 sm_100 sm_120 compute_120"
CUDA_12_6 = "sm_50 sm_60 sm_70 sm_75 sm_80 sm_86 sm_90"


@pytest.fixture
def fit_card(monkeypatch):
    def fit(capability, build=CUDA_13):
        card = SimpleNamespace(name="GTX 1080", major=capability[0], minor=capability[1])
        answers = {"is_available": True, "device_count": 1, "current_device": 0}
        answers |= {"get_device_properties": card, "get_arch_list": build.split()}
        for name, answer in answers.items():
            monkeypatch.setattr(torch.cuda, name, Mock(return_value=answer))

    return fit


@pytest.mark.parametrize(
    ("capability", "build", "expected"),
    [
        ((7, 0), CUDA_13, "cpu"),
        ((7, 5), CUDA_13, "cuda"),
        ((8, 9), CUDA_13, "cuda"),
        ((13, 0), CUDA_13, "cuda"),
        ((6, 1), CUDA_12_6, "cuda"),
        ((12, 0), CUDA_12_6, "cpu"),
        ((9, 0), "sm_90a", "cuda"),
        ((9, 4), "gfx90a gfx942", "cuda"),
    ],
)
def test_a_card_is_chosen_only_if_torch_has_kernels_for_it(fit_card, capability, build, expected):
    fit_card(capability, build)
    assert choose_device(None).type == expected


def test_an_old_card_gives_way_to_the_cpu_unless_it_was_asked_for(fit_card, rico, caplog):
    fit_card((6, 1))
    assert LayoutFlow(rico.model).generate(seed=0) == rico.generate(seed=0)
    assert "no kernels for the GTX 1080, so this runs on the CPU" in caplog.text
    with pytest.raises(LayoutFlowError, match="no kernels for the GTX 1080"):
        LayoutFlow(rico.model, "cuda")


@pytest.mark.parametrize(("capability", "expected"), [((7, 5), False), ((8, 0), True)])
def test_training_uses_bfloat16_from_ampere_on(fit_card, capability, expected):
    fit_card(capability)
    assert has_bfloat16(torch.device("cuda")) is expected


@pytest.mark.parametrize(("threads", "quota", "workers"), [(8, 3, 3), (1, 3, 1)])
def test_workers_keep_to_the_quota(rico, monkeypatch, request, threads, quota, workers):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(threads)
    monkeypatch.setattr("joblib.cpu_count", lambda: quota)
    assert LayoutFlow(rico.model, "cpu").sampler.runtime.workers == workers


def test_the_gpu_command_reports_each_job_and_stops_at_its_deadline(capsys):
    jobs = [
        Job("good", ["-c", "print('all well')"]),
        Job("bad", ["-c", "1 / 0"]),
        Job("warm-up", ["-c", "print('unheard')"], reported=False),
    ]
    endings = run_stage(Stage(60, jobs), time.monotonic(), os.environ)
    assert endings == {"good": "passed", "bad": "failed"}
    printed = capsys.readouterr().out
    assert "all well" in printed and "ZeroDivisionError" in printed and "unheard" not in printed
    endless = Stage(0, [Job("endless", ["-c", "import signal; signal.pause()"])])
    assert run_stage(endless, time.monotonic(), os.environ) == {"endless": "out of time"}
