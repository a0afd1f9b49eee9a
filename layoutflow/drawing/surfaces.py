"""The fill and border that each kind of thing lies on."""

from collections.abc import Callable

from .looks import EDGE, LINE, PAPER, SLIM, SURFACE
from .marks import NONE, Rect
from .subject import Subject

SCRIM = "#11182766"
TALLEST_PILL = 64


def surface(subject: Subject) -> Rect | None:
    fill = _FILLS.get(subject.look.name) or _FILLS.get(subject.look.kind)
    return fill(subject) if fill else None


def rule_side(subject: Subject) -> str | None:
    """The edge that has a hairline."""
    look = subject.look
    if look.name in ("navigation", "footer"):
        return None if subject.box.height > subject.box.width or _floats(subject) else "top"
    if subject.surface == "ruled":
        return "bottom"
    if subject.is_joined or (look.name == "item" and subject.surface == "none"):
        return "bottom" if subject.is_followed else None
    is_bare = look.name in ("tabs", "item") and subject.surface in (None, "none")
    return "bottom" if is_bare or (look.name == "toolbar" and subject.surface != "accent") else None


def _floats(bar: Subject) -> bool:
    return bar.look.name == "navigation" and "floating" in bar.theme.traits and not bar.bleeds


def corner_radii(subject: Subject, radius: float) -> tuple[float, float]:
    """At its top and at its bottom. They are square where it joins a neighbour."""
    if not subject.is_joined:
        return radius, radius
    return 0 if subject.follows else radius, 0 if subject.is_followed else radius


def dims_the_rest(subject: Subject) -> bool:
    return subject.look.kind == "overlay" and subject.surface != "soft"


def _control_radius(subject: Subject) -> float:
    box = subject.box
    is_oblong = box.width > (1.3 if subject.look.kind == "button" else 1.6) * box.height
    is_pill = "pills" in subject.theme.traits and is_oblong and box.height < TALLEST_PILL
    return box.height / 2 if is_pill else min(subject.radius, 12)


def _control(subject: Subject, fill: str, stroke: str) -> Rect:
    """In a row of a list or in a toolbar, it shows less high than it is to the finger."""
    box, holder = subject.box, subject.holder
    is_slim = holder and holder.name in ("item", "toolbar") and not subject.held
    if is_slim and SLIM < box.height <= subject.theme.control:
        box = box.middle(box.width, SLIM)
    return Rect(box, fill, stroke, min(_control_radius(subject), box.height / 2))


def _button(subject: Subject) -> Rect:
    theme = subject.theme
    if subject.on_accent:
        return _control(subject, PAPER if subject.leads else NONE, PAPER)
    if subject.leads:
        return _control(subject, theme.accent, NONE)
    if theme.cards == "grey":
        return _control(subject, theme.tint, NONE)
    return _control(subject, PAPER, theme.paler(0.55))


def _value(subject: Subject) -> Rect:
    theme = subject.theme
    return _control(
        subject, *((theme.paler(0.82), theme.accent) if subject.leads else (PAPER, EDGE))
    )


def _choice(subject: Subject) -> Rect | None:
    """Of a menu."""
    box = subject.box.inset(0, 2, 0, 2)
    return Rect(box, subject.theme.tint, NONE, _control_radius(subject)) if subject.leads else None


def _field(subject: Subject) -> Rect:
    """It is grey only where it lies on white."""
    is_filled = "filled" in subject.theme.traits
    is_grey = is_filled and (not subject.holder or subject.holder_surface == "none")
    colours = (SURFACE, LINE) if is_grey else (PAPER, EDGE)
    return _control(subject, *colours)


def _chip(subject: Subject) -> Rect:
    box = subject.box.middle(subject.box.width, min(SLIM, subject.box.height))
    colours = (subject.theme.tint, subject.theme.accent) if subject.leads else (PAPER, EDGE)
    return Rect(box, *colours, box.height / 2)


def _card(subject: Subject) -> Rect:
    theme = subject.theme
    fill, stroke = {
        "grey": (SURFACE, LINE),
        "outlined": (PAPER, EDGE),
        "tinted": (theme.paler(0.94), NONE),
    }[theme.cards]
    if subject.surface == "accent":
        fill, stroke = theme.accent, NONE
    elif subject.side == "right":  # one's own side of a conversation
        fill, stroke = theme.paler(0.82), NONE
    elif subject.holder and subject.holder.kind in ("panel", "overlay"):
        fill, stroke = PAPER, LINE
    is_chosen = subject.current and subject.look.kind == "panel"
    return Rect(subject.box, fill, theme.accent if is_chosen else stroke, subject.radius)


def _row(subject: Subject) -> Rect | None:
    if subject.surface in (None, "none"):
        return None
    box = _card(subject)
    return box._replace(stroke=NONE) if "joined" in subject.theme.traits else box


def _option(subject: Subject) -> Rect | None:
    box = _row(subject)
    is_chosen = subject.leads and subject.look.name != "switch" and not subject.is_joined
    return box._replace(stroke=subject.theme.accent) if box and is_chosen else box


def _bar(subject: Subject) -> Rect:
    if _floats(subject) and subject.box.width > subject.box.height:
        return Rect(subject.box, SURFACE, LINE, subject.box.height / 2)
    fills = {"accent": subject.theme.accent, "none": PAPER}
    return Rect(subject.box, fills.get(subject.surface or "", SURFACE), NONE, subject.radius)


def _band(subject: Subject) -> Rect | None:
    fills = {"accent": subject.theme.accent, "soft": subject.theme.tint}
    return Rect(subject.box, fills[subject.surface]) if subject.surface in fills else None


def _tabs(subject: Subject) -> Rect | None:
    is_strip = subject.surface == "soft"
    return Rect(subject.box, "#eceef2", NONE, _control_radius(subject)) if is_strip else None


def _drawer(subject: Subject) -> Rect:
    return Rect(subject.box, *((PAPER, EDGE) if dims_the_rest(subject) else (SURFACE, LINE)))


_FILLS: dict[str, Callable[[Subject], Rect | None]] = {
    "button": _button,
    "option": _value,
    "choice": _choice,
    "heading": _band,
    "subheading": _band,
    "field": _field,
    "stepper": _field,
    "chip": _chip,
    "panel": _card,
    "item": _row,
    "toggle": _option,
    "bar": _bar,
    "tabs": _tabs,
    "drawer": _drawer,
    "overlay": lambda subject: Rect(subject.box, PAPER, EDGE, subject.radius),
    "box": lambda subject: Rect(subject.box, PAPER, EDGE, subject.radius),
    "advertisement": lambda subject: Rect(subject.box, "#fdf8ec", "#eedfb8", subject.radius),
    "badge": lambda subject: Rect(subject.box, subject.theme.tint, NONE, subject.box.height / 2),
    "code": lambda subject: Rect(subject.box, SURFACE, NONE, subject.radius),
}
