"""One brief's velocity field as a plain function of tensors, for use outside the sampler."""

import numpy as np
import torch
from torch import Tensor

from ..control.cleanup import THINNEST_RESULT
from ..control.pins import fit
from ..errors import LayoutFlowError
from ..flow.solvers import LAST_TIME, Estimate
from ..layout import Layout
from ..layout.geometry import xywh_from_corners
from ..layout.relations import Relations
from ..model.encoding import decode_boxes
from ..model.folder import Model
from ..model.runtimes import Runtime
from ..system.arrays import map_arrays
from .brief import Brief
from .conditioning import Batch, encode_given, first_noise
from .draws import Draw
from .field import LayoutField
from .settings import Settings, new_seed


class VelocityField:
    """v(t, x) for states x (B, slots, 4 + bits), from noise at t = 0 to layouts at t = 1.

    It is the float32 network with given entries held, and no clean-up. It is differentiable in x.
    """

    def __init__(self, model: Model, device: torch.device, layout: Layout) -> None:
        if not layout.elements:
            raise LayoutFlowError("a velocity field is for layouts of one length: give `elements`")
        self.config, self.device = model.config, device
        self.network = Runtime(model, device).network
        self.brief = Brief(layout, model.config)
        self.batch = Batch.of([Draw(self.brief, (0,))])
        self.given, self.known = encode_given(self.batch, model.config)

    def __call__(self, t: float | Tensor, x: Tensor) -> Tensor:
        return self._estimate(t, x).velocity.to(x)

    def noise(self, samples: int = 1, seed: int | None = None) -> Tensor:
        """The first states that `generate` takes with this seed."""
        settings = Settings.of({"samples": samples, "seed": seed})
        seed = new_seed() if settings.seed is None else settings.seed
        batch = Batch.of([Draw(self.brief, (seed, 0, k, 0)) for k in range(settings.samples)])
        noise = first_noise(batch, self.given, self.config.flow.prior)
        return torch.tensor(noise, device=self.device)

    def boxes(self, x: Tensor, t: float | Tensor = 1.0) -> Tensor:
        """Where states at time t are heading: (B, N, 4) as x, y, width and height in fractions."""
        clean = self._estimate(t, x).clean[:, : self.brief.count]
        return xywh_from_corners(decode_boxes(clean)).to(x)

    def layouts(self, x: Tensor) -> list[Layout]:
        """Of final states, as `generate` gives them with `raw`."""
        _, clean, probabilities = (
            part[:, : self.brief.count].numpy(force=True) for part in self._estimate(1.0, x)
        )
        corners = fit(decode_boxes(clean).astype(float), self.batch.pins, THINNEST_RESULT)
        types = np.where(self.brief.types < 0, probabilities.argmax(-1), self.brief.types)
        return list(map(self.brief.result, corners, types))

    def _estimate(self, t: float | Tensor, x: Tensor) -> Estimate:
        slots, width = self.given.shape[1:]
        if not isinstance(x, Tensor) or x.shape[1:] != (slots, width):
            found = tuple(x.shape) if isinstance(x, Tensor) else type(x).__name__
            raise LayoutFlowError(
                f"x should be a tensor of shape (B, {slots}, {width}), not {found}"
            )
        given, known, relations = map_arrays(
            lambda array: torch.tensor(array, device=self.device).expand(len(x), *array.shape[1:]),
            (self.given, self.known, self.batch.relations),
        )
        field = LayoutField(self._predict, self.config.flow, given, known, relations=relations)
        return field(x.to(self.device, torch.float32), min(float(t), LAST_TIME))

    def _predict(
        self, x: Tensor, known: Tensor, t: float, relations: Relations | None
    ) -> tuple[Tensor, Tensor]:
        return self.network.predict(x, known, x.new_full((1,), t), relations)
