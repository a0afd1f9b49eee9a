"""What each kind of thing shows on its surface: ticks, rails, glyphs and pictures."""

import math
from collections.abc import Callable

from . import placeholders
from .filler import ICONS
from .icons import icon_named
from .lettering import ems
from .looks import EDGE, GLYPH, LINE, MUTED, PAPER, RAIL, SCREEN_BODY
from .marks import Box, Glyph, Line, Mark, Marks, Photo, Rect, Words
from .subject import Subject
from .surfaces import SCRIM, corner_radii, dims_the_rest, rule_side, surface

TICK, TRACK_WIDTH, TRACK_HEIGHT, STAR = 22, 44, 26, 30
SEGMENT_INSET, UNTICKED, GOLD = 4, "#9ca3af", "#f0a81c"


def paint(subject: Subject) -> list[Mark]:
    """All but its words."""
    behind = [Rect(subject.canvas, SCRIM)] if dims_the_rest(subject) else []
    marks: list[Mark] = [*behind, *_ground(subject)]
    if side := rule_side(subject):
        y = 0.5 if side == "top" else subject.box.height - 0.5
        marks.append(Line([(0, y), (subject.box.width, y)], LINE))
    return marks + ornaments(subject)


def _ground(subject: Subject) -> Marks:
    if rect := surface(subject):
        yield rect
        half = rect.box.height / 2
        for y, radius in zip((0, half), corner_radii(subject, rect.radius), strict=True):
            if radius < rect.radius:
                yield Rect(rect.box._replace(y=y, height=half), rect.fill)


def ornaments(subject: Subject) -> list[Mark]:
    if subject.picture:
        is_round = subject.look.name == "avatar"
        return [
            Photo(
                subject.box,
                subject.picture.href,
                subject.box.width / 2 if is_round else subject.radius,
            )
        ]
    painter = _PAINTERS.get(subject.look.name) or _PAINTERS.get(subject.look.kind)
    return list(painter(subject)) if painter else []


def _inner_glyph(subject: Subject) -> Marks:
    box, (left, right) = subject.box, subject.look.inset
    if subject.look.glyph and not subject.held and box.width > left + right:
        slot = Box(2 if left > right else box.width - 44, 0, 42, box.height)
        yield Glyph(slot.middle(18, 18), subject.look.glyph, MUTED)


def _stepper(subject: Subject) -> Marks:
    box = subject.box
    side = min(18, box.height, box.width / 3)
    for x, name in ((0, "minus"), (box.width * 2 / 3, "plus")):
        yield Glyph(
            Box(x, 0, box.width / 3, box.height).middle(side, side), name, subject.theme.accent
        )


def _tick(subject: Subject) -> Marks:
    mark, accent = subject.square(TICK), subject.accent
    mark = mark._replace(x=1 + subject.indent) if subject.box.width > 2 * TICK else mark
    edge = accent if subject.leads else UNTICKED
    if subject.look.name == "checkbox":
        yield Rect(mark, accent if subject.leads else PAPER, edge, 5)
        if subject.leads:
            yield Glyph(mark.middle(0.75 * mark.width, 0.75 * mark.width), "check", PAPER)
        return
    yield Rect(mark, PAPER, edge, mark.width / 2)
    if subject.leads:
        yield Rect(mark.middle(mark.width / 2, mark.width / 2), accent, radius=mark.width / 4)


def _switch(subject: Subject) -> Marks:
    box = subject.box
    scale = min(1, box.width / TRACK_WIDTH, box.height / TRACK_HEIGHT)
    track = box.middle(scale * TRACK_WIDTH, scale * TRACK_HEIGHT)
    track = track._replace(x=box.width - track.width - subject.indent)
    is_on, side = subject.leads, track.height
    yield Rect(track, subject.accent if is_on else EDGE, radius=side / 2)
    knob = Box(track.right - side if is_on else track.x, track.y, side, side)
    yield Rect(knob.middle(0.77 * side, 0.77 * side), PAPER, radius=side / 2)


def _track(subject: Subject) -> Marks:
    box, name = subject.box, subject.look.name
    if subject.text and name == "divider":  # it parts around its words
        half = max(0, box.width - ems(subject.text, False) * SCREEN_BODY - 16) / 2
        yield from (Rect(Box(x, box.height / 2, half, 1), LINE) for x in (0, box.width - half))
        return
    if name == "meter":
        box = box.inset(0, 0, SCREEN_BODY * ems("100%", False) + 8, 0)
    elif subject.text:
        box = box.inset(0, max(0, box.height - RAIL), 0, 0)
    theme, share = subject.theme, subject.share
    empty, full = (theme.paler(0.35), PAPER) if subject.on_accent else (LINE, theme.accent)
    rail = box.middle(box.width, min({"divider": 1, "slider": 4}.get(name, 8), box.height))
    yield Rect(rail, empty, radius=rail.height / 2)
    if name != "divider":
        yield Rect(rail._replace(width=share * box.width), full, radius=rail.height / 2)
    if name == "slider":
        knob = box.middle(*subject.square(18)[2:])
        yield Rect(knob._replace(x=share * (box.width - knob.width)), full, radius=knob.width / 2)


