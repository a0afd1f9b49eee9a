"""One element as the painters see it."""

import re
from dataclasses import dataclass
from random import Random

from .looks import ACCENT, BOXED_INSET, INK, MUTED, PADDED, PAPER, PROSE, Look
from .marks import Box
from .pictures import Picture
from .themes import Theme

_HINT = re.compile(
    r"^(enter|type|describe|tell|add|write|search|choose|select|your|e\.g|optional)\b|(\?|…|\.\.\.)$",
    re.I,
)


@dataclass
class Subject:
    """An element, and what its surroundings mean for its look."""

    look: Look
    theme: Theme
    box: Box  # its own, so x and y are 0
    canvas: Box  # from there
    text: str
    picture: Picture | None
    source: str  # the name of its picture, even if that cannot be had
    holder: Look | None
    held: list[Box]
    current: Box | None  # the one of those that leads
    side: str | None  # that it was asked to keep to
    surface: str | None  # none, soft or accent, if that has been chosen
    holder_surface: str | None
    leads: bool  # it is the primary button, the current tab, or an option that is chosen
    share: float  # of a slider or a progress bar that is filled
    shows_a_period: bool  # a chart that tabs such as 1D go with
    is_toned: bool  # its words call for a colour, which is then its theme's accent
    is_lit: bool | None  # if it is a star of a rating
    first_radio: int  # of its group, if it is one
    grows: bool
    stands_alone: bool  # nothing is beside it
    follows: bool  # a row of a list, or an option, that it touches
    is_followed: bool
    is_tile: bool  # a picture that nearly touches another
    is_only_picture: bool
    is_labelled: bool  # by the words before it
    is_cover: bool  # it runs to the top and sides of its card
    on_page: bool
    random: Random

    @property
    def radius(self) -> float:
        """What runs from edge to edge has square corners."""
        reaches_a_corner = self.canvas.x > -1 and self.box.height > self.canvas.bottom - 1
        is_square = self.bleeds or reaches_a_corner or self.is_tile or self.on_page
        return 0 if is_square else min(self.theme.radius, self.box.width / 4, self.box.height / 3)

    @property
    def bleeds(self) -> bool:
        return self.box.width > self.canvas.width - 1

    @property
    def is_joined(self) -> bool:
        """It shares its box with its neighbour."""
        return self.surface == "soft" and (self.follows or self.is_followed)

    @property
    def starts_at_top(self) -> bool:
        """Of words in a box that has lines to spare."""
        has_ground = self.look.name in PADDED or self.surface not in (None, "strong")
        is_display = self.grows and self.look.bold
        is_running = self.stands_alone or self.on_page or bool(self.text)
        return self.look.kind in PROSE and is_running and not (has_ground or is_display)

    @property
    def on_accent(self) -> bool:
        return self.holder_surface == "accent"

    @property
    def accent(self) -> str:
        """Of a control that is on. It must show on the accent itself too."""
        return self.theme.paler(0.45) if self.on_accent else self.theme.accent

    @property
    def indent(self) -> float:
        """That a box around a row or an option adds at each end."""
        return BOXED_INSET if self.surface == "soft" else 0

    @property
    def ink(self) -> str:
        """Of its words or its glyph."""
        look, theme = self.look, self.theme
        if look.name == "button":
            return PAPER if self.leads != self.on_accent else theme.accent
        if look.name in ("choice", "option"):
            return theme.accent if self.leads else INK
        is_filled_in = self.is_labelled or not any(map(str.isalpha, self.text))
        if look.kind == "field" and is_filled_in and not _HINT.search(self.text):
            return INK
        is_bare = look.kind in ("text", "link", "icon", "toggle") and look.name != "badge"
        if self.surface == "accent" or (self.on_accent and is_bare):
            return theme.paler(0.8) if look.ink == MUTED else PAPER
        if self.holder and self.holder.is_switcher:
            return theme.accent if self.leads else MUTED
        is_coloured_heading = self.on_page and look.bold and theme.traits & {"discs", "pills"}
        return (
            theme.accent if look.ink == ACCENT or is_coloured_heading or self.is_toned else look.ink
        )

    def square(self, side: float) -> Box:
        side = min(side, self.box.width, self.box.height)
        return self.box.middle(side, side)

    def at(self, across: float, down: float) -> tuple[float, float]:
        return across * self.box.width, down * self.box.height
