"""Counts of what is popular, which keep up as edges arrive."""

from collections.abc import Sequence

import numpy as np

from recgraph.models.blend.loops import LEAST_COUNT, Arrivals, Tally, add_edges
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
        self.clock = 0  # the edges so far
        self.tally = Tally(
            # An item that only a steering user has still comes before one that no one has.
            counts=np.tile((past.item_degrees > 0) * LEAST_COUNT, (len(memories), 1)),
            half_lives=np.array(memories) * max(len(steady), 1),
            shifts=np.zeros(len(memories)),
            pool=np.zeros(item_count, np.int32),
            is_pooled=np.zeros(item_count, np.bool_),
        )
        self._rescale_at = 0.0
        self._pooled = 0  # the size of the pool
        self._trimmed_to = 0  # its size when it was last cut back
        self._depth = 0  # each memory's best items, to this many, are in it
        self._ranks: Ints = np.empty(0, np.int64)  # the best rank of each item in it, when it was last ranked
        self._ranked_at = -1  # the clock at that time
        self.observe(steady.items, steady.clocks)

    @property
    def stored(self) -> Floats:
        """Memories × items. Each row is in a unit of its own, which `units_at` gives."""
        return self.tally.counts

    @property
    def most_arrivals(self) -> float:
        """How many edges a loop may count after `observe`, with no risk that a count overflows."""
        return MOST_DOUBLINGS / 2 * float(self.tally.half_lives.min())

    def units_at(self, clocks: Ints) -> Floats:
        """Memories × clocks: what an edge that is made then adds to `stored`."""
        half_lives, shifts = self.tally.half_lives[:, np.newaxis], self.tally.shifts[:, np.newaxis]
        units: Floats = np.exp2(clocks / half_lives - shifts)
        return units

    def observe(self, items: Ints, clocks: Ints) -> None:
        """Count some new edges. `clocks` are as in a `Stream` of these alone."""
        if self.clock + len(items) > self._rescale_at:
            self._rescale(self.clock + len(items))
        arrivals = Arrivals(items, clocks.astype(np.int32, copy=False), np.array([len(items)], np.int64))
        self.note_counted(len(items), add_edges(self.tally, self._pooled, self.clock, arrivals, 0))

    def note_counted(self, edge_count: int, pooled: int) -> None:
        """Record that a loop has added so many edges to the tally, and left the pool at that size."""
        if edge_count:
            self.clock, self._pooled = self.clock + edge_count, pooled

    def pool_size(self, depth: int, will_grow: bool = False) -> int:
        """How much of the pool is sure to include the best `depth` items under each memory.

        An item can overtake another only by getting an edge, and then it joins the pool. So the whole
        catalogue is searched only when the depth grows. Until an edge comes, a part of the pool will do.
        """
        if depth > self._depth:
            self._depth = 4 * depth
            self._set_pool(self._ranked(self._among_best(np.flatnonzero(self.stored[0]))))
        elif self._pooled > 2 * self._trimmed_to:
            self._set_pool(self._among_best(self.tally.pool[: self._pooled]))
        is_in_order = self.clock == self._ranked_at and not will_grow
        return int(self._ranks.searchsorted(depth)) if is_in_order else self._pooled

    def make_room(self, item_count: int) -> None:
        """Allow for items that are new to the catalogue."""
        tally, more = self.tally, (0, item_count - len(self.tally.pool))
        self.tally = tally._replace(
            counts=np.pad(tally.counts, ((0, 0), more)),
            pool=np.pad(tally.pool, more),
            is_pooled=np.pad(tally.is_pooled, more),
        )

    def _among_best(self, items: Ints) -> Ints:
        """Those of the items that reach the pool's depth under some memory, with all that tie there."""
        if len(items) <= self._depth:
            return items.copy()
        counts = self.stored.take(items, axis=1)
        least = np.partition(counts, -self._depth)[:, [-self._depth]]
        return items[(counts >= least).any(axis=0)]

    def _ranked(self, items: Ints) -> Ints:
        """Put items in the order of their best rank. They come in rising order, so ties go to the lower."""
        by_rank = np.argsort(-self.stored[:, items], kind="stable")[:, : self._depth].T.ravel()
        firsts = np.sort(np.unique(by_rank, return_index=True)[1])
        self._ranks, self._ranked_at = firsts // len(self.stored), self.clock
        return items[by_rank[firsts]]

    def _set_pool(self, items: Ints) -> None:
        pool, is_pooled = self.tally.pool, self.tally.is_pooled
        is_pooled[pool[: self._pooled]] = False
        is_pooled[items], pool[: len(items)] = True, items
        self._pooled = self._trimmed_to = len(items)

    def _rescale(self, clock: int) -> None:
        """Scale the counts down by whole powers of two, which is exact, so that none overflows by then."""
        counts, half_lives, shifts, _, _ = self.tally
        new_shifts = np.floor(clock / half_lives)
        scaled = counts * np.exp2(shifts - new_shifts)[:, np.newaxis]
        np.maximum(scaled, LEAST_COUNT, out=counts, where=counts > 0)
        shifts[:] = new_shifts
        self._rescale_at = clock + MOST_DOUBLINGS * float(half_lives.min())
