"""How full a track is, and how many boxes are ticked and stars lit, to agree with the words near them."""

import re

from .ensemble import Ensemble
from .icons import icon_named

_NUMBER = r"\d{1,7}(?:\.\d{1,3})?"
_SHARE = re.compile(
    rf"({_NUMBER}) ?(?:%|(?:\w{{1,12}} )?(?:/|of|de|sur|von|di|van|av|из) ?[$£€]?({_NUMBER}))"
)
_TIMES = re.compile(r"(\d{1,3}):(\d\d) ?(?:/|of) ?(\d{1,3}):(\d\d)")
_SUM = re.compile(r"(?<=[$£€])\d[\d,]{0,12}|\b\d{1,3}(?:,\d{3}){1,3}")
_SCORE = re.compile(r"[0-5][.,]\d")
FEW_SHARES, FULLEST = (0.4, 0.62, 0.5), 0.8
USUAL_STARS = 4


def share(things: Ensemble, track: int) -> float:
    """As its label or the words next to it say, such as "70%" or "3 of 7". Failing that, many
    tracks run from full to nearly empty."""
    for near in (track, track - 1, track + 1, track - 2):
        if times := _TIMES.search(things.text(near)):
            reached, whole = (60 * int(times[at]) + int(times[at + 1]) for at in (1, 3))
            return min(1, reached / (whole or 1))
        if found := _SHARE.search(re.sub(r"(?<=\d),(?=\d{3})", "", things.text(near))):
            return min(1, float(found[1]) / (float(found[2] or 100) or 1))
    if things.looks[track].name == "progress" and (sums := _sums(things, track)):
        return sums[0] / sums[1]
    alike = things.named(things.looks[track].name)
    if len(alike) <= len(FEW_SHARES):
        return FEW_SHARES[alike.index(track)]
    return FULLEST * (1 - alike.index(track) / len(alike)) ** 1.5


def _sums(things: Ensemble, track: int) -> list[float]:
    """Under or over a progress bar: the one that is reached, and the whole."""
    for near in ((track + 1, track + 2), (track - 2, track - 1)):
        words = (
            things.text(at) for at in near if things.text(at) and things.looks[at].kind == "text"
        )
        sums = [float(one.replace(",", "")) for one in _SUM.findall(" ".join(words))]
        if len(sums) > 1 and sums[0] < sums[1]:
            return sums
    return []


def done(things: Ensemble) -> list[int]:
    """The checkboxes that words such as "2 of 6 done" count, if none is marked."""
    boxes = things.named("checkbox")
    counts = (re.search(rf"\b(\d\d?) of {len(boxes)}\b", text) for text in things.texts)
    found = next((count for count in counts if count and "done" in count.string), None)
    return boxes[: int(found[1])] if found and not any(map(things.checked, boxes)) else []


def is_lit(things: Ensemble, icon: int) -> bool | None:
    """In a rating, as many stars as are marked, or as its score says, or else four. So is one before
    its score. None for other icons."""
    if not _is_a_star(things, icon):
        return None
    row = [
        one
        for one in things.named("icon")
        if things.are_level(one, icon) and _is_a_star(things, one)
    ]
    if len(row) < 3:
        return True if _SCORE.match(things.text(icon + 1)) else None
    if any(things.checked(one) is not None for one in row):
        return things.checked(icon) or (
            things.checked(icon) is None and not any(map(things.checked, row))
        )
    score = _SCORE.match(things.text(row[-1] + 1)) or _SCORE.match(things.text(row[0] - 1))
    return row.index(icon) + 0.5 <= (float(score[0].replace(",", ".")) if score else USUAL_STARS)


def _is_a_star(things: Ensemble, index: int) -> bool:
    text = things.text(index)
    return bool(text) and things.looks[index].kind == "icon" and icon_named(text) == "star"
