"""Put one object's values under our own keys, in canvas units."""

import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import LayoutFlowError
from ..limits import MAX_FRACTION
from .keys import AXES, ELEMENT, FAR_EDGES, LENGTHS, SHARES, Meaning, Vocabulary, in_per_cent
from .values import to_number


def fold_case(data: Mapping[Any, Any], fields: Iterable[str]) -> dict[Any, Any]:
    """The least reading of an object: only its fields' own names, in any letter case."""
    absent = set(fields) - data.keys()
    plain = ((str(key).strip().lower(), key, value) for key, value in data.items())
    return {(name if name in absent else key): value for name, key, value in plain}


def read_fields(
    data: Mapping[Any, Any], vocabulary: Vocabulary, canvas: Mapping[str, Any] | None = None
) -> dict[Any, Any]:
    """An object with each key that means a field under that field's name."""
    if vocabulary.is_plain(data):
        return dict(data)
    meanings = vocabulary.meanings(data)
    read = {key: value for key, value in data.items() if key not in meanings}
    for key, meaning in meanings.items():
        read[meaning.field] = _in_canvas_units(data[key], meaning, canvas)
    sources = {meaning.field: key for key, meaning in meanings.items()}
    for axis, edge in zip(AXES, FAR_EDGES, strict=True):
        if edge in sources and not _use_far_edge(read, axis, edge, sources):
            del read[edge]
            read[sources[edge]] = data[sources[edge]]
    return read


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
) -> bool:
    """Put what it implies in its place. False if the box is whole without it, in our own keys."""
    start, centre, size = (_length(read[f], sources[f]) if f in sources else None for f in axis)
    whole = (start, centre, size).count(None) < 2
    if whole and sources.get(axis[0], axis[0]) == axis[0]:
        return False
    key = sources[edge]
    end = _length(read.pop(edge), key)
    near = start if start is not None else None if centre is None else 2 * centre - end
    if near is None and size is None:
        raise LayoutFlowError(f"a far edge needs {axis[0]} or {axis[2]} beside it", key)
    if near is None:
        read[axis[0]] = tidy(end - size)
    elif end <= near:
        raise LayoutFlowError(f"{end:g} should be past the box's other edge, at {near:g}", key)
    elif size is None:
        read[axis[2]] = tidy(end - near)
    elif abs(end - near - size) > 0.01 * size:
        raise LayoutFlowError(f"{sources[axis[0]]}, {key} and {axis[2]} contradict each other")
    return True


def _length(value: Any, where: str) -> Any:
    try:
        return to_number(value) or 0
    except ValueError as error:
        raise LayoutFlowError(str(error), where) from None


def tidy(number: float) -> float:
    """Without the trace that binary arithmetic leaves, as in 0.3 − 0.1."""
    return float(f"{number:.12g}")


def in_pixels(elements: Iterable[Any]) -> bool:
    """Whether any of their lengths is too large for a fraction of the canvas."""
    return any(
        meaning.share is None and _is_large(data[key])
        for data in elements
        if isinstance(data, dict)
        for key, meaning in ELEMENT.meanings(data).items()
        if meaning.field in LENGTHS
    )


def _is_large(value: Any) -> bool:
    try:
        return abs(to_number(value) or 0) > MAX_FRACTION
    except ValueError:
        return False


def named(keys: Iterable[Any], most: int = 5) -> str:
    """Some keys, for a message."""
    listed = [reprlib.repr(key) for key in keys]
    return ", ".join(listed[:most]) + (" and more" if len(listed) > most else "")
