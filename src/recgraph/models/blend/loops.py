"""The blend's compiled loops. They add up shares by item, and keep the items that have the most."""

from typing import NamedTuple

import numpy as np

from recgraph.ranking.compiling import ENTRIES_A_CACHE_LINE, compiled, inlined, prefetch
from recgraph.stats.arrays import Bools, Floats, Ints

NEGLIGIBLE = 2.0**-7  # of the weight of a history's latest item
LEAST_COUNT = 2.0**-1000  # an edge never fades to nothing, so an item that has one can always be listed
LEAST_POSITIVE = 5e-324
ANCHORS_AHEAD = 4  # on a large log each timeline comes from main memory, so it is asked for early


class Timelines(NamedTuple):
    """Users' edges in the order of time, one user after another. A moment is a user's edges at one time."""

    items: Ints
    moment_starts: Ints  # for each edge, where its moment starts
    moment_stops: Ints  # and where the next moment starts


class Spans(NamedTuple):
    """Runs of whole moments in some timelines, such as the histories for which lists are wanted."""

    starts: Ints
    stops: Ints


class Anchors(NamedTuple):
    """For each of some items, one or more of its edges, around which to look for its neighbours."""

    starts: Ints  # where each item's edges start
    places: Ints  # of each edge in the timelines
    users: Spans  # the timeline that each edge is in


class Pairings(NamedTuple):
    """For each signal, which of its user's edges an edge is paired with, and what a pair counts."""

    places_back: Ints
    places_ahead: Ints
    fades: Bools  # whether a pair counts 1 / its distance, and not 1 / the user's degree


class Closest(NamedTuple):
    """Signals × items × neighbours. A row that is not full ends in shares of 0."""

    items: Ints
    shares: Floats


class Neighbours(NamedTuple):
    """A compressed row for each item under each signal: its nearest items, and the share of each."""

    starts: Ints  # signals × items
    stops: Ints
    items: Ints
    shares: Floats
    half_lives: Floats  # for each signal, how many places back in a history an item counts half


class Tally(NamedTuple):
    """Counts of edges, and a pool of items that is sure to hold those with the highest counts."""

    counts: Floats  # memories × items. An edge adds 2^(its clock / half-life − shift).
    half_lives: Floats
    shifts: Floats
    pool: Ints  # has room for every item
    is_pooled: Bools


class Arrivals(NamedTuple):
    """Edges that are to be counted while some histories take their turns."""

    items: Ints
    clocks: Ints  # for each, how many edges were made at its time or before
    due: Ints  # for each history, how many of them come before its turn


class Scratch(NamedTuple):
    """Working space, with a column for each item. A loop leaves its zeros as it found them."""

    totals: Floats  # a row for each signal of neighbours, all zeros
    reached: Ints  # two rows more than that, and one column more
    nominations: Ints  # all zeros


class Found(NamedTuple):
    """For each of some histories, the unseen items that any signal ranks high, one history after another."""

    starts: Ints
    items: Ints
    values: Floats  # signals × candidates
    nominations: Ints  # a bit for each signal that ranks the candidate high


@compiled
def add_edges(tally: Tally, pooled: int, clock: int, arrivals: Arrivals, turn: int) -> int:
    """Count the edges that fall due at a turn, and pool their items. Returns the new size of the pool.

    The clocks of the arrivals count from `clock`.
    """
    first, stop = arrivals.due[turn - 1] if turn else 0, arrivals.due[turn]
    for memory in range(len(tally.half_lives)):
        half_life, shift = tally.half_lives[memory], tally.shifts[memory]
        for edge in range(first, stop):
            exponent = (clock + arrivals.clocks[edge]) / half_life - shift
            weight = np.exp2(exponent) if exponent > -1000 else LEAST_COUNT
            tally.counts[memory, np.uint32(arrivals.items[edge])] += weight
    for edge in range(first, stop):
        item = arrivals.items[edge]
        if not tally.is_pooled[item]:
            tally.is_pooled[item], tally.pool[pooled] = True, item
            pooled += 1
    return pooled


