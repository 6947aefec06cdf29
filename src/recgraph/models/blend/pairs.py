"""What the blend learns about pairs of items: each item's nearest neighbours, under four signals."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from recgraph.models import ease
from recgraph.models.blend.loops import Neighbours, Pairing, Scratch, find_neighbours
from recgraph.models.blend.timelines import by_user, grouped
from recgraph.ranking.rows import Rows, sparse_rows
from recgraph.ranking.stream import Stream
from recgraph.stats.arrays import greatest_first

MOST_NEIGHBOURS = 100
LATEST_EDGES = 1_000  # of each item, from which its neighbours are counted. Older ones add time, and no more.
EASE_ITEMS = 2_000
LEAST_WEIGHT = 1e-6  # anything less may be what rounding left of a 0
ROWS_AT_ONCE = 256

# How many places back in a history an item counts half, under each signal.
HALF_LIVES = {"walk": 8, "ease": math.inf, "near": 4, "next": 1}
PAIRINGS = {
    "walk": Pairing(places_back=100, places_ahead=100, fades=False),
    "near": Pairing(places_back=20, places_ahead=20, fades=True),
    "next": Pairing(places_back=0, places_ahead=20, fades=True),
}


def neighbours_in(stream: Stream) -> Neighbours:
    tables = _counted_tables(stream) | {"ease": _ease_table(stream)}
    return stacked([tables[signal] for signal in HALF_LIVES], list(HALF_LIVES.values()))


def stacked(tables: Sequence[Rows], half_lives: Sequence[float]) -> Neighbours:
    """Put tables that each have a row for every item into the form that the compiled loops take."""
    offsets = np.cumsum([0, *(len(table.values) for table in tables)])
    return Neighbours(
        np.array([table.starts.astype(np.int64) + offsets[row] for row, table in enumerate(tables)]),
        np.concatenate([table.columns for table in tables]),
        np.concatenate([table.values for table in tables]),
        np.array(half_lives, np.float64),
    )


def scratch_for(item_count: int) -> Scratch:
    rows = len(HALF_LIVES)
    reached = np.empty((rows + 2, item_count + 1), np.int32)
    return Scratch(np.zeros((rows, item_count)), reached, np.zeros(item_count, np.int32))


def _counted_tables(stream: Stream) -> dict[str, Rows]:
    """The signals that count how close together users chose two items."""
    sorted_stream = by_user(stream)
    places = np.empty(len(stream), np.uint32)  # of each edge in the timelines
    places[sorted_stream.edges] = np.arange(len(stream), dtype=np.uint32)
    item_edges = _latest_edges(stream)
    users = sorted_stream.spans_of(stream.users[item_edges.columns])
    item_edges = item_edges._replace(columns=places[item_edges.columns])

    tables, scratch, room = {}, scratch_for(stream.item_count), stream.item_count * MOST_NEIGHBOURS
    for signal, pairing in PAIRINGS.items():
        found = Rows(np.zeros_like(item_edges.starts), np.empty(room, np.uint32), np.empty(room, np.float32))
        find_neighbours(sorted_stream.timelines, item_edges, users, pairing, scratch, MOST_NEIGHBOURS, found)
        tables[signal] = Rows(
            found.starts, found.columns[: found.starts[-1]], found.values[: found.starts[-1]]
        )
    return tables


def _latest_edges(stream: Stream) -> Rows:
    """For each item, the places in the stream of its latest edges, with all that tie with the oldest."""
    starts, edges = grouped(stream.items, stream.item_count)
    has_edges = stream.item_degrees > 0
    oldest_times = np.zeros(stream.item_count)
    oldest_times[has_edges] = stream.times[
        edges[np.maximum(starts[1:] - LATEST_EDGES, starts[:-1])[has_edges]]
    ]
    edges = edges[(stream.times >= oldest_times[stream.items])[edges]]
    starts = np.searchsorted(stream.items[edges], np.arange(stream.item_count + 1, dtype=np.int32))
    return Rows(starts.astype(np.uint64), edges.view(np.uint32), np.empty(0, np.float32))


def _ease_table(stream: Stream) -> Rows:
    """EASE's greatest positive weights from each of the most popular items, as shares of their sum."""
    items = greatest_first(stream.item_degrees)[:EASE_ITEMS]
    rows = np.full(stream.item_count, -1, np.int32)
    rows[items] = np.arange(len(items))
    is_kept = rows[stream.items] >= 0
    edges = np.ones(is_kept.sum(), np.float32), (rows[stream.items[is_kept]], stream.users[is_kept])
    item_users = csr_array(edges, (len(items), len(stream.user_ids)))
    weights = ease.weights_between(item_users, penalty=2 * math.sqrt(len(stream)))

    count = min(MOST_NEIGHBOURS, len(items))
    columns = np.empty((len(items), count), np.int32)
    for start in range(0, len(items), ROWS_AT_ONCE):
        block = slice(start, start + ROWS_AT_ONCE)
        columns[block] = np.argpartition(weights[block], -count)[:, -count:]
    kept = np.take_along_axis(weights, columns, axis=1)
    kept[kept < LEAST_WEIGHT] = 0
    kept /= np.maximum(kept.sum(axis=1, keepdims=True), LEAST_WEIGHT)
    table = csr_array((kept.ravel(), (items.repeat(count), items[columns.ravel()])), (stream.item_count,) * 2)
    table.eliminate_zeros()
    return sparse_rows(table)
