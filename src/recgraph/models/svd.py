"""Truncated SVD of the binary matrix (PureSVD: Cremonesi, Koren and Turrin 2010)."""

from functools import partial

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from recgraph.findings import Numbers
from recgraph.ranking.compiling import compiled
from recgraph.ranking.factors import Factors
from recgraph.ranking.rows import Rows, sparse_rows
from recgraph.ranking.training import Training
from recgraph.stats.arrays import Floats

MOST_ITEMS = 200_000  # the solver keeps over a hundred dense vectors of that length
NOISE = 1e-6  # of sums in float32, whose terms cancel


def fit(training: Training, rank: int, tolerance: float = 0.0) -> Factors:
    """A V Vᵀ, with V the top `rank` right singular vectors of B."""
    items = training.items_by_popularity
    times_gram = partial(_times_gram, sparse_rows(training.user_items[:, items]))
    gram = LinearOperator((len(items), len(items)), times_gram, dtype=np.float64)
    vectors = np.ascontiguousarray(eigsh(gram, rank, tol=tolerance, rng=0)[1])
    return Factors(items, vectors, lambda affinities: affinities @ vectors, NOISE)


def applies(training: Training, rank: int) -> bool:
    """Whether the rank is below the smaller side of B, and the catalogue within the limit."""
    item_count = len(training.items_by_popularity)
    return rank < min(int(np.count_nonzero(training.user_degrees)), item_count) and item_count <= MOST_ITEMS


def limits(training: Training) -> Numbers:
    return {"most_items": MOST_ITEMS}


def _times_gram(user_items: Rows, vector: Floats) -> Floats:
    """Bᵀ B times the vector, in one pass over B. SciPy would take two, over a float64 copy."""
    product = np.zeros_like(vector)
    _add_times_gram(user_items, vector, product)
    return product


@compiled
def _add_times_gram(user_items: Rows, vector: Floats, product: Floats) -> None:
    for user in range(len(user_items.starts) - 1):
        total = 0.0
        for entry in range(user_items.starts[user], user_items.starts[user + 1]):
            total += vector[user_items.columns[entry]]
        for entry in range(user_items.starts[user], user_items.starts[user + 1]):
            product[user_items.columns[entry]] += total
