"""Which elements of an edited outline are those of the one before, and what they keep of them."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from ..layout import BOX_FIELDS, CANVAS, Element, Layout, Rule, name_key
from ..layout.outline import text_of, value_of
from .statements import STATED, word_for

Origins = list[int | None]  # for each element, its index among the earlier ones

_CHOSEN = {"fontsize", "textalign", "surface"}  # typesetting chooses them again
_WRITTEN_RULES = ("inside", "group", "rows")
_LAYOUT_KEYS = {"canvas", "elements", "rules", "unmet", "order", "arrange", "columns"}


def _signature(element: Element) -> tuple[str, str]:
    return name_key(word_for(element)), text_of(element.own)


def match(earlier: Sequence[Element], later: Sequence[Element]) -> Origins:
    """Runs that are the same; then those that moved; then those of which the words or the type changed."""
    old, new = [*map(_signature, earlier)], [*map(_signature, later)]
    origins: Origins = [None] * len(new)
    changes = []
    for change, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if change == "equal":
            origins[first:last] = range(start, end)
        else:
            changes.append((range(start, end), range(first, last)))

    def pair(sources: Sequence[int], targets: Sequence[int], part: slice) -> None:
        for target in (one for one in targets if origins[one] is None):
            alike = (i for i in sources if i not in origins and old[i][part] == new[target][part])
            origins[target] = next(alike, None)

    pair(range(len(old)), range(len(new)), slice(2))
    for sources, targets in changes:
        pair(sources, targets, slice(1))
        pair(sources, targets, slice(1, 2))
    return origins


def carried_over(written: Layout, earlier: Layout, origins: Origins) -> Layout:
    """With what text cannot say: each element's box, pins, name and own keys, and the user's rules."""
    elements = [
        element if origin is None else _with_its_past(element, earlier.elements[origin])
        for element, origin in zip(written.elements, origins, strict=True)
    ]
    places = {origin: index for index, origin in enumerate(origins)} | {CANVAS: "canvas"}
    rules = [*(written.rules or ())]
    for rule in earlier.rules or ():
        members = earlier.members(rule)
        if not _is_written(rule, members, earlier) and all(one in places for one in members):
            rules.append(rule.changed(**dict(zip("ab", map(places.get, members), strict=False))))
    own = {key: value for key, value in earlier.own.items() if key not in _LAYOUT_KEYS}
    return written.changed(elements=elements, rules=rules, **(own | written.own))


def _with_its_past(element: Element, past: Element) -> Element:
    is_picture = value_of(element.own, "src") and value_of(past.own, "src")
    said = (STATED | _CHOSEN) - ({"text"} if is_picture else set())  # a file's description stays
    kept = {key: value for key, value in past.own.items() if name_key(key) not in said}
    box = {field: getattr(past, field) for field in (*BOX_FIELDS, "cx", "cy")}
    pinned = sorted({*past.given(), "type"})
    return element.changed(**kept, **box, name=past.name, pinned=pinned)


def _is_written(rule: Rule, members: Sequence[int], layout: Layout) -> bool:
    """Repeats in a row are bound to be of one size."""
    if rule.rule in ("same_width", "same_height") and CANVAS not in members:
        return len({_signature(layout.elements[index]) for index in members}) == 1
    return rule.rule in _WRITTEN_RULES and CANVAS not in members
