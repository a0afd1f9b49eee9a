"""Find a model by the name that a user gave: bundled, a folder, a `.ckpt` file or a Hub repo."""

import re
from pathlib import Path

from ..errors import LayoutFlowError
from ..system.bundled import BUNDLED, bundled_folder
from .folder import Model, load_folder

_HUB_NAME = re.compile(
    r"(?P<repo>\w[\w.-]*/\w[\w.-]*)(@(?P<revision>[^:@\s]+))?(:(?P<name>\w[\w.-]*))?"
)


def is_local(source: str) -> bool:
    return source.lower() in BUNDLED or Path(source).expanduser().exists()


def local_folder(source: str) -> Path:
    if not is_local(source) or not locate(source).is_dir():
        raise LayoutFlowError("there is no such model folder", source)
    return locate(source)


def locate(source: str | Path) -> Path:
    """The model's folder or `.ckpt` file on this machine, downloaded if need be."""
    path = Path(source).expanduser()
    if isinstance(source, str) and source.lower() in BUNDLED:
        if (path / "config.json").is_file():
            raise LayoutFlowError(
                f"{source!r} is both a bundled model and a folder here; write ./{source} for the "
                "folder, or run from another place for the bundled model"
            )
        return bundled_folder(source.lower())
    if path.exists():
        return path
    hub_name = _HUB_NAME.fullmatch(source) if isinstance(source, str) else None
    if hub_name and path.suffix != ".ckpt":
        from .hub import pull

        return pull(**hub_name.groupdict())
    raise LayoutFlowError(
        f"there is no model {str(source)!r}: give {' or '.join(BUNDLED)}, a folder, a .ckpt file "
        "or a Hub repo as user/repo"
    )


def load_model(source: str | Path) -> Model:
    path = locate(source)
    if path.is_dir():
        return load_folder(path)
    if path.suffix.lower() != ".ckpt":
        raise LayoutFlowError("a model is a folder or a .ckpt file", str(path))
    from .official import load_official

    return load_official(path)
