"""Models that walk the graph: a user's affinities, times a function of how items co-occur."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array, vstack

from recgraph.ranking.affinity import affinity_of
from recgraph.ranking.compiling import compiled
from recgraph.ranking.cooccurrence import Paths, cooccurrence, paths_of
from recgraph.ranking.engine import Left, Output
from recgraph.ranking.rows import Rows, sparse_rows
from recgraph.ranking.training import Audience, Training
from recgraph.stats.arrays import Floats, Ints
from recgraph.stats.similarities import Similarity, counts

CHUNK = 1 << 17  # entries at a time, so that NumPy's temporaries stay in the cache

UserWeights: TypeAlias = Callable[[Ints], Floats]  # from users' degrees, what a path through each counts


class Departure(NamedTuple):
    """How much of the walk sets out from each of a user's items: its affinity / its degree^`power`."""

    is_weighted: bool = False  # if not, each edge has affinity 1
    half_life: float | None = None
    power: float = 0.0


class Step(NamedTuple):
    """From item to item: the similarity of two that share at least `threshold` users."""

    similarity: Similarity = counts
    threshold: int = 1


@dataclass(frozen=True)
class Walk:
    """A model whose scores are departure × step(Bᵀ W B), over each item's degree^`arrival_power`.

    Nothing is stored, so walks that are ranked together share whatever parts they have in common.
    """

    departure: Departure
    step: Step
    user_weights: UserWeights | None = None  # the diagonal of W, or all ones
    arrival_power: float = 0.0


@dataclass(frozen=True)
class WalkScorer:
    lefts: Sequence[Left]
    steps: Sequence[Step]  # one for each of `lefts`
    items: Ints
    rows: Ints  # of the right factors: only the items that the audience has, most popular first
    paths: Paths
    degrees: Floats
    user_count: int

    @property
    def heights(self) -> Ints:
        return np.minimum(self.paths.counts[self.items], self.paths.height)

    def rights(self, block: slice) -> Iterator[Rows]:
        items = self.items[block]
        shared = cooccurrence(self.paths, items)
        if list(self.steps) == [Step()]:
            yield shared
            return
        di, dj, similarities = np.empty((3, len(shared.values)), np.float32)
        _spread(shared, self.degrees[self.rows], self.degrees[items], di, dj)
        for similarity, threshold in self.steps:
            for start in range(0, len(di), CHUNK):
                chunk = slice(start, start + CHUNK)
                c = shared.values[chunk]
                if threshold > 1:
                    c = c * (c >= threshold)
                similarities[chunk] = similarity(c, di[chunk], dj[chunk], self.user_count)
            yield shared._replace(values=similarities)


def walk_scorer(training: Training, audience: Audience, walks: Mapping[Walk, Sequence[Output]]) -> WalkScorer:
    """Make walks ready to rank for the audience. They all have the same `user_weights`."""
    items, degrees = training.items_by_popularity, np.maximum(training.item_degrees, 1).astype(np.float32)
    is_held = np.bincount(audience.history.indices, minlength=len(degrees)) > 0
    # An item that no one else has is similar only to items that its one user has seen.
    rows = items[is_held[items] & (degrees[items] > 1)]

    outputs: dict[Step, dict[Departure, list[Output]]] = defaultdict(lambda: defaultdict(list))
    for walk, its_outputs in walks.items():
        outputs[walk.step][walk.departure] += [_on_arrival(each, walk, degrees) for each in its_outputs]

    @cache
    def affinities(is_weighted: bool, half_life: float | None) -> csr_array:
        matrix = affinity_of(audience, half_life).scaled if is_weighted else audience.history
        return matrix.tocsc()[:, rows].tocsr()  # the trip through columns sorts each row, in linear time

    @cache
    def in_turns(*departures: Departure) -> Rows:
        matrices = []
        for is_weighted, half_life, power in departures:
            matrix = affinities(is_weighted, half_life).copy()
            matrix.data *= (degrees[rows] ** -power)[matrix.indices]
            matrices.append(matrix)
        by_turn = np.arange(len(matrices) * len(audience.users)).reshape(len(matrices), -1)
        return sparse_rows(vstack(matrices)[by_turn.T.ravel()])

    (user_weights,) = {walk.user_weights for walk in walks}
    weights = user_weights and user_weights(training.user_degrees)
    return WalkScorer(
        lefts=[Left(in_turns(*turns), list(turns.values())) for turns in outputs.values()],
        steps=list(outputs),
        items=items,
        rows=rows,
        paths=paths_of(training.item_users, training.user_items[:, rows], weights),
        degrees=degrees,
        user_count=int(np.count_nonzero(training.user_degrees)),
    )


def _on_arrival(output: Output, walk: Walk, degrees: Floats) -> Output:
    """The output, with the walk's last division among its scales."""
    if not walk.arrival_power:
        return output
    discounts = degrees**-walk.arrival_power
    return Output(output.name, discounts if output.scales is None else discounts * output.scales)


@compiled
def _spread(matrix: Rows, by_row: Floats, by_column: Floats, of_rows: Floats, of_columns: Floats) -> None:
    """Give each entry of the matrix its row's value and its column's."""
    for row in range(len(by_row)):
        start, stop = matrix.starts[row], matrix.starts[row + 1]
        if stop - start == len(by_column):
            for column in range(stop - start):
                of_rows[start + column], of_columns[start + column] = by_row[row], by_column[column]
        else:
            for entry in range(start, stop):
                of_rows[entry], of_columns[entry] = by_row[row], by_column[matrix.columns[entry]]
