"""Messages and progress, on standard error. Only results go to standard output."""

import sys
import time
from collections.abc import Iterable, Iterator

FIRST_LOG_SECONDS, LOG_SECONDS = 2, 10


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Meter:
    """A bar on a terminal from the first update on, and a rare line in a log."""

    def __init__(self, label: str) -> None:
        from rich import console, progress  # here, so that `--help` does not wait for it

        self.bar = progress.Progress(
            progress.TextColumn("{task.description}: {task.fields[detail]}", markup=False),
            progress.BarColumn(bar_width=20),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self.task = self.bar.add_task(label, total=None, detail="")
        self.next_line = time.perf_counter() + FIRST_LOG_SECONDS

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *error: object) -> None:
        if self.bar.live.is_started:
            self.bar.stop()

    def update(self, detail: str, share: float | None = None) -> None:
        self.bar.update(
            self.task, completed=share, total=None if share is None else 1, detail=detail
        )
        if self.bar.console.is_terminal:
            self.bar.start()
        elif time.perf_counter() > self.next_line:
            self.bar.console.print(self.bar)
            self.next_line = time.perf_counter() + LOG_SECONDS


def counted[Item](items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    with Meter(label) as meter:
        meter.update("0 layouts", 0 if total else None)
        for done, item in enumerate(items, 1):
            meter.update(f"{done:,} layouts", done / total if total else None)
            yield item
