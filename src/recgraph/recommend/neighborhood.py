"""SAR and the link predictors: a user's affinities times a function of co-occurrence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recgraph.arrays import Floats, Ints
from recgraph.recommend.affinity import affinity_of
from recgraph.recommend.cooccurrence import Paths, cooccurrence, paths_of
from recgraph.recommend.engine import Product
from recgraph.recommend.rows import Rows, sparse_rows
from recgraph.recommend.similarities import Similarity
from recgraph.recommend.splits import Split

CHUNK = 1 << 17  # entries at a time, so that NumPy's temporaries stay in the cache


class Variant(NamedTuple):
    similarity: Similarity
    threshold: int = 0
    half_life: float | None = None
    is_weighted: bool = True  # if not, each edge has affinity 1


@dataclass(frozen=True)
class Neighborhood:
    """The rows of its similarities are only the items that the ranked users have."""

    variants: Mapping[str, Variant]
    affinities: Mapping[str, Rows]
    paths: Paths
    row_degrees: Floats
    item_degrees: Floats
    user_count: int

    @property
    def models(self) -> list[str]:
        return list(self.variants)

    @property
    def heights(self) -> Ints:
        return np.minimum(self.paths.counts, self.paths.height)

    def products(self, items: Ints) -> Iterator[Product]:
        counts = cooccurrence(self.paths, items)
        di = np.repeat(self.row_degrees, np.diff(counts.starts).astype(np.intp))
        dj = self.item_degrees[items].take(counts.columns)
        right = counts._replace(values=np.empty_like(counts.values))
        for (similarity, threshold), twins in groupby(self.variants, lambda name: self.variants[name][:2]):
            for start in range(0, len(di), CHUNK):
                chunk = slice(start, start + CHUNK)
                c = counts.values[chunk]
                if threshold > 1:
                    c = c * (c >= threshold)
                right.values[chunk] = similarity(c, di[chunk], dj[chunk], self.user_count)
            for model in twins:
                yield Product(model, self.affinities[model], right)


def neighborhood(
    split: Split, users: Ints, variants: Mapping[str, Variant], user_weights: Floats | None = None
) -> Neighborhood:
    history = split.user_items[users]
    rows = np.flatnonzero(np.bincount(history.indices))

    def narrowed(matrix: csr_array) -> csr_array:
        return (
            matrix
            if len(rows) == np.count_nonzero(split.item_degrees) == matrix.shape[1]
            else matrix[:, rows]
        )

    edges = sparse_rows(narrowed(history))
    weighted = {
        half_life: edges._replace(values=affinity_of(split, users, half_life).scaled.data)
        for half_life in {variant.half_life for variant in variants.values() if variant.is_weighted}
    }
    degrees = split.item_degrees.astype(np.float32)
    return Neighborhood(
        variants,
        {name: weighted[v.half_life] if v.is_weighted else edges for name, v in variants.items()},
        paths_of(split.item_users, narrowed(split.user_items), user_weights),
        degrees[rows],
        degrees,
        user_count=int(np.count_nonzero(split.user_degrees)),
    )


def adamic_adar_weights(split: Split) -> Floats:
    """1 / ln(degree): a path through a user who has everything says little (Adamic and Adar 2003)."""
    weights: Floats = 1 / np.log(np.maximum(split.user_degrees, 2))
    return weights
