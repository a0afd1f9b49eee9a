"""Put one object's values under our own keys, in canvas units."""

import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ..errors import LayoutFlowError
from ..limits import MAX_FRACTION
from .keys import ELEMENT
from .values import in_per_cent, to_number
from .vocabulary import AXES, FAR_EDGES, LENGTHS, SHARES, Meaning, Vocabulary


def fold_case(data: Mapping[Any, Any], fields: Mapping[str, Any]) -> dict[Any, Any]:
    """The least reading of an object: only its fields' own names, in any letter case."""
    if data.keys() <= fields.keys():
        return dict(data)
    absent = fields.keys() - data.keys()
    plain = ((str(key).strip().lower(), key, value) for key, value in data.items())
    return {(name if name in absent else key): value for name, key, value in plain}


def read_fields(
    data: Mapping[Any, Any], vocabulary: Vocabulary, canvas: Mapping[str, Any] | None = None
) -> dict[Any, Any]:
    """An object with each key that means a field under that field's name."""
    if vocabulary.is_plain(data):
        return dict(data)
    meanings = vocabulary.meanings(data)
    values = {m.field: _in_canvas_units(data[key], m, canvas) for key, m in meanings.items()}
    sources = {meaning.field: key for key, meaning in meanings.items()}
    for axis, edge in zip(AXES, FAR_EDGES, strict=True):
        if edge in sources:
            _use_far_edge(values, axis, edge, sources)
    return {key: value for key, value in data.items() if key not in meanings} | values


def _in_canvas_units(value: Any, meaning: Meaning, canvas: Mapping[str, Any] | None) -> Any:
    share = SHARES["%"] if in_per_cent(value) else meaning.share
    if share is None or meaning.field not in LENGTHS:
        return value
    if canvas is None:
        raise LayoutFlowError("a share of the canvas can only be given in a layout", meaning.field)
    number = _length(value.replace("%", "") if isinstance(value, str) else value, meaning.field)
    side = "height" if meaning.field in (*AXES[1], FAR_EDGES[1]) else "width"
    return tidy(number * share * _length(canvas.get(side, 1), "canvas"))


def _use_far_edge(
    read: dict[Any, Any], axis: tuple[str, str, str], edge: str, sources: Mapping[str, Any]
) -> None:
    """Put what it implies in its place."""
    start, centre, size = (_length(read[f], sources[f]) if f in sources else None for f in axis)
    key = sources[edge]
    end = _length(read.pop(edge), key)
    near = start if start is not None else None if centre is None else 2 * centre - end
    if near is None and size is None:
        raise LayoutFlowError(f"a far edge needs {axis[0]} or {axis[2]} beside it", key)
    if near is None and end < size:
        raise LayoutFlowError(
            f"it is measured from the canvas's start, and {end:g} is less than {axis[2]}", key
        )
    if near is None:
        read[axis[0]] = tidy(end - size)
    elif end <= near:
        raise LayoutFlowError(f"{end:g} should be past the box's other edge, at {near:g}", key)
    elif size is None:
        read[axis[2]] = tidy(end - near)
    elif abs(end - near - size) > 0.01 * size:
        given = [sources[field] for field in (*axis, edge) if field in sources]
        raise LayoutFlowError(f"{named(given)} contradict each other")


def _length(value: Any, where: str) -> Any:
    try:
        return to_number(value) or 0
    except ValueError as error:
        raise LayoutFlowError(str(error), where) from None


def tidy(number: float) -> float:
    """Without the trace that binary arithmetic leaves, as in 0.3 − 0.1."""
    return float(f"{number:.12g}")


def largest_length(elements: Iterable[Any]) -> float | None:
    """Of those in canvas units; None if there are none."""
    found = []
    for data in elements:
        meanings = ELEMENT.meanings(data) if isinstance(data, Mapping) else {}
        lengths = {m.field: data[key] for key, m in meanings.items() if m.share is None}
        for (start, centre, size), edge in zip(AXES, FAR_EDGES, strict=True):
            for field in (start, centre, size if size in lengths else edge):
                with suppress(KeyError, ValueError):
                    found.append(abs(to_number(lengths[field]) or 0))
    return max(found, default=None)


def in_pixels(elements: Iterable[Any]) -> bool:
    return (largest_length(elements) or 0) > MAX_FRACTION


def named(keys: Iterable[Any], most: int = 5) -> str:
    """Some keys, for a message."""
    listed = [reprlib.repr(key) for key in keys]
    return ", ".join(listed[:most]) + (" and more" if len(listed) > most else "")
