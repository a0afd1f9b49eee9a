"""SVG with a named layer for each element, as Figma, Illustrator and Inkscape read them."""

import re
from html import escape

from ..layout import Layout
from .appearance import colour, label_size, picture_size, shapes


def to_svg(layout: Layout) -> str:
    width, height = size = picture_size(layout)
    font = label_size(size)
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" '
        'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" font-size="{font}" style="background:#fff;outline:1px solid #ddd">'
    ]
    for shape in shapes(layout, size):
        ink, label = colour(shape.type), escape(shape.label)
        layer = re.sub(r"\W+", "-", f"_{shape.label}-{shape.number}", flags=re.ASCII)
        layer = layer[1:] if layer[1].isalpha() else layer  # an id cannot start with a digit
        shown = shape.caption(font)
        lines += [
            f'<g id="{layer}" inkscape:groupmode="layer" inkscape:label="{label}">',
            f"<title>{label}</title>",
            f'<rect x="{shape.x}" y="{shape.y}" width="{shape.width}" height="{shape.height}" '
            f'fill="{ink}" fill-opacity="0.15" stroke="{ink}" stroke-width="{font / 8}"/>',
            f'<text x="{shape.x + font / 4:.2f}" y="{shape.y + min(font, shape.height * 0.9):.2f}" '
            f'fill="{ink}">{escape(shown)}</text>',
            "</g>",
        ]
    return "\n".join([*lines, "</svg>\n"])
