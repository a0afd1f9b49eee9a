"""The playground in a process of its own, as a user would run it."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Server(NamedTuple):
    url: str
    pid: int
    scratch: Path  # where its temporary files go

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024

    def cpu_seconds(self) -> float:
        """Of all its threads so far. This needs Linux."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def temporary_files(self) -> int:
        return sum(path.is_file() for path in self.scratch.rglob("*"))


@contextmanager
def serving(python: str = sys.executable, folder: Path | None = None) -> Iterator[Server]:
    command = [python, "-u", "-m", "layoutflow", "--no-browser", "--device", "cpu"]
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"TMPDIR": scratch, "HF_HUB_OFFLINE": "1"}
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                url = next(line for line in process.stdout or () if "http://" in line).split()[-1]
                yield Server(url, process.pid, Path(scratch))
            finally:
                process.terminate()
