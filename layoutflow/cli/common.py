"""Options and output that several commands share. Only results go to standard output."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import Annotated, TypeVar

from typer import Option

Item = TypeVar("Item")

ModelOption = Annotated[
    str, Option(help="rico, publaynet, a folder, a .ckpt file, or user/repo[@revision][:name].")
]
DeviceOption = Annotated[str | None, Option(help="cpu or cuda. [default: cuda if there is one]")]
RuntimeOption = Annotated[
    str, Option(help="auto; torch, the float32 reference; or compiled, on a GPU.")
]
SeedOption = Annotated[int | None, Option(help="The same seed gives the same result.")]
StepsOption = Annotated[int | None, Option(help="Solver steps. [default: the solver's own]")]
SolverOption = Annotated[
    str | None, Option(help="corrected, multistep, euler, midpoint, rk4, dopri5, ddim or ddpm.")
]
RawOption = Annotated[bool, Option("--raw", help="Skip the clean-up, for comparing models.")]
OutOption = Annotated[
    str | None,
    Option(
        help="A .json, .jsonl, .csv, .coco.json, .svg, .png, .html, .excalidraw or .gif file. "
        "[default: JSON Lines on standard output]"
    ),
]
OverwriteOption = Annotated[
    bool,
    Option("--overwrite", help="Also replace files that we did not write, and clear old pictures."),
]


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Meter:
    """Progress on standard error: one line that updates on a terminal, and a rare line in a log."""

    def __init__(self, label: str) -> None:
        self.label, self.live = label, sys.stderr.isatty()
        self.started = self.shown = time.perf_counter()
        self.first_share: float | None = None
        self.drawn = False

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *error: object) -> None:
        if self.drawn and self.live:
            print("\r\x1b[K", end="", file=sys.stderr)

    def update(self, detail: str, share: float | None = None) -> None:
        now = time.perf_counter()
        if self.first_share is None and share is not None:
            self.first_share, self.started = share, now
        if now - self.shown < (0.2 if self.live else 10 if self.drawn else 2):
            return
        line = f"{self.label}: {detail}"
        if share is not None and self.first_share is not None and share > self.first_share + 0.01:
            left = round((now - self.started) * (1 - share) / (share - self.first_share))
            line += f" {share:.0%}, {left // 60}:{left % 60:02d} left"
        print(f"\r\x1b[K{line}" if self.live else f"{line}\n", end="", file=sys.stderr, flush=True)
        self.shown, self.drawn = now, True


def counted(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    with Meter(label) as meter:
        meter.update("", 0 if total else None)
        for done, item in enumerate(items, 1):
            meter.update(f"{done:,} layouts", done / total if total else None)
            yield item
