"""EASE (Steck 2019): the weights between items that best rebuild B, with none from an item to itself."""

import numpy as np
from scipy.sparse import csr_array

from recgraph.findings import Numbers
from recgraph.ranking.cooccurrence import gram_matrix
from recgraph.ranking.factors import Factors
from recgraph.ranking.training import Training
from recgraph.stats.arrays import Floats, Ints, row_lengths
from recgraph.stats.inversion import invert

MOST_ITEMS = 10_000  # it inverts a dense matrix of that side: 800 MB
FEW_USERS, MOST_ITEMS_OF_FEW_USERS = 5_000, 100_000
ITEMS_PAST_LIMIT = 5_000  # a larger catalogue is cut to this many, the most popular
ITEMS_AT_ONCE = 1024


def fit(training: Training, penalty: float, is_rough: bool = False) -> Factors:
    """A (I − P / diag P), with P = (Bᵀ B + `penalty` I)⁻¹. It inverts on the smaller side of B."""
    items = _fitted_items(training, is_rough)
    item_users = training.item_users[items]
    if np.count_nonzero(training.user_degrees) < len(items):
        return _through_users(items, item_users, penalty)
    weights = _penalised_inverse(item_users, penalty)
    weights /= -weights.diagonal()[:, np.newaxis].copy()
    np.fill_diagonal(weights, 0)
    return Factors(items, weights)


def limits(training: Training) -> Numbers:
    return {"most_items": _most_items(training), "items": len(_fitted_items(training)) or None}


def _most_items(training: Training, is_rough: bool = False) -> int:
    if np.count_nonzero(training.user_degrees) <= FEW_USERS:
        return MOST_ITEMS_OF_FEW_USERS
    return ITEMS_PAST_LIMIT if is_rough else MOST_ITEMS


def _fitted_items(training: Training, is_rough: bool = False) -> Ints:
    items = training.items_by_popularity
    return items if len(items) <= _most_items(training, is_rough) else items[:ITEMS_PAST_LIMIT]


def _through_users(items: Ints, item_users: csr_array, penalty: float) -> Factors:
    """The same scores of unseen items, from G = (B Bᵀ + λI)⁻¹, which is users × users.

    By Woodbury's identity λP = I − Bᵀ G B, so they are A Bᵀ G times B / diag λP.
    """
    # A user who shares no item adds nothing to anyone's scores.
    is_shared = row_lengths(item_users) > 1
    item_users = item_users[:, np.flatnonzero(is_shared @ item_users)]
    inverse = _penalised_inverse(item_users.T.tocsr(), penalty)
    blocks = (item_users[start : start + ITEMS_AT_ONCE] for start in range(0, len(items), ITEMS_AT_ONCE))
    diagonal = 1 - np.concatenate([block.multiply(block @ inverse).sum(axis=1) for block in blocks])
    item_features = item_users.multiply(1 / diagonal[:, np.newaxis]).tocsr()
    return Factors(items, item_features, lambda affinities: (affinities @ item_users).toarray() @ inverse)


def _penalised_inverse(rows: csr_array, penalty: float) -> Floats:
    """(M Mᵀ + `penalty` I)⁻¹, for the binary matrix M."""
    gram = gram_matrix(rows, rows.T.tocsr())
    gram[np.diag_indices_from(gram)] += penalty
    invert(gram)
    return gram
