"""Layout generation by flow matching: what you give is kept, what you leave out is generated."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import LayoutFlowError

if TYPE_CHECKING:
    from .layout import Canvas, Element, Layout, Rule
    from .pipeline import LayoutFlow

__all__ = ["Canvas", "Element", "Layout", "LayoutFlow", "LayoutFlowError", "Rule"]


def __getattr__(name: str) -> Any:
    # On first use: `--help` should not wait for pydantic, nor reading a file for torch.
    if name in __all__:
        return getattr(
            import_module(".pipeline" if name == "LayoutFlow" else ".layout", __name__), name
        )
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
