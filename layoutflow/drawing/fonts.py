"""The one typeface that text is measured and drawn in: FiraGO, which has most alphabets."""

import base64
import io
import logging
import tempfile
from functools import cache, lru_cache
from pathlib import Path

FAMILY = "FiraGO"
FAMILIES = f"{FAMILY}, 'Fira Sans', sans-serif"  # the system's fonts serve other scripts
# Named, since a renderer left to itself picks a serif, and parts the emoji that are joined.
EMOJI_FAMILIES = "'Noto Color Emoji', 'Apple Color Emoji', 'Segoe UI Emoji'"
CJK_FAMILIES = "'Noto Sans CJK JP', 'Hiragino Sans', 'Yu Gothic', 'Microsoft YaHei'"
ASCENT, DESCENT = 0.935, 0.265  # in ems
_NAMES = {False: "figo", True: "figbo"}  # regular and bold
_BLOCK = 128  # characters are embedded by the block, so that a subset serves many pictures


@cache
def _bytes(bold: bool) -> bytes:
    import pymupdf_fonts

    return pymupdf_fonts.myfont(_NAMES[bold])


@cache
def advances(bold: bool) -> dict[str, float]:
    """The width of each character that it has, in ems."""
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(_bytes(bold)), lazy=True)
    metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
    return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


@cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="layoutflow-fonts-")
    for bold in _NAMES:
        Path(folder.name, f"{FAMILY}-{'Bold' if bold else 'Regular'}.ttf").write_bytes(_bytes(bold))
    return folder


def files() -> list[Path]:
    """Bold, then regular, for as long as the process lasts."""
    return sorted(Path(_folder().name).iterdir())


def font_faces(regular: str, bold: str) -> str:
    """CSS that carries as much of the typeface as these texts need."""
    faces = []
    for is_bold, text in ((False, regular), (True, bold)):
        if blocks := frozenset(ord(char) // _BLOCK for char in {*text} & advances(is_bold).keys()):
            source = f"url(data:font/woff;base64,{_subset(is_bold, blocks)})"
            weight = 700 if is_bold else 400
            faces.append(
                f"@font-face {{ font-family: {FAMILY}; font-weight: {weight}; src: {source}; }}"
            )
    return "\n".join(faces)


@lru_cache(64)
def _subset(bold: bool, blocks: frozenset[int]) -> str:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.ERROR)
    font, out = TTFont(io.BytesIO(_bytes(bold)), recalcTimestamp=False), io.BytesIO()
    cutter = subset.Subsetter(subset.Options(hinting=False))
    cutter.populate(unicodes=[_BLOCK * block + code for block in blocks for code in range(_BLOCK)])
    cutter.subset(font)
    font.flavor = "woff"
    font.save(out)
    return base64.b64encode(out.getvalue()).decode()
