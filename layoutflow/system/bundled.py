"""The models that come with the package, as far as they can be known without torch."""

import json
from functools import cache
from pathlib import Path

BUNDLED = ("rico", "publaynet")


def bundled_folder(name: str) -> Path:
    root = Path(__file__).parents[2]
    installed = root / "layoutflow_weights"
    return (installed if installed.is_dir() else root / "weights") / name


@cache
def bundled_types(name: str) -> tuple[str, ...]:
    return tuple(json.loads((bundled_folder(name) / "config.json").read_bytes())["types"])
