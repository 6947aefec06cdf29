"""Inverting a large matrix while other threads run. `scipy.linalg.inv` would hold the interpreter's lock."""

from ctypes import CFUNCTYPE, byref, c_int, c_void_p

import numpy as np
from numba.extending import get_cython_function_address

from recgraph.stats.arrays import Floats

BAND = 128  # rows mirrored at a time, so that no second matrix is needed


def invert(matrix: Floats) -> None:
    """Invert a symmetric positive definite matrix in place, by Cholesky. Only its lower triangle is read."""
    if not matrix.size:
        return
    size, status = c_int(len(matrix)), c_int()
    precision = {4: "s", 8: "d"}[matrix.itemsize]
    for name in (f"{precision}potrf", f"{precision}potri"):
        address = get_cython_function_address("scipy.linalg.cython_lapack", name)
        routine = CFUNCTYPE(None, *[c_void_p] * 5)(address)
        # LAPACK reads columns where NumPy writes rows, so its upper triangle is our lower one.
        routine(b"U", byref(size), matrix.ctypes.data, byref(size), byref(status))
        if status.value:
            raise np.linalg.LinAlgError(f"{name} failed with status {status.value}")
    for start in range(0, len(matrix), BAND):
        band = slice(start, start + BAND)
        matrix[:start, band] = matrix[band, :start].T
        matrix[band, band] = np.tril(matrix[band, band]) + np.tril(matrix[band, band], -1).T
