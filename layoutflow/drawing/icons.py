"""Lucide's icons, by name."""

import difflib
import re
from functools import cache, lru_cache
from importlib.resources import files
from zipfile import ZipFile

GRID = 24  # they are drawn on a square of this side
UNKNOWN = "circle-dashed"
_FRAMES = ("circle", "square", "outline")  # they say the least of what an icon shows
_OTHER_NAMES = {
    "home": "house", "back": "arrow-left", "forward": "arrow-right", "next": "chevron-right",
    "chevron": "chevron-right", "arrow": "arrow-right", "close": "x", "cancel": "x", "add": "plus",
    "more": "ellipsis-vertical", "filter": "funnel", "edit": "pencil", "delete": "trash",
    "cart": "shopping-cart", "bag": "shopping-bag", "profile": "user", "account": "user",
    "person": "user", "like": "heart", "favorite": "heart", "favourite": "heart", "gear": "settings",
    "notification": "bell", "notifications": "bell", "chat": "message-circle", "email": "mail",
    "message": "message-circle", "comment": "message-circle", "location": "map-pin",
    "help": "circle-question-mark", "photo": "image", "call": "phone", "attach": "paperclip",
    "hamburger": "menu", "previous": "chevron-left", "refresh": "refresh-cw", "warning": "triangle-alert",
    "logout": "log-out", "done": "check", "sort": "arrow-up-down",
    "explore": "compass", "saved": "bookmark", "wishlist": "heart",
    "me": "user", "shop": "store", "feed": "newspaper",
    "starred": "star", "recent": "clock", "keypad": "grid-3x3", "energy": "zap", "scene": "sparkles",
    "insight": "chart-line", "stat": "chart-column", "card": "credit-card", "discover": "compass",
    "order": "receipt", "trip": "briefcase", "contact": "users", "friend": "users",
    "people": "users", "task": "list-checks", "time": "clock",
    "qr": "qr-code", "dashboard": "layout-dashboard", "money": "banknote",
    "document": "file-text", "alert": "triangle-alert", "error": "circle-alert", "success": "circle-check",
    "plant": "sprout", "waves": "waves-horizontal", "deal": "tag",
    "tick": "check", "microphone": "mic", "dot": "ellipsis", "bar-chart": "chart-column", "sound": "volume-2",
}  # fmt: skip


@cache
def _archive() -> ZipFile:
    return ZipFile(files("lucide").joinpath("lucide.zip").open("rb"))


@cache
def _names() -> dict[frozenset[str], str]:
    """By their words, since "check-circle" is as likely a guess as "circle-check"."""
    names = sorted(name.removesuffix(".svg") for name in _archive().namelist())
    return {frozenset(name.split("-")): name for name in reversed(names)}


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", text[:60]).lower())


def _exact_icon(text: str) -> str | None:
    name = "-".join(_words(text))
    return name if f"{name}.svg" in _archive().NameToInfo else _OTHER_NAMES.get(name)


def icon_shown_by(description: str) -> str | None:
    """For a picture that is described by an icon's name, or as a code to scan."""
    codes = [word for word in _words(description) if word in ("qr", "barcode")]
    return _exact_icon(codes[0] if codes else description)


@lru_cache(1024)
def icon_named(text: str) -> str:
    """The icon of that name, or else the nearest."""
    if name := _exact_icon(text):
        return name
    words = _words(text)
    singular = [word.removesuffix("s") for word in words]
    alone = sorted((*words, *singular), key=_FRAMES.__contains__)
    for some in (words, singular, *([word] for word in alone)):
        if name := _OTHER_NAMES.get("-".join(some)) or _names().get(frozenset(some)):
            return name
    # One that begins with it, as `train-front` does; or else one that it may be a slip for.
    spelt, names = "-".join(words), sorted(_names().values(), key=lambda name: (len(name), name))
    longer = (name for name in names if spelt and name.startswith(f"{spelt}-"))
    slips = difflib.get_close_matches(
        spelt, [name for name in names if name[:1] == spelt[:1]], 1, 0.85
    )
    return next(longer, slips[0] if slips else UNKNOWN)


@lru_cache(1024)
def strokes(name: str) -> str:
    """Its SVG elements."""
    markup = _archive().read(f"{name}.svg").decode()
    return " ".join(markup[markup.index(">") + 1 : markup.rindex("</svg>")].split())
