"""Write layouts in the format that a file's extension names, all or nothing."""

import gzip
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import LayoutFlowError
from ..files import staged
from ..layout import Layout
from . import coco, excalidraw, json_files, raster, svg, table, webpage


def _text(render: Callable[[Layout], str]) -> Callable[[Layout, Path], object]:
    return lambda layout, path: path.write_text(render(layout), "utf-8")


_DATA = {
    ".coco.json": coco.write_coco,  # before `.json`, which it also ends with
    ".json": json_files.write_json,
    ".jsonl": json_files.write_lines,
    ".csv": table.write_csv,
}
_PICTURES: dict[str, Callable[[Any, Path], object]] = {
    ".svg": _text(svg.to_svg),
    ".png": raster.write_png,
    ".html": _text(webpage.to_html),
    ".excalidraw": _text(excalidraw.to_excalidraw),
    ".gif": raster.write_gif,
}
EXTENSIONS = (*_DATA, *_PICTURES)


def extension(path: str | Path) -> str:
    name = Path(path).name.lower()
    for known in EXTENSIONS:
        if name.endswith(known) or (known in _DATA and name.endswith(f"{known}.gz")):
            return known
    raise LayoutFlowError(f"the name should end in one of {', '.join(EXTENSIONS)}", str(path))


def write(layouts: Iterable[Any], path: str | Path) -> None:
    """Several pictures go to numbered files. A `.gif` takes trajectories, not layouts."""
    kind, target = extension(path), Path(path).resolve()
    if target.is_dir():
        raise LayoutFlowError("it is a folder", str(path))
    with staged(target.parent) as scratch:
        file = scratch / target.name
        if kind in _PICTURES:
            _write_pictures(layouts, file, kind)
            return
        opener: Any = partial(gzip.open, compresslevel=4) if file.suffix.lower() == ".gz" else open
        # The byte-order mark is how Excel recognises UTF-8.
        with opener(
            file, "wt", encoding="utf-8-sig" if kind == ".csv" else "utf-8", newline=""
        ) as out:
            _DATA[kind](layouts, out)


def _write_pictures(items: Iterable[Any], file: Path, kind: str) -> None:
    written = []
    for index, item in enumerate(items):
        if kind == ".gif" and isinstance(item, Layout):
            raise LayoutFlowError("a GIF shows a flow: save a trace, or use generate or refine")
        written.append(file.with_stem(f"{file.stem}-{index:04d}"))
        _PICTURES[kind](item, written[-1])
    if len(written) == 1:
        written[0].rename(file)
