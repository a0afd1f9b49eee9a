"""COCO's category ids, chosen so that a type has the same one in every file."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from ..errors import LayoutFlowError
from ..layout import Layout, name_key
from ..system.bundled import BUNDLED, bundled_types

_HASHED_IDS = range(1000, 1_000_000)  # clear of any model's own


class Categories:
    """The input file's own come first, and then the model's types, in order. With neither, a type
    has its id in a bundled model, or else one that is worked out from its name."""

    def __init__(self, types: Sequence[str] = ()) -> None:
        self._chosen = bool(types)  # then they outrank the input file's
        self._types = dict.fromkeys(types)
        self._used: set[str] = set()
        self._listed: dict[Any, Mapping[str, Any]] = {}  # by id
        self._by_name: dict[str, Mapping[str, Any]] = {}  # as spelt, and by `name_key`
        self._latest: Sequence[Mapping[str, Any]] = ()

    def add(self, layout: Layout) -> None:
        layout.boxes()  # refuses a layout with gaps
        for element in layout.elements:
            if element.type is None:
                raise LayoutFlowError("COCO needs a type for every element", layout.origin)
            self._used.add(element.type)
        self._types |= dict.fromkeys(layout.provenance.types)
        if not self._chosen and layout.provenance.categories is not self._latest:
            known, self._latest = set(self._by_name), layout.provenance.categories
            for category in self._latest:
                if str(category["name"]) not in known:
                    self._list(category)

    def settle(self) -> list[Mapping[str, Any]]:
        """Every category, once all the layouts have been added."""
        types = self._types or (() if self._listed else _bundled_with(self._used))
        for name in types:
            if name_key(name) not in self._by_name:
                self._list({"id": self._next_id(), "name": name})
        for name in sorted(self._used):
            if name_key(name) not in self._by_name:
                self._list({"id": _lasting_id(name), "name": name})
        return list(self._listed.values())

    def __getitem__(self, name: str) -> Mapping[str, Any]:
        return self._by_name.get(name) or self._by_name[name_key(name)]

    def _list(self, category: Mapping[str, Any]) -> None:
        if category["id"] in self._listed:
            category = {**category, "id": self._next_id()}
        self._listed[category["id"]] = category
        name = str(category["name"])
        if str(self._by_name.get(name, {}).get("name")) != name:
            self._by_name[name] = category
        self._by_name.setdefault(name_key(name), category)

    def _next_id(self) -> int:
        return next(n for n in count(1 + len(self._listed)) if n not in self._listed)


def _bundled_with(names: Iterable[str]) -> Sequence[str]:
    return next((types for types in map(bundled_types, BUNDLED) if {*names} <= {*types}), ())


def _lasting_id(name: str) -> int:
    for types in map(bundled_types, BUNDLED):
        if name in types:
            return 1 + types.index(name)
    return _HASHED_IDS[zlib.crc32(name_key(name).encode(errors="replace")) % len(_HASHED_IDS)]
