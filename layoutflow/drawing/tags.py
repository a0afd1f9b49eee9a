"""The HTML tag of each kind of thing, styled as the mock-up paints it."""

from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from .cast import Cast
from .flex_styles import Styles, px
from .lettering import cells_of, figure_columns, items_of
from .looks import CONTROLS, EDGE, HOLDERS, LINE, PADDED, PAPER, PROSE, RAIL, VISUALS
from .marks import NONE, Glyph
from .painters import ornaments
from .spans import BOLD, LINK, plain, tagged
from .subject import Subject
from .surfaces import SCRIM, corner_radii, dims_the_rest, rule_side, surface
from .svg import markup
from .wording import Wording, word_marks, wording_of

_NAMES = {
    "heading": "h1", "title": "h2", "subheading": "h3", "subtitle": "h4",
    "quote": "blockquote", "toolbar": "header", "footer": "footer",
    "tabs": "nav", "navigation": "nav", "drawer": "aside", "dialog": "section", "item": "article",
    "text": "p", "panel": "section", "button": "button", "link": "a", "toggle": "label",
    "field": "label", "list": "ul", "table": "table", **dict.fromkeys(VISUALS, "figure"),
}  # fmt: skip
_ATTRIBUTES = {"link": ' href="#"', "choice": ' href="#"', "dialog": ' role="dialog"'}
_SPANS = {BOLD: ("<strong>", "</strong>"), LINK: ('<a href="#">', "</a>")}
_INPUTS = {
    "checkbox": 'type="checkbox"', "radio": 'type="radio"',
    "switch": 'type="checkbox" role="switch"', "slider": 'type="range"',
    "password": 'type="password"', "search": 'type="search"',
}  # fmt: skip


class Tag(NamedTuple):
    name: str
    kind: str  # names its class
    styles: Mapping[str, str] = {}
    attributes: str = ""
    content: str = ""  # markup


def tag_of(cast: Cast, index: int) -> Tag:
    subject = cast.subject(index)
    look, wording = subject.look, cast.wording(index, subject)
    name = _NAMES.get(look.name) or _NAMES.get(look.kind, "div")
    attributes = f' id="element-{index}"{_ATTRIBUTES.get(look.name, "")}'
    styles = _surface(subject)
    if subject.held:
        styles |= {"min-height": px(subject.box.height)} if look.kind != "panel" else {}
        return Tag(
            name if name not in ("p", "ul", "table") else "div",
            look.name,
            styles,
            attributes,
            _backdrop(subject, styles),
        )
    if look.kind in PROSE | CONTROLS | HOLDERS and (wording or look.kind in CONTROLS):
        return _worded(Tag(name, look.name, styles, attributes), subject, wording)
    return _wordless(Tag(name, look.name, styles, attributes), subject)


def words_tag(cast: Cast, index: int) -> Tag:
    """For a holder's own words."""
    subject = cast.subject(index)
    wording = cast.wording(index, subject)
    assert wording
    name = "h1" if subject.look.name == "toolbar" else "span"
    return Tag(name, "words", _type(subject, wording), ' dir="auto"', _text(wording.text))


def _surface(subject: Subject) -> Styles:
    styles = {}
    if rect := surface(subject):
        top, bottom = map(px, corner_radii(subject, rect.radius))
        radii = top if top == bottom else f"{top} {top} {bottom} {bottom}"
        styles = {"background": rect.fill} | ({"border-radius": radii} if rect.radius else {})
        shadows = [f"inset 0 0 0 1px {rect.stroke}"] * (rect.stroke != NONE)
        shadows += [f"0 0 0 100vmax {SCRIM}"] * dims_the_rest(subject)
        styles |= {"box-shadow": ", ".join(shadows)} if shadows else {}
        if rect.box.y:  # it shows less high than it is to the finger
            styles |= {
                "border-block": f"{px(rect.box.y)} solid transparent",
                "background-clip": "padding-box",
            }
    if subject.on_accent and subject.look.kind in ("toggle", "track"):
        styles["--accent"] = subject.accent
    if side := rule_side(subject):
        styles["box-shadow"] = f"inset 0 {1 if side == 'top' else -1}px {LINE}"
    if subject.leads and subject.holder and subject.holder.name == "tabs":
        underlined = {"text-decoration": "underline 2px", "text-underline-offset": "0.9em"}
        raised = {
            "background": PAPER,
            "box-shadow": f"0 0 0 7px {PAPER}",
            "border-radius": "4px",
            "clip-path": "inset(-7px 4px round 8px)",
        }
        styles |= raised if subject.holder_surface == "soft" else underlined
    return styles


def _type(subject: Subject, wording: Wording) -> Styles:
    styles = {
        "font-size": px(wording.size),
        "line-height": f"{subject.look.leading:g}",
        "color": subject.ink,
    }
    return (
        styles
        | ({"font-weight": "700"} if subject.look.bold else {})
        | {"text-align": wording.align}
    )


