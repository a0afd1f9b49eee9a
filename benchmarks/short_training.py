"""The default network and recipe on a GPU, for a number of steps. It learns from `rico`'s own
samples, so it needs no data."""

import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

from layoutflow import LayoutFlow, formats
from layoutflow.training.loop import Progress
from layoutflow.training.run import train

LAYOUTS, STEPS, SCORED = 2000, 2000, 200


def tidiness(pipeline: LayoutFlow) -> float:
    return float(np.mean(pipeline.score(pipeline.generate(samples=SCORED, seed=1, raw=True))))


def measure(steps: int, device: str) -> None:
    teacher, rounds = LayoutFlow.from_pretrained("rico", device), []

    def watch(progress: Progress) -> None:
        rounds.append((time.perf_counter(), *progress.losses[-1]))

    # The loss plot is left out: Plotly is as large as all the other carried wheels together.
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("layoutflow.training.workspace.plot_losses"),
    ):
        data, model = Path(folder, "data.jsonl"), Path(folder, "model")
        formats.write(teacher.stream(samples=LAYOUTS, seed=0), data)
        started = time.perf_counter()
        train(data, model, watch=watch, steps=steps, device=device)
        times, counts, losses = np.array(rounds).T
        print(f"to the first step: {times[0] - started:.0f} s")
        print(f"a step: {np.median(np.diff(times) / np.diff(counts)) * 1e3:.1f} ms")
        print(f"saving: {time.perf_counter() - times[-1]:.0f} s")
        print(f"loss: from {losses[0]:.3f} to {losses[-1]:.3f} in {steps:,} steps")
        pupil = LayoutFlow.from_pretrained(model, "cpu")
        print(f"score of raw samples: {tidiness(pupil):.2f}; rico's is {tidiness(teacher):.2f}")
    if losses[-1] >= losses[0]:
        sys.exit("the loss did not fall")


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else STEPS, "cuda")
