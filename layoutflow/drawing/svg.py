"""SVG with a named layer for each element, as Figma, Illustrator and Inkscape read them."""

import re
from collections.abc import Iterable
from html import escape

from ..layout import Layout
from . import fonts, icons
from .lettering import IDEOGRAPH, ems, is_right_to_left
from .marks import NONE, Box, Glyph, Line, Mark, Photo, Rect, Words
from .scene import Piece, Scene, scene_of
from .spans import BOLD, LINK, bold_words, plain, tagged

_EMOJI, _CJK = "\U0001f000-\U0001faff", f"{IDEOGRAPH}\uac00-\ud7af"  # with Hangul
_FOREIGN = re.compile(f"[{_EMOJI}{_CJK}]")
_RUN = re.compile(
    f"(?P<emoji>[{_EMOJI}](?:[{_EMOJI}\ufe0f]|\u200d.)*)|(?P<cjk>[{_CJK}]+)|[^{_EMOJI}{_CJK}]+"
)
_ANCHORS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}


def to_svg(layout: Layout, style: str = "mockup") -> str:
    scene = scene_of(layout, style)
    return document(scene, f"<style>{font_faces(scene)}</style>\n{layers(scene)}")


def document(scene: Scene, body: str) -> str:
    (width, height), sheet = scene.pixels, scene.sheet
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
        f'width="{width}" height="{height}" viewBox="0 0 {sheet.width:g} {sheet.height:g}" '
        f'preserveAspectRatio="none" font-family="{fonts.FAMILIES}" '
        f'style="background:#fff;outline:1px solid #ddd">\n{body}\n</svg>\n'
    )


def font_faces(scene: Scene) -> str:
    words = [mark for piece in scene.pieces for mark in piece.marks if isinstance(mark, Words)]
    regular, bold = (
        "".join("".join(one.lines) for one in words if one.bold == weight)
        for weight in (False, True)
    )
    return fonts.font_faces(regular, bold + bold_words(regular))


def layers(scene: Scene) -> str:
    return "\n".join(map(_layer, scene.pieces))


def _layer(piece: Piece) -> str:
    name = re.sub(r"\W+", "-", f"_{piece.label}-{piece.number}", flags=re.ASCII)
    name = name[1:] if name[1].isalpha() else name  # an id cannot start with a digit
    label = escape(piece.label)
    return (
        f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{label}" '
        f'transform="translate({piece.box.x:g} {piece.box.y:g})">'
        f"<title>{label}</title>{markup(piece.marks)}</g>"
    )


def markup(marks: Iterable[Mark]) -> str:
    return "".join(map(_element, marks))


def _element(mark: Mark) -> str:
    match mark:
        case Rect(box, fill, stroke, radius):
            return f'<rect {_place(box)} rx="{radius:.4g}" {_paint(fill, stroke)}/>'
        case Line(points, stroke, thickness, fill):
            listed = " ".join(f"{x:.5g},{y:.5g}" for x, y in points)
            pen = f'stroke-width="{thickness:g}" stroke-linejoin="round"'
            return f'<polyline points="{listed}" {_paint(fill, stroke)} {pen}/>'
        case Glyph(box, name, ink):
            return (
                f'<g transform="translate({box.x:.5g} {box.y:.5g}) scale({box.width / icons.GRID:.4g})" '
                f'{_paint(NONE, ink)} color="{ink}" stroke-width="1.8" stroke-linecap="round" '
                f'stroke-linejoin="round">{icons.strokes(name)}</g>'
            )
        case Photo(box, href, radius):
            clip = f"clip-{box.width:.0f}-{box.height:.0f}-{radius:.0f}"  # equal names clip alike
            return (
                f'<clipPath id="{clip}"><rect {_place(box)} rx="{radius:.4g}"/></clipPath>'
                f'<image {_place(box)} preserveAspectRatio="xMidYMid slice" '
                f'clip-path="url(#{clip})" href="{href}"/>'
            )
    return _text(mark)


def _text(words: Words) -> str:
    box, (anchor, share) = words.box, _ANCHORS[words.align]
    pitch = box.height / len(words.lines)
    baseline = box.y + (pitch + words.size * (fonts.ASCENT - fonts.DESCENT)) / 2
    lines = (
        _line(line, box.x + share * box.width, baseline + number * pitch, words)
        for number, line in enumerate(words.lines)
    )
    weight = ' font-weight="700"' if words.bold else ""
    font = f'font-size="{words.size:.4g}"{weight} fill="{words.ink}" text-anchor="{anchor}"'
    return f"<g {font}>{''.join(lines)}</g>"


def _line(line: str, x: float, y: float, words: Words) -> str:
    if is_right_to_left(words.lines[0]):  # an embedding, since renderers disagree on `direction`
        return f'<text x="{x:.5g}" y="{y:.5g}">\u202b{escape(plain(line))}\u202c</text>'
    if not _FOREIGN.search(line):
        link = f'<tspan fill="{words.link_ink}" text-decoration="underline">'
        tags = {BOLD: ('<tspan font-weight="700">', "</tspan>"), LINK: (link, "</tspan>")}
        return f'<text x="{x:.5g}" y="{y:.5g}">{tagged(escape(line), tags)}</text>'
    line = plain(line)
    # A text for each font, since resvg fails on joined emoji among other letters.
    x -= _ANCHORS[words.align][1] * words.size * ems(line, words.bold)
    texts = []
    for run in _RUN.finditer(line):
        family = (
            fonts.EMOJI_FAMILIES
            if run["emoji"]
            else fonts.CJK_FAMILIES
            if run["cjk"]
            else fonts.FAMILY
        )
        look = f'text-anchor="start" font-family="{family}, {fonts.FAMILIES}" xml:space="preserve"'
        texts.append(f'<text x="{x:.5g}" y="{y:.5g}" {look}>{escape(run[0])}</text>')
        x += words.size * ems(run[0], words.bold)
    return "".join(texts)


def _place(box: Box) -> str:
    return " ".join(f'{name}="{value:.5g}"' for name, value in box._asdict().items())


def _paint(fill: str, stroke: str) -> str:
    """Not every editor reads a colour of eight digits."""
    opacity = f' fill-opacity="{int(fill[7:], 16) / 255:.2f}"' if fill[7:] else ""
    return f'fill="{fill[:7]}"{opacity} stroke="{stroke}"'
