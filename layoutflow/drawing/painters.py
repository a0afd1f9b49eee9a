"""How each kind of thing looks in a mock-up."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from .filler import ICONS
from .icons import icon_named
from .lettering import ems
from .looks import (
    ACCENT,
    EDGE,
    FILLED_BAR,
    FILLED_CONTROL,
    GLYPH,
    LINE,
    MUTED,
    OPEN_BAR,
    PADDED,
    PAPER,
    RADIUS,
    RAIL,
    ROUND_CONTROL,
    SCREEN_BODY,
    SURFACE,
    TINT,
    Look,
)
from .marks import NONE, Box, Glyph, Line, Mark, Photo, Rect
from .pictures import Picture

# A placeholder's sky, far hill and near hill.
SCENERY = (
    ("#e3e9f7", "#c5d1ec", "#a9b9e0"), ("#e2f0ec", "#c0ded5", "#a0cbbd"),
    ("#f6ebe2", "#ecd3bf", "#dfb99d"), ("#eee6f5", "#d9c9e9", "#c3addb"),
)  # fmt: skip
LAND, PARK, WATER, SCRIM, SERIES = "#eef0ec", "#d7e8d2", "#cfe2f3", "#11182766", "#a5a9f5"
TICK, TRACK_WIDTH, TRACK_HEIGHT = 22, 44, 26


@dataclass
class Subject:
    """An element, and what its surroundings mean for its look."""

    look: Look
    box: Box  # its own, so x and y are 0
    canvas: Box  # from there
    text: str
    picture: Picture | None
    holder: Look | None
    held: list[Box]
    current: Box | None  # the one of those that leads
    side: str | None  # that it was asked to keep to
    on_accent: bool  # it is in a bar of that colour
    leads: bool  # it is the primary button, the current tab, or an option that is chosen
    stands_alone: bool  # nothing is beside it
    on_page: bool
    random: Random

    @property
    def radius(self) -> float:
        """What runs from edge to edge has square corners."""
        bleeds = self.box.width > self.canvas.width - 1 or self.on_page
        return 0 if bleeds else min(RADIUS, self.box.width / 4, self.box.height / 4)

    @property
    def is_boxed(self) -> bool:
        """A list's row that keeps clear of the sheet's edges, and its content clear of its own."""
        insets = [min(held.x, self.box.width - held.right) for held in self.held]
        return self.look.kind == "item" and self.canvas.x < -4 and min(insets, default=0) > 4

    @property
    def is_filled_bar(self) -> bool:
        return is_filled_bar(self.look, self.box)

    def square(self, side: float) -> Box:
        side = min(side, self.box.width, self.box.height)
        return self.box.middle(side, side)

    def at(self, across: float, down: float) -> tuple[float, float]:
        return across * self.box.width, down * self.box.height


Marks = Iterator[Mark]


def is_filled_bar(look: Look, box: Box) -> bool:
    return look.name == "toolbar" and FILLED_BAR - 0.5 < box.height < OPEN_BAR - 0.5


def text_ink(subject: Subject) -> str:
    is_bare = subject.look.kind in ("text", "link", "icon")
    if (
        (subject.look.name == "button" and subject.leads)
        or (subject.on_accent and is_bare)
        or subject.is_filled_bar
    ):
        return PAPER
    if subject.holder and subject.holder.name in ("tabs", "navigation"):
        return ACCENT if subject.leads else MUTED
    return subject.look.ink


def surface(subject: Subject) -> Rect | None:
    """The fill and border of its whole box."""
    look, height = subject.look, subject.box.height + 0.5
    if look.name == "button":
        fill, stroke = ACCENT if subject.leads else TINT, NONE
    elif look.kind in ("field", "button"):
        is_grey = look.name == "search" or (look.kind == "field" and FILLED_CONTROL <= height < 64)
        fill, stroke = (SURFACE, LINE) if is_grey else (PAPER, EDGE)
        fill, stroke = (TINT, ACCENT) if look.name == "chip" and subject.leads else (fill, stroke)
    elif look.name in PADDED:
        fill, stroke = TINT if look.name == "badge" else SURFACE, NONE
    elif look.kind == "panel" or subject.is_boxed:
        is_nested = subject.holder and subject.holder.kind == "panel"
        fill, stroke = (
            (TINT, NONE) if subject.side == "right" else (PAPER if is_nested else SURFACE, LINE)
        )
    elif look.kind in ("overlay", "box"):
        fill, stroke = PAPER, EDGE
    elif look.kind == "bar":
        is_bare = look.name == "tabs" or (look.name == "toolbar" and height >= OPEN_BAR)
        return Rect(subject.box, ACCENT if subject.is_filled_bar else PAPER if is_bare else SURFACE)
    else:
        return None
    is_round = look.name == "badge" or (
        look.kind in ("button", "field") and ROUND_CONTROL <= height < 64
    )
    radius = subject.box.height / 2 if is_round else 0 if look.name == "drawer" else subject.radius
    return Rect(subject.box, fill, stroke, radius)


def rule_side(subject: Subject) -> str | None:
    """The edge that has a hairline."""
    look = subject.look
    if look.name in ("navigation", "footer"):
        return "top"
    return (
        "bottom" if look.kind == "bar" or (look.kind == "item" and not subject.is_boxed) else None
    )


def paint(subject: Subject) -> list[Mark]:
    """All but its words."""
    behind = [Rect(subject.canvas, SCRIM)] if subject.look.kind == "overlay" else []
    marks: list[Mark] = [*behind, *filter(None, [surface(subject)])]
    if side := rule_side(subject):
        y = 0.5 if side == "top" else subject.box.height - 0.5
        marks.append(Line([(0, y), (subject.box.width, y)], LINE))
    return marks + ornaments(subject)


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


def _field(subject: Subject) -> Marks:
    box, (left, right) = subject.box, subject.look.inset
    if subject.look.glyph and box.width > left + right:
        slot = Box(2 if left > right else box.width - 44, 0, 42, box.height)
        yield Glyph(slot.middle(18, 18), subject.look.glyph, MUTED)


def _stepper(subject: Subject) -> Marks:
    box = subject.box
    side = min(18, box.height, box.width / 3)
    for x, name in ((0, "minus"), (box.width * 2 / 3, "plus")):
        yield Glyph(Box(x, 0, box.width / 3, box.height).middle(side, side), name, ACCENT)


def _tick(subject: Subject) -> Marks:
    mark = subject.square(TICK)
    mark = mark._replace(x=1) if subject.box.width > 2 * TICK else mark
    if subject.look.name == "checkbox":
        yield Rect(mark, ACCENT if subject.leads else PAPER, ACCENT if subject.leads else EDGE, 5)
        if subject.leads:
            yield Glyph(mark.middle(0.75 * mark.width, 0.75 * mark.width), "check", PAPER)
        return
    yield Rect(mark, PAPER, ACCENT if subject.leads else EDGE, mark.width / 2)
    if subject.leads:
        yield Rect(mark.middle(mark.width / 2, mark.width / 2), ACCENT, radius=mark.width / 4)


def _switch(subject: Subject) -> Marks:
    box = subject.box
    scale = min(1, box.width / TRACK_WIDTH, box.height / TRACK_HEIGHT)
    track = box.middle(scale * TRACK_WIDTH, scale * TRACK_HEIGHT)
    track = track._replace(x=box.width - track.width)
    is_on, side = subject.leads, track.height
    yield Rect(track, ACCENT if is_on else EDGE, radius=side / 2)
    knob = Box(track.right - side if is_on else track.x, track.y, side, side)
    yield Rect(knob.middle(0.77 * side, 0.77 * side), PAPER, radius=side / 2)


def _track(subject: Subject) -> Marks:
    box, name = subject.box, subject.look.name
    if subject.text and name == "divider":  # it parts around its words
        half = max(0, box.width - ems(subject.text, False) * SCREEN_BODY - 16) / 2
        yield from (Rect(Box(x, box.height / 2, half, 1), LINE) for x in (0, box.width - half))
        return
    box = box.inset(0, max(0, box.height - RAIL), 0, 0) if subject.text else box
    thickness = {"divider": 1, "slider": 4, "progress": 8}[name]
    rail = box.middle(box.width, min(thickness, box.height))
    yield Rect(rail, LINE, radius=rail.height / 2)
    share = filled_share(subject.text)
    if name != "divider":
        yield Rect(rail._replace(width=share * box.width), ACCENT, radius=rail.height / 2)
    if name == "slider":
        knob = box.middle(*subject.square(18)[2:])
        yield Rect(knob._replace(x=share * (box.width - knob.width)), ACCENT, radius=knob.width / 2)


def filled_share(label: str) -> float:
    """Of a slider or a progress bar: as its label says, such as "70%" or "3 of 7"."""
    if found := re.search(r"(\d{1,6}) ?(?:%|(?:of|/) ?([1-9]\d{0,5}))", label):
        return min(1, int(found[1]) / int(found[2] or 100))
    return 0.4


def _quote(subject: Subject) -> Marks:
    yield Rect(subject.box._replace(width=3), EDGE)


def _pager(subject: Subject) -> Marks:
    dot = subject.square(min(8, subject.box.width / 5))
    for place in (-1, 0, 1):
        moved = dot._replace(x=dot.x + 2 * place * dot.width)
        yield Rect(moved, ACCENT if place < 0 else EDGE, radius=dot.width / 2)


def _icon(subject: Subject) -> Marks:
    name = icon_named(subject.text) if subject.text else subject.random.choice(ICONS)
    whole = subject.square(math.inf)
    in_bar = subject.holder and subject.holder.kind == "bar"
    if subject.look.name == "fab":
        yield Rect(whole, ACCENT, radius=whole.width / 2)
        yield Glyph(subject.square(GLYPH), name if subject.text else "plus", PAPER)
    elif (
        subject.stands_alone
        and not (in_bar or subject.side in ("left", "right"))
        and whole.width > 1.5 * GLYPH
    ):
        yield Rect(whole, TINT, radius=whole.width / 2)
        yield Glyph(subject.square(whole.width / 2), name, ACCENT)
    else:
        side = min(0.9 * whole.width, max(GLYPH, whole.width * 0.55))
        yield Glyph(subject.square(side), name, text_ink(subject))


def _portrait(subject: Subject) -> Marks:
    whole, is_logo = subject.square(math.inf), subject.look.name == "logo"
    is_solid = is_logo and not subject.on_accent
    yield Rect(whole, ACCENT if is_solid else TINT, radius=whole.width / (4 if is_logo else 2))
    yield Glyph(
        subject.square(0.55 * whole.width), subject.look.glyph, PAPER if is_solid else ACCENT
    )


def _picture(subject: Subject) -> Marks:
    if subject.on_page and not subject.text and subject.random.random() < 0.7:
        yield from _chart(subject)
        return
    sky, far, near = subject.random.choice(SCENERY)
    yield Rect(subject.box, sky, radius=subject.radius)
    if subject.look.glyph:
        yield Glyph(subject.square(48), subject.look.glyph, near)
    elif not subject.held and subject.look.name != "background":
        view = subject.square(min(160, 0.62 * min(subject.box.width, subject.box.height)))

        def hill(*points: tuple[float, float]) -> list[tuple[float, float]]:
            return [
                (view.x + across * view.width, view.y + down * view.width)
                for across, down in points
            ]

        sun = Box(*hill((0.68, 0.12))[0], 0.2 * view.width, 0.2 * view.width)
        yield Rect(sun, PAPER, radius=sun.width / 2)
        yield Line(hill((0.42, 0.85), (0.7, 0.47), (1, 0.85)), fill=far)
        yield Line(hill((0, 0.85), (0.36, 0.3), (0.72, 0.85)), fill=near)


def _chart(subject: Subject) -> Marks:
    (width, height), random = subject.at(1, 1), subject.random
    for share in (0.005, 0.33, 0.66):
        yield Line([subject.at(0, share), subject.at(1, share)], LINE)
    count = min(24, max(4, round(width / 30)))
    values = [0.25 + 0.45 * index / count + random.uniform(-0.13, 0.22) for index in range(count)]
    if random.random() < 0.5:
        step = width / count
        for index, value in enumerate(values):
            bar = Box((index + 0.18) * step, (1 - value) * height, 0.64 * step, value * height)
            yield Rect(bar, ACCENT if value == max(values) else SERIES, radius=min(3, step / 4))
    else:
        points = [subject.at(index / (count - 1), 1 - value) for index, value in enumerate(values)]
        yield Line([*points, (width, height), (0, height)], fill=TINT)
        yield Line(points, ACCENT, 2)
    yield Line([(0, height - 0.5), (width, height - 0.5)], EDGE)


def _map(subject: Subject) -> Marks:
    at = subject.at
    yield Rect(subject.box, LAND, radius=subject.radius)
    yield Line([at(0.08, 0.1), at(0.27, 0.09), at(0.28, 0.3), at(0.09, 0.33)], fill=PARK)
    yield Line([at(0.72, 0.7), at(1, 0.64), at(1, 0.92), at(0.74, 0.92)], fill=WATER)
    for first, second in ((0.3, 0.38), (0.66, 0.7)):
        yield Line([at(first, 0), at(second, 1)], PAPER, 6)
        yield Line([at(0, second), at(1, first - 0.06)], PAPER, 6)
    yield Glyph(subject.square(36), subject.look.glyph, ACCENT)


def _tabs(subject: Subject) -> Marks:
    if current := subject.current:
        yield Rect(Box(current.x, subject.box.height - 2, current.width, 2), ACCENT)


def _navigation(subject: Subject) -> Marks:
    if not (subject.held or subject.text):
        step, side = subject.box.width / 4, min(GLYPH, subject.box.height)
        for place, name in enumerate(("house", "search", "bell", "user")):
            cell = Box(place * step, 0, step, subject.box.height)
            yield Glyph(cell.middle(side, side), name, MUTED if place else ACCENT)


_PAINTERS: dict[str, Callable[[Subject], Marks]] = {
    "field": _field, "stepper": _stepper, "checkbox": _tick, "radio": _tick, "switch": _switch,
    "track": _track, "pager": _pager, "icon": _icon, "portrait": _portrait, "picture": _picture,
    "chart": _chart, "map": _map, "quote": _quote, "tabs": _tabs, "navigation": _navigation,
}  # fmt: skip
