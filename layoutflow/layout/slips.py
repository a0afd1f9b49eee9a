"""Keys that were probably meant for us, and that generation must not pass over in silence."""

import re
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..errors import LayoutFlowError
from . import keys
from .outline import WORDS, stated_columns, value_of, word_of
from .parts import BOX_FIELDS, Canvas, Element, Rule
from .renaming import named
from .values import is_blank, is_numeric, name_key
from .vocabulary import AXES, FAR_EDGES, LENGTHS, Meaning, one_slip_apart

_BUNDLES = {
    "position|pos|location|xy|center|centre": ("x", "y"),
    "size|dimensions|wh": ("width", "height"),
    r"\w{0,20}(box|bounds|rect)(2d)?|frame|geometry|coord\w*|points|polygon|xywh|xyxy": BOX_FIELDS,
}
_WHAT_IT_TAKES = 'a layout is {"elements": [...]}'


def require_no_other_content(layout: Mapping[Any, Any]) -> None:
    """For a layout with no `elements`: what it holds elsewhere must not pass for an empty brief."""
    for key, value in layout.items():
        inner = value.values() if isinstance(value, Mapping) else ()
        holds_data = (isinstance(value, list) and value) or any(map(_is_nested, inner))
        if key not in ("rules", "unmet") and holds_data:
            raise LayoutFlowError(f'it has {reprlib.repr(key)} but no "elements"; {_WHAT_IT_TAKES}')
    if found := [key for key in layout if key in ("type", *LENGTHS)]:
        raise LayoutFlowError(f'it has {named(found)} but no "elements"; {_WHAT_IT_TAKES}')


def _is_nested(value: Any) -> bool:
    return isinstance(value, list | Mapping) and bool(value)


def require_only_our_keys(own: Mapping[str, Any], where: str) -> None:
    """For a layout with no `elements`, which is an empty brief only if it says nothing else."""
    if foreign := [key for key in own if key not in keys.OUR_OTHER_KEYS]:
        message = (
            f'it has {named(foreign)} but no "elements"; for an empty brief, give "elements": []'
        )
        raise LayoutFlowError(message, where)


def find_slip(
    own: Mapping[str, Any],
    elements: Sequence[Element],
    rules: Sequence[Rule] | None,
    canvas: Canvas | None,
) -> str | None:
    """What to say of the first own key that looks like a field which is absent."""
    absent = {"rules": not rules, "canvas": not canvas, "elements": not elements}
    found = [("", key, field) for key, field in keys.LAYOUT.slips(own) if absent.get(field)]
    for index, element in enumerate(elements):
        found += [(f"element {index}: ", *slip) for slip in _element_slips(element)]
    for index, rule in enumerate(rules or ()):
        if "gap" not in rule.own:
            found += [(f"rule {index}: ", *slip) for slip in keys.RULE.slips(rule.own)]
    if not found:
        return None
    where, key, field = found[0]
    return (
        f"{where}the key {reprlib.repr(key)} would be ignored; did you mean {field}? "
        "If it is a key of your own, give it another name"
    )


def outline_slip(own: Mapping[str, Any], holders: Mapping[str, Mapping[str, Any]]) -> str | None:
    """A layout's `order` may be the user's own, such as a customer's; a holder's `arrange` is ours."""
    for key in ("order", "arrange"):
        value = value_of(own, key)
        near = [word for word in WORDS[key] if _resembles(value, word)]
        if near and not word_of(own, key):
            return f"{key} is {reprlib.repr(value)}; did you mean {near[0]}?"
    for where, keys_of_holder in holders.items():
        arrange, columns = (value_of(keys_of_holder, key) for key in ("arrange", "columns"))
        if isinstance(arrange, str) and arrange.strip() and not word_of(keys_of_holder, "arrange"):
            return f"{where}: arrange should be row, column or grid, not {reprlib.repr(arrange)}"
        is_grid = word_of(keys_of_holder, "arrange") == "grid"
        if is_grid and not is_blank(columns) and not stated_columns(keys_of_holder):
            return f"{where}: columns should be a whole number from 1, not {reprlib.repr(columns)}"
    return None


def _resembles(value: Any, word: str) -> bool:
    spelt = name_key(value) if isinstance(value, str) else ""
    return spelt == f"{word}s" or one_slip_apart(spelt, word)


def _element_slips(element: Element) -> Iterator[tuple[str, str]]:
    if not element.own:
        return
    absent = {field for field in (*BOX_FIELDS, "cx", "cy") if element.value(field) is None}
    absent |= {edge for edge, axis in zip(FAR_EDGES, AXES, strict=True) if absent & {*axis}}
    absent |= {field for field in ("name", "pinned") if getattr(element, field) is None}
    absent |= {"type"} - element.model_fields_set
    yield from keys.STRUCTURE.slips(element.own)
    yield from (slip for slip in keys.ELEMENT.slips(element.own) if slip[1] in absent)
    for key, meaning in keys.ELEMENT.assign(element.own).items():
        # Such as "w": "O.5", which is too garbled to be read in the field's place.
        if meaning.field in absent & {*LENGTHS} and _is_garbled(element.own[key], meaning):
            yield key, meaning.field
    for key, value in element.own.items():
        fields = _bundled_fields(str(key), value)
        if absent & {*fields}:
            yield key, f"{', '.join(fields[:-1])} and {fields[-1]}"


def _is_garbled(value: Any, meaning: Meaning) -> bool:
    return isinstance(value, str) and bool(re.search(r"\S" if meaning.unit else r"\d", value))


def _bundled_fields(key: str, value: Any) -> tuple[str, ...]:
    """Several numbers under one key could be corners or sizes, in any order, so none is read."""
    word = name_key(key)
    if word in ("style", "css", "layout", "props") and isinstance(value, Mapping):
        inner = {meaning.field for meaning in keys.ELEMENT.meanings(value).values()}
        lengths = tuple(field for field in BOX_FIELDS if field in inner)
        return lengths if len(lengths) > 1 else ()
    named_for = (fields for pattern, fields in _BUNDLES.items() if re.fullmatch(pattern, word))
    fields = next(named_for, ())
    return fields if fields and _numbers_in(value) > 1 else ()


def _numbers_in(value: Any) -> int:
    if isinstance(value, str):  # such as "20x30"
        return 0 if re.search(r"[^\W\dx]", value) else len(re.findall(r"\d[\d.]*", value))
    if isinstance(value, Mapping | list | tuple):
        return sum(map(_numbers_in, value.values() if isinstance(value, Mapping) else value))
    return int(is_numeric(value))
