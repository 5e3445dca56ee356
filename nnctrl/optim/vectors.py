"""Vector operations inside a kernel. On short vectors, these loops are faster than BLAS."""

from nnctrl.core import Array
from nnctrl.core.compiled import inner_kernel
from nnctrl.core.vectors import LANES, broadcast, load, multiply_add, pointer, store


@inner_kernel
def dot(first: Array, second: Array) -> float:
    """Return the dot product. Entries of `second` beyond the length of `first` are ignored."""
    total = 0.0
    for i in range(len(first)):
        total += first[i] * second[i]
    return total


@inner_kernel
def add_scaled(vector: Array, factor: float, other: Array) -> None:
    """Add factor·other to the vector, in place."""
    for i in range(len(vector)):
        vector[i] += factor * other[i]


@inner_kernel
def subtract_rows(vector: Array, factors: Array, matrix: Array) -> None:
    """Subtract Σ factors[i]·matrix[i] from the vector. Both are contiguous, and `padded`."""
    entries, rows = pointer(vector.ctypes.data), pointer(matrix.ctypes.data)
    for column in range(0, len(vector), LANES):
        total = load(entries, column)
        for i in range(len(factors)):
            row = load(rows, i * matrix.shape[1] + column)
            total = multiply_add(broadcast(-factors[i]), row, total)
        store(entries, column, total)
