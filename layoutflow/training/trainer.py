"""The optimiser's step, with everything that it changes."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch import Tensor, distributed
from torch.nn.parallel import DistributedDataParallel

from ..errors import LayoutFlowError
from .batches import Batch, Packs
from .muon import Muon
from .objectives import Objective
from .precision import has_bfloat16

AVERAGE_SPAN = 0.05  # of the run, that the moving average of the weights remembers
MOST_GRADIENT_NORM = 1.0
EAGER_STEPS = 3  # before a step is captured: they compile it and create the optimisers' state


@contextmanager
def _matmul_precision(wanted: str) -> Iterator[None]:
    precision = torch.get_float32_matmul_precision()
    torch.set_float32_matmul_precision(wanted)
    try:
        yield
    finally:
        torch.set_float32_matmul_precision(precision)


class Trainer:
    def __init__(
        self, objective: Objective, packs: Packs, device: torch.device, compiled: bool
    ) -> None:
        self.recipe, self.packs, on_gpu = objective.recipe, packs, device.type == "cuda"
        self.network = objective.to(device).train().network
        self.average = copy.deepcopy(self.network).eval().requires_grad_(False)
        self.learning = [weight for weight in self.network.parameters() if weight.requires_grad]
        pairs = zip(self.average.parameters(), self.network.parameters(), strict=True)
        self.averages: list[Tensor] = [mean for mean, weight in pairs if weight.requires_grad]
        if has_bfloat16(device):
            self.network.mix_precision(torch.bfloat16)

        # Tensors, so that a captured step sees them change.
        self.rate, self.averaging, self.total_loss = (
            torch.zeros((), device=device) for _ in range(3)
        )
        matrices = [layer.weight for layer in self.network.large_layers() if self.recipe.muon]
        rest = [p for p in self.learning if all(p is not matrix for matrix in matrices)]
        self.optimisers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(rest, self.rate, fused=True, capturable=on_gpu, **objective.adam),
            *([Muon(matrices, self.rate)] if matrices else []),
        ]

        self.loss: Callable[[Batch], Tensor] = objective
        if distributed.is_initialized():
            self.loss = DistributedDataParallel(objective, broadcast_buffers=False)
        if on_gpu and compiled:
            self.loss = torch.compile(self.loss, dynamic=False)
        self.on_gpu = on_gpu
        self.precision = objective.gpu_matmul_precision if on_gpu else None
        self.graph: torch.cuda.CUDAGraph | None = None

    def prepare(self) -> None:
        """On a GPU, compile and capture the step. The rate is still 0, so no weight moves."""
        if not self.on_gpu:
            return
        stream = torch.cuda.Stream()
        stream.wait_stream(torch.cuda.current_stream())
        try:
            with torch.cuda.stream(stream):
                for _ in range(EAGER_STEPS):
                    self._step()
        except torch._dynamo.exc.TorchDynamoException as error:
            cause = str(error).strip().splitlines()[0]
            raise LayoutFlowError(
                f"the step cannot be compiled ({cause}); add --no-compile"
            ) from None
        torch.cuda.synchronize()
        if not distributed.is_initialized():
            self.graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self.graph, stream=stream):
                self._step()

    def run(self, steps: int, progress: float, progress_per_step: float) -> float:
        """Take some steps at this point of the schedule. Returns their mean loss."""
        self.rate.fill_(self.recipe.rate(progress))
        self.averaging.fill_(
            min(1, progress_per_step / AVERAGE_SPAN) if self.recipe.annealed else 1
        )
        self.total_loss.zero_()
        for _ in range(steps):
            self.graph.replay() if self.graph else self._step()
        return self.total_loss.item() / steps

    def _step(self) -> None:
        self.network.zero_grad()
        with _matmul_precision(self.precision) if self.precision else nullcontext():
            loss = self.loss(self.packs.draw(self.recipe.packs))
            loss.backward()
        torch.nn.utils.clip_grad_norm_(self.learning, MOST_GRADIENT_NORM)
        for optimiser in self.optimisers:
            optimiser.step()
        with torch.no_grad():
            moves = torch._foreach_sub(list(self.learning), self.averages)
            torch._foreach_mul_(moves, self.averaging)
            torch._foreach_add_(self.averages, moves)
            self.total_loss += loss

    def state_dict(self) -> dict[str, Any]:
        return {
            "network": self.network.state_dict(),
            "average": self.average.state_dict(),
            "optimisers": [optimiser.state_dict()["state"] for optimiser in self.optimisers],
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        self.average.load_state_dict(state["average"])
        for optimiser, saved in zip(self.optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(optimiser.state_dict() | {"state": saved})
            for group in optimiser.param_groups:
                group["lr"] = self.rate  # loading made a copy of it
