"""What we know of design: how each kind of thing is sized and coloured. Lengths are points."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..layout import Element, name_key
from ..layout.outline import text_of
from ..layout.roles import ROLES

INK, MUTED, PAPER = "#111827", "#636b78", "#ffffff"
LINE, EDGE, SURFACE = "#e1e4e9", "#cbd0d8", "#f5f6f8"
ACCENT = "accent"  # as an ink: the theme's
SCREEN_BODY, PAGE_BODY = 16, 10  # the size of running text
SMALLEST_CONTROL = 44
SLIM = 36  # what shows of a chip, and of a button in a row of a list
BOXED_INSET, BAND_INSET, CELL_INSET = 16, 12, 8
PADDED = {"badge": 8, "code": 16}  # texts with a ground: the room above and below, together
GLYPH, RAIL = 24, 28  # an icon's side, and the height that a slider takes under its label


class Look(NamedTuple):
    name: str
    kind: str  # how it is set and painted
    scale: float = 1  # of its text, beside running text
    bold: bool = False
    ink: str = INK
    inset: tuple[float, float] = (0, 0)  # from its left and right edges to its text
    words: int = 2  # that it has, if none are given
    glyph: str = ""  # an icon that it shows
    height: float = 0  # at the least, if it is no control
    air: tuple[float, float] = (0, 0)  # at the top and bottom of its box, where nothing shows

    @property
    def leading(self) -> float:
        return 1.25 if self.bold or self.kind in CONTROLS else 1.4

    @property
    def is_switcher(self) -> bool:
        """Its children are choices, each in the middle of an equal cell."""
        return self.name in ("tabs", "navigation")

    def on(self, surface: str | None) -> "Look":
        """On a ground, a label is a tag and a link one of a menu's choices. Words keep clear of its edges."""
        if surface == "ruled" and self.kind in ("text", "link"):
            return self._replace(
                inset=(CELL_INSET, CELL_INSET), ink=MUTED if self.name == "label" else self.ink
            )
        if surface == "strong" and self.kind == "text":
            return self._replace(bold=True)
        if surface == "soft" and self.name == "label":
            return LOOKS["badge"]._replace(bold=False, scale=self.scale)
        if surface == "soft" and self.kind == "link":
            return self._replace(name="choice", ink=INK, inset=(BAND_INSET, BAND_INSET))
        if surface in ("soft", "accent") and self.name in ("heading", "subheading"):
            return self._replace(inset=(BAND_INSET, BAND_INSET))
        if surface != "soft" or self.kind not in ("toggle", "item"):
            return self
        return self._replace(inset=(self.inset[0] + BOXED_INSET, self.inset[1] + BOXED_INSET))

    def font_size(self, body: float, on_page: bool) -> float:
        """Print has smaller running text than a screen, and headings as large."""
        return round(2 * body * self.scale ** (1.5 if on_page and self.scale > 1 else 1)) / 2


CONTROLS = {"button", "link", "field", "toggle"}
PROSE = {"text", "list", "table"}
VISUALS = {"picture", "portrait", "chart", "map"}
HOLDERS = {"bar", "panel", "item", "overlay", "box"}
WORDED = PROSE | CONTROLS | HOLDERS | {"track"}  # these make room for their text

