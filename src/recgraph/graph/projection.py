"""The item projection: how many users each pair of popular items shares."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recgraph.stats.arrays import Floats, Ints, counts_of, row_lengths
from recgraph.stats.similarities import SIMILARITIES

COMPARED = ("counts", "jaccard", "lift")  # no correction for degree, some, and all of it
DENSE_FROM = 48  # a user with this many of the items is cheaper to multiply as a dense row
USERS_PER_BLOCK = 4096


@dataclass(frozen=True)
class Projection:
    """The co-occurrence counts among some items, which are ordered from the most popular."""

    items: Ints
    shared: Floats  # C = BᵀB among them, so the diagonal holds their degrees
    users: int

    def top(self, size: int) -> "Projection":
        return Projection(self.items[:size], self.shared[:size, :size].copy(), self.users)

    def similarity(self, name: str) -> Floats:
        """Items × items, with 0 on the diagonal."""
        degrees = self.shared.diagonal()
        matrix = SIMILARITIES[name](self.shared, degrees[:, np.newaxis], degrees, self.users).copy()
        np.fill_diagonal(matrix, 0)
        return matrix


@dataclass(frozen=True)
class Nearest:
    items: Ints
    tied: int | None  # how many items of the catalogue are exactly as near as the last of these


def project(user_items: csr_array, items: Ints) -> Projection:
    """Count the users that each pair of the items shares.

    Every sum is of whole numbers that floats hold exactly, so no order or thread count changes it.
    """
    chosen = user_items[:, items]
    lengths = row_lengths(chosen)
    sparse = chosen[(lengths > 1) & (lengths < DENSE_FROM)].astype(np.float64)
    shared = (sparse.T @ sparse).toarray(order="C")
    dense_users = np.flatnonzero(lengths >= DENSE_FROM)
    for start in range(0, len(dense_users), USERS_PER_BLOCK):
        block = chosen[dense_users[start : start + USERS_PER_BLOCK]].toarray()
        shared += block.T @ block
    np.fill_diagonal(shared, counts_of(chosen.indices, len(items)))  # where users of one item count too
    return Projection(items, shared, user_items.shape[0])


def nearest_items(user_items: csr_array, degrees: Ints, item: int, count: int) -> dict[str, Nearest]:
    """By each similarity, the items most like `item` in the whole catalogue, ties to the lower number."""
    its_users = user_items[:, [item]].toarray().ravel()
    shared = (its_users @ user_items).astype(np.float64)
    shared[item] = 0
    others = np.flatnonzero(shared)
    arguments = shared[others], degrees[[item]].astype(np.float64), degrees[others].astype(np.float64)
    nearest = {}
    for name in COMPARED:
        similarities = SIMILARITIES[name](*arguments, len(its_users))
        best = np.argsort(-similarities, kind="stable")[:count]
        tied = int(np.isclose(similarities, similarities[best[-1]], 1e-12, 0).sum()) if len(best) else None
        nearest[name] = Nearest(others[best], tied)
    return nearest
