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
