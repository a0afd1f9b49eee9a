"""From a file, a folder, a zip or pasted text to layouts."""

import gzip
import io
import logging
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO

from ..errors import LayoutFlowError
from ..layout import Layout
from ..system import interruption
from .record import LeftOut, Record
from .text import JSON_SUFFIXES, TABLE_SUFFIXES, read_text, suffix

Say = Callable[[str], object]

_DATA_SUFFIXES = (*JSON_SUFFIXES, *TABLE_SUFFIXES)
_warn = logging.getLogger("layoutflow").warning  # on standard error, unless logging is set up


def read(path: str | Path, say: Say = _warn, as_briefs: bool = False) -> Iterator[Layout]:
    """The layouts of a file, one at a time. `-` is standard input.

    A data set's unusable layouts are left out, and counted to `say` at the end. If they are read
    `as_briefs`, so are its empty pages, for which a layout would be invented.
    """
    return _usable(records(path), say, as_briefs)


def read_one(path: str | Path) -> Layout:
    first, *more = islice(read(path), 2)
    if more:
        raise LayoutFlowError("it holds several layouts; use layoutflow.formats.read", str(path))
    return first


def parse(content: bytes, name: str, most_bytes: int, say: Say = _warn) -> Iterator[Layout]:
    """The layouts of an upload, which is refused if it comes to over `most_bytes` unzipped."""
    with _explained(name):
        content = _unzipped(io.BytesIO(content), name).read(most_bytes + 1)
    if len(content) > most_bytes:
        raise LayoutFlowError(f"it is larger than {most_bytes:,} bytes", name)
    return _usable(
        _beside(None, _at_least_one(_stream_records(io.BytesIO(content), name), name)), say
    )


def records(path: str | Path) -> Iterator[Record]:
    """Unchecked data: from a file, or from every data file in a folder or a zip."""
    name = "standard input" if path == "-" else str(path)
    return _at_least_one(_path_records(path, name), name)


def _usable(found: Iterable[Record], say: Say, as_briefs: bool = False) -> Iterator[Layout]:
    left_out, first_error, any_usable = LeftOut(), None, False
    for record in found:
        interruption.check()
        try:
            layout = record.layout()
            if as_briefs and record.collected and not layout.elements:
                raise LayoutFlowError("it has no elements", record.origin)
        except LayoutFlowError as error:
            if not record.collected:
                raise
            left_out.note("layouts that cannot be used", str(error))
            first_error = first_error or error
        else:
            left_out.note("elements with no area", record.origin, record.empty_boxes)
            any_usable = True
            yield layout
    if first_error and not any_usable:
        raise first_error
    for line in left_out.report():
        say(line)


def _path_records(path: str | Path, name: str) -> Iterator[Record]:
    with _explained(name):
        if path == "-":
            yield from read_text(sys.stdin.buffer, name)
        elif Path(path).is_dir():
            files = (
                str(file.relative_to(path)) for file in Path(path).rglob("*") if file.is_file()
            )
            for member in _data_files(files, name):
                yield from _path_records(Path(path, member), str(Path(path, member)))
        elif name.lower().endswith(".zip"):
            with zipfile.ZipFile(path) as archive:
                for member in _data_files(archive.namelist(), name):
                    content = _unzipped(archive.open(member), member)
                    yield from _beside(
                        Path(path).parent, _stream_records(content, f"{name}/{member}")
                    )
        else:
            with Path(path).open("rb") as stream:
                yield from _beside(
                    Path(path).absolute().parent, read_text(_unzipped(stream, name), name)
                )


def _beside(folder: Path | None, found: Iterator[Record]) -> Iterator[Record]:
    """With the folder that their pictures are named from. An upload has none."""
    return (one._replace(provenance=one.provenance._replace(folder=folder)) for one in found)


def _data_files(members: Iterable[str], name: str) -> list[str]:
    shown = [m for m in members if not any(part.startswith((".", "__")) for part in Path(m).parts)]
    data = sorted((member for member in shown if suffix(member) in _DATA_SUFFIXES), key=Path)
    if not data and (others := sorted({suffix(member) for member in shown} - {""})):
        raise LayoutFlowError(
            f"it holds {', '.join(others[:6])} files, but no {', '.join(_DATA_SUFFIXES)}; "
            "labels in YOLO's .txt or VOC's .xml files must first be converted to COCO",
            name,
        )
    return data


def _unzipped(stream: IO[bytes], name: str) -> IO[bytes]:
    return gzip.open(stream) if name.lower().endswith(".gz") else stream  # type: ignore[return-value]


def _stream_records(stream: IO[bytes], name: str) -> Iterator[Record]:
    with _explained(name):
        yield from read_text(stream, name)


def _at_least_one(found: Iterator[Record], name: str) -> Iterator[Record]:
    first = next(found, None)
    if first is None:
        raise LayoutFlowError("it holds no layouts", name)
    return chain([first], found)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        message = (
            "it is not UTF-8 text; layouts are read from JSON, JSON Lines or CSV saved as UTF-8"
        )
        raise LayoutFlowError(message, name) from None
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise LayoutFlowError(f"it cannot be unzipped ({error})", name) from None
    except OSError as error:
        raise LayoutFlowError(f"it cannot be read ({error.strerror})", name) from None
