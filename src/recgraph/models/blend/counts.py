"""Counts of what is popular, which keep up as edges arrive."""

from collections.abc import Sequence

import numpy as np

from recgraph.models.blend.loops import LEAST_COUNT, Tally, add_edges
from recgraph.ranking.stream import Stream
from recgraph.stats.arrays import Floats, Ints

MOST_DOUBLINGS = 500  # of the weight of a new edge, before all the counts are scaled back down


class RunningCounts:
    """Each item's Σ 2^(−age / memory) over its edges, for several memories, as in `trending`.

    An edge's age is the number of later edges, as a share of those that were there at the start. Making each
    new edge heavier is the same as making all the old ones lighter, so an edge costs only a few additions.
    """

    def __init__(self, past: Stream, memories: Sequence[float]) -> None:
        steady, item_count = past.steady, past.item_count
        self.half_lives = np.array(memories) * max(len(steady), 1)
        self.clock = 0  # the edges so far
        # An item that only a steering user has still comes before one that no one has.
        counts = np.tile((past.item_degrees > 0) * LEAST_COUNT, (len(memories), 1))
        self._tally = Tally(counts, np.zeros(item_count, np.int32), np.zeros(item_count, np.bool_))
        self._shifts = np.zeros(len(memories))  # the counts are stored divided by 2 to these powers
        self._rescale_at = 0.0
        self._pooled = 0  # the size of the pool
        self._depth = 0  # each memory's best items, to this many, are in the pool
        self._ranks: Ints = np.empty(0, np.int64)  # the best rank of each item that the last trim kept
        self._trimmed_at = 0  # the clock at that trim
        self.observe(steady.items, steady.clocks)

    @property
    def stored(self) -> Floats:
        """Memories × items. Each row is in a unit of its own, which `units` gives."""
        return self._tally.counts

    def units(self) -> Floats:
        """For each memory, what an edge that is made now adds to `stored`."""
        units: Floats = np.exp2(self.clock / self.half_lives - self._shifts)
        return units

    def observe(self, items: Ints, clocks: Ints) -> None:
        """Count some new edges. `clocks` are as in a `Stream` of these alone."""
        clocks = clocks + np.int64(self.clock)
        self.clock += len(items)
        if self.clock > self._rescale_at:
            self._rescale()
        self._pooled = add_edges(self._tally, self._pooled, items, clocks, self.half_lives, self._shifts)

    def pool(self, depth: int) -> Ints:
        """Some items that are sure to include the best `depth` under each memory, and not many more.

        An item can overtake another only by getting an edge, and then it joins the pool. So the whole
        catalogue is searched only when the depth grows.
        """
        if depth > self._depth:
            self._trim(np.flatnonzero(self.stored[0]), 4 * depth)
        elif self._pooled > 2 * len(self._ranks):
            self._trim(np.sort(self._tally.pool[: self._pooled]), self._depth)
        is_in_order = self.clock == self._trimmed_at
        return self._tally.pool[: self._ranks.searchsorted(depth) if is_in_order else self._pooled]

    def make_room(self, item_count: int) -> None:
        """Allow for items that are new to the catalogue."""
        more = item_count - len(self._tally.pool)
        counts, pool, is_pooled = self._tally
        self._tally = Tally(
            np.pad(counts, ((0, 0), (0, more))), np.pad(pool, (0, more)), np.pad(is_pooled, (0, more))
        )

    def _trim(self, items: Ints, depth: int) -> None:
        """Keep each memory's best of these items, which are in rising order, so that ties go to the lower."""
        counts, pool, is_pooled = self._tally
        if len(items) > 8 * depth:  # it is quicker to drop most of them before sorting
            least = np.partition(counts[:, items], -depth)[:, [-depth]]
            items = items[(counts[:, items] >= least).any(axis=0)]
        by_rank = np.argsort(-counts[:, items], kind="stable")[:, :depth].T.ravel()
        firsts = np.sort(np.unique(by_rank, return_index=True)[1])
        best = items[by_rank[firsts]]
        is_pooled[pool[: self._pooled]] = False
        is_pooled[best], pool[: len(best)] = True, best
        self._pooled, self._depth = len(best), depth
        self._ranks, self._trimmed_at = firsts // len(counts), self.clock

    def _rescale(self) -> None:
        """Scale the counts down by whole powers of two, which is exact, so that none overflows."""
        shifts, counts = np.floor(self.clock / self.half_lives), self._tally.counts
        scaled = counts * np.exp2(self._shifts - shifts)[:, np.newaxis]
        np.maximum(scaled, LEAST_COUNT, out=counts, where=counts > 0)
        self._shifts = shifts
        self._rescale_at = self.clock + MOST_DOUBLINGS * float(self.half_lives.min())
