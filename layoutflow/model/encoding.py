"""Between boxes and the state that flows.

The state has a slot for each element: the geometry g = 2·(cx, cy, w, h) − 1, then the type's analog bits.
`known` has five flags a slot: cx, cy, w, h, and one for all the bits.
"""

from ..layout.geometry import centres, sizes
from ..system.arrays import Array, namespace


def edges(geometry: Array) -> Array:
    """Left, top, right and bottom, with the canvas spanning −1 to 1."""
    centre, half = geometry[..., :2], (geometry[..., 2:4] + 1) / 2
    return namespace(geometry).concatenate([centre - half, centre + half], -1)


def from_edges(sides: Array) -> Array:
    return namespace(sides).concatenate([centres(sides), sizes(sides) - 1], -1)


def encode_boxes(corners: Array) -> Array:
    return from_edges(2 * corners - 1)


def decode_boxes(state: Array) -> Array:
    return (edges(state) + 1) / 2


def known_entries(known: Array, bits: int) -> Array:
    """Widen the five flags to one for each entry of the state."""
    return namespace(known).concatenate([known[..., :4], *[known[..., 4:]] * bits], -1)
