"""What we know of design: how each kind of thing is sized and coloured. Lengths are points."""

from functools import lru_cache
from typing import NamedTuple

from ..layout import Element, name_key
from ..layout.roles import ROLES

INK, MUTED, LINE, EDGE, SURFACE, PAPER = (
    "#111827",
    "#6b7280",
    "#e5e7eb",
    "#cbd0d8",
    "#f5f6f8",
    "#ffffff",
)
ACCENT, TINT = "#4f46e5", "#e8e9fd"
SCREEN_BODY, PAGE_BODY = 16, 10  # the size of running text
RADIUS = 10
SMALLEST_CONTROL = 44
FILLED_BAR, OPEN_BAR = (
    64,
    76,
)  # a toolbar from so high is in the accent colour; and from so high, bare
FILLED_CONTROL, ROUND_CONTROL = 52, 56  # the same for a field's grey, and for round ends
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

    @property
    def leading(self) -> float:
        return 1.25 if self.bold or self.kind in CONTROLS else 1.4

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
    "radio": Look("radio", "toggle", 0.94, inset=(32, 0)),
    "checkbox": Look("checkbox", "toggle", 0.94, inset=(32, 0)),
    "table": Look("table", "table", 0.95),
    "navigation navbar tabbar": Look("navigation", "bar", 0.8, inset=(16, 16)),
    "multitab tabs": Look("tabs", "bar", 0.95, inset=(16, 16)),
    "buttonbar footer": Look("footer", "bar", inset=(16, 16)),
    "toolbar appbar header": Look("toolbar", "bar", 1.25, True, inset=(16, 16)),
    "tab": Look("tab", "text", words=1),
    "fab": Look("fab", "icon"),
    "link": Look("link", "link", 0.95, ink=ACCENT),
    "chip": Look("chip", "button", 0.9, inset=(12, 12), words=1),
    "stepper": Look("stepper", "button", inset=(36, 36), words=1),
    "button": Look("button", "button", 1, True, ACCENT, (16, 16)),
    "search": Look("search", "field", ink=MUTED, inset=(42, 12), glyph="search"),
    "password": Look("password", "field", ink=MUTED, inset=(14, 42), glyph="eye"),
    "dropdown": Look("dropdown", "field", inset=(14, 42), glyph="chevron-down"),
    "picker calendar date": Look("date", "field", inset=(14, 42), glyph="calendar"),
    "textarea": Look("textarea", "field", ink=MUTED, inset=(14, 14)),
    "input field": Look("field", "field", ink=MUTED, inset=(14, 14)),
    "progress": Look("progress", "track", 0.88, ink=MUTED),
    "slider": Look("slider", "track", 0.88, ink=MUTED),
    "divider": Look("divider", "track", 0.82, ink=MUTED),
    "pager indicator": Look("pager", "pager"),
    "background": Look("background", "picture"),
    "drawer sidebar": Look("drawer", "overlay", inset=(20, 20)),
    "modal dialog": Look("dialog", "overlay", inset=(20, 20), words=12),
    "item": Look("item", "item", words=3),
    "card panel webview": Look("card", "panel", inset=(14, 14), words=8),
    "advert": Look("advertisement", "panel", 0.8, ink=MUTED, inset=(14, 14)),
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
    "label": Look("label", "text", 0.88, ink=MUTED),
    "quote": Look("quote", "text", 1.05, ink=MUTED, inset=(14, 0), words=12),
    "code": Look("code", "text", 0.9, inset=(10, 10), words=6),
    "paragraph body": Look("paragraph", "text", words=24),
    "text": Look("text", "text", words=4),
}
PLAIN, GROUP = Look("box", "box", inset=(12, 12)), Look("group", "group")
LOOKS = {look.name: look for look in _TABLE.values()}


def look_of(element: Element) -> Look:
    """A `role` refines its type's look, if it is an everyday name that the type stands for."""
    role, kind = name_key(str(element.own.get("role"))), element.type or ""
    finer = look_named(role) if name_key(kind) in map(name_key, ROLES.get(role, ())) else PLAIN
    return look_named(kind) if finer is PLAIN else finer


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
