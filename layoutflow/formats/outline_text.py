"""Read `.outline` text: a line is `type (options): text`, and indented lines are its children."""

import re
import reprlib
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..drawing.themes import THEMES
from ..errors import LayoutFlowError, unknown
from ..layout import Provenance, name_key
from ..layout.outline import WORDS
from ..layout.roles import BARS, GROUPS, PICTURES, ROLES
from ..limits import MAX_CANVAS, MAX_ELEMENTS, MAX_NESTING
from .record import Record

BULLET = re.compile(r"([-*+•]|\d{1,3}[.)])\s+")
_COMMENT = ("#", "//")
_BAR = re.compile(r"(?<=\s)\||(?<!\\)\|(?=\s|$)")  # with a space beside it; `\|` is text
_ITEM = re.compile(r"(?P<type>[^():：|]*)(\((?P<options>[^()]*)\)\s*)?([:：](?P<text>.*))?")
_SIZE = re.compile(
    r"(\d{1,7}(?:\.\d+)?) ?(?:px|pt)? ?(?:[x×*,]|by) ?(\d{1,7}(?:\.\d+)?) ?(?:px|pt)?"
)
_OPTION = re.compile(
    r"(?P<aspect_ratio>\d{1,5}(\.\d+)? ?: ?\d{1,5}(\.\d+)?)|(?P<columns>\d{1,9}) ?col(umn)?s?"
    r"|(?P<shape>\d{1,2}\.\d{1,9})(?![^\s,;])"
    r"|[x×] ?(?P<repeat>\d{1,9})|(?P<times>\d{1,9}) ?[x×]|(?P<word>[^\s,;]+)"
)
_FILE = re.compile(r"\S\.[A-Za-z][A-Za-z0-9]{1,3}$|^\w+://")
_OPTION_WORDS: dict[str, tuple[str, Any]] = {
    word: (key, word) for key in ("align", "dock") for word in WORDS[key]
}
_OPTION_WORDS |= {"centre": ("align", "center"), "grow": ("grow", True)}
_OPTION_WORDS |= {"primary": ("primary", True), "secondary": ("primary", False)}
_OPTION_WORDS |= dict.fromkeys(("checked", "on", "selected"), ("checked", True))
_OPTION_WORDS |= dict.fromkeys(("unchecked", "off"), ("checked", False))
_OPTIONS = "x5, 2 columns, 3:2, left, center, right, top, bottom, grow, primary, checked and off"
_SIDE_BY_SIDE = ("icon", "chip")  # when they are repeated
_COLUMNS_IF_HOLDING = ("list", "form", "section")


@dataclass
class _Item:
    line: int
    keys: dict[str, Any]
    children: list["_Item"] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)  # of a table, from the lines under it
    indent: int = 0
    is_bar_row: bool = False  # several items on one line

    @property
    def is_group(self) -> bool:
        kind = name_key(self.keys.get("type", ""))
        return (
            self.is_bar_row or kind in GROUPS or bool(self.children and kind in _COLUMNS_IF_HOLDING)
        )


def looks_like_outline(lines: Sequence[str]) -> bool:
    """Most lines open with a word that we know."""
    opening = (_ITEM.match(text) for _, _, text in _statements(lines, 1))
    words = [name_key(found["type"]) for found in opening if found]
    known = [
        word in {*ROLES, *GROUPS, *_HEAD, "text", "input", "icon", "card", "toolbar"}
        for word in words
    ]
    return 2 * sum(known) > len(known)


def read_outline(
    lines: Iterable[str], name: str, first_line: int = 1, may_be_empty: bool = False
) -> Iterator[Record]:
    root, head = _Item(first_line, {}, indent=-1), dict[str, Any]()
    path, count = [root], 0
    for number, indent, text in _statements(lines, first_line):
        try:
            if indent > path[-1].indent and is_table_row(text) and _is_table(path[-1]):
                path[-1].rows.append(text)
                continue
            item = _line(text, number)
            if (kind := name_key(item.keys.get("type", ""))) in _HEAD:
                if kind in head or root.children:
                    raise LayoutFlowError(f"the {kind} is given once, before the elements")
                head[kind] = _HEAD[kind](item.keys.get("text", ""))
                continue
            item.indent, count = indent, count + len(item.children) + 1
            _attach(item, path)
            if count > MAX_NESTING * MAX_ELEMENTS:
                raise LayoutFlowError(f"a layout holds at most {MAX_ELEMENTS} elements")
        except LayoutFlowError as error:
            raise LayoutFlowError(str(error), f"{name}, line {number}") from None
    if root.children or may_be_empty:
        _spell_out(root)
        element_lines: list[int] = []
        elements = [_element(item, name) for item in root.children]
        _list_lines(root.children, element_lines, name)
        layout = head | {"elements": elements, "order": "written"}
        yield Record(layout, Provenance(name, lines=element_lines, in_points=True))


