"""`Signals`: all that a blend knows about items, and the search for candidates in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from recgraph.models.blend.counts import RunningCounts
from recgraph.models.blend.loops import (
    LEAST_POSITIVE,
    Arrivals,
    Found,
    Neighbours,
    Scratch,
    Spans,
    Timelines,
    find_candidates,
)
from recgraph.models.blend.pairs import scratch_for
from recgraph.models.blend.questions import Questions
from recgraph.models.blend.recipes import Candidates, Recipe
from recgraph.models.blend.timelines import ByUser
from recgraph.ranking.stream import Stream, stream_of
from recgraph.ranking.top import Top, joined
from recgraph.ranking.training import NO_ITEMS, Audience
from recgraph.stats.arrays import Ints

CANDIDATES_AT_ONCE = 250_000
EDGES_AT_ONCE = 4_000  # that are played in one call of the compiled loop, during which the pool only grows


@dataclass(frozen=True)
class Signals:
    """Its rows are the memories of the counts, and then the tables of neighbours. Use it on one thread."""

    counts: RunningCounts
    neighbours: Neighbours

    def new_scratch(self) -> Scratch:
        return scratch_for(self.counts.stored.shape[1])

    def candidates(
        self,
        timelines: Timelines,
        histories: Spans,
        depths: Mapping[int, int],
        excluded: Ints,
        scratch: Scratch,
        arrivals: Arrivals | None = None,
    ) -> Candidates:
        """Find each history's best unseen items under the signals in `depths`, counting any arrivals."""
        counts, history_count = self.counts, len(histories.starts)
        arrivals = arrivals or Arrivals(NO_ITEMS, NO_ITEMS, np.zeros(history_count, np.int64))
        clocks = counts.clock + arrivals.due
        memories, item_count = counts.stored.shape
        by_row = np.array([depths.get(row, 0) for row in range(memories + len(self.neighbours.half_lives))])
        passed_over = int((histories.stops - histories.starts).max()) + len(excluded)
        pooled = counts.pool_size(max(depths.values()) + passed_over, will_grow=len(arrivals.items) > 0)
        room = history_count * min(sum(depths.values()), item_count)
        starts, values = np.zeros(history_count + 1, np.int64), np.empty((len(by_row), room))
        found = Found(starts, np.empty(room, np.int32), values, np.empty(room, np.int32))

        scratch.nominations[excluded] = -1
        pooled = find_candidates(
            timelines,
            histories,
            counts.tally,
            pooled,
            counts.clock,
            arrivals,
            self.neighbours,
            by_row,
            scratch,
            found,
        )
        counts.note_counted(len(arrivals.items), pooled)
        scratch.nominations[excluded] = 0

        size = starts[-1]
        values = values[:, :size].copy()
        units = counts.units_at(clocks).repeat(starts[1:] - starts[:-1], axis=1)
        values[:memories] = np.maximum(values[:memories] / units, LEAST_POSITIVE)
        found = Found(starts, found.items[:size], values, found.nominations[:size])
        return Candidates(found, clocks)

    def candidates_along(
        self, later: Stream, questions: Questions, depths: Mapping[int, int]
    ) -> Iterator[Candidates]:
        """Play the `later` edges to the counts, and stop just before each question to find its candidates."""
        scratch, played = self.new_scratch(), 0
        due = later.times.searchsorted(questions.times)  # for each question, how many edges come before it
        most_edges = min(EDGES_AT_ONCE, self.counts.most_arrivals)
        for batch in _batches(len(due), depths):
            parts, first = [], batch.start
            while first < batch.stop:
                stop = min(int(due.searchsorted(due[first] + most_edges, "right")), batch.stop)
                before, during = slice(played, due[first]), slice(due[first], due[stop - 1])
                self.counts.observe(later.items[before], later.clocks[before] - before.start)
                clocks = (later.clocks[during] - during.start).astype(np.int32)
                arrivals = Arrivals(later.items[during], clocks, due[first:stop] - during.start)
                histories = Spans(*(bounds[first:stop] for bounds in questions.histories))
                parts.append(
                    self.candidates(questions.timelines, histories, depths, NO_ITEMS, scratch, arrivals)
                )
                played, first = during.stop, stop
            yield Candidates.joined(parts)

    def lists_for(self, recipe: Recipe, audience: Audience, k: int) -> Top:
        """List for some users of a log, from their whole histories."""
        sorted_stream = ByUser.of(stream_of(audience.source.log, audience.events))
        return self.lists(
            recipe, sorted_stream.timelines, sorted_stream.spans_of(audience.users), k, audience.excluded
        )

    def lists(
        self, recipe: Recipe, timelines: Timelines, histories: Spans, k: int, excluded: Ints = NO_ITEMS
    ) -> Top:
        scratch, depths, tops = self.new_scratch(), recipe.depths(k), []
        for batch in _batches(len(histories.starts), depths):
            spans = Spans(histories.starts[batch], histories.stops[batch])
            tops.append(recipe.lists(self.candidates(timelines, spans, depths, excluded, scratch), k))
        return joined(tops)


def _batches(count: int, depths: Mapping[int, int]) -> list[slice]:
    size = max(CANDIDATES_AT_ONCE // sum(depths.values()), 1)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
