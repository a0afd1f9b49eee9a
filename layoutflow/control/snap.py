"""Put edges that nearly line up on one line. Boxes are (B, N, 4)."""

import numpy as np

from ..layout.geometry import areas, others, six_lines
from .pins import Pins

REACH = np.array([0.004, 0.0025])  # across, down: about a pixel and a half on a phone
STRAY_REACH = 0.03  # for a box that lines up with nothing
ALIGNED = 2e-4  # lines that are closer are one
GIVEN_SUPPORT = 100  # more than any crowd of edges has
TIE_BREAK = 1e-6


def snap_edges(corners: np.ndarray, pins: Pins) -> np.ndarray:
    """Each edge follows the best supported edge near it, so that no line is averaged away."""
    edges = corners.swapaxes(1, 2).reshape(len(corners), 2, 2, -1)  # (B, side, axis, N)
    given = ~pins.slides.swapaxes(1, 2)[:, None]  # (B, 1, axis, N)
    resizes = pins.resizes.swapaxes(1, 2)[:, None]

    apart = abs(edges[..., :, None] - edges[..., None, :])  # (B, side, axis, N, N)
    closeness = (1 - apart / REACH[:, None, None]).clip(min=0)
    support = closeness.sum(-1) + GIVEN_SUPPORT * given + TIE_BREAK * np.arange(edges.shape[-1])
    leader = (support[..., None, :] * (closeness > 0)).argmax(-1)  # the same shape as `edges`

    line, line_is_given = (np.take_along_axis(part, leader, -1) for part in (edges, given))
    border = line.round()
    on_border = (abs(line - border) < REACH[:, None]) & ~line_is_given
    shift = np.where(on_border, border, line) - edges

    # A box of given size moves whole, with whichever of its edges has more company.
    low_leads = support[:, :1] >= support[:, 1:]
    shift = np.where(resizes, shift, np.where(low_leads, shift[:, :1], shift[:, 1:]))
    return corners + shift.reshape(len(corners), 4, -1).swapaxes(1, 2)


def align_strays(corners: np.ndarray, pins: Pins) -> np.ndarray:
    """Slide each box that shares no edge or centre line with another onto the nearest one."""
    lines = six_lines(corners)  # (B, N, 6): they alternate, across and down
    to_other = lines[:, None] - lines[:, :, None]  # (B, i, j, 6): from i's line to j's
    to_other = np.where(others(corners)[..., None], to_other, np.inf)
    stray = abs(to_other).min((2, 3)) > ALIGNED  # (B, N)

    # Of two strays only the smaller moves, or they would pass each other.
    area = areas(corners)
    other_stays = (~stray | pins.frozen)[:, None] | (area[:, None] > area[:, :, None])  # (B, i, j)
    can_slide = np.tile(pins.slides, 3)[:, :, None]  # (B, i, 1, 6)
    options = np.where(other_stays[..., None] & can_slide, to_other, np.inf)
    options = options.reshape(*stray.shape, -1)  # (B, i, 6N)

    nearest = abs(options).argmin(-1)[..., None]
    offset, axis = np.take_along_axis(options, nearest, -1), nearest % 2  # (B, N, 1)
    moves = stray[..., None] & (abs(offset) < STRAY_REACH) & (axis == [0, 1, 0, 1])
    return corners + np.where(moves, offset, 0)