# Each look, with the words that ask for it. The first whose word is in a name wins.
_TABLE = {
    "switch toggle": Look("switch", "toggle", inset=(0, 56)),
    "radio": Look("radio", "toggle", 0.94, inset=(34, 0)),
    "checkbox": Look("checkbox", "toggle", 0.94, inset=(34, 0)),
    "table": Look("table", "table", 0.95),
    "navigation navbar tabbar": Look("navigation", "bar", 0.8, inset=(16, 16), height=56),
    "multitab tabs": Look("tabs", "bar", 0.95, inset=(16, 16), height=48),
    "buttonbar footer": Look("footer", "bar", inset=(16, 16), height=56),
    "toolbar appbar header": Look("toolbar", "bar", 1.25, True, inset=(16, 16), height=60),
    "tab": Look("tab", "text", words=1),
    "fab": Look("fab", "icon"),
    "link": Look("link", "link", 0.95, ink=ACCENT),
    "chip": Look("chip", "button", 0.9, inset=(14, 14), words=1, air=(4, 4)),
    "stepper": Look("stepper", "button", inset=(32, 32), words=1),
    "button": Look("button", "button", 1, True, ACCENT, (12, 12)),
    "search": Look("search", "field", ink=MUTED, inset=(42, 12), glyph="search"),
    "password": Look("password", "field", ink=MUTED, inset=(14, 42), glyph="eye"),
    "dropdown": Look("dropdown", "field", inset=(14, 42), glyph="chevron-down"),
    "picker calendar date": Look("date", "field", inset=(14, 42), glyph="calendar"),
    "textarea": Look("textarea", "field", ink=MUTED, inset=(14, 14)),
    "input field": Look("field", "field", ink=MUTED, inset=(14, 14)),
    "progress": Look("progress", "track", 0.88, ink=MUTED, height=16),
    "slider": Look("slider", "track", 0.88, ink=MUTED, height=RAIL, air=(0, 4)),
    "divider": Look("divider", "track", 0.82, ink=MUTED, height=1),
    "pager indicator": Look("pager", "pager", height=24, air=(8, 8)),
    "background": Look("background", "picture"),
    "drawer sidebar": Look("drawer", "overlay", inset=(20, 20)),
    "modal dialog": Look("dialog", "overlay", inset=(20, 20), words=12),
    "item": Look("item", "item", words=3, air=(8, 0)),
    "card panel webview": Look("card", "panel", inset=(14, 14), words=8),
    "advert": Look(
        "advertisement", "panel", 0.8, ink=MUTED, inset=(44, 14), glyph="megaphone", height=64
    ),
    "list": Look("list", "list", words=12),
    "icon": Look("icon", "icon"),
    "avatar": Look("avatar", "portrait", glyph="user"),
    "logo": Look("logo", "portrait", glyph="hexagon"),
    "chart": Look("chart", "chart", 0.82, ink=MUTED),
    "map": Look("map", "map", 0.82, ink=MUTED, glyph="map-pin"),
    "video": Look("video", "picture", glyph="play"),
    "image figure picture photo thumbnail illustration": Look(
        "picture", "picture", 0.82, ink=MUTED
    ),
    "subheading": Look("subheading", "text", 1.16, True, words=3),
    "subtitle": Look("subtitle", "text", 1, True, words=3),
    "heading headline": Look("heading", "text", 1.75, True, words=3),
    "title": Look("title", "text", 1.25, True, words=3),
    "price": Look("price", "text", 1, True, words=1),
    "badge": Look("badge", "text", 0.82, True, ACCENT, (10, 10), words=1),
    "caption": Look("caption", "text", 0.82, ink=MUTED, words=4),
    "label": Look("label", "text", 0.88),
    "quote": Look("quote", "text", 1.05, ink=MUTED, inset=(14, 0), words=12),
    "code": Look("code", "text", 0.9, inset=(10, 10), words=6),
    "paragraph body": Look("paragraph", "text", words=24),
    "text": Look("text", "text", words=4),
}
CALENDAR = Look("calendar", "chart")  # a date picker that has no words, and room for a month
METER = _TABLE["progress"]._replace(name="meter")  # its figure stands beside its rail
PLAIN, GROUP = Look("box", "box", inset=(12, 12)), Look("group", "group")
_ASKS = re.compile(r"(search|password)\b", re.I)
_PER_CENT = re.compile(r"[\d.,]{1,5} ?%")
LOOKS = {look.name: look for look in _TABLE.values()}


def look_of(element: Element) -> Look:
    """A `role` refines its type's look, if it is an everyday name that the type stands for. A field
    may say what it is."""
    role, kind = name_key(str(element.own.get("role"))), element.type or ""
    finer = look_named(role) if name_key(kind) in map(name_key, ROLES.get(role, ())) else PLAIN
    look = look_named(kind) if finer is PLAIN else finer
    if look.name == "progress" and _PER_CENT.fullmatch(text_of(element.own)):
        return METER
    asks = _ASKS.match(text_of(element.own)) if look.name == "field" else None
    return LOOKS[asks[1].lower()] if asks else look


@lru_cache(1024)
def look_named(name: str) -> Look:
    key = name_key(name)
    return next((look for words, look in _TABLE.items() if _names_it(key, words.split())), PLAIN)


def _names_it(key: str, words: list[str]) -> bool:
    """A short word is too easily part of another, as `tab` is of `stable`."""
    return any(
        word == key or (word in key and word not in ("tab", "fab", "date", "code"))
        for word in words
    )
