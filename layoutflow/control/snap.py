"""Put edges that nearly line up on one line. Boxes are (B, N, 4)."""

import numpy as np

from ..geometry import areas, others, six_lines
from .pins import Pins

REACH = np.array([0.004, 0.0025])  # across, down
STRAY_REACH = 0.03  # for a box that lines up with nothing
ALIGNED = 2e-4


def snap_edges(corners: np.ndarray, pins: Pins) -> np.ndarray:
    """Each edge follows the best supported edge near it, so that no line is averaged away."""
    edges = corners.swapaxes(1, 2).reshape(len(corners), 2, 2, -1)  # (B, side, axis, N)
    apart = abs(edges[..., :, None] - edges[..., None, :])
    closeness = (1 - apart / REACH[:, None, None]).clip(min=0)

    given = ~pins.slides.swapaxes(1, 2)[:, None]
    support = closeness.sum(-1) + 100 * given + 1e-6 * np.arange(edges.shape[-1])
    leader = (support[..., None, :] * (closeness > 0)).argmax(-1)
    targets = np.take_along_axis(edges, leader, -1)
    borders = targets.round()
    on_border = (abs(targets - borders) < REACH[:, None]) & ~np.take_along_axis(given, leader, -1)
    shift = np.where(on_border, borders, targets) - edges
    # A box of given size moves whole, with whichever of its edges has more company.
    whole = np.where(support[:, :1] >= support[:, 1:], shift[:, :1], shift[:, 1:])
    shift = np.where(pins.resizes.swapaxes(1, 2)[:, None], shift, whole)
    return corners + shift.reshape(len(corners), 4, -1).swapaxes(1, 2)


def align_strays(corners: np.ndarray, pins: Pins) -> np.ndarray:
    """Slide each box that shares no edge or centre line with another onto the nearest one."""
    lines = six_lines(corners)
    offsets = np.where(others(corners)[..., None], lines[:, None] - lines[:, :, None], np.inf)
    stray = abs(offsets).min((2, 3)) > ALIGNED
    area = areas(corners)
    stays = (~stray | pins.frozen)[:, None] | (area[:, None] > area[:, :, None])
    allowed = stays[..., None] & np.tile(pins.slides, 3)[:, :, None]
    offsets = np.where(allowed, offsets, np.inf).reshape(*stray.shape, -1)
    nearest = abs(offsets).argmin(-1)[..., None]
    offset = np.take_along_axis(offsets, nearest, -1)
    moves = stray[..., None] & (abs(offset) < STRAY_REACH) & (nearest % 2 == [0, 1, 0, 1])
    return corners + np.where(moves, offset, 0)
