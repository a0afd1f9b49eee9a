"""The settings that every way of generating shares."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from . import limits
from .errors import require_between, unknown
from .flow.solvers import SOLVERS
from .layout.tasks import KEPT_FIELDS

DEFAULT_STRENGTH = 0.018


def new_seed() -> int:
    return secrets.randbelow(2**31)


@dataclass(frozen=True, kw_only=True)
class Settings:
    samples: int = 1  # results for each input
    seed: int | None = None  # None draws a new one
    task: str = "complete"  # what to forget of the input first
    elements: int | None = None  # fill up with free elements to this many
    add: int = 0  # then append this many more
    solver: str | None = None  # None is the model's own
    steps: int | None = None  # None is the solver's own
    best_of: int = 1  # candidates for each sample
    raw: bool = False  # skip the clean-up

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "Settings":
        for name in keywords.keys() - cls.__dataclass_fields__.keys():
            raise unknown("setting", name, cls.__dataclass_fields__)
        return cls(**keywords)

    def __post_init__(self) -> None:
        require_between("samples", self.samples, 1, limits.MAX_SAMPLES)
        require_between("add", self.add, 0, limits.MAX_ELEMENTS)
        require_between("best_of", self.best_of, 1, limits.MAX_BEST_OF)
        if self.seed is not None:
            require_between("seed", self.seed, 0, limits.MAX_SEED)
        if self.elements is not None:
            require_between("elements", self.elements, 1, limits.MAX_ELEMENTS)
        if self.steps is not None:
            require_between("steps", self.steps, 1, limits.MAX_STEPS)
        if str(self.task) not in KEPT_FIELDS:
            raise unknown("task", self.task, KEPT_FIELDS)
        if self.solver is not None and str(self.solver) not in SOLVERS:
            raise unknown("solver", self.solver, SOLVERS)
