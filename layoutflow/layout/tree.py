"""A flat layout as a tree again: `inside` rules give the holders, and `group` rules the groups."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .layout import Layout

Group = tuple[set[int], Mapping[str, Any]]  # its members, and its keys


@dataclass
class Node:
    """An element, a group, or at the root the canvas."""

    element: int | None
    own: Mapping[str, Any]  # its keys, such as `arrange` and `dock`
    children: list["Node"]

    @property
    def members(self) -> list[int]:
        """The element itself, or a group's outermost elements."""
        if self.element is not None:
            return [self.element]
        return [member for child in self.children for member in child.members]

    @property
    def elements(self) -> list[int]:
        """Its members and all that they hold, each parent before its children."""
        return [node.element for node in self.walk() if node.element is not None]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def tree_of(layout: Layout) -> Node:
    """Children stand in the order of the list."""
    held: dict[int | None, list[int]] = defaultdict(list)
    for index, holder in enumerate(_holders(layout)):
        held[holder].append(index)
    rules = [rule for rule in layout.rules or () if rule.rule == "group"]
    groups = [(set(layout.members(rule)), rule.own) for rule in rules]
    groups.sort(key=lambda group: -len(group[0]))

    def element(index: int) -> Node:
        return Node(index, layout.elements[index].own, nodes(held[index], groups))

    def nodes(siblings: Sequence[int], groups: Sequence[Group]) -> list[Node]:
        found, left = [], set(siblings)
        for position, (members, own) in enumerate(groups):
            if members <= left:
                found.append(Node(None, own, nodes(sorted(members), groups[position + 1 :])))
                left -= members
        return sorted([*found, *map(element, left)], key=lambda node: min(node.members))

    return Node(None, layout.own, nodes(held[None], groups))


def _holders(layout: Layout) -> list[int | None]:
    """Each element's innermost holder. A rule that would close a circle is passed over."""
    around: list[set[int]] = [set() for _ in layout.elements]
    for inner, outer in layout.nested_pairs():
        if inner not in around[outer]:
            for index, holders in enumerate(around):
                if index == inner or inner in holders:
                    holders |= {outer} | around[outer]
    return [max(sorted(holders), key=lambda h: len(around[h]), default=None) for holders in around]
