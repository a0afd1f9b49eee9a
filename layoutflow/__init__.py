"""Layout generation by flow matching: what you give is kept, what you leave out is generated."""

from typing import TYPE_CHECKING, Any

from .errors import LayoutFlowError
from .layout import Canvas, Element, Layout, Rule

if TYPE_CHECKING:
    from .pipeline import LayoutFlow

__all__ = ["Canvas", "Element", "Layout", "LayoutFlow", "LayoutFlowError", "Rule"]


def __getattr__(name: str) -> Any:
    # The pipeline imports torch, which `--help` and reading files should not wait for.
    if name == "LayoutFlow":
        from .pipeline import LayoutFlow

        return LayoutFlow
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
