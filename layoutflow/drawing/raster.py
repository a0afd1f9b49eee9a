"""PNG pictures, sheets of many layouts, and the flow as an animated GIF."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from ..layout import Layout
from ..layout.trajectory import Trajectory
from ..system import interruption
from .appearance import Shape, colour, label_size, picture_size, shapes

BACKDROP = "#e5e7eb"
GIF_SIDE, GIF_BORDER, GIF_FRAMES, GIF_FRAME_MS, GIF_PAUSE_MS = 400, 60, 36, 50, 1500

_font = cache(ImageFont.load_default)


def to_image(layout: Layout, side: int | None = None) -> Image.Image:
    """`side` is the longer side in pixels; by default, that of the canvas."""
    size = _scaled(layout, side) if side else picture_size(layout)
    image = Image.new("RGB", size, "white")
    _draw(image, shapes(layout, size), label_size(size))
    return image


def sheet(layouts: Sequence[Layout], columns: int = 8, side: int = 320) -> Image.Image:
    pictures, gap = [to_image(layout, side) for layout in layouts], 8
    across, down = (max(picture.size[axis] for picture in pictures) + gap for axis in (0, 1))
    size = (
        min(columns, len(pictures)) * across + gap,
        math.ceil(len(pictures) / columns) * down + gap,
    )
    image = Image.new("RGB", size, BACKDROP)
    for index, picture in enumerate(pictures):
        image.paste(picture, (gap + index % columns * across, gap + index // columns * down))
    return image


def write_png(layout: Layout, path: Path) -> None:
    to_image(layout).save(path, "PNG", compress_level=3)


def write_gif(trajectory: Trajectory, path: Path) -> None:
    """The page sits inside a border, since boxes start off it."""
    width, height = size = _scaled(trajectory.layout, GIF_SIDE)
    order = [shape.number for shape in shapes(trajectory.layout, size)]
    frames = []
    for frame in range(GIF_FRAMES + 1):
        interruption.check()
        step, between = divmod(frame * (len(trajectory) - 1) / GIF_FRAMES, 1)
        now, following = trajectory[int(step)], trajectory[math.ceil(step + between)]
        boxes = (now.boxes + between * (following.boxes - now.boxes)) * (size * 2)
        boxes[:, :2] += GIF_BORDER + boxes[:, 2:].clip(max=0)
        boxes[:, 2:] = abs(boxes[:, 2:])
        kinds = [trajectory.types[best] for best in now.probabilities.argmax(-1)]
        image = Image.new("RGB", (width + 2 * GIF_BORDER, height + 2 * GIF_BORDER), BACKDROP)
        image.paste("white", (GIF_BORDER, GIF_BORDER, GIF_BORDER + width, GIF_BORDER + height))
        _draw(image, (Shape(i, kinds[i], kinds[i], "", *boxes[i]) for i in order), label_size(size))
        frames.append(image.quantize(method=Image.Quantize.FASTOCTREE))
    durations = [GIF_FRAME_MS] * GIF_FRAMES + [GIF_PAUSE_MS]
    frames[0].save(
        path,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=0,
    )


def _scaled(layout: Layout, side: int) -> tuple[int, int]:
    width, height = picture_size(layout)
    scale = side / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def _draw(image: Image.Image, boxes: Iterable[Shape], font_size: int) -> None:
    pen = ImageDraw.Draw(image, "RGBA")
    for shape in boxes:
        ink = colour(shape.type)
        corners = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
        pen.rectangle(corners, fill=ink + "26", outline=ink, width=max(1, font_size // 8))
        if shape.height > font_size * 0.7:
            label = _label(shape.caption(font_size, image.width), font_size)
            pen.bitmap((round(shape.x + font_size / 4), round(shape.y)), label, ink)


@lru_cache(256)
def _label(text: str, size: int) -> Image.Image:
    """Setting text takes longer than all the other drawing, and the same labels keep coming."""
    font = _font(size)
    mask = Image.new("L", [math.ceil(edge) for edge in font.getbbox(text)[2:]])
    ImageDraw.Draw(mask).text((0, 0), text, fill=255, font=font)
    return mask