def _worded(tag: Tag, subject: Subject, wording: Wording | None) -> Tag:
    look, text = subject.look, wording.text if wording else ""
    styles = dict(tag.styles) | (_type(subject, wording) if wording else {})
    if look.kind != "table":
        styles["min-height"] = px(subject.box.height)
    if look.kind == "list":
        items = items_of(text)
        content = "".join(f"<li>{_text(item)}</li>" for _, item in items)
        return tag._replace(name="ol" if items[0][0] else "ul", styles=styles, content=content)
    if look.kind == "table":
        return tag._replace(styles=styles, content=_table(text))
    if look.kind == "text":
        if any(look.inset):
            styles["padding"] = (
                f"{px(PADDED.get(look.name, 0) / 2)} {px(look.inset[1])} 0 {px(look.inset[0])}"
            )
        styles |= {} if subject.starts_at_top else {"align-content": "center"}
        styles |= {"box-shadow": f"inset 3px 0 {EDGE}"} if look.name == "quote" else {}
        return tag._replace(
            styles=styles, attributes=tag.attributes + ' dir="auto"', content=_text(text)
        )

    inset = (
        subject.indent
        if look.kind == "toggle"
        else min(*look.inset, wording.area.x if wording else 12)
    )
    styles |= {
        "display": "flex",
        "align-items": "center",
        "gap": "12px" if look.kind == "toggle" else "8px",
        "padding": f"0 {px(inset)}",
    }
    at_right = look.name == "switch" and ("space-between" if text else "end")
    styles |= {"justify-content": at_right or styles.get("text-align", "left")}
    content = f'<span dir="auto">{_text(text)}</span>' if text else ""
    if look.kind == "toggle":
        checked = " checked" * subject.leads
        group = f' name="choice-{subject.first_radio}"' * (look.name == "radio")
        control = f"<input {_INPUTS[look.name]}{group}{checked}>"
        content = content + control if look.name == "switch" else control + content
    elif look.kind == "field":
        content = _field(subject, text)
    return tag._replace(styles=styles, content=content)


def _field(subject: Subject, text: str) -> str:
    look, hint = subject.look, f'placeholder="{escape(text)}" aria-label="{escape(text)}"'
    if look.name == "textarea":
        return (
            f'<textarea {hint} style="flex: 1; align-self: stretch; padding-top: 12px"></textarea>'
        )
    entry = (
        f'<input {_INPUTS.get(look.name, "")} {hint} size="1" style="flex: 1; align-self: stretch">'
    )
    glyphs = [
        mark._replace(box=mark.box._replace(x=0, y=0))
        for mark in ornaments(subject)
        if isinstance(mark, Glyph)
    ]
    icon = (
        f'<svg width="18" height="18" aria-hidden="true">{markup(glyphs)}</svg>' if glyphs else ""
    )
    return icon + entry if look.inset[0] > look.inset[1] else entry + icon


def _wordless(tag: Tag, subject: Subject) -> Tag:
    look, box, label = subject.look, subject.box, escape(plain(subject.text) or subject.look.name)
    styles = dict(tag.styles)
    if look.kind == "track" and subject.text and look.name != "divider":
        value, block = round(100 * subject.share), "display: block; width: 100%"
        rail = f'<input {_INPUTS["slider"]} value="{value}" style="{block}; height: {RAIL}px">'
        rail = (
            rail
            if look.name == "slider"
            else f'<progress value="{value}" max="100" style="{block}"></progress>'
        )
        styles |= {
            "min-height": px(box.height),
            "font-size": "0.88em",
            "color": look.ink,
        }
        if look.name == "meter":
            styles |= {
                "display": "flex",
                "align-items": "center",
                "gap": "8px",
                "white-space": "pre",
            }
        content = (
            rail + f'<span style="flex: none">{label}</span>'
            if look.name == "meter"
            else label + rail
        )
        return tag._replace(name="label", styles=styles, content=content)
    if look.name == "divider" and subject.text:
        return tag._replace(
            name="p",
            styles={"text-align": "center", "font-size": "0.82em", "color": look.ink},
            content=label,
        )
    if look.name == "slider":
        styles |= {"height": px(box.height)}
        return tag._replace(
            name="input",
            styles=styles,
            attributes=f'{tag.attributes} {_INPUTS["slider"]} aria-label="{label}"',
        )
    keeps_shape = look.kind in ("icon", "portrait", "picture", "chart", "map")
    styles |= (
        {"aspect-ratio": f"{box.width:.5g} / {box.height:.5g}"}
        if keeps_shape
        else {"height": px(box.height)}
    )
    if subject.picture:
        radius = "50%" if look.name == "avatar" else px(subject.radius)
        styles |= {"object-fit": "cover", "border-radius": radius, "max-width": "100%"}
        return tag._replace(
            name="img",
            styles=styles,
            attributes=f'{tag.attributes} alt="{label}" src="{subject.picture.href}"',
        )
    return tag._replace(
        styles=styles, content=_drawing(subject, f'role="img" aria-label="{label}"')
    )


def _drawing(subject: Subject, attributes: str) -> str:
    marks, box = ornaments(subject), subject.box
    description = wording_of(subject, None, None) if subject.look.kind in VISUALS else None
    marks += word_marks(subject, description) if description else ()
    fit = (
        "none"
        if subject.look.kind == "track"
        else "xMidYMid slice"
        if subject.look.kind in VISUALS
        else "xMidYMid"
    )
    size = f'width="100%" height="100%" viewBox="0 0 {box.width:g} {box.height:g}"'
    return (
        f'<svg {size} preserveAspectRatio="{fit}" {attributes}>{markup(marks)}</svg>'
        if marks
        else ""
    )


def _backdrop(subject: Subject, styles: Styles) -> str:
    """A picture that holds other things lies behind them."""
    if subject.look.kind not in VISUALS:
        return ""
    styles |= {"position": "relative", "isolation": "isolate"}
    return _drawing(subject, 'aria-hidden="true" style="position: absolute; inset: 0; z-index: -1"')


def _table(text: str) -> str:
    rows = cells_of(text)
    sides = dict.fromkeys(figure_columns(rows), ' style="text-align: end"')

    def line(row: list[str], tag: str) -> str:
        return "".join(
            f"<{tag}{sides.get(at, '')}>{_text(cell)}</{tag}>" for at, cell in enumerate(row)
        )

    return "".join(
        f"<tr>{line(row, 'td' if number else 'th')}</tr>" for number, row in enumerate(rows)
    )


def _text(text: str) -> str:
    return tagged(escape(text), _SPANS).replace("\n", "<br>")
