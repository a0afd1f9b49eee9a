"""Round a batch up to one of a few sizes, so that batches of many sizes share a CUDA graph."""

from math import ceil

import numpy as np

from ...system.arrays import arrays_in, map_arrays

STRIDE = 256  # layouts: fewer leave a GPU partly idle, so doubling them costs little


def batch_size(inputs: object) -> int:
    return len(next(arrays_in(inputs)))


def bucket(size: int) -> int:
    """The next power of two, or multiple of `STRIDE` if that comes first."""
    return min(1 << (size - 1).bit_length(), STRIDE * ceil(size / STRIDE))


def filled[Tree](inputs: Tree) -> Tree:
    """The batch, with its last layout repeated up to its bucket. No layout sees another.

    A table by type that happens to be as long as the batch gains rows that no index reaches.
    """
    size = batch_size(inputs)
    if bucket(size) == size:
        return inputs
    rows = np.arange(bucket(size)).clip(max=size - 1)
    return map_arrays(lambda array: array[rows] if len(array) == size else array, inputs)
