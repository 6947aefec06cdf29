"""Models whose right factor is dense: popularity, truncated SVD and EASE."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import LinearOperator, eigsh

from recgraph.evaluation.splits import Split
from recgraph.models.inversion import invert
from recgraph.ranking.cooccurrence import gram_matrix
from recgraph.ranking.engine import Product, Twins
from recgraph.ranking.rows import Rows, compiled, full_rows, sparse_rows
from recgraph.stats.arrays import Floats, Ints

GRAIN = 1e-9  # finer differences are rounding noise, and must not be ranked

SVD_RANK = 50
SVD_MOST_ITEMS = 200_000  # the solver keeps a hundred dense vectors of that length

EASE_PENALTY = 500
EASE_MOST_ITEMS = 10_000  # it inverts a dense matrix of that side: 800 MB
EASE_FEW_USERS, EASE_MOST_ITEMS_OF_FEW_USERS = 5_000, 100_000


class Columns(Protocol):
    """A features × items matrix that gives a few columns at a time."""

    @property
    def height(self) -> int: ...

    def of(self, items: Ints) -> Floats: ...


@dataclass(frozen=True)
class Factored:
    model: str
    left: Rows
    right: Columns
    item_count: int

    @property
    def models(self) -> list[Twins]:
        return [(self.model,)]

    @property
    def heights(self) -> Ints:
        return np.full(self.item_count, self.right.height)

    def products(self, items: Ints) -> Iterator[Product]:
        yield Product((self.model,), self.left, full_rows(self.right.of(items)), GRAIN)


@dataclass(frozen=True)
class Factors:
    """A fitted model: its scores are `mixing` × `right`, with `mixing` first multiplied by `projection`."""

    model: str
    mixing: csr_array  # a row for each user of the log
    right: Columns
    item_count: int
    projection: Floats | None = None

    def scorer(self, users: Ints) -> Factored:
        chosen = self.mixing[users].astype(np.float64)
        left = sparse_rows(chosen) if self.projection is None else full_rows(chosen @ self.projection)
        return Factored(self.model, left, self.right, self.item_count)


@dataclass(frozen=True)
class Stored:
    by_item: Floats  # items × features

    @property
    def height(self) -> int:
        return int(self.by_item.shape[1])

    def of(self, items: Ints) -> Floats:
        return self.by_item[items].T


@dataclass(frozen=True)
class EaseScores:
    """EASE's scores of unseen items, from G = (B Bᵀ + λI)⁻¹, which is users × users.

    By Woodbury's identity, B P = G B and λ P = I − Bᵀ G B.
    """

    inverse: Floats
    item_users: csr_array

    @property
    def height(self) -> int:
        return len(self.inverse)

    def of(self, items: Ints) -> Floats:
        block = self.item_users[items]
        products = block @ self.inverse
        diagonal = (1 - block.multiply(products).sum(axis=1)) / EASE_PENALTY
        scores: Floats = -products.T / diagonal
        return scores


def popularity(split: Split) -> Factors:
    user_count, item_count = split.log.shape
    degrees = split.item_degrees.astype(np.float64)[:, np.newaxis]
    return Factors("popularity", csr_array(np.ones((user_count, 1))), Stored(degrees), item_count)


def svd(split: Split) -> Factors | None:
    """B V Vᵀ, with V the top right singular vectors of B (PureSVD: Cremonesi, Koren and Turrin 2010)."""
    item_count = split.log.shape[1]
    smaller_side = min(np.count_nonzero(split.user_degrees), np.count_nonzero(split.item_degrees))
    if smaller_side <= SVD_RANK or item_count > SVD_MOST_ITEMS:
        return None
    times_gram = partial(_times_gram, sparse_rows(split.user_items))
    gram = LinearOperator((item_count, item_count), times_gram, dtype=np.float64)
    _, vectors = eigsh(gram, SVD_RANK, rng=0)
    vectors = np.ascontiguousarray(vectors)
    return Factors("svd", split.user_items, Stored(vectors), item_count, projection=vectors)


def ease(split: Split) -> Factors | None:
    """B (I − P / diag P), with P = (Bᵀ B + λI)⁻¹ (Steck 2019). It inverts on the smaller side."""
    user_count, item_count = split.log.shape
    if item_count > ease_most_items(split):
        return None
    if user_count < item_count:
        # A user who shares no item is a block of their own, and scores 0 on all that they have not seen.
        linked = np.flatnonzero(split.user_items @ (split.item_degrees > 1))
        item_users = split.item_users[:, linked]
        scores = EaseScores(_penalised_inverse(split.user_items[linked], item_users), item_users)
        return Factors("ease", eye_array(user_count, format="csr")[:, linked], scores, item_count)
    weights = _penalised_inverse(split.item_users, split.user_items)
    weights /= -weights.diagonal()[:, np.newaxis].copy()
    np.fill_diagonal(weights, 0)
    return Factors("ease", split.user_items, Stored(weights), item_count)


def ease_most_items(split: Split) -> int:
    return EASE_MOST_ITEMS_OF_FEW_USERS if split.log.shape[0] <= EASE_FEW_USERS else EASE_MOST_ITEMS


@compiled
def _times_gram(user_items: Rows, vector: Floats) -> Floats:
    """Bᵀ B times the vector, in one pass over B. SciPy would take two, over a float64 copy."""
    product = np.zeros_like(vector)
    for user in range(len(user_items.starts) - 1):
        items = user_items.columns[user_items.starts[user] : user_items.starts[user + 1]]
        total = 0.0
        for item in items:
            total += vector[item]
        for item in items:
            product[item] += total
    return product


def _penalised_inverse(matrix: csr_array, transposed: csr_array) -> Floats:
    gram = gram_matrix(matrix, transposed)
    gram[np.diag_indices_from(gram)] += EASE_PENALTY
    invert(gram)
    return gram
