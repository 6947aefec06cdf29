"""Models that are stored as a matrix: each user's features, times each item's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import norm

from recgraph.ranking.affinity import affinity_of
from recgraph.ranking.engine import Left, Output
from recgraph.ranking.rows import Rows, full_rows, sparse_rows
from recgraph.ranking.training import Audience
from recgraph.stats.arrays import Floats, Ints, row_lengths

LEAST_SCORE = 5e-10  # for each unit of affinity. A smaller score is the solver's rounding error on a 0.


@dataclass(frozen=True, eq=False)
class Factors:
    """A fitted model whose scores are `features_of(affinities)` × `item_features`ᵀ.

    Affinities are users × `items`, and are 1 for each edge unless the user named weights.
    """

    items: Ints  # the items that it was fitted on, most popular first
    item_features: Floats | csr_array  # a row for each of those
    features_of: Callable[[csr_array], Floats | csr_array] = lambda affinities: affinities
    noise: float = 0.0  # scores under this share of the length of a user's features count as 0


@dataclass(frozen=True)
class FactorScorer:
    lefts: Sequence[Left]
    items: Ints
    item_features: Floats | csr_array

    @property
    def heights(self) -> Ints:
        if isinstance(self.item_features, np.ndarray):
            return np.full(len(self.items), self.item_features.shape[1])
        return row_lengths(self.item_features)

    def rights(self, block: slice) -> Iterator[Rows]:
        columns = self.item_features[block].T
        yield full_rows(columns) if isinstance(columns, np.ndarray) else sparse_rows(columns.tocsr())


def factor_scorer(model: Factors, audience: Audience, outputs: Sequence[Output]) -> FactorScorer:
    """Make the model ready to rank for the audience."""
    is_weighted = audience.source.log.has_named_weights
    affinities = affinity_of(audience).scaled if is_weighted else audience.history
    features = csr_array(model.features_of(affinities[:, model.items].astype(np.float64)))
    noise = LEAST_SCORE * abs(affinities).max(axis=1).toarray() + model.noise * norm(features, axis=1)
    return FactorScorer([Left(sparse_rows(features), [outputs], noise)], model.items, model.item_features)
