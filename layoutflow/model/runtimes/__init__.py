"""Ways to execute a network. Each answers `predict`, and they differ only in speed."""

from .choice import choose_device, choose_runtime
from .eager import Runtime

__all__ = ["Runtime", "choose_device", "choose_runtime"]
