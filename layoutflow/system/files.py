"""Whether a path may be written, and writing it so that a failure leaves what was there."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..errors import LayoutFlowError
from . import receipts

_NOT_OURS = "LayoutFlow did not write this file, or it has been edited"
_WIDEST_GAP = 100  # in the numbers of a run, where pictures have been deleted


@dataclass(frozen=True)
class Permit:
    """What one job may write over. Its inputs are never among that."""

    inputs: Sequence[str | Path] = ()  # files and folders; `-` is standard input
    ours: bool = True  # files that LayoutFlow made
    others: bool = False
    remedy: str = "choose another name, or add --overwrite"

    def require(self, path: Path, is_ours: bool | None = None) -> None:
        """Refuse to write or remove this. `is_ours` is for files that get no receipt."""
        if not path.exists():
            return
        if not path.is_file():
            cause = "it is a folder" if path.is_dir() else "it is not a plain file"
        elif self._is_input(path):
            cause = "it is part of the input, which is never written over; choose another name"
        elif not os.access(path, os.W_OK):
            cause = "it is read-only"
        elif receipts.is_ours(path) if is_ours is None else is_ours:
            cause = "" if self.ours else f"it is there already; {self.remedy}"
        else:
            cause = "" if self.others else f"{_NOT_OURS}; {self.remedy}"
        if cause:
            raise LayoutFlowError(cause, str(path))

    def _is_input(self, path: Path) -> bool:
        for source in self.inputs:
            if source == "-":
                if os.path.samestat(os.fstat(0), path.stat()):
                    return True
            elif Path(source).exists() and any(map(Path(source).samefile, _with_parents(path))):
                return True
        return False


def _with_parents(path: Path) -> list[Path]:
    return [path, *path.resolve().parents]


def numbered(name: str, index: int) -> str:
    return Path(name).with_stem(f"{Path(name).stem}-{index:04d}").name


def numbered_names(name: str, count: int) -> list[str]:
    """The files that this many pictures go to."""
    return [name] if count == 1 else [numbered(name, index) for index in range(count)]


def same_series(path: Path) -> list[Path]:
    """What is left of any run of pictures for this path. A far number, such as a year, is not."""
    pattern = re.compile(rf"{re.escape(path.stem)}-(\d{{4,}}){re.escape(path.suffix)}")
    matches = ((pattern.fullmatch(file.name), file) for file in path.parent.iterdir())
    series, last = [path], 0
    for number, file in sorted((int(match[1]), file) for match, file in matches if match):
        if number <= last + _WIDEST_GAP:
            series.append(file)
            last = number
    return [file for file in series if file.is_file()]


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files move into `folder`, each atomically, if all goes well."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
            yield Path(scratch)
            for file in sorted(Path(scratch).iterdir()):
                target = folder / file.name
                if target.is_file():
                    shutil.copymode(target, file)
                file.replace(target)
    except OSError as error:
        raise LayoutFlowError(f"cannot write in {folder}: {error.strerror or error}") from None
