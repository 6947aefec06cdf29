"""Users' timelines: each user's edges in the order of time, with those of one moment treated alike."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from recgraph.models.blend.loops import Spans, Timelines
from recgraph.ranking.stream import Stream
from recgraph.stats.arrays import Bools, Ints, changes_in, run_starts, run_stops


@dataclass(frozen=True)
class ByUser:
    """A stream, sorted by user."""

    timelines: Timelines
    user_starts: Ints  # where each user's timeline starts, and where the last one stops
    edges: Ints  # for each place in the timelines, the place of its edge in the stream

    @staticmethod
    def of(stream: Stream) -> "ByUser":
        user_starts, edges = grouped(stream.users, len(stream.user_ids))
        starts_moment = changes_in(stream.clocks[edges])
        starts_moment[user_starts[user_starts < len(stream)]] = True
        return ByUser(timelines_of(stream.items[edges], starts_moment), user_starts, edges)

    def spans_of(self, users: Ints) -> Spans:
        return Spans(self.user_starts[users], self.user_starts[users + 1])


def places_in(spans: Spans) -> Ints:
    """Every place of the first span, then of the second, and so on."""
    sizes = spans.stops - spans.starts
    places: Ints = np.arange(sizes.sum()) + (spans.stops - np.cumsum(sizes)).repeat(sizes)
    return places


def timelines_of(items: Ints, starts_moment: Bools) -> Timelines:
    return Timelines(items.astype(np.int32, copy=False), run_starts(starts_moment), run_stops(starts_moment))


def grouped(keys: Ints, key_count: int) -> tuple[Ints, Ints]:
    """Where each key's group starts, and the places of the keys group by group, in their own order.

    Transposing a sparse matrix does that in linear time, where a stable sort takes several times as long.
    """
    one_in_each_column = np.ones(len(keys), np.bool_), keys, np.arange(len(keys) + 1, dtype=np.int32)
    by_key = csc_array(one_in_each_column, (key_count, len(keys))).tocsr()
    return by_key.indptr.astype(np.int32, copy=False), by_key.indices.astype(np.int32, copy=False)
