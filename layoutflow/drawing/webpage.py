"""A web page to start from: semantic tags in flex and grid boxes, which follow the window's size."""

from collections.abc import Sequence

from ..layout import Layout
from . import fonts
from .cast import Cast
from .flex import Frame, fill
from .flex_styles import Styles, arranging, placings
from .looks import EDGE, INK, LINE, SURFACE, VISUALS
from .marks import Box
from .svg import to_svg
from .tags import Tag, tag_of, words_tag

_BASE = f"""\
*:where(:not(svg *)) {{ font: inherit; }}
* {{ box-sizing: border-box; margin: 0; padding: 0; min-width: 0; border: 0; }}
body {{ font-family: {fonts.FAMILIES}; color: {INK}; overflow-wrap: anywhere; accent-color: var(--accent); }}
input, textarea {{ background: none; color: inherit; }}
input::placeholder, textarea::placeholder {{ color: inherit; opacity: 1; }}
input:is([type="checkbox"], [type="radio"]) {{
  flex: none; width: 22px; height: 22px;
}}
input[role="switch"][type] {{
  appearance: none; width: 44px; height: 26px; border-radius: 13px;
  background: radial-gradient(circle at 13px, #fff 10px, {EDGE} 11px);
}}
input[role="switch"][type]:checked {{
  background: radial-gradient(circle at 31px, #fff 10px, var(--accent) 11px);
}}
progress {{ appearance: none; height: 8px; margin-block: 4px; border-radius: 4px; overflow: hidden; }}
progress, ::-webkit-progress-bar {{ background: {LINE}; }}
::-webkit-progress-value {{ background: var(--accent); }}
::-moz-progress-bar {{ background: var(--accent); }}
a {{ text-decoration: none; }}
:is(p, li, td, blockquote) a {{ color: var(--accent); text-decoration: underline; }}
strong {{ font-weight: 700; }}
svg, img {{ display: block; flex: none; }}
ul, ol {{ padding-left: 1.5em; }}
li + li {{ margin-top: 0.25em; }}
table {{ border-collapse: collapse; }}
th, td {{ padding: 0.4em 0.45em; text-align: start; vertical-align: top; border-bottom: 1px solid {LINE}; }}
th {{ font-weight: 700; background: {SURFACE}; }}"""


def to_html(layout: Layout, style: str = "mockup") -> str:
    if style != "mockup":
        return _document("", to_svg(layout, style))
    page = _Page(Cast(layout))
    body = page.body()
    accent = f":root {{ --accent: {page.cast.theme.accent}; }}"
    return _document("\n".join([page.font_faces(), accent, _BASE, *page.rules()]), body)


def _document(css: str, body: str) -> str:
    head = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">'
    return f"<!doctype html>\n{head}\n<title>Layout</title>\n<style>\n{css}\n</style>\n{body}\n"


class _Page:
    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.classes: dict[tuple[str, str], str] = {}  # like elements share one

    def font_faces(self) -> str:
        text = " " + "".join(self.cast.texts)
        return fonts.font_faces(text, text)

    def rules(self) -> list[str]:
        return [f".{name} {{ {declarations} }}" for (_, declarations), name in self.classes.items()]

    def body(self) -> str:
        cast, sheet = self.cast, Box(0, 0, self.cast.sheet.width, self.cast.sheet.height)
        outermost = cast.held(None)
        floating = [self._frame(index) for index in outermost if index in cast.floating]
        flowing = [self._frame(index) for index in outermost if index not in cast.floating]
        root = fill(Frame(sheet), flowing, cast.sheet.is_page) if flowing else Frame(sheet)
        styles = {"position": "relative", "margin": "auto", "max-width": f"{sheet.width:g}px"}
        styles |= {
            "min-height": f"{sheet.height:g}px"
            if cast.sheet.is_page
            else f"min(100vh, {sheet.height:g}px)"
        }
        over = (
            placings(Frame(sheet, flow="free", children=floating), self._stretches)
            if floating
            else []
        )
        layers = [
            line
            for frame, place in zip(floating, over, strict=True)
            for line in self._lines(frame, place)
        ]
        return "\n".join(self._lines(root, styles, Tag("main", "page"), layers))

    def _frame(self, index: int) -> Frame:
        cast = self.cast
        frame, contents = Frame(cast.boxes[index], index), [*map(self._frame, cast.held(index))]
        wording = cast.wording(index, cast.subject(index)) if contents else None
        if wording:
            area = wording.area._replace(
                x=frame.box.x + wording.area.x, y=frame.box.y + wording.area.y
            )
            contents.append(
                Frame(area.middle(area.width, min(area.height, 1.5 * wording.size)), words_of=index)
            )
        return fill(frame, contents) if contents else frame

    def _stretches(self, frame: Frame) -> bool:
        """Whether more width is of use to it."""
        if frame.element is None:
            return frame.words_of is not None or any(map(self._stretches, frame.children))
        look = self.cast.looks[frame.element]
        is_thumbnail = look.kind in VISUALS and frame.box.width < 100
        return not (
            look.kind in ("icon", "portrait", "pager", "link")
            or is_thumbnail
            or frame.box.width < 50
        )

    def _lines(
        self, frame: Frame, placing: Styles, tag: Tag | None = None, more: Sequence[str] = ()
    ) -> list[str]:
        if frame.element is not None:
            tag = tag_of(self.cast, frame.element)
        elif frame.words_of is not None:
            tag = words_tag(self.cast, frame.words_of)
        tag = tag or Tag("div", frame.flow)
        styles = dict(tag.styles) | (arranging(frame) if frame.children else {}) | placing
        opening = f'<{tag.name} class="{self._class(tag.kind, styles)}"{tag.attributes}>'
        places = placings(frame, self._stretches) if frame.children else []
        inner = [
            line for pair in zip(frame.children, places, strict=True) for line in self._lines(*pair)
        ]
        closing = "" if tag.name in ("input", "img", "hr") else f"</{tag.name}>"
        if not (inner or more):
            return [opening + tag.content + closing]
        return [opening + tag.content, *(f"  {line}" for line in (*inner, *more)), closing]

    def _class(self, kind: str, styles: Styles) -> str:
        declarations = " ".join(f"{name}: {value};" for name, value in styles.items())
        number = 1 + sum(other == kind for other, _ in self.classes)
        return self.classes.setdefault(
            (kind, declarations), kind if number == 1 else f"{kind}-{number}"
        )
