"""One process, or several under torchrun."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
from torch import distributed


class Team(NamedTuple):
    rank: int
    device: torch.device

    @property
    def leads(self) -> bool:
        """Only the leader reports and writes files."""
        return self.rank == 0

    def agree(self, value: Any) -> Any:
        """The leader's value, in every process."""
        box = [value]
        if distributed.is_initialized():
            distributed.broadcast_object_list(box)
        return box[0]


@contextmanager
def join_team(device: torch.device) -> Iterator[Team]:
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", device.index or 0)))
        torch.cuda.set_device(device)
    if not distributed.is_torchelastic_launched():
        yield Team(0, device)
        return
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield Team(distributed.get_rank(), device)
    finally:
        distributed.destroy_process_group()
