"""The one error that a user's mistake raises, and the wording that it shares."""

import difflib
import reprlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

_PLAINER = {
    "model_type": "should be an object",
    "greater_than_equal": "should be at least {ge:,}",
    "less_than_equal": "should be at most {le:,}",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "should be a number"),
}


class LayoutFlowError(ValueError):
    """A mistake that the user can fix. The message names the cause and where it is."""

    def __init__(self, message: str, where: str = "") -> None:
        super().__init__(f"{where}: {message}" if where else message)


def explain(error: "ValidationError", where: str = "") -> LayoutFlowError:
    """Put pydantic's first complaint in one line, such as `element 2, width: ...`."""
    problem = error.errors(include_url=False)[0]
    place = [where] if where else []
    for part in problem["loc"]:
        if isinstance(part, int) and place:
            place[-1] = f"{place[-1].removesuffix('s')} {part}"
        else:
            place.append(str(part))
    if problem["type"] == "value_error":
        message = str(problem["ctx"]["error"])
    elif problem["type"] == "missing":
        message = "is missing"
    else:
        wanted = (
            _PLAINER.get(problem["type"], "").format(**problem.get("ctx", {})) or problem["msg"]
        )
        message = f"{wanted.removeprefix('Input ')}, not {reprlib.repr(problem['input'])}"
    return LayoutFlowError(message, ", ".join(place))


def unknown(what: str, name: object, choices: Iterable[str], where: str = "") -> LayoutFlowError:
    """Refuse a name, and offer all the choices if they are few, else the nearest."""
    names = {choice.casefold(): choice for choice in choices}
    if len(names) <= 12:
        offer = f"choose from {', '.join(names.values())}"
    else:
        near = difflib.get_close_matches(str(name)[:100].casefold(), names, n=3, cutoff=0)
        offer = f"the nearest are {', '.join(names[key] for key in near)}"
    return LayoutFlowError(f"unknown {what} {reprlib.repr(name)}; {offer}", where)


def require_between(name: str, value: object, least: float, most: float) -> None:
    """Refuse a setting that is out of range, or not whole where its bounds are."""
    whole = isinstance(least, int)
    is_number = hasattr(value, "__index__") or (not whole and isinstance(value, float))
    if not is_number or not least <= value <= most:  # type: ignore[operator]
        kind = "a whole number" if whole else "a number"
        raise LayoutFlowError(
            f"{name} should be {kind} from {least:,} to {most:,}, not {reprlib.repr(value)}"
        )
