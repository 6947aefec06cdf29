"""Names for the array types that the package passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Texts: TypeAlias = NDArray[np.object_]


def row_lengths(matrix: csr_array) -> Ints:
    """How many entries each row has: for a matrix of edges, the degrees."""
    lengths: Ints = np.diff(matrix.indptr)
    return lengths


def greatest_first(values: Floats | Ints) -> Ints:
    """The indices of the positive values, from the greatest value down. Ties go to the lower index."""
    return np.argsort(-values, kind="stable")[: np.count_nonzero(values > 0)]


def stable_order(values: Floats) -> Ints:
    """What a stable `argsort` gives, several times as quickly. The values are finite and fewer than 2³².

    NumPy sorts integers with vector instructions, so each value is first rounded to 31 bits and packed with
    its index. The stable sort that follows is quick, since little is then out of order.
    """
    if not len(values):
        return np.empty(0, np.int64)
    keys: Ints = ((values - values.min()) / (np.ptp(values) or 1) * (2**31 - 1)).astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(values))
    keys.sort()
    keys &= 2**32 - 1
    return keys[np.argsort(values[keys], kind="stable")]
