"""A record of what LayoutFlow has written, so that it can tell its own files from the user's.

It holds only digests of their bytes: a file that has been edited is the user's.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_state_path

KEPT = 1_000_000  # the latest


def remember(files: Iterable[Path]) -> None:
    """Where no record can be kept, every file counts as the user's, which loses nothing."""
    with suppress(OSError, sqlite3.Error):
        digests = [(_digest(file),) for file in files]
        with _record() as record:
            record.executemany("INSERT OR REPLACE INTO written VALUES (?)", digests)
            record.execute("DELETE FROM written WHERE rowid <= last_insert_rowid() - ?", (KEPT,))


def is_ours(path: Path) -> bool:
    """Whether a file is empty, or just as LayoutFlow wrote it."""
    with suppress(OSError, sqlite3.Error):
        if not path.stat().st_size:
            return True
        with _record() as record:
            found = record.execute("SELECT 1 FROM written WHERE digest = ?", (_digest(path),))
            return found.fetchone() is not None
    return False


@contextmanager
def _record() -> Iterator[sqlite3.Connection]:
    file = user_state_path("layoutflow", appauthor=False, ensure_exists=True) / "written.sqlite"
    with closing(sqlite3.connect(file)) as record, record:
        record.execute("CREATE TABLE IF NOT EXISTS written (digest BLOB UNIQUE)")
        yield record


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()[:16]
