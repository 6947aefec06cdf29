"""`Stream`: edges in the order in which they were made."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.stats.arrays import Bools, Floats, Ints, Texts, changes_in, counts_of, run_stops, stable_order

EDGES_AT_ONCE = 100_000  # so that NumPy's temporaries stay in the cache
HELD_OUT_PARTS = 4  # a cut in time holds out one edge in four, rounded up

# A user steers the trend if they made over this share of the latest edges, and at least this many of them.
LATEST = 1 / 32
STEERING_SHARE, STEERING_EDGES = 0.25, 200


@dataclass(frozen=True, eq=False)
class Stream:
    """Edges by time, then user, then item. An edge's time is that of its first event."""

    user_ids: Texts
    item_count: int
    users: Ints
    items: Ints
    times: Floats
    is_hit: Bools  # whether any event of the edge meets --hits
    _recent_degrees: dict[float, Floats] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, edges: slice | Bools) -> "Stream":
        columns = self.users[edges], self.items[edges], self.times[edges], self.is_hit[edges]
        return Stream(self.user_ids, self.item_count, *columns)

    def __add__(self, later: "Stream") -> "Stream":
        return Stream(
            later.user_ids,
            later.item_count,
            np.append(self.users, later.users),
            np.append(self.items, later.items),
            np.append(self.times, later.times),
            np.append(self.is_hit, later.is_hit),
        )

    @cached_property
    def clocks(self) -> Ints:
        """For each edge, how many were made at its time or before. Edges at one time share a value."""
        return run_stops(changes_in(self.times))

    @cached_property
    def item_degrees(self) -> Ints:
        return counts_of(self.items, self.item_count)

    @property
    def user_degrees(self) -> Ints:
        return counts_of(self.users, len(self.user_ids))

    def ages(self, edges: slice | int) -> Floats:
        """For each of these edges, the share of all edges that are later."""
        return 1 - self.clocks[edges] / len(self)

    def recent_degrees(self, memory: float) -> Floats:
        """Each item's Σ 2^(−age / memory) over its edges. It is kept, since several models ask for it."""
        if memory not in self._recent_degrees:
            sums = np.zeros(self.item_count)
            for start in range(0, len(self), EDGES_AT_ONCE):
                edges = slice(start, start + EDGES_AT_ONCE)
                np.add.at(sums, self.items[edges], np.exp2(-self.ages(edges) / memory))
            self._recent_degrees[memory] = sums
        return self._recent_degrees[memory]

    def count_before(self, time: float) -> int:
        return int(self.times.searchsorted(time))

    def cut_in_two(self) -> tuple["Stream", "Stream"]:
        """The edges before the latest quarter starts, and the rest."""
        cut = self.count_before(self.times[len(self) * (HELD_OUT_PARTS - 1) // HELD_OUT_PARTS])
        return self[:cut], self[cut:]

    def of_users(self, users: Ints) -> "Stream":
        is_chosen = np.zeros(len(self.user_ids), np.bool_)
        is_chosen[users] = True
        return self[is_chosen[self.users]]

    @cached_property
    def steady(self) -> "Stream":
        """The stream without the users who, each alone, would decide what is popular of late."""
        is_kept = are_steady(self.users, self.times)
        return self[:] if is_kept.all() else self[is_kept]  # caching `self` would make a reference cycle


def are_steady(users: Ints, times: Floats) -> Bools:
    """For each edge, whether it remains once the users who steer the trend are left out.

    Leaving one user out changes which edges are the latest, so the check is repeated until no one steers.
    """
    is_kept, kept_users, kept_times = np.ones(len(users), np.bool_), users, times
    while len(kept_times):
        place = -math.ceil(LATEST * len(kept_times))
        latest = kept_users[kept_times >= np.partition(kept_times, place)[place]]
        counts = np.bincount(latest)
        steering = np.flatnonzero((counts > STEERING_SHARE * len(latest)) & (counts >= STEERING_EDGES))
        if not len(steering) or np.isin(kept_users, steering).all():
            break
        is_kept &= ~np.isin(users, steering)
        kept_users, kept_times = users[is_kept], times[is_kept]
    return is_kept


def stream_of(log: Interactions, events: Ints | None = None) -> Stream:
    """The log's edges, or those that start at these places. Without times, all are at one time."""
    places = np.arange(len(log.users), dtype=np.int32) if events is None else events
    places = places[log.starts_edge[places]]
    if log.times is not None:
        places = places[stable_order(log.times[places])]
    times = np.zeros(len(places)) if log.times is None else log.times[places]
    is_hit = np.ones(len(places), np.bool_) if log.is_hit is None else log.whole_edges(log.is_hit)[places]
    return Stream(log.user_ids, log.shape[1], log.users[places], log.items[places], times, is_hit)
