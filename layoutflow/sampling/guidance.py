"""Steer a flow down the gradient of a caller's loss on its predicted boxes."""

import math
import reprlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ..control.pins import Pins, fit
from ..errors import LayoutFlowError
from ..layout.geometry import xywh_from_corners
from ..model.encoding import decode_boxes, encode_boxes

Loss = Callable[[Tensor, float], Tensor]

LAST_SIGNAL = 0.97  # after it the network is left alone, to line up what was pushed
ROUNDS = 4  # a call of the network; a strength over 1 takes more, as longer ones would overshoot
THINNEST = np.array(0.005)  # a loss may divide by a size


@dataclass(frozen=True)
class Guidance:
    loss: Loss
    strength: float

    def __call__(self, pins: Pins, clean: np.ndarray, signal: float) -> None:
        """Move a predicted clean state, in place, by a few rounds of projected gradient descent.

        Each layout's gradient is scaled to its largest entry, so neither the loss's units nor the
        rest of the batch matter; and its stride is halved when it turns back, so it can settle.
        In all, a number moves by at most strength·√(1 − t) of the canvas.
        """
        if signal >= LAST_SIGNAL:
            return
        geometry = clean[:, : pins.size.shape[1], :4]
        free = np.concatenate([np.isnan(pins.centre), np.isnan(pins.size)], -1)
        first = state = _allowed(geometry, pins)
        rounds = math.ceil(ROUNDS * max(1, self.strength))
        stride = 2 * self.strength * (1 - signal) ** 0.5 / rounds  # the canvas spans 2
        previous = np.zeros_like(state)
        for _ in range(rounds):
            slope = self._gradient(state, signal) * free
            slope /= abs(slope).max((1, 2), keepdims=True).clip(min=1e-30)
            turned = (slope * previous).sum((1, 2), keepdims=True) < 0
            stride = np.where(turned, stride / 2, stride)
            state, previous = _allowed(state - stride * slope, pins), slope
        geometry += state - first

    @torch.inference_mode(False)
    @torch.enable_grad()
    def _gradient(self, geometry: np.ndarray, t: float) -> np.ndarray:
        state = torch.tensor(geometry, dtype=torch.float32, requires_grad=True)
        loss = self.loss(xywh_from_corners(decode_boxes(state)), t)
        if not isinstance(loss, Tensor) or not loss.requires_grad:
            raise LayoutFlowError(
                "guidance should return a tensor computed from `boxes` with torch, so that it has "
                f"a gradient, not {reprlib.repr(loss)}"
            )
        (gradient,) = torch.autograd.grad(loss.sum(), state, allow_unused=True)
        if gradient is None:
            raise LayoutFlowError("the loss that guidance returns does not depend on `boxes`")
        if not gradient.isfinite().all():
            raise LayoutFlowError(f"the gradient of guidance is not finite at t = {t:.2f}")
        return gradient.numpy()


def _allowed(geometry: np.ndarray, pins: Pins) -> np.ndarray:
    """On the canvas, and with what is given."""
    return encode_boxes(fit(decode_boxes(geometry), pins, THINNEST))
