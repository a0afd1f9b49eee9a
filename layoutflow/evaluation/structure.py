"""Real layouts as briefs of their types and their own structure, and how well results rebuild them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..datasets.boxes import Boxes
from ..layout import Layout
from ..layout.cuts import NO_HOLDER, TOUCHING, Cut, holders, reads_before, structure_of, xy_cuts
from ..layout.geometry import NESTED_SHARE, areas, covered_shares, shared_areas
from ..layout.relations import DIRECTED, chained, direct
from ..limits import MAX_RULES
from ..model.config import ModelConfig

ARRANGEMENTS = ("row", "column")  # that a cut on each axis makes


class Rebuilding(NamedTuple):
    brief: Layout
    original: Boxes  # in the order of the brief's elements


def as_outline(boxes: Boxes, config: ModelConfig) -> Rebuilding:
    """Holders, rows and columns, in reading order."""
    holder = holders(boxes.corners, True)
    cuts = list(xy_cuts(boxes.corners, holder[:, None] == holder, config.columns_first))
    order: list[int] = []

    def element(index: int) -> dict[str, Any]:
        order.append(index)
        held = np.flatnonzero(holder == index)
        return {"type": config.types[boxes.types[index]]} | (group(held) if len(held) else {})

    def group(members: np.ndarray) -> dict[str, Any]:
        keys, parts = _first_cut(members, cuts, boxes.corners)
        return keys | {"children": [group(p) if len(p) > 1 else element(p[0]) for p in parts]}

    brief = Layout.from_dict({"elements": [group(np.flatnonzero(holder == NO_HOLDER))]})
    return Rebuilding(brief, Boxes(boxes.corners[order], boxes.types[order]))


def _first_cut(
    members: np.ndarray, cuts: Sequence[Cut], corners: np.ndarray
) -> tuple[dict[str, str], list[np.ndarray]]:
    """The arrangement of these siblings, and their parts. If nothing parts them, it is left open."""
    pairs = np.ix_(members, members)
    for cut in cuts:
        ahead = cut.order[pairs].sum(0)
        if ahead.any():
            parts = [members[ahead == count] for count in np.unique(ahead)]
            return {"arrange": ARRANGEMENTS[cut.axis]}, parts
    return {}, list(members[reads_before(corners)[pairs].sum(0).argsort()][:, None])


def as_rules(boxes: Boxes, config: ModelConfig) -> Rebuilding:
    """A bag, with those `above`, `left_of` and `inside` rules from which the others follow."""
    above, left_of, inside = _spatial_relations(boxes.corners, config)
    inherited = [chained(inside, order) | chained(order, inside.T) for order in (above, left_of)]
    tables = direct(above) & ~inherited[0], direct(left_of) & ~inherited[1], direct(inside)
    rules = [
        {"rule": name, "a": a, "b": b}
        for name, table in zip(DIRECTED, tables, strict=False)
        for a, b in np.argwhere(table).tolist()
    ]
    elements = [{"type": config.types[kind]} for kind in boxes.types]
    return Rebuilding(Layout.from_dict({"elements": elements, "rules": rules[-MAX_RULES:]}), boxes)


def _spatial_relations(corners: np.ndarray, config: ModelConfig) -> np.ndarray:
    return structure_of(corners, config.columns_first).pairs[:3]


def rebuilding_scores(
    results: Sequence[Boxes], originals: Sequence[Boxes], config: ModelConfig
) -> dict[str, float]:
    """The mean IoU of each element with its original, and the share of relations that are broken."""
    ious, stated, broken = [], 0, 0
    for (corners, _), (original, _) in zip(results, originals, strict=True):
        shared = shared_areas(corners, original).diagonal()
        ious.append((shared / (areas(corners) + areas(original) - shared)).mean())
        relations = _spatial_relations(original, config)
        stated += relations.sum()
        broken += (relations & ~_holding(corners)).sum()
    return {"iou": float(np.mean(ious)), "broken": float(broken / max(1, stated))}


def _holding(corners: np.ndarray) -> np.ndarray:
    """Above, left of and inside, as leniently as they are read off real layouts."""
    left_of, above = (corners[:, None, axis + 2] <= corners[:, axis] + TOUCHING for axis in (0, 1))
    return np.stack([above, left_of, covered_shares(corners) >= NESTED_SHARE])


STATEMENTS = {"outline": as_outline, "rules": as_rules}
