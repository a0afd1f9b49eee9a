"""Writing files so that a failure leaves whatever was there before."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import LayoutFlowError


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