@compiled
def find_neighbours(
    timelines: Timelines, anchors: Anchors, pairings: Pairings, scratch: Scratch, nearest: Closest
) -> None:
    """Fill each item's rows of `nearest` with the items that it is paired with most, and their shares.

    All the signals are counted at once, since most of the time goes on fetching the timelines from memory.
    """
    signals = len(pairings.fades)
    totals, reached, reached_counts = scratch.totals, scratch.reached, np.zeros(signals, np.int64)
    for row in range(len(anchors.starts) - 1):
        for anchor in range(anchors.starts[row], anchors.starts[row + 1]):
            if anchor + ANCHORS_AHEAD < len(anchors.places):
                _prefetch_around(timelines, anchors, anchor + ANCHORS_AHEAD, pairings)
            for signal in range(signals):
                reached_counts[signal] = _add_pairs(
                    timelines, anchors, anchor, pairings, signal, scratch, reached_counts[signal]
                )
        item = timelines.items[anchors.places[anchors.starts[row]]]
        for signal in range(signals):
            counts, best = totals[signal], nearest.items[signal, row]
            counts[item] = 0  # no item is its own neighbour
            kept, total = _keep_greatest(counts, reached[signal], reached_counts[signal], best), 0.0
            for rank in range(kept):
                total += counts[best[rank]]
            for rank in range(kept):
                nearest.shares[signal, row, rank] = counts[best[rank]] / total
            for entry in range(reached_counts[signal]):
                counts[np.uint32(reached[signal, entry])] = 0
            reached_counts[signal] = 0


@compiled
def find_candidates(
    timelines: Timelines,
    histories: Spans,
    tally: Tally,
    pooled: int,
    clock: int,
    arrivals: Arrivals,
    neighbours: Neighbours,
    depths: Ints,
    scratch: Scratch,
    found: Found,
) -> int:
    """Fill `found` with each history's best unseen items under each signal, as many as `depths` gives for it.

    The signals are the rows of the tally, and then those of `neighbours`. An item whose nominations are
    negative is passed over. The arrivals are counted as they fall due, and the new size of the pool is
    returned.
    """
    totals, reached, nominations = scratch
    counts = tally.counts
    memories, unseen, best, size = len(counts), reached[-1], reached[-2], 0
    reached_counts = np.zeros(len(neighbours.half_lives), np.int64)
    for history in range(len(histories.starts)):
        pooled = add_edges(tally, pooled, clock, arrivals, history)
        start, stop = histories.starts[history], histories.stops[history]
        for edge in range(start, stop):
            nominations[timelines.items[edge]] -= 1
        for row in range(len(reached_counts)):
            if depths[memories + row]:
                reached_counts[row] = _spread(
                    timelines, start, stop, neighbours, row, totals[row], reached[row]
                )

        unseen_count = _copy_unseen(tally.pool, pooled, nominations, unseen)
        for signal in range(len(depths)):
            row = signal - memories
            if row >= 0:
                unseen_count = _copy_unseen(reached[row], reached_counts[row], nominations, unseen)
            values = totals[row] if row >= 0 else counts[signal]
            for place in range(_keep_greatest(values, unseen, unseen_count, best[: depths[signal]])):
                if not nominations[best[place]]:
                    found.items[size] = best[place]
                    size += 1
                nominations[best[place]] |= 1 << signal

        for candidate in range(found.starts[history], size):
            item = found.items[candidate]
            found.nominations[candidate], nominations[item] = nominations[item], 0
            for memory in range(memories):
                found.values[memory, candidate] = counts[memory, item]
            for row in range(len(reached_counts)):
                found.values[memories + row, candidate] = totals[row, item]
        found.starts[history + 1] = size
        for edge in range(start, stop):
            nominations[timelines.items[edge]] += 1
        for row in range(len(reached_counts)):
            for place in range(reached_counts[row]):
                totals[row, reached[row, place]] = 0
    return pooled


@compiled
def find_best(starts: Ints, items: Ints, scores: Floats, lists: Ints, listed: Floats) -> None:
    """Fill each row of `lists` with its candidates of highest positive score, and `listed` with those."""
    by_item = np.empty(items.max() + 1 if len(items) else 0)
    for row in range(len(lists)):
        for candidate in range(starts[row], starts[row + 1]):
            by_item[items[candidate]] = scores[candidate]
        heap = lists[row]
        size = _keep_greatest(by_item, items[starts[row] :], starts[row + 1] - starts[row], heap)
        _make_heap(by_item, heap, size)
        for last in range(size - 1, -1, -1):  # heapsort: the least goes to the end
            least = heap[0]
            _sift_down(by_item, heap, last, 0, heap[last])
            heap[last], listed[row, last] = least, by_item[least]


@inlined
def _prefetch_around(timelines: Timelines, anchors: Anchors, anchor: int, pairings: Pairings) -> None:
    """Ask for the parts of the timelines that `_add_pairs` will read for an anchor."""
    place = anchors.places[anchor]
    for signal in range(len(pairings.fades)):
        first = max(place - pairings.places_back[signal], anchors.users.starts[anchor])
        last = min(place + pairings.places_ahead[signal], anchors.users.stops[anchor])
        for other in range(first, last + ENTRIES_A_CACHE_LINE - 1, ENTRIES_A_CACHE_LINE):
            prefetch(timelines.items, other)
            if pairings.fades[signal]:
                prefetch(timelines.moment_starts, other)
                prefetch(timelines.moment_stops, other)


