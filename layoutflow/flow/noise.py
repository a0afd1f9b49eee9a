"""Random numbers that depend only on a key, drawn for a whole batch at once.

A generator for each sample would cost more than the network does on a GPU. This is SplitMix64
used as a hash, so a seed also means the same on every version of numpy.
"""

import numpy as np

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def _scramble(z: np.ndarray) -> np.ndarray:
    z = (z ^ z >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> 27) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> 31


def _bits(keys: np.ndarray, count: int, stream: int) -> np.ndarray:
    state = np.full(len(keys), stream, np.uint64)
    for column in np.asarray(keys, np.uint64).T:
        state = _scramble(state + _GOLDEN) ^ column
    return _scramble(_scramble(state)[:, None] + _GOLDEN * np.arange(1, count + 1, dtype=np.uint64))


def uniform(keys: np.ndarray) -> np.ndarray:
    """A number from 0 to 1 for each key, which is a few whole numbers."""
    return (_bits(keys, 1, 0)[:, 0] >> 11) / 2**53


def normal(keys: np.ndarray, slots: int, width: int, stream: int = 0) -> np.ndarray:
    """Standard normal noise (keys, slots, width), by Box–Muller. More slots leave the first alone."""
    halves = _bits(keys, slots * width, stream).view(np.uint32).reshape(len(keys), slots, width, 2)
    shares = ((halves >> 9).astype(np.float32) + 0.5) / 2**23
    return np.sqrt(-2 * np.log(shares[..., 0])) * np.cos(np.float32(2 * np.pi) * shares[..., 1])
