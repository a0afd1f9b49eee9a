"""Make the docs' pictures: the page's variations for three briefs, and a recording of the page."""

import io
from pathlib import Path

from PIL import Image

from app.presets import FIRST_PAGE, LOGIN, PAGE, PHONE, SETTINGS
from app.service import variations
from layoutflow import Layout, LayoutFlow
from layoutflow.drawing.raster import sheet

from .driver import Visitor, chromium
from .serving import serving

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEEDS = (0, 1)
BRIEFS = {
    "login": ("rico", PHONE, LOGIN),
    "login-types-only": ("rico", PHONE, {"elements": LOGIN["elements"]}),
    "settings": ("rico", PHONE, SETTINGS),
    "first-page": ("publaynet", PAGE, FIRST_PAGE),
}


def sheets() -> None:
    for name, (model, canvas, brief) in BRIEFS.items():
        pipeline, layout = (
            LayoutFlow.from_pretrained(model, "cpu"),
            Layout.from_dict(brief | {"canvas": canvas}),
        )
        shown = [
            trace.layout
            for seed in SEEDS
            for _, trace in variations(pipeline, layout, {"seed": seed})
        ]
        sheet(shown, side=280).quantize(64).save(IMAGES / f"{name}.png", optimize=True)


def recording(visitor: Visitor) -> None:
    """A flow from noise, then a drag. Each frame is posed, since a screenshot is too slow to keep up."""
    frames, mouse = [], visitor.page.mouse

    def shoot(milliseconds: int) -> None:
        visitor.settle()
        shot = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
        frames.append((shot.resize((1024, 576), Image.Resampling.LANCZOS), milliseconds))

    visitor.read("studio.configure('1', '', '', 0.018, false)")
    visitor.read("studio.generation.generate()")
    for step in range(25):
        visitor.read(f"studio.player.seek({step / 24})")
        shoot(1000 if step == 24 else 70)
    x, y = visitor.pixel(*visitor.centre(0))
    mouse.move(x, y)
    mouse.down()
    for distance in [*range(0, 100, 6), *range(100, 30, -8)]:
        mouse.move(x, y + distance)
        shoot(60)
    mouse.up()
    shoot(1200)
    palette = frames[-8][0].quantize(200, Image.Quantize.FASTOCTREE)
    first, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame, _ in frames
    )
    durations = [milliseconds for _, milliseconds in frames]
    first.save(
        IMAGES / "playground.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    sheets()
    with serving() as server, chromium() as browser:
        recording(Visitor(browser, server.url))
