"""The picture that an element's `src` names. Addresses are never fetched."""

import base64
import binascii
import io
import logging
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from PIL import Image, ImageOps

from ..layout import Element, Layout
from ..layout.outline import aspect_ratio_of, value_of
from ..limits import MAX_CARRIED_PIXELS, MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS

KINDS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
KEPT_SIDE = 1600
_DATA = re.compile(r"data:image/\w+;base64,")
_warn = logging.getLogger("layoutflow").warning


class Picture(NamedTuple):
    href: str  # encoded afresh, so that nothing but its pixels gets into our files
    aspect_ratio: float


def source_of(element: Element) -> str:
    source = value_of(element.own, "src") if element.own else None
    return source.strip() if isinstance(source, str) else ""


def picture_of(element: Element, layout: Layout) -> Picture | None:
    """None if it has none, or if that cannot be read, which is said once."""
    source = source_of(element)
    if not source:
        return None
    if _DATA.match(source):
        return _load(source, None)
    if source in (lent := layout.provenance.lent):
        return Picture(f"#picture-{quote(source, errors='replace')}", lent[source])
    folder = layout.provenance.folder
    if folder is None:
        return None
    try:
        path = folder / source
        status = path.stat()
    except (OSError, ValueError):
        return _refused(
            source, "addresses are not fetched" if "://" in source else "there is no such file"
        )
    if not path.is_file() or status.st_size > MAX_PICTURE_BYTES:
        return _refused(source, f"it is not a file of up to {MAX_PICTURE_BYTES:,} bytes")
    return _load(str(path), status.st_mtime_ns)


def shape_of(element: Element, layout: Layout) -> float | None:
    """Its width over its height: as stated, or else its picture's."""
    if stated := aspect_ratio_of(element.own):
        return stated
    picture = picture_of(element, layout)
    return picture.aspect_ratio if picture else None


@lru_cache(64)
def _load(source: str, changed: int | None) -> Picture | None:
    """`source` is a file that was last `changed` then, or else the picture's own data."""
    name, most = (
        ("a picture", MAX_CARRIED_PIXELS) if changed is None else (source, MAX_PICTURE_PIXELS)
    )
    try:
        file = (
            io.BytesIO(base64.b64decode(source.partition(",")[2]))
            if changed is None
            else Path(source)
        )
        with Image.open(file, formats=KINDS) as image:
            if image.width * image.height > most:
                return _refused(name, f"it has over {most:,} pixels")
            image.draft(None, (KEPT_SIDE, KEPT_SIDE))
            return _encoded(ImageOps.exif_transpose(image))
    except (OSError, ValueError, SyntaxError, binascii.Error, Image.DecompressionBombError):
        return _refused(name, f"it cannot be read as {', '.join(KINDS)}")


def _encoded(image: Image.Image) -> Picture:
    aspect_ratio, out = image.width / image.height, io.BytesIO()
    kind, mode = ("png", "RGBA") if image.has_transparency_data else ("jpeg", "RGB")
    image = image.convert(mode)
    image.thumbnail((KEPT_SIDE, KEPT_SIDE))
    image.info.clear()
    image.save(out, kind, quality=88)
    return Picture(
        f"data:image/{kind};base64,{base64.b64encode(out.getvalue()).decode()}", aspect_ratio
    )


@lru_cache(1024)
def _refused(name: str, cause: str) -> None:
    _warn(f"{name[:200]}: {cause}, so it gets a placeholder")
