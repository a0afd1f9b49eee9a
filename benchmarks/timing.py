"""Warmed timings, and the baseline that they are compared with."""

import statistics
import time
from collections.abc import Callable

import torch

from layoutflow.model.families import PRESETS
from layoutflow.model.folder import build_network, read_config
from layoutflow.system.bundled import bundled_folder

PAPER_STEPS = 99


def seconds(work: Callable[[int], object], repeats: int, warm_ups: int = 0) -> float:
    """The median. `work` gets the repeat's number, as a seed, and must wait for its own result."""
    times = []
    for repeat in range(warm_ups + repeats):
        started = time.perf_counter()
        work(repeat)
        times.append(time.perf_counter() - started)
    return statistics.median(times[warm_ups:])


class Baseline:
    """The paper's sampler: its network, 20 padded slots, 99 Euler steps, eager float32."""

    def __init__(self, device: str) -> None:
        config = read_config(bundled_folder("rico")).model_copy(
            update={"network": PRESETS["paper"]}
        )
        self.network, self.device = build_network(config).to(device).eval(), device
        self.sample(1)

    @torch.inference_mode()
    def sample(self, layouts: int) -> torch.Tensor:
        x = torch.randn(layouts, 20, 9, device=self.device)
        known = torch.zeros(layouts, 20, 5, dtype=torch.bool, device=self.device)
        for t in torch.linspace(0, 1, PAPER_STEPS + 1, device=self.device)[:-1]:
            x = x + self.network(x, known, t[None]) / PAPER_STEPS
        return x.cpu()

    def seconds(self, layouts: int, repeats: int = 3) -> float:
        return seconds(lambda _: self.sample(layouts), repeats)
