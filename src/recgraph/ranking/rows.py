"""A sparse matrix in the form that the compiled loops take."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from recgraph.stats.arrays import Floats, Ints

Loop = TypeVar("Loop", bound=Callable[..., object])


def compiled(loop: Loop) -> Loop:
    """With no fast-math, sums keep their order, so equal inputs give equal bits on any number of threads.

    Numba recompiles a loop only when its own file changes, so a loop calls none from another file.
    """
    return cast(Loop, njit(cache=True, nogil=True, no_cfunc_wrapper=True)(loop))  # type: ignore[call-overload]


def inlined(loop: Loop) -> Loop:
    """For what only compiled loops call. Leaving out the wrappers for Python saves time in compiling."""
    return cast(Loop, njit(forceinline=True, no_cfunc_wrapper=True, no_cpython_wrapper=True)(loop))  # type: ignore[call-overload]


class Rows(NamedTuple):
    """Compressed rows. Indices are unsigned, which spares Numba a check for negative ones on each use.

    A full row holds every column in order. In a right factor, its `columns` are never read and may be unset.
    """

    starts: Ints
    columns: Ints
    values: Floats


def sparse_rows(matrix: csr_array) -> Rows:
    columns = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return Rows(matrix.indptr.astype(np.uint64), columns, matrix.data)


def full_rows(matrix: Floats) -> Rows:
    height, width = matrix.shape
    starts = np.arange(height + 1, dtype=np.uint64) * np.uint64(width)
    return Rows(starts, np.tile(np.arange(width, dtype=np.uint32), height), matrix.ravel())
