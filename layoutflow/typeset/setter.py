"""Set one outline on one sample, or say by name what does not fit."""

import reprlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from ..drawing.looks import WORDED, Look
from ..drawing.marks import Box
from ..drawing.sheet import Sheet
from ..drawing.themes import Theme
from ..errors import LayoutFlowError
from ..layout import Layout
from ..layout.geometry import corners_from_xywh, xywh_from_corners
from ..layout.tree import Node
from .agreeing import are_pinned_whole, around_pins
from .blocks import UNTYPED, Block, Content, give_parents
from .building import build
from .dressing import dress
from .fitting import Fitting, NoFit
from .heights import holds_its_words
from .placing import Placed, in_place, placed
from .stacking import Band
from .style import Style, is_wide, styles

SMALLEST_TYPE = 8
POSTER_KINDS = ("text", "list", "picture", "portrait", "icon", "track")
POSTER_SIDES = (480, 640)  # points: the shorter side that a poster is set at


class Styling(NamedTuple):
    """What a result says beside its boxes."""

    theme: str
    keys: Mapping[int, Mapping[str, Any]]  # each element's `surface`, `font_size` and `text_align`


class Setting(NamedTuple):
    corners: np.ndarray  # (N, 4), in canvas fractions
    styling: Styling


@dataclass(frozen=True)
class Setter:
    layout: Layout
    tree: Node
    contents: Sequence[Content]
    sheet: Sheet
    body: float | None  # the size of running text, if it is given
    regions: Sequence[Band]  # that must stay clear
    is_ruled: bool  # rules, or elements of no type, have shaped the sample

    @property
    def steered(self) -> bool:
        """Rules or given places leave work for the repair."""
        return self.is_ruled or any(one.has_a_place for one in self.contents)

    def set(self, corners: np.ndarray, looks: Sequence[Look], themes: Sequence[Theme]) -> Setting:
        """`looks` are those of the sample's types, for elements that had none. The first theme is
        taken, unless pinned boxes suit another better."""
        samples = [Box(*box) for box in xywh_from_corners(corners).tolist()]
        pairs = zip(self.contents, looks, strict=True)
        contents = [one._replace(look=look) if one.look is UNTYPED else one for one, look in pairs]

        if not self.is_ruled and are_pinned_whole(contents):
            fittings = [
                Fitting(sheet, theme, self.body, (), False)
                for sheet in self._sheets(contents)
                for theme in themes
            ]
            if agreed := around_pins(self.tree, contents, samples, self.sheet, fittings):
                return self._setting(agreed.boxes, agreed.style)
        tree = partial(build, self.tree, contents, samples)
        # A theme's boxes and bands may leave given words no room.
        *first, last = themes if self.steered else themes[:1]
        for theme in first:
            with suppress(LayoutFlowError):
                return self._in_theme(tree, contents, theme)
        return self._in_theme(tree, contents, last)

    def _in_theme(
        self, tree: Callable[[], Block], contents: Sequence[Content], theme: Theme
    ) -> Setting:
        has_places = self.regions or any(one.has_a_place for one in contents)
        for sheet in [self.sheet] if self.steered else self._sheets(contents):
            fitting = Fitting(sheet, theme, self.body, self.regions, self.is_ruled)
            try:
                blocks, style, _ = fitting.best(tree)
                return self._setting(placed(blocks, style), style)
            except NoFit as error:
                if sheet is self.sheet and not has_places:
                    raise self._refusal(error.block, error.cause) from None
        root = tree()
        give_parents(root.children)
        dress(root.children, theme, plainly=True)
        *_, tightest = styles(root.children, self.sheet, theme, self.body)
        return self._setting(in_place(root, tightest), tightest)

    def _sheets(self, contents: Sequence[Content]) -> list[Sheet]:
        """A large poster, which has no controls to keep their size, is first tried as a small one."""
        sheet, free = self.sheet, [one for one in contents if not one.has_a_place]
        is_poster = is_wide(sheet) and all(one.look.kind in POSTER_KINDS for one in contents)
        has_sizes = self.body or any(one.width or one.height or one.font_size for one in free)
        if not is_poster or has_sizes or self.is_ruled:
            return [sheet]
        zooms = {min(sheet.width, sheet.height) / side for side in POSTER_SIDES}
        zooms.add(sqrt(sheet.width * sheet.height) / POSTER_SIDES[-1])  # for a long strip
        return [
            *(sheet.in_larger_points(zoom) for zoom in sorted(zooms, reverse=True) if zoom > 1),
            sheet,
        ]

    def _setting(self, found: Placed, style: Style) -> Setting:
        boxes, keys = np.zeros((len(self.contents), 4)), dict[int, dict[str, Any]]()
        for block, box in found:
            if block.element is None:
                continue
            boxes[block.element] = box
            own = keys[block.element] = {"surface": block.surface} if block.surface else {}
            if block.kind in WORDED and block.text:
                has_given_text = self.contents[block.element].text and not block.children
                if block.content.height and has_given_text:
                    self._shrink_type(block)
                size = round(block.font_size * style.sheet.unit, 3)
                own |= {"font_size": size, "text_align": block.text_align}
        corners = corners_from_xywh(boxes / (style.sheet[:2] * 2))
        return Setting(corners, Styling(style.theme.name, keys))

    def _shrink_type(self, block: Block) -> None:
        while not holds_its_words(block):
            if block.content.font_size or block.font_size <= SMALLEST_TYPE:
                raise self._refusal(block, "does not fit the size that is given for it")
            block.font_size = min(block.font_size - 1, round(0.9 * block.font_size))

    def _refusal(self, block: Block, cause: str) -> LayoutFlowError:
        index = next((inner.element for inner in block.walk() if inner.element is not None), 0)
        element = self.layout.elements[index]
        kind = element.own.get("role") or element.type or "element"
        words = element.name or self.contents[index].text
        name = f"the {kind} {reprlib.repr(words)}" if words else f"the {kind}"
        return LayoutFlowError(f"{name} {cause}", self.layout.where(index))
