"""What the blend learns about pairs of items: each item's nearest neighbours, under four signals."""

import math
from collections.abc import Sequence
from itertools import chain
from threading import Lock
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recgraph.models import ease
from recgraph.models.blend.loops import (
    Anchors,
    Closest,
    Neighbours,
    Pairings,
    Scratch,
    Spans,
    find_neighbours,
)
from recgraph.models.blend.timelines import ByUser, grouped, places_in
from recgraph.ranking.rows import Rows
from recgraph.ranking.stream import Stream
from recgraph.ranking.workers import thread_pool
from recgraph.stats.arrays import Floats, Ints, greatest_first

MOST_NEIGHBOURS = 100
LATEST_EDGES = 1_000  # of each item, from which its neighbours are counted. Older ones add time, and no more.
EASE_ITEMS, EASE_EDGES = 2_000, 2_000_000  # the most popular items, and the latest edges
LEAST_WEIGHT = 1e-6  # of EASE. Anything less may be what rounding left of a 0.
ROWS_AT_ONCE = 256
ITEMS_A_TASK = 8_192

# How many places back in a history an item counts half, under each signal.
HALF_LIVES = {"walk": 8, "ease": math.inf, "near": 4, "next": 1}
PAIRED = ("walk", "near", "next")
PAIRINGS = Pairings(
    places_back=np.array([50, 20, 0]),
    places_ahead=np.array([50, 20, 20]),
    fades=np.array([False, True, True]),
)


class NewRows(NamedTuple):
    """The neighbours of some items under one signal."""

    signal: int
    items: Ints
    rows: Rows


class EdgeIndex:
    """A stream's edges by user and by item. It serves for any beginning of the stream too."""

    def __init__(self, stream: Stream) -> None:
        by_user = ByUser.of(stream)
        self.stream, self.timelines, self.user_starts = stream, by_user.timelines, by_user.user_starts
        self.item_starts, self.edges_by_item = grouped(stream.items, stream.item_count)
        self.places = np.empty(len(stream), np.int32)  # of each edge in the timelines
        self.places[by_user.edges] = np.arange(len(stream), dtype=np.int32)


class Pairs:
    """The neighbours of items, from the first `edge_count` edges of a stream.

    An item's are counted only once they are wanted. On a large catalogue, a test wants those of few items.
    """

    def __init__(self, index: EdgeIndex, edge_count: int) -> None:
        self._index: EdgeIndex | None = index  # it is large, so it is dropped once every item is counted
        self._stream, self._lock = index.stream[:edge_count], Lock()
        self._user_degrees = self._stream.user_degrees
        self._is_counted = self._stream.item_degrees == 0
        empty = no_neighbours(self._stream.item_count, list(HALF_LIVES.values()))
        self._neighbours = with_rows(empty, [_ease_rows(self._stream)])

    def neighbours_of(self, wanted: Ints) -> Neighbours:
        """Tables that have the rows of these items, and perhaps of others."""
        with self._lock:
            is_due = np.zeros_like(self._is_counted)
            is_due[wanted] = True
            work = np.minimum(self._stream.item_degrees, LATEST_EDGES)
            if 2 * work[is_due].sum() >= work.sum():  # the rest then costs little more
                is_due[:] = True
            items = np.flatnonzero(is_due & ~self._is_counted)
            if self._index and len(items):
                self._neighbours = with_rows(self._neighbours, self._counted_rows(self._index, items))
                self._is_counted[items] = True
            if self._is_counted.all():
                self._index = None
            return self._neighbours

    def _counted_rows(self, index: EdgeIndex, items: Ints) -> list[NewRows]:
        """The items' rows under the signals that count how close together users chose two items."""

        def rows_of(part: Ints) -> list[NewRows]:
            shape = len(PAIRED), len(part), MOST_NEIGHBOURS
            nearest = Closest(np.empty(shape, np.int32), np.zeros(shape, np.float32))
            scratch = scratch_for(self._stream.item_count)
            find_neighbours(index.timelines, self._latest_edges(index, part), PAIRINGS, scratch, nearest)
            return [
                _positive_rows(signal, part, *rows) for signal, *rows in zip(PAIRED, *nearest, strict=True)
            ]

        parts = np.array_split(items, math.ceil(len(items) / ITEMS_A_TASK))
        with thread_pool(2) as threads:
            return list(chain.from_iterable(threads.map(rows_of, parts)))

    def _latest_edges(self, index: EdgeIndex, items: Ints) -> Anchors:
        """Each item's latest edges, with all that tie with them in time."""
        times, by_item = self._stream.times, index.edges_by_item
        starts = index.item_starts[items]
        stops = starts + self._stream.item_degrees[items]
        for place in np.flatnonzero(stops - starts > LATEST_EDGES):
            edges = by_item[starts[place] : stops[place]]
            starts[place] += edges.searchsorted(self._stream.count_before(times[edges[-LATEST_EDGES]]))
        edges = by_item[places_in(Spans(starts, stops))]
        users = self._stream.users[edges]
        user_starts = index.user_starts[users]
        return Anchors(
            np.cumulative_sum(stops - starts, include_initial=True),
            index.places[edges],
            Spans(user_starts, (user_starts + self._user_degrees[users]).astype(np.int32)),
        )


