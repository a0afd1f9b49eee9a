"""Where typesetting meets the sampler: it proposes, and the repair alone enforces pins and rules."""

import numpy as np

from ..control.cleanup import finish
from ..control.collisions import Scene
from ..control.habits import Tables
from ..control.pins import Pins, fit
from ..control.rule_set import RuleSet
from ..drawing.looks import look_named
from ..drawing.themes import THEMES, stated_theme, theme_in_turn
from ..layout.geometry import sizes
from ..typeset.setter import Setting
from .brief import Brief
from .draws import Draw

PINNED_WORK = 112  # elements times themes that are tried around pinned boxes, at most
STRETCHING = ("picture", "chart", "map")


def typeset(draw: Draw, corners: np.ndarray, types: np.ndarray, tables: Tables) -> Setting:
    brief, (seed, _, sample, _) = draw.brief, draw.key
    assert brief.setter
    stated = stated_theme(brief.layout.own)
    turns = range(min(len(THEMES), PINNED_WORK // brief.count or 1))
    themes = [stated] if stated else [theme_in_turn(seed + sample + turn) for turn in turns]
    looks = [look_named(brief.config.types[kind]) for kind in types]
    setting = brief.setter.set(corners, looks, themes)
    if not (brief.setter.steered or (brief.kept and brief.kept.unmet(setting.corners))):
        return setting
    rules = rules_to_keep(brief, setting.corners)
    return setting._replace(corners=settle(brief, rules, setting.corners, types, tables))


def rules_to_keep(brief: Brief, corners: np.ndarray) -> RuleSet:
    """The user's own, and as much of the outline's structure as these typeset boxes have."""
    broken = RuleSet(brief.structure).unmet(corners) if brief.structure else []
    intact = (demand for index, demand in enumerate(brief.structure) if index not in broken)
    return RuleSet([*brief.kept.demands, *intact], brief.kept.floor)


def settle(
    brief: Brief, rules: RuleSet, corners: np.ndarray, types: np.ndarray, tables: Tables
) -> np.ndarray:
    """Meet the pins and rules by moving boxes. Only if that fails may they be resized: first the
    holders and pictures that have no shape, then any width, and last of all a height."""
    assert brief.setter
    given = brief.pins
    stretching = [one.look.kind in STRETCHING and not one.shape for one in brief.setter.contents]
    firm = ~np.logical_or(brief.inside.any(0), stretching)[:, None]
    # The outline's own order is worth a smaller picture, but only the user's rules are worth text.
    stages = (
        (True, rules),
        (firm, brief.kept),
        (firm & [False, True], brief.kept),
        (False, brief.kept),
    )
    for kept_sizes, required in stages:
        size = np.where(given.resizes & kept_sizes, sizes(corners), given.size)
        pins = Pins.of(given.start, given.centre, size).only(np.newaxis)
        scene = Scene(pins, brief.inside[None], tables)
        (moved,) = finish(
            fit(corners[None], pins, np.zeros(2)), types[None], scene, [rules], snap=False
        )
        if not (required and required.unmet(moved)):
            break
    return moved
