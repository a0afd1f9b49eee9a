"""For code that is written once for numpy arrays and torch tensors alike."""

import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

type Array = Any  # a numpy array or a torch tensor


def namespace(array: Array) -> Any:
    """numpy or torch, whichever the array belongs to."""
    return np if isinstance(array, np.ndarray) else sys.modules["torch"]


def map_arrays[Tree](function: Callable[[Array], Any], tree: Tree) -> Tree:
    """The same structure, with the function applied to each array in it. A tree is an array, None,
    or a tuple of trees, named or not."""
    if isinstance(tree, tuple):
        rebuild: Any = getattr(tree, "_make", tuple)
        return rebuild(map_arrays(function, branch) for branch in tree)
    return tree if tree is None else function(tree)


def arrays_in(tree: Any) -> Iterator[Array]:
    if isinstance(tree, tuple):
        for branch in tree:
            yield from arrays_in(branch)
    elif tree is not None:
        yield tree
