"""Everything that needs a card, in under eight minutes: tests, timings and a short training run.

It imports only the standard library, since the machine may lack packages until `wheelhouse/` is
installed. docs/speed.md says how to fill that.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]


class Job(NamedTuple):
    name: str
    arguments: Sequence[str]  # of Python
    reported: bool = True  # else it only fills the compiler's cache for a later job


class Stage(NamedTuple):
    """Jobs that run side by side. Time that one stage leaves goes to the next."""

    deadline: float  # seconds from the start
    jobs: Sequence[Job]


# conftest.py needs Playwright.
TESTS = ("-m", "pytest", "--noconftest", "-q", "--tb=short", "tests/test_cuda.py", "-k")
TIMINGS, TRAINING = ("-m", "benchmarks.speed", "cuda"), ("-m", "benchmarks.short_training")
NAME_THE_CARD = """
import sys, torch
from layoutflow.model.runtimes import choose_device
sys.tracebacklimit = 0
print(torch.cuda.get_device_name(choose_device("cuda")), "with torch", torch.__version__)
"""
CARD = Job("the card", ("-c", NAME_THE_CARD))
SET_UP_SECONDS = 60
STAGES = [
    Stage(
        200,
        [
            Job("tests", (*TESTS, "not compiled")),
            Job("tests of compiled sampling", (*TESTS, "compiled and not training")),
            Job("tests of compiled training", (*TESTS, "compiled and training")),
            Job("compiling the sampler", (*TIMINGS, "compiled"), reported=False),
            Job("compiling the training step", (*TRAINING, "10"), reported=False),
        ],
    ),
    Stage(265, [Job("timings", TIMINGS)]),
    Stage(390, [Job("training", TRAINING)]),
    Stage(470, [Job("timings, compiled", (*TIMINGS, "compiled"))]),
]


def run_stage(stage: Stage, started: float, environment: Mapping[str, str]) -> dict[str, str]:
    """Prints what each job printed, and says how each ended."""
    endings = {}
    with ExitStack() as stack:
        running = []
        for job in stage.jobs:
            log = stack.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
            process = subprocess.Popen(
                [sys.executable, "-u", *job.arguments],
                stdout=log,
                stderr=log,
                cwd=ROOT,
                env=environment,
                process_group=0,
            )
            stack.callback(stop, process)
            running.append((job, process, log))
        for job, process, log in running:
            try:
                code = process.wait(started + stage.deadline - time.monotonic())
                ending = "failed" if code else "passed"
            except subprocess.TimeoutExpired:
                stop(process)
                ending = "out of time"
            if job.reported:
                log.seek(0)
                print(f"\n## {job.name}\n\n{log.read()}", end="", flush=True)
                endings[job.name] = ending
    return endings


def stop(process: subprocess.Popen[bytes]) -> None:
    """With the compiler's workers, which would disturb the next timing."""
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def set_up(site: Path) -> list[Job]:
    """Carried wheels go in a folder of their own, so that the machine is left as it was."""
    wheels = sorted(map(str, (ROOT / "wheelhouse").glob("*.whl")))
    install = ("-m", "pip", "install", "-q", "--no-index", "--no-deps", "--target", str(site))
    return [Job("wheels", (*install, *wheels)), CARD] if wheels else [CARD]


def main() -> None:
    started, endings = time.monotonic(), dict[str, str]()
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        paths = os.pathsep.join([str(site), *filter(None, [os.environ.get("PYTHONPATH")])])
        environment = os.environ | {"PYTHONPATH": paths, "XDG_STATE_HOME": scratch}
        for job in set_up(site):
            ending = run_stage(Stage(SET_UP_SECONDS, [job]), started, environment)[job.name]
            if ending != "passed":
                sys.exit(f"\n{job.name}: {ending}, so nothing else was run")
        for stage in STAGES:
            endings |= run_stage(stage, started, environment)
    print(f"\n## After {time.monotonic() - started:.0f} s\n")
    for name, ending in endings.items():
        print(f"{name}: {ending}")
    sys.exit(any(ending != "passed" for ending in endings.values()))


if __name__ == "__main__":
    main()