def is_statement(line: str) -> bool:
    """It is neither blank nor a comment."""
    return bool(line.strip()) and not line.strip().startswith(_COMMENT)


def is_table_row(line: str) -> bool:
    """As it would be under a `table`: a comma comes before anything that a statement has."""
    return bool(re.match(r"[^():：|]*, ", line))


def _is_table(item: _Item) -> bool:
    return name_key(item.keys.get("type", "")) == "table"


def meaning(line: str, holds: bool) -> str:
    """Equal for two spellings of one statement, which `holds` the next or does not."""
    ((_, _, text),) = _statements([line], 1)
    if is_table_row(text):
        return text
    item = _line(text, 1)
    meant = []
    for keys in (one.keys for one in item.children or [item]):
        kind = name_key(keys["type"])
        kind = "column" if holds and kind in _COLUMNS_IF_HOLDING else kind
        meant.append(sorted((keys | {"type": kind}).items()))
    return repr(meant)


def types_in(line: str) -> list[str]:
    """The words of one line that a model must know. Whether it can be read is another matter."""
    parts = (part for _, _, text in _statements([line], 1) for part in _BAR.split(text))
    names = (found["type"].strip() for part in parts if (found := _ITEM.match(part.strip())))
    ours = {*GROUPS, *_HEAD, *_COLUMNS_IF_HOLDING, ""}
    return [name for name in names if name_key(name) not in ours]


def _statements(lines: Iterable[str], first_line: int) -> Iterator[tuple[int, int, str]]:
    """Each line that says something: its number, its indent, and its text without any bullet."""
    for number, line in enumerate(lines, first_line):
        if is_statement(line):
            text = line.strip()
            indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
            bullet = BULLET.match(text)
            yield number, indent, text[bullet.end() :] if bullet else text


def _attach(item: _Item, path: list[_Item]) -> None:
    """`path` runs from the root to the item before this one, and is left ending on this one."""
    while path[-1].indent >= item.indent:
        path.pop()
    holder = path[-1]
    if holder.is_bar_row:
        raise LayoutFlowError(
            "it is indented under several things; put those on lines of their own, under `row`"
        )
    if holder.children and holder.children[-1].indent != item.indent:
        raise LayoutFlowError(
            f"its indent matches no line above it, such as line {holder.children[-1].line}"
        )
    if len(path) + item.is_bar_row > MAX_NESTING:
        raise LayoutFlowError(f"it is nested more than {MAX_NESTING} levels deep")
    holder.children.append(item)
    path.append(item)


def _line(text: str, number: int) -> _Item:
    items = [_Item(number, _keys(part.strip())) for part in _BAR.split(text) if part.strip()]
    if not items:
        raise LayoutFlowError("there is nothing beside the |")
    return items[0] if len(items) == 1 else _Item(number, {"type": "row"}, items, is_bar_row=True)


def _keys(part: str) -> dict[str, Any]:
    found = _ITEM.fullmatch(part)
    if not found or not found["type"].strip():
        example = "as in `button (right): Next`, with a space on each side of any |"
        raise LayoutFlowError(f"{reprlib.repr(part)} should be type (options): text, {example}")
    keys = {"type": found["type"].strip()} | _options(found["options"] or "")
    if text := (found["text"] or "").strip().replace("\\|", "|"):
        is_file = name_key(keys["type"]) in PICTURES and _FILE.search(text)
        keys |= {"src": text} if is_file else {"text": text.replace("\\n", "\n")}
    return keys


def _options(text: str) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for found in _OPTION.finditer(unicodedata.normalize("NFKC", text).lower()):
        key, value = _option(found)
        if options.setdefault(key, value) != value:
            raise LayoutFlowError(f"{found[0]} contradicts an option before it")
    return options


