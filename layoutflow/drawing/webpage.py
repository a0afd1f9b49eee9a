"""A page of HTML and CSS that scales with its window, with a fitting tag for each element."""

from html import escape

from ..layout import Layout
from .appearance import colour, look, picture_size, shapes

_TAGS = {
    "button": "<button {}>{}</button>",
    "input": '<input {} placeholder="{}">',
    "checkbox": '<label {}><input type="checkbox">{}</label>',
    "radio": '<label {}><input type="radio">{}</label>',
    "switch": '<label {}><input type="checkbox" role="switch">{}</label>',
    "slider": '<input {} type="range" aria-label="{}">',
    "bar": "<header {}>{}</header>",
    "tabs": "<nav {}>{}</nav>",
    "heading": "<h2 {}>{}</h2>",
    "text": "<p {}>{}</p>",
    "picture": "<figure {}>{}</figure>",
    "panel": "<section {}>{}</section>",
}
_STYLE = """\
body { margin: 0; padding: 16px; background: #e5e7eb; }
main { position: relative; margin: auto; background: #fff; overflow: hidden; }
main > * {
  position: absolute; box-sizing: border-box; margin: 0; padding: 0 4px; overflow: hidden;
  font: 12px/1.2 system-ui, sans-serif; border: 1px solid;
  background: color-mix(in srgb, currentColor 12%, transparent);
}"""


def to_html(layout: Layout) -> str:
    width, height = size = picture_size(layout)
    rules = [f"main {{ max-width: {width}px; aspect-ratio: {width} / {height}; }}"]
    stacked = list(shapes(layout, size))
    for depth, shape in enumerate(stacked):
        rules.append(
            f"#element-{shape.number} {{ left: {shape.x / width:.3%}; top: {shape.y / height:.3%}; "
            f"width: {shape.width / width:.3%}; height: {shape.height / height:.3%}; "
            f"z-index: {depth}; color: {colour(shape.type)}; }}"
        )
    tags = [
        _TAGS.get(look(shape.type), "<div {}>{}</div>").format(
            f'id="element-{shape.number}" data-type="{escape(shape.type)}"',
            escape(shape.text or shape.label),
        )
        for shape in sorted(stacked, key=lambda shape: (shape.y, shape.x))  # reading order
    ]
    head = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">'
    parts = [
        "<!doctype html>",
        head,
        "<title>Layout</title>",
        "<style>",
        _STYLE,
        *rules,
        "</style>",
    ]
    return "\n".join([*parts, "<main>", *tags, "</main>\n"])
