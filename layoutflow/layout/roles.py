"""Everyday names for elements, and the model types that stand for them."""

import difflib
import re
import reprlib
from collections.abc import Sequence

from ..errors import LayoutFlowError
from .values import name_key

# The types that can stand for some names, best first. A name that is a model's type is that type.
_STANDING_FOR = {
    "title text": "heading subheading title subtitle headline",
    "text": "paragraph body caption label quote code badge price",
    "image figure": "picture photo image figure logo avatar thumbnail illustration chart",
    "textbutton": "button link chip tab",
    "input": "field search searchbar password dropdown textarea",
    "on/offswitch": "switch toggle",
    "radiobutton": "radio",
    "slider": "progress",
    "image": "divider",
    "multi-tab": "tabs",
    "bottomnavigation": "navigation navbar tabbar",
    "toolbar": "header appbar",
    "icon": "fab",
    "buttonbar": "footer",
    "listitem": "item list",
    "card": "panel table",
    "mapview figure": "map",
    "pagerindicator": "pager",
    "backgroundimage": "background",
    "modal": "dialog",
    "drawer": "sidebar",
    "advertisement": "ad",
    "numberstepper": "stepper",
    "datepicker": "date calendar",
}
ROLES = {role: kinds.split() for kinds, roles in _STANDING_FOR.items() for role in roles.split()}

PICTURES = {"picture", "photo", "image", "figure", "logo", "avatar", "thumbnail", "illustration"}
PICTURES |= {"background", "backgroundimage"}
# These lie behind or over the rest, and so have no place in a column. A backdrop with children has.
BACKDROPS, OVERLAYS = {"background", "backgroundimage"}, {"modal", "dialog", "drawer", "sidebar"}
BARS = {
    "toolbar",
    "header",
    "navigation",
    "bottomnavigation",
    "navbar",
    "tabbar",
    "appbar",
    "tabs",
    "multitab",
    "footer",
    "buttonbar",
}
GROUPS = {"row": "row", "column": "column", "grid": "grid", "stack": "column", "group": None}

# Words too loose to act on, which only say what to offer in place of an unknown type.
_SUGGESTS = {
    "heading": "h1 h2 h3 header name section",
    "paragraph": "p copy description note message comment summary abstract bio content string",
    "caption": "footnote footer hint timestamp time legend",
    "picture": "img pic hero banner cover gallery carousel graphic artwork diagram video qr",
    "chart": "graph plot sparkline histogram",
    "button": "btn cta submit action login",
    "link": "url anchor hyperlink breadcrumb breadcrumbs",
    "field": "textbox textfield entry form email select combobox picker edit",
    "Checkbox": "check tick tickbox",
    "radio": "option choice",
    "progress": "spinner loader loading meter seekbar range",
    "Icon": "glyph symbol emoji star stars rating",
    "Toolbar": "topbar titlebar actionbar bar",
    "navigation": "nav bottombar menu",
    "tabs": "segmented segments",
    "item": "cell listrow entry",
    "list": "bullets bullet ul ol menu steps",
    "table": "spreadsheet datagrid",
    "Card": "tile box container frame section bubble",
    "dialog": "popup alert toast snackbar sheet tooltip",
    "divider": "separator line rule hr",
    "pager": "dots pagination",
}
_COMMONEST = ("heading", "paragraph", "picture", "button", "field")
_MOST_OFFERED, _LIKENESS = 4, 0.75


def everyday_names(types: Sequence[str]) -> dict[str, str]:
    """Those that a model with these types takes, each with the type that stands for it."""
    by_key = {name_key(name): name for name in types}
    usable = {
        role: [by_key[key] for key in map(name_key, kinds) if key in by_key]
        for role, kinds in ROLES.items()
        if role not in by_key
    }
    return {role: kinds[0] for role, kinds in usable.items() if kinds}


def _known(types: Sequence[str]) -> dict[str, str]:
    return {name_key(choice): choice for choice in (*types, *everyday_names(types))}


def offers_for(name: str, types: Sequence[str]) -> list[str]:
    """What an unknown type may mean, then what it may be a slip for."""
    known = _known(types)
    key, text = name_key(name[:100]), re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100])
    words = [key, key.removesuffix("s"), *reversed(re.findall(r"\w+", text.casefold()))]
    meant = [role for word in words for role in (*_suggested_by(word), word)]
    spelt = difflib.get_close_matches(key, known, cutoff=_LIKENESS)
    return list(dict.fromkeys(known[k] for k in map(name_key, meant + spelt) if k in known))


def unknown_type(name: str, types: Sequence[str], where: str = "") -> LayoutFlowError:
    known, offers = _known(types), offers_for(name, types)
    if name_key(name) in GROUPS:
        advice = 'a group has "children" and "arrange", and no type'
    elif offers:
        advice = f"did you mean {' or '.join(offers[:_MOST_OFFERED])}?"
    elif len(types) <= 12:
        advice = f"choose from {', '.join(types)}"
    else:
        usual = [known[role] for role in _COMMONEST if role in known] or types[:_MOST_OFFERED]
        advice = f"try {', '.join(usual)}, or another that `layoutflow models` lists"
    return LayoutFlowError(f"unknown type {reprlib.repr(name)}; {advice}", where)


def _suggested_by(word: str) -> list[str]:
    return [role for role, words in _SUGGESTS.items() if word in words.split()]
