"""How keys are matched with fields: by spelling, by another name, or as a slip."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from .values import in_per_cent, is_blank, name_key

AXES = (("x", "cx", "width"), ("y", "cy", "height"))
FAR_EDGES = ("right", "bottom")  # not fields, but each implies one
LENGTHS = (*AXES[0], *AXES[1], *FAR_EDGES)
PAGE_SIDES = ("canvas_width", "canvas_height")

_LONGEST_KEY = 40
_SHORTEST_SLIP = 4  # a shorter name is one slip away from too many words
SHARES = dict.fromkeys(("%", "pct", "percent"), 0.01) | dict.fromkeys(
    ("fraction", "norm", "normalized", "normalised", "rel", "relative"), 1.0
)  # units that are a share of the canvas; any other is taken for the canvas's own
_DECORATED_LENGTH = re.compile(  # such as "BB Width", "x_pos" or "Height (%)"
    r"(?:(?:bbox|bb|boundingbox|box|element|position|pos|size)\.?)?(?P<name>.+?)(?:position|pos|coord)?"
    rf"(?:[(\[](?P<bracketed>.*)[)\]]|(?P<unit>px|pixels|pt|dp|mm|cm|{'|'.join(SHARES)}))?"
)

Fits = Callable[[Any], bool]


class Meaning(NamedTuple):
    field: str
    unit: str = ""

    @property
    def share(self) -> float | None:
        """How much of the canvas one unit is, if the key says so."""
        if re.search("%|percent", self.unit):
            return SHARES["%"]
        return 1.0 if self.unit in ("01", "0to1") else SHARES.get(self.unit)


class Vocabulary:
    """The keys of one kind of object."""

    def __init__(
        self,
        fields: Mapping[str, Fits],
        stand_ins: Mapping[str, str] = {},
        hints: Mapping[str, str] = {},
    ) -> None:
        """`fields` says what kind of value each takes. `stand_ins` gives each field's other names,
        best first. `hints` are words that suggest a field without saying enough to be read."""
        self.fields, self._own = fields, fields.keys() - FAR_EDGES
        self._names = [(name_key(field), field) for field in fields]
        self._names += [(n, field) for field, names in stand_ins.items() for n in names.split()]
        self._hints = {word: field for field, words in hints.items() for word in words.split()}
        self._meanings = lru_cache(1024)(self._look_up)
        self._near = lru_cache(1024)(self._resembled)

    def assign(self, keys: Iterable[Any]) -> dict[Any, Meaning]:
        """The keys that are read, each as a different field."""
        claims = [
            (key not in self._own, *rank, position, key, meaning)
            for position, key in enumerate(keys)
            for rank, meaning in self._meanings(_candidate(key))
        ]
        assigned: dict[Any, Meaning] = {}
        exact = {key for is_other_name, *_, key, _ in claims if not is_other_name}
        taken = set()
        for axis, edge in zip(AXES, FAR_EDGES, strict=True):
            if len(exact & {*axis}) > 1:  # two of our own keys settle an axis
                taken |= {*axis, edge} - exact
        for *_, key, meaning in sorted(claims):
            if key not in assigned and meaning.field not in taken:
                assigned[key] = meaning
                taken.add(meaning.field)
        return assigned

    def meanings(self, data: Mapping[Any, Any]) -> dict[Any, Meaning]:
        """`assign`, for the keys whose values are of the right kind."""
        # `label` and `class` have other uses, so a type that is left blank keeps them the user's.
        return self.assign(
            key
            for key, value in data.items()
            if key == "type"
            or any(
                not is_blank(value) and (key in self._own or self.fields[meaning.field](value))
                for _, meaning in self._meanings(_candidate(key))
            )
        )

    def is_plain(self, data: Mapping[Any, Any]) -> bool:
        """Whether there is nothing to rename or convert, as in all that we write ourselves."""
        renames = any(self._meanings(_candidate(key)) for key in data if key not in self._own)
        return not renames and not any(map(in_per_cent, data.values()))

    def slips(self, own: Mapping[Any, Any]) -> Iterator[tuple[Any, str]]:
        """Own keys that may have been meant as a field, each with that field."""
        for key, value in own.items():
            for field in self._near(_candidate(key)):
                if not is_blank(value) and self.fields[field](value):
                    yield key, field

    def _look_up(self, key: str) -> list[tuple[tuple[int, int], Meaning]]:
        """Each field that it may name, ranked: a bare name comes before a decorated one."""
        whole = name_key(key)
        parts = _DECORATED_LENGTH.fullmatch(whole)
        found = []
        for order, (name, field) in enumerate(self._names):
            if name == whole:
                found.append(((0, order), Meaning(field)))
            elif parts and name == parts["name"] and field in (*LENGTHS, *PAGE_SIDES):
                unit = parts["bracketed"] or parts["unit"] or ""
                found.append(((1, order), Meaning(field, unit)))
        return found

    def _resembled(self, key: str) -> list[str]:
        word = name_key(key)
        near = [field for name, field in self._names if one_slip_apart(word, name)]
        hinted = [self._hints[word]] if word in self._hints else []
        return [meaning.field for _, meaning in self._meanings(key)] + near + hinted


def _candidate(key: Any) -> str:
    """Nothing is left of a key that cannot be ours. A leading `_` marks one as private."""
    return key if isinstance(key, str) and len(key) <= _LONGEST_KEY and key[:1] != "_" else ""


def one_slip_apart(word: str, name: str) -> bool:
    """Letters are swapped, or one is added, lost or changed; but not the first, as in `weight`."""
    if len(name) < _SHORTEST_SLIP or not word:
        return False
    if sorted(word) == sorted(name):
        return word[0] == name[0] or word[2:] == name[2:]
    start = _shared_start(word, name)
    end = _shared_start(word[start:][::-1], name[start:][::-1])
    return start > 0 and max(len(word), len(name)) - start - end == 1


def _shared_start(first: str, second: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))
