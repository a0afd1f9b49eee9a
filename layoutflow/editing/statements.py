"""A layout's tree as the lines of an outline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ..formats.outline_text import BULLET, is_table_row
from ..layout import Element, Layout, name_key
from ..layout.outline import (
    arrangement_of,
    aspect_ratio_of,
    flag_of,
    stated_columns,
    text_of,
    value_of,
    word_of,
)
from ..layout.roles import ROLES
from ..layout.tree import Node

INDENT = "  "
# The keys of an element that its line says.
STATED = {
    "role", "text", "src", "aspectratio", "arrange", "columns", "align", "dock", "grow", "checked", "primary",
}  # fmt: skip
_FLAGS = {"grow": ("", "grow"), "primary": ("secondary", "primary"), "checked": ("off", "checked")}
_LISTING = ("tabs", "navigation", "navbar", "tabbar")  # whose text may list their choices


def word_for(element: Element) -> str:
    """As it would be typed."""
    role = str(element.own.get("role"))
    return role if name_key(role) in ROLES else (element.type or "text").lower()


@dataclass
class Writer:
    """Things share a line, or are one line with `x5`, if they did before or are new."""

    layout: Layout
    lines: Sequence[int | None]  # the one that each element was on

    def body(self, root: Node) -> list[str]:
        return self._held(root, in_row=False)

    def _held(self, node: Node, in_row: bool) -> list[str]:
        """An element's row or column is a group under it, since no option says that."""
        arrangement = arrangement_of(node.own)
        is_said = arrangement == "grid" and node.element is not None and stated_columns(node.own)
        if (
            arrangement
            and not is_said
            and (node.element is not None or node.own is self.layout.own)
        ):
            keys = {"arrange": arrangement, "columns": stated_columns(node.own)}
            return self._block(Node(None, keys, node.children))
        lines = []
        for (block, _), run in groupby(
            node.children, lambda one: (self._block(one), self._line(one))
        ):
            first, *copies = run
            is_wrapped = not in_row and block[0].startswith(("icon", "chip"))  # the reader would
            can_repeat = copies and not is_wrapped and not self._is_one_line(first)
            lines += (
                self._block(first, 1 + len(copies)) if can_repeat else block * (1 + len(copies))
            )
        return lines

    def _block(self, node: Node, repeat: int = 1) -> list[str]:
        if repeat == 1 and self._is_one_line(node):
            return [" | ".join(map(self._statement, node.children))]
        if choices := self._choices(node):
            return [f"{self._statement(node, repeat)}: {choices}"]
        if rows := self._table_rows(node):
            head = self._statement(node, repeat).partition(": ")[0]
            return [f"{head}: {rows[0]}", *(INDENT + row for row in rows[1:])]
        inner = (
            self._held(node, arrangement_of(node.own) in ("row", "grid")) if node.children else []
        )
        return [self._statement(node, repeat), *(INDENT + line for line in inner)]

    def _line(self, node: Node) -> int | None:
        return self.lines[node.elements[0]]

    def _is_one_line(self, node: Node) -> bool:
        """A plain row of different things that hold nothing."""
        is_plain_row = node.element is None and arrangement_of(node.own) == "row"
        if not is_plain_row or _options(node.own) or any(one.children for one in node.children):
            return False
        were_on = {self._line(child) for child in node.children} - {None}
        return len(were_on) < 2 and len({*map(self._statement, node.children)}) > 1

    def _table_rows(self, node: Node) -> list[str]:
        """Of one whose rows can each have a line."""
        is_table = (
            node.element is not None and word_for(self.layout.elements[node.element]) == "table"
        )
        rows = text_of(node.own).strip().split("\n") if is_table and not node.children else []
        are_plain = all(
            is_table_row(row) and row[0].isalnum() and not BULLET.match(row) and "|" not in row
            for row in rows
        )
        return rows if are_plain else []

    def _choices(self, node: Node) -> str:
        """Of a bar that listed them in its text."""
        if node.element is None or not node.children:
            return ""
        word, were_on = word_for(self.layout.elements[node.element]), self._line(node)
        keys = [self.layout.elements[child.elements[-1]].own for child in node.children]
        was_listed = were_on is not None and were_on in map(self._line, node.children)
        is_regular = len({len(child.elements) for child in node.children}) == 1
        names = [text_of(own) + " (checked)" * bool(flag_of(own, "checked")) for own in keys]
        fits = all(name and not {*name} & {*",|\n"} for name in names)
        return ", ".join(names) if word in _LISTING and was_listed and is_regular and fits else ""

    def _statement(self, node: Node, repeat: int = 1) -> str:
        options = [f"x{repeat}"] * (repeat > 1) + _options(node.own)
        if node.element is None:
            word, text = arrangement_of(node.own) or "group", ""
        else:
            word = word_for(self.layout.elements[node.element])
            source = value_of(node.own, "src")
            text = source if isinstance(source, str) and source else text_of(node.own)
        escaped = text.strip().replace("|", "\\|").replace("\n", "\\n")
        return word + f" ({', '.join(options)})" * bool(options) + f": {escaped}" * bool(escaped)


def _options(own: Mapping[Any, Any]) -> list[str]:
    options = []
    if arrangement_of(own) == "grid" and (columns := stated_columns(own)):
        options.append(f"{columns} columns")
    if shape := aspect_ratio_of(own):
        stated = str(value_of(own, "aspectratio"))
        options.append(stated if ":" in stated else f"{shape:.3g}:1")
    options += [word_of(own, key) or "" for key in ("align", "dock")]
    for key, words in _FLAGS.items():
        flag = flag_of(own, key)
        options.append("" if flag is None else words[flag])
    return [option for option in options if option]
