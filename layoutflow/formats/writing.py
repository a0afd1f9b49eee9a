"""Write layouts in the format that a file's extension names, all or nothing."""

import gzip
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import IO, Any

from ..drawing import excalidraw, raster, svg, webpage
from ..errors import LayoutFlowError
from ..layout import Layout
from ..layout.trajectory import Trajectory
from ..system import receipts
from ..system.files import Permit, numbered, numbered_names, same_series, staged
from . import json_files, table_writing
from .coco import write_coco

COCO = ".coco.json"


def _text(render: Callable[[Layout, str], str]) -> Callable[[Layout, Path, str], object]:
    return lambda layout, path, style: path.write_text(render(layout, style), "utf-8")


_DATA: dict[str, Callable[..., None]] = {
    COCO: write_coco,  # before `.json`, which it also ends with
    ".json": json_files.write_json,
    ".jsonl": json_files.write_lines,
    ".csv": table_writing.write_csv,
}
_PICTURES: dict[str, Callable[[Any, Path, str], object]] = {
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


def coco_beside(pictures: Path) -> Path:
    return pictures.with_suffix(COCO)


def write(
    layouts: Iterable[Any],
    path: str | Path,
    *,
    overwrite: bool = False,
    types: Sequence[str] = (),
    style: str = "mockup",
    coco: bool = False,
) -> None:
    """Several pictures go to numbered files. A `.gif` takes trajectories, not layouts.

    The file that is named is replaced, and so are numbered ones that we wrote. With `overwrite`, any
    numbered one is, and the rest of an earlier run is removed. `types` are COCO's categories.
    With `coco`, PNG pictures get a COCO file of their boxes beside them.
    """
    kind, target = extension(path), Path(path).resolve()
    Permit(others=True).require(target)
    if coco and kind != ".png":
        raise LayoutFlowError("a COCO file goes beside PNG pictures", str(path))
    if kind in _PICTURES:
        _write_pictures(layouts, target, Permit(others=overwrite), style, types if coco else None)
        return
    with staged(target.parent) as scratch:
        _write_data(layouts, scratch / target.name, kind, types)
        receipts.remember(scratch.iterdir())


def save(item: Layout | Trajectory, path: str | Path, style: str = "mockup") -> None:
    """Write one layout or trajectory to just this path, in place of whatever is there.

    It is the caller's own work, so no later run replaces it unasked.
    """
    kind, target = extension(path), Path(path).resolve()
    if isinstance(item, Trajectory) and kind != ".gif":
        item = item.layout
    Permit(others=True).require(target)
    with staged(target.parent) as scratch:
        if kind in _DATA:
            _write_data([item], scratch / target.name, kind)
        else:
            _draw(item, scratch / target.name, kind, style)


def _write_data(layouts: Iterable[Any], file: Path, kind: str, types: Sequence[str] = ()) -> None:
    stem = file.name[: file.name.lower().rfind(kind)]
    with _open(file, kind) as out:
        _DATA[kind](layouts, out, *((stem, types) if kind == COCO else ()))


def _open(file: Path, kind: str) -> IO[str]:
    opener: Any = partial(gzip.open, compresslevel=4) if file.suffix.lower() == ".gz" else open
    # The byte-order mark is how Excel recognises UTF-8.
    return opener(file, "wt", encoding="utf-8-sig" if kind == ".csv" else "utf-8", newline="")


def _draw(item: Any, file: Path, kind: str, style: str) -> None:
    if kind == ".gif" and isinstance(item, Layout):
        raise LayoutFlowError("a GIF shows a flow: save a trace, or use generate or refine")
    _PICTURES[kind](item, file, style)


def _write_pictures(
    items: Iterable[Any], target: Path, permit: Permit, style: str, coco_types: Sequence[str] | None
) -> None:
    kind, count = extension(target), 0

    def drawn() -> Iterator[Any]:
        nonlocal count
        pairs = raster.with_pngs(items, style) if kind == ".png" else zip(items, repeat(None))
        for count, (item, png) in enumerate(pairs, 1):
            name = numbered(target.name, count - 1)
            if count == 2:  # only now is the first numbered: a lone picture keeps the plain name
                permit.require(target.with_name(numbered(target.name, 0)))
            if count > 1:
                permit.require(target.with_name(name))
            if png:
                (scratch / name).write_bytes(png)
            else:
                _draw(item, scratch / name, kind, style)
            yield item

    with staged(target.parent) as scratch:
        if coco_types is None:
            deque(drawn(), maxlen=0)
        else:
            permit.require(coco_beside(target))
            _write_data(
                map(_unnamed, drawn()), scratch / coco_beside(target).name, COCO, coco_types
            )
        if count == 1:
            (scratch / numbered(target.name, 0)).rename(scratch / target.name)
        names = set(numbered_names(target.name, count))
        stale = [f for f in same_series(target) if f.name not in names and receipts.is_ours(f)]
        for file in stale:
            permit.require(file)
        if stale and not permit.others:
            raise LayoutFlowError(
                f"{len(stale):,} from an earlier run ({stale[0].name} is one) would be mixed with "
                "these pictures; choose another name, or add --overwrite to remove them",
                str(target),
            )
        receipts.remember(scratch.iterdir())
    for file in stale:
        file.unlink()


def _unnamed(layout: Layout) -> Layout:
    """It has a new picture, so the name of its old one must go."""
    copy = layout.changed().with_provenance(layout.provenance._replace(image_name=None))
    copy.own.pop("file_name", None)
    return copy
