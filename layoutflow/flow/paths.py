"""Paths from noise x₀ to data x₁: x_t = σ(t)·x₀ + α(t)·x₁. Times are floats or tensors."""

import math
import sys
from abc import ABC, abstractmethod
from typing import Any

from ..system.arrays import Array

DIFFUSION_STEPS = 1000
_FIRST_BETA, _LAST_BETA = 1e-4, 0.02


def _maths(t: Array) -> Any:
    return math if isinstance(t, float | int) else sys.modules["torch"]


class Path(ABC):
    @abstractmethod
    def scales(self, t: Array) -> tuple[Array, Array]:
        """α(t) and σ(t)."""

    @abstractmethod
    def rates(self, t: Array) -> tuple[Array, Array]:
        """Their derivatives in t."""

    def point(self, noise: Array, clean: Array, t: Array) -> Array:
        alpha, sigma = self.scales(t)
        return sigma * noise + alpha * clean

    def velocity(self, x: Array, clean: Array, t: Array) -> Array:
        """v = α′·x₁ + σ′·x₀, with x₀ = (x − α·x₁) / σ."""
        (alpha, sigma), (d_alpha, d_sigma) = self.scales(t), self.rates(t)
        return (d_alpha - d_sigma * alpha / sigma) * clean + d_sigma / sigma * x

    def target(self, noise: Array, clean: Array, t: Array) -> Array:
        """What the paper's network learns to output on this path: the velocity."""
        d_alpha, d_sigma = self.rates(t)
        return d_sigma * noise + d_alpha * clean

    def clean(self, x: Array, output: Array, t: Array) -> Array:
        """The x₁ that an output of `target`'s kind points to."""
        (alpha, sigma), (d_alpha, d_sigma) = self.scales(t), self.rates(t)
        return (sigma * output - d_sigma * x) / (d_alpha * sigma - d_sigma * alpha)

    def signal(self, t: float) -> float:
        """α / (α + σ): the time at which the linear path is as noisy as this one is at t."""
        alpha, sigma = self.scales(t)
        return alpha / (alpha + sigma)

    def time_of(self, signal: float) -> float:
        """The inverse of `signal`."""
        from scipy.optimize import brentq

        return (
            0.0 if signal <= self.signal(0.0) else brentq(lambda t: self.signal(t) - signal, 0, 1)
        )


class Linear(Path):
    def scales(self, t: Array) -> tuple[Array, Array]:
        return t, 1 - t

    def rates(self, t: Array) -> tuple[Array, Array]:
        return 1, -1

    def time_of(self, signal: float) -> float:
        return signal


class Sine(Path):
    """α = sin(πt/2), σ = 1 − α."""

    def scales(self, t: Array) -> tuple[Array, Array]:
        alpha = _maths(t).sin(math.pi / 2 * t)
        return alpha, 1 - alpha

    def rates(self, t: Array) -> tuple[Array, Array]:
        d_alpha = math.pi / 2 * _maths(t).cos(math.pi / 2 * t)
        return d_alpha, -d_alpha


class SineCosine(Path):
    """α = sin(πt/2), σ = cos(πt/2)."""

    def scales(self, t: Array) -> tuple[Array, Array]:
        return _maths(t).sin(math.pi / 2 * t), _maths(t).cos(math.pi / 2 * t)

    def rates(self, t: Array) -> tuple[Array, Array]:
        alpha, sigma = self.scales(t)
        return math.pi / 2 * sigma, -math.pi / 2 * alpha


class Diffusion(Path):
    """DDPM's linear schedule at step k = 1000·(1 − t): α² = Π(1 − βᵢ), σ² = 1 − α².

    The network predicts the noise.
    """

    def scales(self, t: Array) -> tuple[Array, Array]:
        decay, maths = self._decay(t)[0], _maths(t)
        return maths.exp(-decay / 2), maths.sqrt(-maths.expm1(-decay))

    def rates(self, t: Array) -> tuple[Array, Array]:
        alpha, sigma = self.scales(t)
        d_alpha = alpha * self._decay(t)[1] * DIFFUSION_STEPS / 2
        return d_alpha, -alpha * d_alpha / sigma

    def target(self, noise: Array, clean: Array, t: Array) -> Array:
        return noise

    def clean(self, x: Array, output: Array, t: Array) -> Array:
        # Dividing by α ≈ 0.006 magnifies errors, so DDPM clips to the data's range.
        alpha, sigma = self.scales(t)
        return ((x - sigma * output) / alpha).clip(-1, 1)

    @staticmethod
    def _decay(t: Array) -> tuple[Array, Array]:
        """−ln α² ≈ Σ(βᵢ + βᵢ²/2), summed in closed form, and its derivative in k."""
        k, b = DIFFUSION_STEPS * (1 - t), _FIRST_BETA
        d = (_LAST_BETA - b) / (DIFFUSION_STEPS - 1)
        cubic = d * d / 6
        square = d * (1 + b) / 2 - d * d / 4
        linear = b + b * b / 2 - square - cubic
        return k * (linear + k * (square + k * cubic)), linear + k * (2 * square + 3 * k * cubic)


PATHS: dict[str, Path] = {
    "linear": Linear(),
    "sine": Sine(),
    "sincos": SineCosine(),
    "diffusion": Diffusion(),
}
