"""Make the docs' pictures: sheets of samples, and a recording of the page."""

import io
from pathlib import Path

from PIL import Image

from app.flows import variations
from layoutflow import Layout, LayoutFlow
from layoutflow.drawing.raster import sheet

from .driver import Visitor, chromium
from .mockups import briefs, plain_stack
from .serving import serving

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEED = 200
COMPARED = ("signup", "music", "shop", "onboarding")
FRONT = "music"


def sheets() -> None:
    """The page's variations, unpicked: in `beside-a-stack`, after what no model gives."""
    shown = {
        name: (plain_stack(pipeline, brief), _variations(pipeline, brief))
        for name, pipeline, brief in briefs()
    }
    _save("mockups", shown[FRONT][1][:5], columns=5, side=560)
    _save(
        "beside-a-stack",
        [one for name in COMPARED for one in (shown[name][0], *shown[name][1][:7])],
        8,
        400,
    )
    _save("pages", [*shown["report"][1][:4], *shown["market"][1][:4]], columns=4, side=560)
    rico, publaynet = (LayoutFlow.from_pretrained(name, "cpu") for name in ("rico", "publaynet"))
    _save("bags", rico.generate(samples=8, elements=10, seed=SEED), 8, 320, "boxes")
    _save("filler", publaynet.generate(samples=4, seed=SEED), columns=4, side=560)


def _variations(pipeline: LayoutFlow, brief: Layout) -> list[Layout]:
    return [trace.layout for _, trace in variations(pipeline, brief, {"seed": SEED})]


def _save(name: str, layouts: list[Layout], columns: int, side: int, style: str = "mockup") -> None:
    picture = sheet(layouts, columns, side, style).quantize(256, Image.Quantize.MAXCOVERAGE)
    picture.save(IMAGES / f"{name}.png", optimize=True)


def recording(visitor: Visitor) -> None:
    """A flow from noise, a typed line, a drag and a variation.

    Each frame is posed, since a screenshot is too slow to keep up.
    """
    frames, mouse = [], visitor.page.mouse

    def shoot(milliseconds: int) -> None:
        visitor.settle()
        shot = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
        frames.append((shot.resize((1024, 576), Image.Resampling.LANCZOS), milliseconds))

    visitor.read("void (studio.store.settings.seed = '3')")
    visitor.generate()
    visitor.press("The seed is fixed at 3. Free it")
    for step in range(25):
        visitor.read(f"studio.player.seek({step / 24})")
        shoot(1000 if step == 24 else 70)
    visitor.part("outline").press("Control+Home")
    for key in ("ArrowDown", "ArrowDown", "End", "Enter"):
        visitor.page.keyboard.press(key)
    for typed in ("field: ", *"Your name"):
        visitor.page.keyboard.insert_text(typed)
        shoot(120)
    shoot(700)
    (x, start), (_, end) = (visitor.pixel(*visitor.centre(index)) for index in (2, 4))
    mouse.move(x, start)
    mouse.down()
    for step in range(12):
        mouse.move(x, start + (end - start - 20) * step / 11)
        shoot(70)
    mouse.up()
    visitor.page.keyboard.press("Escape")
    shoot(900)
    for index in (1, 2, 5):
        visitor.part("variations").locator("button").nth(index).click()
        shoot(900)
    first, *rest = (
        frame.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
        for frame, _ in frames
    )
    durations = [milliseconds for _, milliseconds in frames]
    first.save(
        IMAGES / "playground.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    sheets()
    with serving() as server, chromium() as browser:
        recording(Visitor(browser, server.url))
