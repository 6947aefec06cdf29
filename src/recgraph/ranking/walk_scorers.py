"""Scoring walks, a block of items at a time, with all that they have in common done once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from recgraph.ranking.affinity import affinity_of
from recgraph.ranking.buffers import reused
from recgraph.ranking.compiling import compiled
from recgraph.ranking.cooccurrence import Paths, cooccurrence, paths_of
from recgraph.ranking.engine import Left, Output
from recgraph.ranking.factors import FactorScorer
from recgraph.ranking.rows import Rows, sparse_rows
from recgraph.ranking.training import Audience, Training
from recgraph.ranking.walks import Departure, Step, Walk
from recgraph.stats.arrays import Floats, Ints, counts_of

CHUNK = 1 << 16  # about this many entries at a time, so that NumPy's temporaries stay in the cache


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
        row_degrees, column_degrees = self.degrees[self.rows], self.degrees[items]
        for step in self.steps:
            yield (
                shared
                if step == Step()
                else _stepped(shared, step, row_degrees, column_degrees, self.user_count)
            )


def _stepped(shared: Rows, step: Step, row_degrees: Floats, column_degrees: Floats, user_count: int) -> Rows:
    """The similarities that some counts give. They are good until this thread's next call."""
    similarities = reused("similarities", len(shared.values), np.float32)
    firsts = shared.starts.searchsorted(np.arange(0, len(similarities), CHUNK, dtype=np.uint64))
    for first, stop in pairwise([*firsts.tolist(), len(row_degrees)]):
        chunk = slice(shared.starts[first], shared.starts[stop])
        c = shared.values[chunk]
        di, dj = np.empty((2, len(c)), np.float32)
        _spread(shared, first, stop, row_degrees, column_degrees, di, dj)
        if step.threshold > 1:
            c = c * (c >= step.threshold)
        similarities[chunk] = step.similarity(c, di, dj, user_count)
    return shared._replace(values=similarities)


def walk_scorer(training: Training, audience: Audience, walks: Mapping[Walk, Sequence[Output]]) -> WalkScorer:
    """Make walks ready to rank for the audience, as departures × step(C). They all weigh users alike."""
    setting_out = _SettingOut(training, audience)
    outputs = _outputs_by_part(walks, setting_out.degrees)
    in_turns = cache(lambda *departures: _in_turns([setting_out.matrix(each) for each in departures]))
    return WalkScorer(
        lefts=[Left(in_turns(*turns), list(turns.values())) for turns in outputs.values()],
        steps=list(outputs),
        items=training.items_by_popularity,
        rows=setting_out.items,
        paths=paths_of(
            training.item_users, training.user_items[:, setting_out.items], _weights(walks, training)
        ),
        degrees=setting_out.degrees,
        user_count=training.user_count,
    )


def is_quicker_through_users(walk: Walk, training: Training) -> bool:
    """Whether the walk only counts paths, and users are so few that making C costs more than it saves."""
    degrees = training.user_degrees.astype(np.float64)
    return walk.step == Step() and bool(training.user_count * degrees.sum() < 4 * (degrees**2).sum())


def scorer_through_users(
    training: Training, audience: Audience, walks: Mapping[Walk, Sequence[Output]]
) -> FactorScorer:
    """As `walk_scorer`, for walks that only count paths: (departures × Bᵀ W) × B, with no C."""
    setting_out = _SettingOut(training, audience)
    (turns,) = _outputs_by_part(walks, setting_out.degrees).values()
    to_users = training.item_users[setting_out.items] @ diags_array(_weights(walks, training))
    left = _in_turns([(setting_out.matrix(each) @ to_users).sorted_indices() for each in turns])
    items = training.items_by_popularity
    return FactorScorer([Left(left, list(turns.values()))], items, training.item_users[items])


class _SettingOut:
    """The items that an audience's walks set out from, most popular first, and how much leaves each."""

    def __init__(self, training: Training, audience: Audience) -> None:
        self.degrees = np.maximum(training.item_degrees, 1).astype(np.float32)
        is_held = counts_of(audience.history.indices, len(self.degrees)) > 0
        if audience.source is training:
            is_held &= self.degrees > 1  # an item of one user is similar only to items that the user has seen
        self.items = training.items_by_popularity[is_held[training.items_by_popularity]]
        self._audience = audience
        self._affinities: dict[Departure, csr_array] = {}

    def matrix(self, departure: Departure) -> csr_array:
        """Users × `items`."""
        plain = departure._replace(power=0.0)
        if plain not in self._affinities:
            audience = self._audience
            whole = affinity_of(audience, plain.half_life).scaled if plain.is_weighted else audience.history
            # Converting to CSC and back sorts each row, in linear time.
            self._affinities[plain] = whole.tocsc()[:, self.items].tocsr()
        if not departure.power:
            return self._affinities[plain]
        matrix = self._affinities[plain].copy()
        matrix.data *= (self.degrees[self.items] ** -departure.power)[matrix.indices]
        return matrix


def _outputs_by_part(
    walks: Mapping[Walk, Sequence[Output]], degrees: Floats
) -> dict[Step, dict[Departure, list[Output]]]:
    """Group the outputs by their right factor, then by their left."""
    grouped: dict[Step, dict[Departure, list[Output]]] = defaultdict(lambda: defaultdict(list))
    for walk, outputs in walks.items():
        grouped[walk.step][walk.departure] += [_on_arrival(output, walk, degrees) for output in outputs]
    return grouped


def _weights(walks: Iterable[Walk], training: Training) -> Floats:
    """The diagonal of W, which the walks have in common."""
    (weights_of,) = {walk.user_weights for walk in walks}
    return (weights_of or np.ones_like)(training.user_degrees).astype(np.float32)


def _in_turns(matrices: list[csr_array]) -> Rows:
    """The first row of each matrix, then the second of each, and so on."""
    if len(matrices) == 1:
        return sparse_rows(matrices[0])
    by_matrix = np.arange(len(matrices) * matrices[0].shape[0]).reshape(len(matrices), -1)
    return sparse_rows(vstack(matrices)[by_matrix.T.ravel()])


def _on_arrival(output: Output, walk: Walk, degrees: Floats) -> Output:
    """The output, with its scales divided by each item's degree to the walk's `arrival_power`."""
    if not walk.arrival_power:
        return output
    discounts = degrees**-walk.arrival_power
    return output._replace(scales=discounts if output.scales is None else discounts * output.scales)


@compiled
def _spread(
    matrix: Rows,
    first: int,
    stop: int,
    by_row: Floats,
    by_column: Floats,
    of_rows: Floats,
    of_columns: Floats,
) -> None:
    """Give each entry of the rows from `first` to `stop` its row's value and its column's."""
    for row in range(first, stop):
        start, length = matrix.starts[row], matrix.starts[row + 1] - matrix.starts[row]
        place = start - matrix.starts[first]
        of_row = by_row[row]
        for entry in range(length):
            of_rows[place + entry] = of_row
        if length == len(by_column):
            for column in range(length):
                of_columns[place + column] = by_column[column]
        else:
            for entry in range(length):
                of_columns[place + entry] = by_column[matrix.columns[start + entry]]
