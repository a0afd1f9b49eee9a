"""Colours and shapes that go together. Real screens' boxes say nothing of these, so samples take
them in turn."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..layout.outline import value_of
from ..layout.values import name_key


class Theme(NamedTuple):
    name: str
    accent: str
    radius: float  # of corners
    control: float  # the height of every control
    toolbar: str  # its surface: none, soft or accent
    cards: str  # grey, outlined or tinted
    traits: frozenset[str]

    @property
    def tint(self) -> str:
        return self.paler(0.88)

    def taste(self, one: str, other: str) -> int:
        """1 for the one, −1 for the other, or 0."""
        return (one in self.traits) - (other in self.traits)

    def frugal(self) -> "Theme":
        """Without the tastes that cost height."""
        return self._replace(traits=self.traits - {"flush", "floating"} | {"inset"})

    def paler(self, share: float) -> str:
        """Its accent, mixed with this share of white."""
        channels = bytes.fromhex(self.accent[1:])
        return "#" + bytes(round(own + share * (255 - own)) for own in channels).hex()


# pills: controls have round ends         filled: fields are grey
# boxed: rows and options stand in boxes  discs: an icon that leads words has a disc
# segmented: tabs are one rounded strip   hero: the first card of figures is in the accent colour
# large: the toolbar's title is large     hanging: a page's subheadings stand beside their text
# joined: neighbours share their box      floating: the navigation keeps off the edges
# strong: the names of rows and cards are bold
# Its tastes tip a choice that a sample leaves close: words centred or left; pictures flush with the
# edges or inset; the closing buttons low on the screen or near what they follow; and what a card
# holds, or a page's columns, across or down.
_TABLE = (
    ("indigo", "#4f46e5", 10, 48, "soft", "grey", "strong", ""),
    ("forest", "#15713b", 16, 52, "none", "tinted", "pills filled boxed segmented large hanging",
     "left inset across"),
    ("ocean", "#0369a1", 6, 44, "accent", "outlined", "discs hero strong", "centred flush near across"),
    ("clay", "#b4430e", 8, 48, "none", "grey", "pills discs segmented hero large floating strong",
     "left flush across"),
    ("teal", "#0f766e", 12, 52, "none", "outlined", "filled boxed discs hero hanging floating",
     "centred inset low down"),
    ("plum", "#7e2a8e", 18, 48, "accent", "tinted", "pills boxed joined strong", "centred near down"),
    ("navy", "#1e3a8a", 4, 44, "none", "outlined", "filled hero large hanging strong", "left flush near"),
    ("berry", "#b41f5c", 14, 52, "soft", "grey", "filled boxed joined discs segmented", "inset low"),
)  # fmt: skip
THEMES = {
    name: Theme(
        name, accent, radius, control, toolbar, cards, frozenset(f"{traits} {tastes}".split())
    )
    for name, accent, radius, control, toolbar, cards, traits, tastes in _TABLE
}
USUAL_THEME = THEMES["indigo"]


def stated_theme(own: Mapping[Any, Any]) -> Theme | None:
    """None if a layout has no `theme`. Where that key is the user's own, the usual one serves."""
    value = value_of(own, "theme")
    return None if value is None else THEMES.get(name_key(str(value)), USUAL_THEME)


def theme_in_turn(number: int) -> Theme:
    return list(THEMES.values())[number % len(THEMES)]
