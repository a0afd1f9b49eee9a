"""The fill and border that each kind of thing lies on."""

from collections.abc import Callable

from .looks import CHIP_HEIGHT, EDGE, LINE, PAPER, SURFACE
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
        return None if subject.box.height > subject.box.width else "top"
    if look.name == "item" and subject.surface == "none":
        return "bottom" if subject.is_followed else None
    is_bare = look.name in ("tabs", "item") and subject.surface in (None, "none")
    return "bottom" if is_bare or look.name == "toolbar" else None


def dims_the_rest(subject: Subject) -> bool:
    return subject.look.kind == "overlay" and subject.surface != "soft"


def _control_radius(subject: Subject) -> float:
    box = subject.box
    is_oblong = subject.look.kind == "button" or box.width > 1.6 * box.height
    is_pill = "pills" in subject.theme.traits and is_oblong and box.height < TALLEST_PILL
    return box.height / 2 if is_pill else min(subject.radius, 12)


def _button(subject: Subject) -> Rect:
    theme, radius = subject.theme, _control_radius(subject)
    if subject.on_accent:
        return Rect(subject.box, PAPER if subject.leads else NONE, PAPER, radius)
    if subject.leads:
        return Rect(subject.box, theme.accent, NONE, radius)
    if theme.cards == "grey":
        return Rect(subject.box, theme.tint, NONE, radius)
    return Rect(subject.box, PAPER, theme.paler(0.55), radius)


def _field(subject: Subject) -> Rect:
    """It is grey only where it lies on white."""
    is_filled = "filled" in subject.theme.traits
    is_grey = is_filled and (not subject.holder or subject.holder_surface == "none")
    return Rect(
        subject.box, *((SURFACE, LINE) if is_grey else (PAPER, EDGE)), _control_radius(subject)
    )


def _chip(subject: Subject) -> Rect:
    box = subject.box.middle(subject.box.width, min(CHIP_HEIGHT, subject.box.height))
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
    return Rect(subject.box, fill, stroke, subject.radius)


def _row(subject: Subject) -> Rect | None:
    return None if subject.surface in (None, "none") else _card(subject)


def _option(subject: Subject) -> Rect | None:
    box = _row(subject)
    is_chosen = subject.leads and subject.look.name != "switch"
    return box._replace(stroke=subject.theme.accent) if box and is_chosen else box


def _bar(subject: Subject) -> Rect:
    fills = {"accent": subject.theme.accent, "none": PAPER}
    return Rect(subject.box, fills.get(subject.surface or "", SURFACE), NONE, subject.radius)


def _tabs(subject: Subject) -> Rect | None:
    is_strip = subject.surface == "soft"
    return Rect(subject.box, "#eceef2", NONE, _control_radius(subject)) if is_strip else None


def _drawer(subject: Subject) -> Rect:
    return Rect(subject.box, *((PAPER, EDGE) if dims_the_rest(subject) else (SURFACE, LINE)))


_FILLS: dict[str, Callable[[Subject], Rect | None]] = {
    "button": _button,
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