def no_neighbours(item_count: int, half_lives: list[float]) -> Neighbours:
    """Tables with an empty row for each item, one for each half-life."""
    starts, stops = np.zeros((2, len(half_lives), item_count), np.int64)
    return Neighbours(
        starts, stops, np.empty(0, np.uint32), np.empty(0, np.float32), np.array(half_lives, float)
    )


def with_rows(neighbours: Neighbours, tables: Sequence[NewRows]) -> Neighbours:
    """A copy of the neighbours that has these rows too."""
    starts, stops, size = neighbours.starts.copy(), neighbours.stops.copy(), len(neighbours.items)
    for signal, items, rows in tables:
        bounds = rows.starts.astype(np.int64) + size
        starts[signal, items], stops[signal, items], size = bounds[:-1], bounds[1:], bounds[-1]
    columns = np.concatenate([neighbours.items, *(table.rows.columns for table in tables)])
    shares = np.concatenate([neighbours.shares, *(table.rows.values for table in tables)])
    return Neighbours(starts, stops, columns, shares, neighbours.half_lives)


def scratch_for(item_count: int) -> Scratch:
    rows = len(HALF_LIVES)
    reached = np.empty((rows + 2, item_count + 1), np.int32)
    return Scratch(np.zeros((rows, item_count)), reached, np.zeros(item_count, np.int32))


def _ease_rows(stream: Stream) -> NewRows:
    """EASE's greatest positive weights from each of the most popular items, as shares of their sum."""
    if len(stream) > EASE_EDGES:
        stream = stream[stream.count_before(stream.times[-EASE_EDGES]) :]
    items = greatest_first(stream.item_degrees)[:EASE_ITEMS]
    rows = np.full(stream.item_count, -1, np.int32)
    rows[items] = np.arange(len(items))
    is_kept = rows[stream.items] >= 0
    edges = np.ones(is_kept.sum(), np.float32), (rows[stream.items[is_kept]], stream.users[is_kept])
    weights = ease.weights_between(
        csr_array(edges, (len(items), len(stream.user_ids))), 2 * math.sqrt(len(stream))
    )

    count = min(MOST_NEIGHBOURS, len(items))
    columns = np.empty((len(items), count), np.int32)
    for start in range(0, len(items), ROWS_AT_ONCE):
        block = slice(start, start + ROWS_AT_ONCE)
        columns[block] = np.argpartition(weights[block], -count)[:, -count:]
    kept = np.take_along_axis(weights, columns, axis=1)
    kept[kept < LEAST_WEIGHT] = 0
    shares = kept / np.maximum(kept.sum(axis=1, keepdims=True), LEAST_WEIGHT)
    return _positive_rows("ease", items, items[columns], shares)


def _positive_rows(signal: str, items: Ints, neighbours: Ints, shares: Floats) -> NewRows:
    """Compress the items' rows of neighbours to those that have a share."""
    is_positive = shares > 0
    starts = np.cumulative_sum(is_positive.sum(axis=1), include_initial=True).astype(np.uint64)
    rows = Rows(starts, neighbours[is_positive].astype(np.uint32), shares[is_positive])
    return NewRows(list(HALF_LIVES).index(signal), items, rows)
