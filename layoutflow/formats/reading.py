"""From a file, a folder, a zip or pasted text to layouts."""

import gzip
import io
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import IO

from ..errors import LayoutFlowError
from ..layout import Layout
from . import json_files, table
from .record import Record

_DATA_SUFFIXES = (".json", ".jsonl", ".csv", ".tsv")
_FENCE = "```"


def read(path: str | Path) -> Iterator[Layout]:
    """The layouts of a file, one at a time. `-` is standard input."""
    return (Layout.from_dict(record.data, record.origin) for record in records(path))


def read_one(path: str | Path) -> Layout:
    first, *more = islice(read(path), 2)
    if more:
        raise LayoutFlowError("it holds several layouts; use layoutflow.formats.read", str(path))
    return first


def parse(content: bytes, name: str, most_bytes: int) -> Iterator[Layout]:
    """The layouts of an upload, which is refused if it comes to over `most_bytes` unzipped."""
    with _explained(name):
        content = _unzipped(io.BytesIO(content), name).read(most_bytes + 1)
    if len(content) > most_bytes:
        raise LayoutFlowError(f"it is larger than {most_bytes:,} bytes", name)
    found = _at_least_one(_text_records(io.BytesIO(content), name), name)
    return (Layout.from_dict(record.data, record.origin) for record in found)


def records(path: str | Path) -> Iterator[Record]:
    """Unchecked data: from a file, or from every data file in a folder or a zip."""
    name = "standard input" if path == "-" else str(path)
    return _at_least_one(_path_records(path, name), name)


def _path_records(path: str | Path, name: str) -> Iterator[Record]:
    with _explained(name):
        if path == "-":
            yield from _text_records(sys.stdin.buffer, name)
        elif Path(path).is_dir():
            for file in sorted(Path(path).rglob("*")):
                if _is_data(file.relative_to(path)):
                    yield from _path_records(file, str(file))
        elif name.lower().endswith(".zip"):
            with zipfile.ZipFile(path) as archive:
                for member in sorted(archive.namelist()):
                    if _is_data(Path(member)):
                        content = _unzipped(archive.open(member), member)
                        yield from _text_records(content, f"{name}/{member}")
        else:
            with Path(path).open("rb") as stream:
                yield from _text_records(_unzipped(stream, name), name)


def _is_data(path: Path) -> bool:
    hidden = any(part.startswith((".", "__")) for part in path.parts)
    return not hidden and _suffix(path.name) in _DATA_SUFFIXES


def _suffix(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def _unzipped(stream: IO[bytes], name: str) -> IO[bytes]:
    return gzip.open(stream) if name.lower().endswith(".gz") else stream  # type: ignore[return-value]


def _text_records(stream: IO[bytes], name: str) -> Iterator[Record]:
    with _explained(name), io.TextIOWrapper(stream, "utf-8-sig", newline="") as text:
        opening, rest = _opening(text)
        if opening[-1].startswith(_FENCE):  # as copied from a chat or a README
            fenced, rest = _opening(takewhile(lambda line: not line.startswith(_FENCE), rest))
            opening = ["\n"] * len(opening) + fenced
        first, suffix = opening[-1].strip(), _suffix(name)
        if not first:
            return
        if "\0" in first:
            raise UnicodeError
        if suffix == ".jsonl" and first not in ("{", "["):
            yield from json_files.read_lines(chain(opening, rest), name)
        elif suffix in (".json", ".jsonl") or (suffix not in _DATA_SUFFIXES and first[0] in "{["):
            yield from json_files.read_json(opening, rest, name)
        else:
            yield from table.read_csv(chain(opening, rest), name)


def _opening(lines: Iterator[str]) -> tuple[list[str], Iterator[str]]:
    """The lines up to the first with any text, and the rest."""
    opening = []
    for line in lines:
        opening.append(line)
        if line.strip():
            break
    return opening or [""], lines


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
