"""The one place where the data model reaches up, so that a layout can load, save and draw itself."""

from types import ModuleType


def formats() -> ModuleType:
    from .. import formats

    return formats
