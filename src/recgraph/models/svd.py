"""Truncated SVD of the binary matrix (PureSVD: Cremonesi, Koren and Turrin 2010)."""

from functools import partial

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from recgraph.findings import Numbers
from recgraph.ranking.compiling import compiled
from recgraph.ranking.factors import Factors
from recgraph.ranking.rows import Rows, pattern_of
from recgraph.ranking.training import Training
from recgraph.stats.arrays import Floats

MOST_ITEMS = 200_000  # the solver keeps over a hundred dense vectors of that length
NOISE = 1e-6  # of sums in float32, whose terms cancel


def fit(training: Training, rank: int, tolerance: float = 1e-10) -> Factors:
    """A V Vᵀ, with V the top `rank` right singular vectors of B. It solves on the smaller side of B."""
    items, users = training.items_by_popularity, np.flatnonzero(training.user_degrees)
    if len(users) < len(items) / 2:
        item_users = training.item_users[items][:, users]
        squares, user_vectors = _top_eigenpairs(pattern_of(item_users), len(users), rank, tolerance)
        is_real = squares > 1e-12 * squares.max()  # the rest are 0, where B has a lower rank
        vectors = item_users @ (user_vectors[:, is_real] / np.sqrt(squares[is_real]))
    else:
        user_items = pattern_of(training.user_items[:, items])
        vectors = np.ascontiguousarray(_top_eigenpairs(user_items, len(items), rank, tolerance)[1])
    return Factors(items, vectors, lambda affinities: affinities @ vectors, NOISE)


def objection(training: Training, rank: int) -> str | None:
    item_count = len(training.items_by_popularity)
    if item_count > MOST_ITEMS:
        return f"the catalogue is past its limit of {MOST_ITEMS:,} items"
    return None if rank < min(training.user_count, item_count) else "the log is too small for it"


def limits(training: Training) -> Numbers:
    return {"most_items": MOST_ITEMS}


def _top_eigenpairs(matrix: Rows, side: int, count: int, tolerance: float) -> tuple[Floats, Floats]:
    """The greatest eigenvalues of Mᵀ M for the binary matrix M of `side` columns, and their vectors."""
    gram = LinearOperator((side, side), partial(_times_gram, matrix), dtype=np.float64)
    values, vectors = eigsh(gram, count, tol=tolerance, rng=0)
    return values, vectors


def _times_gram(matrix: Rows, vector: Floats) -> Floats:
    """Mᵀ M times the vector, in one pass over M. SciPy would take two, over a float64 copy."""
    product = np.zeros_like(vector)
    _add_times_gram(matrix, vector, product)
    return product


@compiled
def _add_times_gram(matrix: Rows, vector: Floats, product: Floats) -> None:
    for row in range(len(matrix.starts) - 1):
        total = 0.0
        for entry in range(matrix.starts[row], matrix.starts[row + 1]):
            total += vector[matrix.columns[entry]]
        for entry in range(matrix.starts[row], matrix.starts[row + 1]):
            product[matrix.columns[entry]] += total