@inlined
def _add_pairs(
    timelines: Timelines,
    anchors: Anchors,
    anchor: int,
    pairings: Pairings,
    signal: int,
    scratch: Scratch,
    count: int,
) -> int:
    """Add one edge's pairs to a signal's totals, and return the new `count` of the items reached."""
    items, moment_starts, moment_stops = timelines
    start, stop = moment_starts[anchors.places[anchor]], moment_stops[anchors.places[anchor]]
    first, last = anchors.users.starts[anchor], anchors.users.stops[anchor]
    weight, fades, size = 1 / (last - first), pairings.fades[signal], np.uint64(count)
    for other in range(
        np.uint64(moment_starts[max(start - pairings.places_back[signal], first)]),
        np.uint64(moment_stops[min(stop + pairings.places_ahead[signal], last) - 1]),
    ):
        if fades:
            # The mean distance, were the edges of each moment put in a random order.
            apart = abs(moment_starts[other] + moment_stops[other] - start - stop) / 2
            weight = 1 / (apart if apart else (stop - start + 1) / 3)
        paired = np.uint32(items[other])
        scratch.reached[signal, size] = paired
        size += np.uint64(scratch.totals[signal, paired] == 0)
        scratch.totals[signal, paired] += weight
    return int(size)


@inlined
def _copy_unseen(items: Ints, count: int, nominations: Ints, unseen: Ints) -> int:
    """Copy to `unseen` those of the first `count` items that are not passed over, and return how many."""
    size = 0
    for place in range(count):
        unseen[size] = items[place]  # always written and sometimes kept, since a branch would be slower
        size += nominations[np.uint32(items[place])] >= 0
    return size


@inlined
def _spread(
    timelines: Timelines,
    start: int,
    stop: int,
    neighbours: Neighbours,
    row: int,
    totals: Floats,
    reached: Ints,
) -> int:
    """Set `totals` to the weighted mean of the history's rows of neighbours. Returns how many it reached."""
    reached_count, total_weight = 0, 0.0
    for edge in range(stop - 1, start - 1, -1):
        weight = np.exp2((timelines.moment_stops[edge] - stop) / neighbours.half_lives[row])
        if weight < NEGLIGIBLE:
            break
        total_weight += weight
        item = timelines.items[edge]
        if item < neighbours.starts.shape[1]:  # an item that came later has no row
            first, last = neighbours.starts[row, item], neighbours.stops[row, item]
            for entry in range(np.uint64(first), np.uint64(last)):
                other = np.uint32(neighbours.items[entry])
                reached[np.uint64(reached_count)] = other
                reached_count += totals[other] == 0
                totals[other] += weight * neighbours.shares[entry]
    for place in range(reached_count):
        totals[reached[place]] /= total_weight
    return reached_count


@inlined
def _keep_greatest(values: Floats, among: Ints, count: int, heap: Ints) -> int:
    """Of the first `count` items `among`, put those of greatest positive value in `heap`, in any order.

    Ties go to the lower item. Returns how many there are, which is fewer than the heap holds if they run out.
    """
    size, floor = 0, LEAST_POSITIVE
    for place in range(count if len(heap) else 0):
        item = among[place]
        if values[np.uint32(item)] < floor:
            continue
        if size < len(heap):
            heap[size] = item
            size += 1
            if size == len(heap):
                _make_heap(values, heap, size)
                floor = values[heap[0]]
        elif _is_behind(values, heap[0], item):
            _sift_down(values, heap, size, 0, item)
            floor = values[heap[0]]
    return size


@inlined
def _make_heap(values: Floats, items: Ints, size: int) -> None:
    """Order the first `size` items as a heap, which has the least first."""
    for place in range(size // 2 - 1, -1, -1):
        _sift_down(values, items, size, place, items[place])


@inlined
def _sift_down(values: Floats, heap: Ints, size: int, start: int, item: int) -> None:
    """Put the item at `start`, in place of what is there, and move it down until the heap is in order."""
    one, place, last = np.uint64(1), np.uint64(start), np.uint64(max(size - 1, 0))
    while place + place < last:
        child = place + place + one
        child += np.uint64(_is_behind(values, heap[min(child + one, last)], heap[child]))
        if not _is_behind(values, heap[child], item):
            break
        heap[place], place = heap[child], child
    heap[place] = item


@inlined
def _is_behind(values: Floats, item: int, other: int) -> bool:
    value, others = values[np.uint32(item)], values[np.uint32(other)]
    return bool((value < others) | ((value == others) & (item > other)))
