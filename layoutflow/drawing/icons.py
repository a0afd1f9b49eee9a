"""Lucide's icons, by name."""

import difflib
import re
from functools import cache, lru_cache
from importlib.resources import files
from zipfile import ZipFile

GRID = 24  # they are drawn on a square of this side
UNKNOWN = "circle-dashed"
_OTHER_NAMES = {
    "home": "house", "back": "arrow-left", "forward": "arrow-right", "next": "chevron-right",
    "chevron": "chevron-right", "arrow": "arrow-right", "close": "x", "cancel": "x", "add": "plus",
    "more": "ellipsis-vertical", "filter": "funnel", "edit": "pencil", "delete": "trash",
    "cart": "shopping-cart", "bag": "shopping-bag", "profile": "user", "account": "user",
    "person": "user", "like": "heart", "favorite": "heart", "favourite": "heart", "gear": "settings",
    "notification": "bell", "notifications": "bell", "chat": "message-circle", "email": "mail",
    "message": "message-circle", "comment": "message-circle", "location": "map-pin",
    "help": "circle-question-mark", "photo": "image", "call": "phone", "attach": "paperclip",
    "hamburger": "menu", "previous": "skip-back", "refresh": "refresh-cw", "warning": "triangle-alert",
    "logout": "log-out", "done": "check", "sort": "arrow-up-down",
    "explore": "compass", "saved": "bookmark", "me": "user", "shop": "store", "feed": "newspaper",
    "time": "clock",
}  # fmt: skip


@cache
def _archive() -> ZipFile:
    return ZipFile(files("lucide").joinpath("lucide.zip").open("rb"))


@cache
def _names() -> dict[frozenset[str], str]:
    """By their words, since "check-circle" is as likely a guess as "circle-check"."""
    names = sorted(name.removesuffix(".svg") for name in _archive().namelist())
    return {frozenset(name.split("-")): name for name in reversed(names)}


@lru_cache(1024)
def icon_named(text: str) -> str:
    """The icon of that name, or else the nearest."""
    words = re.findall(r"[a-z]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", text[:60]).lower())
    if f"{'-'.join(words)}.svg" in _archive().NameToInfo:
        return "-".join(words)
    for some in (words, *([word] for word in words)):
        if name := _OTHER_NAMES.get("-".join(some)) or _names().get(frozenset(some)):
            return name
    return next(
        iter(difflib.get_close_matches("-".join(words), _names().values(), 1, 0.75)), UNKNOWN
    )


@lru_cache(1024)
def strokes(name: str) -> str:
    """Its SVG elements."""
    markup = _archive().read(f"{name}.svg").decode()
    return " ".join(markup[markup.index(">") + 1 : markup.rindex("</svg>")].split())
