"""A sparse matrix in the form that the compiled loops take."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recgraph.stats.arrays import Floats, Ints


class Rows(NamedTuple):
    """Compressed rows. Indices are unsigned, which spares Numba a check for negative ones on each use.

    A full row holds every column in order. In a right factor, its `columns` are never read and may be unset.
    """

    starts: Ints
    columns: Ints
    values: Floats  # float32, so that each loop is compiled once


def sparse_rows(matrix: csr_array) -> Rows:
    """The matrix as `Rows`, sharing its memory where the types allow."""
    columns = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return Rows(matrix.indptr.astype(np.uint64), columns, matrix.data.astype(np.float32, copy=False))


def pattern_of(matrix: csr_array) -> Rows:
    """Where a binary matrix has its entries. Leaving out the values lets their memory be freed."""
    return sparse_rows(matrix)._replace(values=np.empty(0, np.float32))


def full_rows(matrix: Floats) -> Rows:
    """A dense matrix as a right factor."""
    height, width = matrix.shape
    starts = np.arange(height + 1, dtype=np.uint64) * np.uint64(width)
    return Rows(starts, np.empty(0, np.uint32), np.ascontiguousarray(matrix, np.float32).ravel())
