"""Where in an outline's tree a box belongs that was dropped at some point."""

from typing import NamedTuple

import numpy as np

from ..drawing.looks import HOLDERS, look_of
from ..layout import Layout
from ..layout.geometry import corners_from_xywh
from ..layout.outline import ACROSS, DOWN
from ..layout.tree import Node, tree_of

CORE = 0.2  # of a holder's side: what is dropped nearer to its edge goes beside it, not into it
FAR = 1e6  # a region with no bound; JSON has no infinity
REACH = 0.015  # of the canvas: so far outside its own holder, a box is still in it


class Drop(NamedTuple):
    tree: Node  # with the element in its new place
    place: list[int]  # the path to it from the root
    is_home: bool  # that is where it was
    region: list[float]  # corners around the point, within which every drop ends the same


class Spot:
    """A point that remembers how far it could move and still give the answers that it gave."""

    def __init__(self, point: tuple[float, float]) -> None:
        self.point, self.region = point, [-FAR, -FAR, FAR, FAR]

    def is_past(self, axis: int, edge: float) -> bool:
        is_past = bool(edge < self.point[axis])
        side, tighter = (axis, max) if is_past else (axis + 2, min)
        self.region[side] = tighter(self.region[side], float(edge))
        return is_past

    def is_between(self, axis: int, low: float, high: float) -> bool:
        return self.is_past(axis, low) and not self.is_past(axis, high)

    def is_in(self, frame: np.ndarray, inset: float) -> bool:
        return all(
            self.is_between(a, frame[a] + inset, frame[a + 2] - inset) for a in (ACROSS, DOWN)
        )


def dropped(layout: Layout, index: int, point: tuple[float, float]) -> Drop:
    """`layout` is as it was before the drag, and `point` is in canvas fractions."""
    root, corners = tree_of(layout), corners_from_xywh(np.array(layout.boxes()))
    home = next(node for node in root.walk() if any(one.element == index for one in node.children))
    node = next(child for child in home.children if child.element == index)
    frames = {id(one): _bounds(one, corners) for one in root.walk()}
    spot = Spot(point)
    old_place = home.children.index(node)
    home.children.remove(node)

    def takes_it(holder: Node) -> bool:
        frame, size = frames[id(holder)], corners[index, 2:] - corners[index, :2]
        if any(inner is home for inner in holder.walk()):
            return spot.is_in(frame, -REACH)
        is_holder = (
            holder.element is None or look_of(layout.elements[holder.element]).kind in HOLDERS
        )
        sides = frame[2:] - frame[:2]
        has_room = size.prod() < 0.5 * sides.prod()
        return is_holder and has_room and spot.is_in(frame, CORE * sides.min())

    target = root
    while inner := next(filter(takes_it, target.children), None):
        target = inner
    place = sum(_comes_before(frames[id(one)], spot, target, frames) for one in target.children)
    target.children.insert(place, node)
    is_home = target is home and place == old_place
    if not is_home:
        node.own = {key: value for key, value in node.own.items() if key != "dock"}
        _join_the_dock(target.children, place)
    _drop_empty_groups(root)
    return Drop(root, _path(root, node), is_home, spot.region)


def _bounds(node: Node, corners: np.ndarray) -> np.ndarray:
    boxes = corners[node.members]
    return np.append(boxes[:, :2].min(0), boxes[:, 2:].max(0))


def _comes_before(
    frame: np.ndarray, spot: Spot, holder: Node, frames: dict[int, np.ndarray]
) -> bool:
    """In reading order: where it stands in a row and the point is level with it, across; else down."""
    left, top, right, bottom = frame
    others = [frames[id(one)] for one in holder.children if frames[id(one)] is not frame]
    has_neighbour = any(other[1] < bottom and top < other[3] for other in others)
    if holder.own.get("arrange") == "row" or (has_neighbour and spot.is_between(DOWN, top, bottom)):
        return spot.is_past(ACROSS, (left + right) / 2)
    return spot.is_past(DOWN, (top + bottom) / 2)


def _join_the_dock(siblings: list[Node], place: int) -> None:
    """What is dropped under something that is docked at the foot could not stay there otherwise."""
    if place and siblings[place - 1].own.get("dock") == "bottom":
        siblings[place].own = {**siblings[place].own, "dock": "bottom"}


def _drop_empty_groups(node: Node) -> None:
    for child in node.children:
        _drop_empty_groups(child)
    node.children = [one for one in node.children if one.element is not None or one.children]


def _path(root: Node, node: Node) -> list[int]:
    for place, child in enumerate(root.children):
        if any(inner is node for inner in child.walk()):
            return [place, *_path(child, node)]
    return []
