"""The playground: a Gradio page and web API over `layoutflow`."""

import os

if os.environ.get("SPACES_ZERO_GPU"):
    import spaces  # noqa: F401  (ZeroGPU must come in before torch looks for a GPU)

from .server import launch

__all__ = ["launch"]
