"""`generate` with default settings, beside the paper's sampler. Give `cuda`, and perhaps `compiled`,
to time a GPU."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from typing import Any, cast

from layoutflow import LayoutFlow
from layoutflow.model.runtimes.cuda import CudaRuntime

from .replays import MIXED, tally
from .timing import PAPER_STEPS, Baseline, seconds

BULK, BULK_BATCH, FLOOD = 3000, 64, 100_000
GPU_BATCH = 1024
GENERATE = ("-m", "layoutflow", "generate", "--device", "cpu")


def report(label: str, ours: float, paper: float) -> None:
    ratio = paper / ours
    at_half = ratio * 50 / PAPER_STEPS
    print(
        f"| {label} | {paper * 1e3:,.0f} | {ours * 1e3:,.1f} | {ratio:.1f}× | {at_half:.1f}× |",
        flush=True,
    )


def timed(method: Any, repeats: int, **settings: Any) -> float:
    return seconds(lambda seed: method(None, seed=seed, **settings), repeats, warm_ups=3)


def command(*arguments: object) -> tuple[float, float]:
    """A new Python process's seconds, and its peak memory in MB."""
    started = time.perf_counter()
    line = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, line
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def on_cpu(baseline: Baseline, flood: bool) -> None:
    pipeline = LayoutFlow.from_pretrained("rico", "cpu")
    for count in (1, 8):
        ours = timed(pipeline.generate, 60, elements=10, samples=count)
        report(f"{count} of 10 elements", ours, baseline.seconds(count))
    each = baseline.seconds(BULK_BATCH, 1) / BULK_BATCH
    report(
        f"{BULK:,} of mixed length, each",
        seconds(lambda _: pipeline.generate(samples=BULK), 1) / BULK,
        each,
    )
    with tempfile.TemporaryDirectory() as folder:
        bulk = partial(command, *GENERATE, "--out", f"{folder}/out.jsonl", "--samples")
        report("the same through the command line", bulk(BULK)[0] / BULK, each)
        starts = {
            "import torch": ("-c", "import torch"),
            "generate": GENERATE,
            "--help": (*GENERATE[:2], "--help"),
        }
        for label, arguments in starts.items():
            print(f"cold {label}: {sorted(command(*arguments)[0] for _ in range(5))[2]:.2f} s")
        for count in (FLOOD // 10, FLOOD) if flood else ():
            print("{:,} to a file: {:.0f} s, {:.0f} MB".format(count, *bulk(count)), flush=True)


def around_a_gpu() -> None:
    """The host's share of a GPU's work: all but the flow, whose result is remembered here."""
    pipeline, outcomes = LayoutFlow.from_pretrained("rico", "cpu"), {}
    runtime: Any = pipeline.sampler.runtime
    runtime.workers, runtime.batch_slots = CudaRuntime.workers, CudaRuntime.batch_slots

    def remembered(function: Any, inputs: Any) -> Any:
        if function not in outcomes:
            outcomes[function] = function(inputs)
        return outcomes[function]

    runtime.run = remembered
    for raw in (False, True):
        took = timed(pipeline.generate_tensors, 9, elements=10, samples=1024, raw=raw)
        print(f"the host's share of 1,024 as tensors{', raw' * raw}: {took * 1e3:.0f} ms")


def on_gpu(baseline: Baseline, runtime: str) -> None:
    paper = {count: baseline.seconds(count) for count in (1, 8, GPU_BATCH)}
    pipeline = LayoutFlow.from_pretrained("rico", baseline.device, runtime)
    for count in (1, 8):
        ours = timed(pipeline.generate, 60, elements=10, samples=count)
        report(f"{count} of 10 elements, {runtime}", ours, paper[count])
    for raw in (False, True):
        ours = timed(pipeline.generate_tensors, 7, elements=10, samples=GPU_BATCH, raw=raw)
        report(f"{GPU_BATCH:,} as tensors, {runtime}{', raw' * raw}", ours, paper[GPU_BATCH])
    runs = cast(CudaRuntime, pipeline.sampler.runtime).runs
    for state in ("first", "again"):
        runs.clear()
        ours = seconds(lambda _: sum(1 for _ in pipeline.stream(samples=MIXED)), 1)
        label = f"{MIXED:,} of mixed length, {runtime}, {state} ({tally(runs)})"
        report(label, ours, paper[GPU_BATCH] * MIXED / GPU_BATCH)


if __name__ == "__main__":
    print("| Layouts | Paper, ms | Ours, ms | Ratio | Against 50 steps |\n|---|---|---|---|---|")
    if "cuda" in sys.argv:
        on_gpu(Baseline("cuda"), "compiled" if "compiled" in sys.argv else "auto")
    else:
        on_cpu(Baseline("cpu"), flood="flood" in sys.argv)
        around_a_gpu()
