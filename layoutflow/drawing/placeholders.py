"""What is drawn for a picture, a chart, a map or a calendar that has no file."""

import math
import re
from itertools import pairwise
from pathlib import PurePath
from random import Random

import numpy as np

from .icons import icon_shown_by
from .looks import EDGE, INK, LINE, MUTED, PAPER
from .marks import Box, Glyph, Line, Marks, Rect, Words
from .subject import Subject

LAND, PARK, WATER = "#eef0ec", "#d7e8d2", "#cfe2f3"
FIRST_DAY = 7  # a day's cell is its number and this many, so the month begins on a Tuesday
WEEK, YEAR, PHONE = 7, 12, 440  # a screen's chart has as many values, by its width in points
TALLEST_VALUE = 0.96
SLICES = (0, 0.42, 0.68, 0.87, 1)
_RING = re.compile(r"\b(pie|donut|doughnut|ring)\b", re.I)
_CHART_KIND = re.compile(
    r"\b((?P<bars>bar|column|histogram)|line|trend|area|curve|courbe)s?\b", re.I
)


def picture(subject: Subject) -> Marks:
    if subject.on_page and not subject.text and subject.random.random() < 0.7:
        yield from chart(subject)
        return
    white = 0.94 if subject.look.name == "background" else subject.random.uniform(0.82, 0.88)
    sky, far, near = (subject.theme.paler(white - deeper) for deeper in (0, 0.12, 0.24))
    yield Rect(subject.box, sky, radius=subject.radius)
    if subject.is_cover:  # its lower corners are square
        yield Rect(subject.box.inset(0, subject.box.height / 2, 0, 0), sky)
    if subject.look.glyph:
        yield Glyph(subject.square(48), subject.look.glyph, near)
    elif shown := _icon_for(subject):
        yield Glyph(subject.square(0.6 * min(subject.box.width, subject.box.height)), shown, near)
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


def _icon_for(picture: Subject) -> str | None:
    """Among others it would look odd, unless it is a code to scan."""
    shown = icon_shown_by(picture.text or PurePath(picture.source).stem)
    return shown if picture.is_only_picture or shown in ("qr-code", "barcode") else None


def _ring(subject: Subject) -> Marks:
    whole = subject.square(math.inf)
    (x, y), radius = subject.at(0.5, 0.5), 0.38 * whole.width
    for number, (start, end) in enumerate(pairwise(SLICES)):
        angles = np.linspace(start + 0.004, end - 0.004, 24) * math.tau
        points = [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]
        yield Line(points, subject.theme.paler(0.25 * number), 0.4 * radius)


def chart(subject: Subject) -> Marks:
    if _RING.search(subject.text):
        yield from _ring(subject)
        return
    (width, height), random = subject.at(1, 1), subject.random
    accent, series = subject.theme.accent, subject.theme.paler(0.55)
    for share in (0.25, 0.5, 0.75):
        yield Line([subject.at(0, share), subject.at(1, share)], LINE)
    count = min(24, max(4, round(width / 30)))
    count = count if subject.on_page else min(count, WEEK if width < PHONE else YEAR)
    values = [0.25 + 0.45 * index / count + random.uniform(-0.13, 0.22) for index in range(count)]
    values = [value * TALLEST_VALUE / max(values) for value in values]
    named = _CHART_KIND.search(subject.text)
    # On a screen it keeps its kind when it is resized.
    chance = random if subject.on_page else Random(subject.theme.name + subject.text)
    if bool(named["bars"]) if named else chance.random() < 0.5 and not subject.shows_a_period:
        step = width / count
        for index, value in enumerate(values):
            bar = Box((index + 0.18) * step, (1 - value) * height, 0.64 * step, value * height)
            yield Rect(bar, accent if value == max(values) else series, radius=min(3, step / 4))
    else:
        points = [subject.at(index / (count - 1), 1 - value) for index, value in enumerate(values)]
        yield Line([*points, (width, height), (0, height)], fill=subject.theme.tint)
        yield Line(points, accent, 2)
    yield Line([(0, height - 0.5), (width, height - 0.5)], EDGE)


def map_view(subject: Subject) -> Marks:
    at = subject.at
    yield Rect(subject.box, LAND, radius=subject.radius)
    yield Line([at(0.08, 0.1), at(0.27, 0.09), at(0.28, 0.3), at(0.09, 0.33)], fill=PARK)
    yield Line([at(0.72, 0.7), at(1, 0.64), at(1, 0.92), at(0.74, 0.92)], fill=WATER)
    for first, second in ((0.3, 0.38), (0.66, 0.7)):
        yield Line([at(first, 0), at(second, 1)], PAPER, 6)
        yield Line([at(0, second), at(1, first - 0.06)], PAPER, 6)
    yield Glyph(subject.square(36), subject.look.glyph, subject.theme.accent)


def month(subject: Subject) -> Marks:
    """Its name, the days of the week, and five weeks."""
    width, height = subject.at(1 / 7, 1 / 7)
    size, chosen = min(15, 0.45 * height, 0.45 * width), 12

    def cell(place: int) -> Box:
        return Box(place % 7 * width, (1 + place // 7) * height, width, height)

    yield Words(subject.box._replace(height=height), ["March"], 1.1 * size, True, INK, "center")
    for x, name in ((0, "chevron-left"), (6 * width, "chevron-right")):
        yield Glyph(Box(x, 0, width, height).middle(1.3 * size, 1.3 * size), name, MUTED)
    for place, initial in enumerate("MTWTFSS"):
        yield Words(cell(place), [initial], 0.85 * size, False, MUTED, "center")
    disc = 0.9 * min(width, height)
    yield Rect(cell(chosen + FIRST_DAY).middle(disc, disc), subject.theme.accent, radius=disc / 2)
    for day in range(1, 32):
        ink = PAPER if day == chosen else INK
        yield Words(cell(day + FIRST_DAY), [str(day)], size, False, ink, "center")
