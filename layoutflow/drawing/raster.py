"""PNG pictures, sheets of many layouts, and the flow as an animated GIF. All are the SVG, rendered."""

import io
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
from PIL import Image

from ..layout import Layout
from ..layout.trajectory import Trajectory
from ..system import interruption
from . import fonts, svg
from .boxes import colour
from .marks import Box, Rect, Words
from .scene import Scene, scene_of
from .spans import plain

BACKDROP = "#e5e7eb"
GIF_SIDE, GIF_BORDER, GIF_FRAMES, GIF_FRAME_MS, GIF_PAUSE_MS = 400, 60, 36, 50, 1500
FEW_PICTURES, MOST_RENDERERS = 16, 16  # so few are not worth starting processes for
REVEAL = 0.88  # the share of a flow's frames after which its boxes turn into the picture


def write_png(layout: Layout, path: Path, style: str = "mockup") -> None:
    path.write_bytes(_render(scene_of(layout, style)))


def with_pngs(layouts: Iterable[Layout], style: str = "mockup") -> Iterator[tuple[Layout, bytes]]:
    """In order. The renderer holds the interpreter's lock, so many are shared out among processes."""
    renderings = ((layout, _rendering(scene_of(layout, style))) for layout in layouts)
    for layout, render in islice(renderings, FEW_PICTURES):
        yield layout, render()
    if following := next(renderings, None):
        yield from _side_by_side(chain([following], renderings))


def _side_by_side(
    renderings: Iterable[tuple[Layout, Callable[[], bytes]]],
) -> Iterator[tuple[Layout, bytes]]:
    from joblib import cpu_count
    from joblib.externals.loky import ProcessPoolExecutor

    workers, waiting = min(cpu_count(), MOST_RENDERERS), deque[tuple[Layout, Future[bytes]]]()
    with ProcessPoolExecutor(workers) as pool:
        for layout, render in renderings:
            waiting.append((layout, pool.submit(render)))
            if len(waiting) > 4 * workers:
                earliest, png = waiting.popleft()
                yield earliest, png.result()
        yield from ((layout, png.result()) for layout, png in waiting)


def to_image(layout: Layout, side: int | None = None, style: str = "mockup") -> Image.Image:
    """`side` is the longer side in pixels; by default, that of the canvas."""
    scene = scene_of(layout, style)
    return _opened(_render(_scaled(scene, side) if side else scene))


def sheet(
    layouts: Sequence[Layout], columns: int = 8, side: int = 320, style: str = "mockup"
) -> Image.Image:
    pictures, gap = [to_image(layout, side, style) for layout in layouts], 8
    across, down = (max(picture.size[axis] for picture in pictures) + gap for axis in (0, 1))
    size = (
        min(columns, len(pictures)) * across + gap,
        math.ceil(len(pictures) / columns) * down + gap,
    )
    image = Image.new("RGB", size, BACKDROP)
    for index, picture in enumerate(pictures):
        image.paste(picture, (gap + index % columns * across, gap + index // columns * down))
    return image


def write_gif(trajectory: Trajectory, path: Path, style: str = "mockup") -> None:
    scene = _scaled(scene_of(trajectory.layout, style), GIF_SIDE)
    frames = []
    for frame in range(GIF_FRAMES + 1):
        interruption.check()
        image = _opened(_render(*_moment(scene, trajectory, frame / GIF_FRAMES)))
        frames.append(image.quantize(method=Image.Quantize.FASTOCTREE))
    durations = [GIF_FRAME_MS] * GIF_FRAMES + [GIF_PAUSE_MS]
    frames[0].save(path, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)


def _moment(scene: Scene, trajectory: Trajectory, share: float) -> tuple[Scene, str]:
    """A frame and its markup. The page sits inside a border, since boxes start off it."""
    step, between = divmod(share * (len(trajectory) - 1), 1)
    now, following = trajectory[int(step)], trajectory[math.ceil(step + between)]
    page = Box(0, 0, scene.sheet.width, scene.sheet.height)
    boxes = (now.boxes + between * (following.boxes - now.boxes)) * (page[2:] * 2)
    boxes = np.hstack([boxes[:, :2] + boxes[:, 2:].clip(max=0), abs(boxes[:, 2:])])
    shown, border = (
        max(0, (share - REVEAL) / (1 - REVEAL)),
        GIF_BORDER * page.width / scene.pixels[0],
    )

    parts = [svg.markup([Rect(page.inset(*[-border] * 4), BACKDROP), Rect(page, "#ffffff")])]
    for piece in scene.pieces:
        box, ink = (
            Box(*boxes[piece.number]),
            colour(trajectory.types[now.probabilities[piece.number].argmax()]),
        )
        if shown < 1:
            parts.append(
                f'<g opacity="{1 - shown:.2f}">{svg.markup([Rect(box, ink + "26", ink)])}</g>'
            )
        if shown:
            scale = f"{box.width / piece.box.width:g} {box.height / piece.box.height:g}"
            place = f"translate({box.x:g} {box.y:g}) scale({scale})"
            parts.append(
                f'<g opacity="{shown:.2f}" transform="{place}">{svg.markup(piece.marks)}</g>'
            )
    framed = scene._replace(
        sheet=scene.sheet._replace(width=page.width + 2 * border, height=page.height + 2 * border),
        pixels=(scene.pixels[0] + 2 * GIF_BORDER, scene.pixels[1] + 2 * GIF_BORDER),
    )
    return framed, f'<g transform="translate({border:g} {border:g})">{"".join(parts)}</g>'


def _scaled(scene: Scene, side: int) -> Scene:
    width, height = (max(1, round(length * side / max(scene.pixels))) for length in scene.pixels)
    return scene._replace(pixels=(width, height))


def _render(scene: Scene, body: str | None = None) -> bytes:
    return _rendering(scene, body)()


def _rendering(scene: Scene, body: str | None = None) -> Callable[[], bytes]:
    """A call that any process can make."""
    import resvg_py

    words = (mark for piece in scene.pieces for mark in piece.marks if isinstance(mark, Words))
    letters = {char for mark in words for line in mark.lines for char in plain(line)}
    return partial(
        resvg_py.svg_to_bytes,
        svg.document(scene, svg.layers(scene) if body is None else body),
        background="#ffffff",
        font_files=[str(file) for file in fonts.files()],
        skip_system_fonts=letters <= fonts.advances(False).keys(),  # listing them takes a while
    )


def _opened(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")
