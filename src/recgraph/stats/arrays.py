"""Names for the array types that the package passes around."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Texts: TypeAlias = NDArray[np.object_]


def row_lengths(matrix: "csr_array") -> Ints:
    """How many entries each row has: for a matrix of edges, the degrees."""
    lengths: Ints = np.diff(matrix.indptr)
    return lengths


def greatest_first(values: Floats | Ints) -> Ints:
    """The indices of the positive values, from the greatest value down. Ties go to the lower index."""
    positive = np.flatnonzero(values > 0)
    bits = values[positive].astype(np.float64).view(np.int64)  # they sort as the values do, and spread evenly
    return positive[stable_order(-bits)]


def counts_of(numbers: Ints, length: int) -> Ints:
    """How often each number below `length` occurs. `bincount` would first copy them all to 64 bits."""
    counts = np.zeros(length, np.int64)
    np.add.at(counts, numbers, 1)
    return counts


def run_starts(starts_run: Bools) -> Ints:
    """For each place, where its run starts, given which places start one. The first place must."""
    starts = np.arange(len(starts_run), dtype=np.int32)
    starts *= starts_run
    return np.maximum.accumulate(starts, out=starts)


def run_stops(starts_run: Bools) -> Ints:
    """For each place, where the next run starts, or the length if there is none."""
    stops = np.arange(1, len(starts_run) + 1, dtype=np.int32)
    np.putmask(stops[:-1], ~starts_run[1:], len(starts_run))
    np.minimum.accumulate(stops[::-1], out=stops[::-1])
    return stops


def changes_in(values: Floats | Ints) -> Bools:
    """Whether each value differs from the one before. The first does."""
    changes = np.ones(len(values), np.bool_)
    changes[1:] = values[1:] != values[:-1]
    return changes


def stable_order(values: Floats | Ints) -> Ints:
    """What a stable `argsort` gives, several times as quickly. The values are finite, and fewer than 2³¹.

    NumPy sorts integers with vector instructions, so each value is first rounded to 31 bits and packed with
    its index. The stable sort that follows is quick, since little is then out of order.
    """
    if not len(values):
        return np.empty(0, np.int32)
    keys = np.interp(values, (values.min(), values.max()), (0, 2**31 - 1)).astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(values), dtype=np.int32)
    keys.sort()
    rough = keys.astype(np.int32)
    del keys
    return rough[np.argsort(values[rough], kind="stable")]
