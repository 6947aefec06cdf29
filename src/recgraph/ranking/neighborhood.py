"""SAR and the link predictors: a user's affinities times a function of co-occurrence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.sparse import vstack

from recgraph.evaluation.splits import Split
from recgraph.ranking.affinity import affinity_of
from recgraph.ranking.cooccurrence import Paths, cooccurrence, paths_of
from recgraph.ranking.engine import Product, Twins
from recgraph.ranking.rows import Rows, compiled, sparse_rows
from recgraph.stats.arrays import Floats, Ints
from recgraph.stats.similarities import Similarity

CHUNK = 1 << 17  # entries at a time, so that NumPy's temporaries stay in the cache


class Variant(NamedTuple):
    similarity: Similarity
    threshold: int = 0
    half_life: float | None = None
    is_weighted: bool = True  # if not, each edge has affinity 1


class Family(NamedTuple):
    """Variants that differ only in their affinities."""

    similarity: Similarity
    threshold: int
    affinities: Rows


@dataclass(frozen=True)
class Neighborhood:
    """The rows of its similarities are only the items that the ranked users have, most popular first."""

    families: Mapping[Twins, Family]
    paths: Paths
    rows: Ints
    degrees: Floats
    user_count: int

    @property
    def models(self) -> list[Twins]:
        return list(self.families)

    @property
    def heights(self) -> Ints:
        return np.minimum(self.paths.counts, self.paths.height)

    def products(self, items: Ints) -> Iterator[Product]:
        counts = cooccurrence(self.paths, items)
        di, dj = np.empty((2, len(counts.values)), np.float32)
        _spread(counts, self.degrees[self.rows], self.degrees[items], di, dj)
        right = counts._replace(values=np.empty_like(counts.values))
        for twins, (similarity, threshold, affinities) in self.families.items():
            for start in range(0, len(di), CHUNK):
                chunk = slice(start, start + CHUNK)
                c = counts.values[chunk]
                if threshold > 1:
                    c = c * (c >= threshold)
                right.values[chunk] = similarity(c, di[chunk], dj[chunk], self.user_count)
            yield Product(twins, affinities, right)


def neighborhood(
    split: Split, users: Ints, variants: Mapping[str, Variant], user_weights: Floats | None = None
) -> Neighborhood:
    history, degrees = split.user_items[users], split.item_degrees
    # An item that no one else has is similar only to items that its one user has seen.
    rows = np.flatnonzero((np.bincount(history.indices, minlength=len(degrees)) > 0) & (degrees > 1))
    rows = rows[np.argsort(-degrees[rows], kind="stable")]  # the busy rows stay together in memory

    @cache
    def affinities(*kinds: tuple[float | None, bool]) -> Rows:
        matrices = [
            affinity_of(split, users, half_life).scaled if is_weighted else history
            for half_life, is_weighted in kinds
        ]
        in_turn = np.arange(len(kinds) * len(users)).reshape(len(kinds), -1).T.ravel()
        # The trip through columns sorts each row, in linear time.
        return sparse_rows(vstack(matrices)[in_turn].tocsc()[:, rows].tocsr())

    families = {}
    for (similarity, threshold), names in groupby(variants, lambda name: variants[name][:2]):
        twins = tuple(names)
        families[twins] = Family(similarity, threshold, affinities(*(variants[name][2:] for name in twins)))
    return Neighborhood(
        families,
        paths_of(split.item_users, split.user_items[:, rows], user_weights),
        rows,
        degrees.astype(np.float32),
        user_count=int(np.count_nonzero(split.user_degrees)),
    )


@compiled
def _spread(matrix: Rows, by_row: Floats, by_column: Floats, of_rows: Floats, of_columns: Floats) -> None:
    """Gives each entry of the matrix its row's value and its column's."""
    for row in range(len(by_row)):
        start, stop = matrix.starts[row], matrix.starts[row + 1]
        if stop - start == len(by_column):
            for column in range(stop - start):
                of_rows[start + column], of_columns[start + column] = by_row[row], by_column[column]
        else:
            for entry in range(start, stop):
                of_rows[entry], of_columns[entry] = by_row[row], by_column[matrix.columns[entry]]


def adamic_adar_weights(split: Split) -> Floats:
    """1 / ln(degree): a path through a user who has everything says little (Adamic and Adar 2003)."""
    weights: Floats = 1 / np.log(np.maximum(split.user_degrees, 2))
    return weights
