"""Words that call for a colour of their own, whatever the theme."""

import re
from collections.abc import Sequence

from .icons import icon_named
from .looks import Look

DANGER, CAUTION, SUCCESS, NEUTRAL, FAINT = "#c62828", "#a15c07", "#15713b", "#374151", "#b6bcc6"
_DESTROYS = re.compile(
    r"(delete|erase|deactivate|close (my )?account|end call|hang up|leave$|leave (call|meeting)|emergency|sos"
    r"|löschen|supprimer|eliminar|borrar|excluir|elimina|удалить|削除|删除|삭제|حذف)\b",
    re.I,
)
_TICKS = ("check", "circle-check", "circle-check-big")
_STATES = {
    DANGER: "overdue|failed|error|cancell?ed|critical|urgent|blocked|expired|declined|unpaid|down"
    "|out of stock|sold out|offline",
    CAUTION: "pending|warning|delayed|late|low|due|degraded|at risk|waiting|paused",
    SUCCESS: "paid|done|delivered|completed?|approved|confirmed|healthy|on time|in stock|passed"
    "|operational|online|verified",
}


def tones(
    looks: Sequence[Look], texts: Sequence[str], surfaces: Sequence[str | None]
) -> list[str | None]:
    """For each element, what takes the place of the theme's accent. The button next to one that
    destroys something is neutral, since an accent may be reddish too."""
    found = [*map(_tone, looks, texts, surfaces)]
    buttons = {index for index, look in enumerate(looks) if look.name == "button"}
    destroying = {index for index in buttons if found[index]}
    for index in {one + step for one in destroying for step in (-1, 1)} & buttons - destroying:
        found[index] = NEUTRAL
    logos = [index for index, look in enumerate(looks) if look.name == "logo"]
    for one, other in zip(logos, logos[2:], strict=False):
        if other - one == 2:  # a row of partners', which should not outshine the page's own
            found[one : other + 1] = [FAINT] * 3
    for index in buttons:  # beside Decline, a reddish accent would mislead
        if texts[index] in ("Accept", "Answer") and "Decline" in texts:
            found[index] = SUCCESS
    return found


def _tone(look: Look, text: str, surface: str | None) -> str | None:
    if look.name in ("button", "link"):
        return DANGER if _DESTROYS.match(text) else None
    if look.name == "icon" and text and surface != "accent":
        glyph = icon_named(text)
        return CAUTION if glyph.endswith("-alert") else SUCCESS if glyph in _TICKS else None
    states = _STATES.items() if look.name == "badge" else ()
    return next((ink for ink, words in states if re.match(rf"({words})\b", text, re.I)), None)
