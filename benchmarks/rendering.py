"""Mock-ups, from an outline's text to each kind of picture, in milliseconds; and pages in bulk."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from layoutflow import Layout, LayoutFlow
from layoutflow.layout.trajectory import Trajectory

from .speed import GENERATE, command
from .timing import seconds

ROWS = (1, 5, 20)  # of three elements each, under a toolbar and over a button
PICTURES = (".svg", ".html", ".excalidraw", ".png")
PAGES = 2000


def outline(rows: int) -> str:
    items = (f"item\n  text: Row number {row}\n  caption: A detail\n" for row in range(rows))
    return f"canvas: 390x{500 + 70 * rows}\ntoolbar: Rows\n{''.join(items)}button: Done\n"


def timings(pipeline: LayoutFlow, rows: int, folder: Path) -> dict[str, float]:
    (file := folder / "a.outline").write_text(outline(rows))
    brief = Layout.load(file)
    trace = pipeline.trace(brief, seed=0)

    def save(thing: Layout | Trajectory, extension: str, _: int) -> None:
        thing.save(folder / f"{rows}{extension}")

    work: dict[str, Callable[[int], object]] = {
        "read": lambda _: Layout.load(file),
        "generate, raw": lambda seed: pipeline.generate(brief, seed=seed, raw=True),
        "generate": lambda seed: pipeline.generate(brief, seed=seed),
        "generate eight": lambda seed: pipeline.generate(brief, samples=8, seed=seed),
        **{f"write {extension}": partial(save, trace.layout, extension) for extension in PICTURES},
        "write .gif": partial(save, trace, ".gif"),
    }
    return {name: seconds(one, 5, warm_ups=1) for name, one in work.items()}


if __name__ == "__main__":
    rico = LayoutFlow.from_pretrained("rico", "cpu")
    with tempfile.TemporaryDirectory() as scratch:
        columns = [timings(rico, rows, Path(scratch)) for rows in ROWS]
        print("| Elements | " + " | ".join(str(3 * rows + 2) for rows in ROWS) + " |")
        for name in columns[0]:
            print(f"| {name} | " + " | ".join(f"{1e3 * one[name]:.3g}" for one in columns) + " |")
        out = "--out", f"{scratch}/page.png", "--coco"
        for count in (PAGES // 10, PAGES):
            taken = command(
                *GENERATE, "--model", "publaynet", "--samples", count, *out, "--overwrite"
            )
            print(
                "{:,} pages as pictures, with COCO: {:.0f} s, {:.0f} MB".format(count, *taken),
                flush=True,
            )
