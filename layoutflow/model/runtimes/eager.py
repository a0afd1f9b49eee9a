"""The reference runtime, and the methods that the others speed up."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
import torch

from ...layout.relations import Relations
from ...system.arrays import Array, map_arrays
from ..folder import Model


class Runtime:
    """Eager PyTorch in float32: the reference."""

    name = "torch"
    batch_slots = 1024  # elements a batch
    workers = 1  # batches at a time

    def __init__(self, model: Model, device: torch.device) -> None:
        self.device = device
        self.network = model.network if device.type == "cpu" else deepcopy(model.network).to(device)

    @property
    def cores(self) -> int:
        """Of the host, for each batch."""
        return torch.get_num_threads() // self.workers

    def predict(
        self, x: Array, known: Array, t: float, relations: Relations | None = None
    ) -> Sequence[Array]:
        """The clean state and the type probabilities."""
        inputs = x, known, torch.full((1,), t, device=self.device), relations
        with torch.no_grad():
            outputs = self._call(map_arrays(partial(torch.as_tensor, device=self.device), inputs))
        return [out.cpu().numpy() for out in outputs] if isinstance(x, np.ndarray) else outputs

    def _call(self, inputs: tuple[Array, ...]) -> Sequence[torch.Tensor]:
        return self.fuse(self.network.predict)(*inputs)

    def run[Inputs, Outputs](
        self, function: Callable[[Inputs], Outputs], inputs: Inputs
    ) -> Outputs:
        """Call a function of plain array arithmetic, from one tuple of arrays to another.

        Functions that compare equal must do the same, for a runtime may replay one for another.
        The first input and every output have a row for each layout. So has any other input of that
        length, unless it is a table to look up in: a runtime may add rows, and drop their results.
        """
        return function(inputs)

    def fuse(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The quickest form of a function of arrays."""
        return function