def _option(found: re.Match[str]) -> tuple[str, Any]:
    if word := found["word"]:
        if word not in _OPTION_WORDS:
            raise LayoutFlowError(
                f"unknown option {reprlib.repr(word)}; the options are {_OPTIONS}"
            )
        return _OPTION_WORDS[word]
    if not all(float(number) for number in re.findall(r"[\d.]+", found[0])):
        raise LayoutFlowError(f"{found[0]} should have no 0 in it")
    if found["aspect_ratio"]:
        return "aspect_ratio", found["aspect_ratio"].replace(" ", "")
    if found["shape"]:
        return "aspect_ratio", f"{found['shape']}:1"
    if found["columns"]:
        return "columns", int(found["columns"])
    return "repeat", int(found["repeat"] or found["times"])


def _canvas(text: str) -> dict[str, float]:
    found = _SIZE.fullmatch(" ".join(text.lower().split()))
    if not found or not all(0 < float(side) <= MAX_CANVAS for side in found.groups()):
        raise LayoutFlowError(f"the canvas should be like 390x844, not {reprlib.repr(text)}")
    return {"width": float(found[1]), "height": float(found[2])}


def _theme(text: str) -> str:
    if name_key(text) not in THEMES:
        raise unknown("theme", text, THEMES)
    return name_key(text)


_HEAD: dict[str, Callable[[str], Any]] = {"canvas": _canvas, "theme": _theme}


def _spell_out(item: _Item) -> None:
    """Short ways to write things: `section: Today` has a subheading, and `tabs: A, B` two tabs."""
    kind, text = name_key(item.keys.get("type", "")), item.keys.get("text")
    if item.rows:
        item.keys["text"] = "\n".join(filter(None, [text, *item.rows]))
    elif text and item.children and kind in _COLUMNS_IF_HOLDING:
        item.children.insert(
            0, _Item(item.line, {"type": "subheading", "text": item.keys.pop("text")})
        )
    elif text and kind == "navbar" and "," not in text:  # with a title, it is the bar at the top
        item.keys["type"] = "toolbar"
    elif text and not item.children and kind in ("tabs", "navigation", "navbar", "tabbar"):
        names = filter(None, map(str.strip, item.keys.pop("text").split(",")))
        item.children = [_choice(name, item.line, is_tab=kind == "tabs") for name in names]
    for place, child in enumerate(item.children):
        is_in_line = kind in ("row", "grid") or kind in BARS or "columns" in item.keys
        if (
            "repeat" in child.keys
            and name_key(child.keys["type"]) in _SIDE_BY_SIDE
            and not is_in_line
        ):
            item.children[place] = _Item(child.line, {"type": "row"}, [child])
    for child in item.children:
        _spell_out(child)


def _choice(name: str, line: int, is_tab: bool) -> _Item:
    """One of a bar's, which may be marked as the current one."""
    text, marks = re.subn(r" ?\((checked|selected|on)\)$", "", name)
    keys = {"text": text} | ({"checked": True} if marks else {})
    if is_tab:
        return _Item(line, {"type": "tab"} | keys)
    return _Item(
        line,
        {"type": "column"},
        [_Item(line, {"type": kind} | keys) for kind in ("icon", "caption")],
    )


def _element(item: _Item, name: str) -> dict[str, Any]:
    element, where = dict(item.keys), f"{name}, line {item.line}"
    if item.is_group:
        kind = element.pop("type")
        if not item.children:
            raise LayoutFlowError(f"this {kind} is empty; indent what it holds under it", where)
        if "text" in element:
            raise LayoutFlowError(f"a {kind} is not drawn, so it has no text", where)
        if arrange := GROUPS.get(name_key(kind), "column"):
            element["arrange"] = arrange
    if "columns" in element:
        element["arrange"] = "grid"
    if item.children:
        element["children"] = [_element(child, name) for child in item.children]
    return element


def _list_lines(items: Sequence[_Item], lines: list[int], name: str) -> None:
    """Append the line of each element, in the order that repeats and children are expanded in."""
    for item in items:
        for _ in range(item.keys.get("repeat", 1)):
            lines += [] if item.is_group else [item.line]
            if len(lines) > MAX_ELEMENTS:
                message = f"this is element {len(lines)}, and a layout holds at most {MAX_ELEMENTS}"
                raise LayoutFlowError(message, f"{name}, line {item.line}")
            _list_lines(item.children, lines, name)