def _quote(subject: Subject) -> Marks:
    yield Rect(subject.box._replace(width=3), EDGE)


def _pager(subject: Subject) -> Marks:
    dot = subject.square(min(8, subject.box.width / 5))
    for place in (-1, 0, 1):
        moved = dot._replace(x=dot.x + 2 * place * dot.width)
        yield Rect(moved, subject.accent if place < 0 else EDGE, radius=dot.width / 2)


def _icon(subject: Subject) -> Marks:
    is_fab, whole, theme = subject.look.name == "fab", subject.square(math.inf), subject.theme
    unnamed = "plus" if is_fab else subject.random.choice(ICONS)
    name = icon_named(subject.text) if subject.text else unnamed
    if subject.is_lit is not None:
        yield _star(subject.square(min(STAR, 0.9 * whole.width)), GOLD if subject.is_lit else EDGE)
        return
    if is_fab or subject.surface == "accent":
        disc, ink = subject.accent, PAPER
    elif subject.surface == "soft":
        disc, ink = theme.paler(0.85), theme.accent
    else:
        side = min(0.9 * whole.width, max(GLYPH, whole.width * 0.55))
        yield Glyph(subject.square(side), name, subject.ink)
        return
    yield Rect(whole, disc, radius=whole.width / 2)
    yield Glyph(subject.square(whole.width / 2), name, ink)


def _star(box: Box, fill: str) -> Line:
    """Its ten corners are by turns far from its middle and near."""
    radii = [box.width / 2, box.width / 4] * 5
    x, y = box.centre_x, box.y + 0.54 * box.height
    angles = (corner * math.tau / 10 for corner in range(10))
    points = [
        (x + r * math.sin(a), y - r * math.cos(a)) for r, a in zip(radii, angles, strict=True)
    ]
    return Line([*points, points[0]], fill, 1.5, fill)


def _portrait(subject: Subject) -> Marks:
    whole, is_logo, theme = subject.square(math.inf), subject.look.name == "logo", subject.theme
    is_solid = is_logo and not subject.on_accent
    fill, ink = (theme.accent, PAPER) if is_solid else (theme.paler(0.85), theme.accent)
    yield Rect(whole, fill, radius=whole.width / (4 if is_logo else 2))
    names = [word for word in subject.text.split() if word[0].isupper()]
    if initials := "".join(name[0] for name in names[: 1 if is_logo else 2]):
        yield Words(
            whole, [initials], whole.width * (0.56 if is_logo else 0.38), True, ink, "center"
        )
    else:
        yield Glyph(subject.square(0.55 * whole.width), subject.look.glyph, ink)


def _tabs(subject: Subject) -> Marks:
    if not subject.current:
        return
    cell = subject.box._replace(x=subject.current.x, width=subject.current.width)
    if strip := surface(subject):
        yield Rect(
            cell.inset(*[SEGMENT_INSET] * 4), PAPER, radius=max(0, strip.radius - SEGMENT_INSET)
        )
    else:
        yield Rect(cell.inset(0, cell.height - 2, 0, 0), subject.theme.accent)


def _navigation(subject: Subject) -> Marks:
    if not (subject.held or subject.text):
        step, side = subject.box.width / 4, min(GLYPH, subject.box.height)
        for place, name in enumerate(("house", "search", "bell", "user")):
            cell = Box(place * step, 0, step, subject.box.height)
            yield Glyph(cell.middle(side, side), name, MUTED if place else subject.theme.accent)


_PAINTERS: dict[str, Callable[[Subject], Marks]] = {
    "field": _inner_glyph, "advertisement": _inner_glyph,
    "stepper": _stepper, "checkbox": _tick, "radio": _tick, "switch": _switch,
    "track": _track, "pager": _pager, "icon": _icon, "portrait": _portrait,
    "picture": placeholders.picture, "chart": placeholders.chart, "map": placeholders.map_view,
    "calendar": placeholders.month, "quote": _quote, "tabs": _tabs, "navigation": _navigation,
}  # fmt: skip
