"""Aligned buffers, block sizes that fit the cache, and a check that a job fits in memory."""

import math

import numpy as np

from nnctrl.core import Array
from nnctrl.errors import TooLargeError

CACHE_NUMBERS = 2**17  # one MiB: a block's buffers stay in the second-level cache
# NumPy copies a broadcast operand when the rows are much shorter than its buffer. With the
# default of 8192 that makes the products in our blocks two to three times slower.
BROADCAST_BUFFER = 512
_LINE = 8  # numbers in a cache line
_COMPILED_NUMBERS = 2**15
_COMPILED_WIDTHS = 240, 1008
WIDEST_VECTOR = 16
_SURELY_FITS = 2**25


def aligned(*shape: int) -> Array:
    """Return zeros that start on a cache line, where vector instructions run fastest."""
    size = math.prod(shape)
    padded = np.zeros(size + _LINE)
    start = -(padded.ctypes.data // padded.itemsize) % _LINE
    return padded[start : start + size].reshape(shape)


def block_width(samples: int, rows: int, least: int = 256) -> int:
    """Return how many samples to treat at once when each needs a buffer of `rows` floats."""
    widest = max(least, CACHE_NUMBERS // rows)
    if samples <= 2 * widest:
        return max(samples, 1)
    even_width = math.ceil(samples / math.ceil(samples / widest))
    return _LINE * math.ceil(even_width / _LINE)


def compiled_block_width(samples: int, rows: int) -> int:
    """Return the `block_width` for compiled code, which needs no wide blocks to be efficient.

    It is an odd number of the widest vectors, so that the rows fall in different cache sets.
    """
    least, most = _COMPILED_WIDTHS
    blocks = math.ceil(samples / min(max(least, _COMPILED_NUMBERS // rows), most))
    return WIDEST_VECTOR * (math.ceil(samples / blocks / WIDEST_VECTOR) | 1)


def require_memory(numbers: float, purpose: str) -> None:
    """Refuse a job that needs more float64 `numbers` at once than the machine can hold."""
    if numbers <= _SURELY_FITS:
        return
    import psutil

    needed, present = 8 * numbers / 2**30, psutil.virtual_memory().total / 2**30
    if needed > present:
        raise TooLargeError(
            f"{purpose} needs {needed:,.1f} GiB of memory, and this machine has {present:,.1f} GiB"
        )
