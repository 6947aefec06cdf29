"""EASE (Steck 2019): the weights between items that best rebuild B, with none from an item to itself."""

import numpy as np
from scipy.sparse import csr_array

from recgraph.findings import Numbers
from recgraph.ranking.cooccurrence import lower_gram
from recgraph.ranking.factors import Factors
from recgraph.ranking.training import Training
from recgraph.stats.arrays import Floats, Ints, row_lengths
from recgraph.stats.inversion import invert

MOST_ITEMS = 10_000  # it inverts a dense matrix of that side: up to 800 MB
FEW_USERS, MOST_ITEMS_OF_FEW_USERS = 5_000, 100_000
ITEMS_PAST_LIMIT = 5_000  # a larger catalogue is cut to this many, the most popular
ROUGH_SIDE = 2_000  # a rough fit inverts no larger a matrix than this
ITEMS_AT_ONCE = 1024
# Inverting in float32 takes half the time. Past these bounds it would lose too many digits, or break the
# ties that rare items make, and differently on each machine.
WORST_CONDITION_FOR_FLOAT32 = 100_000
LEAST_MEDIAN_DEGREE_FOR_FLOAT32 = 10


def fit(training: Training, penalty: float, is_rough: bool = False) -> Factors:
    """A (I − P / diag P), with P = (Bᵀ B + `penalty` I)⁻¹. It inverts on the smaller side of B."""
    items = _fitted_items(training, is_rough)
    item_users = training.item_users[items]
    if training.user_count < 0.8 * len(items):  # that way has more steps, so it must save some
        return _through_users(items, item_users, penalty)
    return Factors(items, weights_between(item_users, penalty).T)


def weights_between(item_users: csr_array, penalty: float) -> Floats:
    """EASE's weights from each of these items, in its row, to each other.

    The diagonal is left at −1, since it scores only items that a user has seen.
    """
    inverse = _penalised_inverse(item_users, penalty)
    weights: Floats = np.multiply(inverse, -1 / inverse.diagonal(), out=inverse).astype(
        np.float32, copy=False
    )
    return weights


def limits(training: Training) -> Numbers:
    return {
        "most_items": _most_items(training),
        "items": len(_fitted_items(training)) or None,
        "rough_items": len(_fitted_items(training, is_rough=True)) or None,
    }


def _most_items(training: Training) -> int:
    return MOST_ITEMS_OF_FEW_USERS if training.user_count <= FEW_USERS else MOST_ITEMS


def _fitted_items(training: Training, is_rough: bool = False) -> Ints:
    items = training.items_by_popularity
    if is_rough and training.user_count > ROUGH_SIDE:
        return items[:ROUGH_SIDE]
    return items if len(items) <= _most_items(training) else items[:ITEMS_PAST_LIMIT]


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
    return Factors(
        items,
        item_features,
        lambda affinities: (affinities @ item_users).toarray().astype(inverse.dtype) @ inverse,
    )


def _penalised_inverse(rows: csr_array, penalty: float) -> Floats:
    """(M Mᵀ + `penalty` I)⁻¹, for the binary matrix M."""
    gram = lower_gram(rows)
    if len(gram) and not _suits_float32(rows, penalty):
        gram = gram.astype(np.float64)
    gram[np.diag_indices_from(gram)] += penalty
    invert(gram)
    return gram


def _suits_float32(rows: csr_array, penalty: float) -> bool:
    greatest_row_sum = (rows @ rows.sum(axis=0)).max()  # of M Mᵀ, which no eigenvalue exceeds
    is_well_conditioned = greatest_row_sum / penalty < WORST_CONDITION_FOR_FLOAT32
    return bool(is_well_conditioned and np.median(row_lengths(rows)) >= LEAST_MEDIAN_DEGREE_FOR_FLOAT32)
