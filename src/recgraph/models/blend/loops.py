"""The blend's compiled loops. They add up shares by item, and keep the items that have the most."""

from typing import NamedTuple

import numpy as np

from recgraph.ranking.compiling import compiled, inlined, prefetch
from recgraph.ranking.rows import Rows
from recgraph.stats.arrays import Bools, Floats, Ints

NEGLIGIBLE = 2.0**-7  # of the weight of a history's latest item
LEAST_COUNT = 2.0**-1000  # an edge never fades to nothing, so an item that has one can always be listed
LEAST_POSITIVE = 5e-324
EDGES_AHEAD = np.uint64(6)  # on a large log each timeline comes from main memory, so it is asked for early


class Timelines(NamedTuple):
    """Users' edges in the order of time, one user after another. A moment is a user's edges at one time."""

    items: Ints
    moment_starts: Ints  # for each edge, where its moment starts
    moment_stops: Ints  # and where the next moment starts


class Spans(NamedTuple):
    """Runs of whole moments in some timelines, such as the histories for which lists are wanted."""

    starts: Ints
    stops: Ints


class Pairing(NamedTuple):
    """Which other edges of its user an edge is paired with, and what each pair counts."""

    places_back: int
    places_ahead: int
    fades: bool  # whether a pair counts 1 / its distance, and not 1 / the user's degree


class Neighbours(NamedTuple):
    """A compressed row for each item under each signal: its nearest items, and the share of each."""

    starts: Ints  # signals × items
    stops: Ints
    items: Ints
    shares: Floats
    half_lives: Floats  # for each signal, how many places back in a history an item counts half


class Tally(NamedTuple):
    """Counts of edges, and a pool of items that is sure to hold those with the highest counts."""

    counts: Floats  # memories × items
    pool: Ints  # has room for every item
    is_pooled: Bools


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
def add_edges(
    tally: Tally, pooled: int, items: Ints, clocks: Ints, half_lives: Floats, shifts: Floats
) -> int:
    """Count each edge as 2^(clock / half-life − shift), and pool its item. Returns the size of the pool."""
    for edge in range(len(items)):
        item = items[edge]
        for memory in range(len(half_lives)):
            exponent = clocks[edge] / half_lives[memory] - shifts[memory]
            tally.counts[memory, item] += np.exp2(exponent) if exponent > -1000 else LEAST_COUNT
        if not tally.is_pooled[item]:
            tally.is_pooled[item], tally.pool[pooled] = True, item
            pooled += 1
    return pooled


@compiled
def find_neighbours(
    timelines: Timelines,
    item_edges: Rows,
    users: Spans,
    pairing: Pairing,
    scratch: Scratch,
    most: int,
    found: Rows,
) -> None:
    """Give some items a row in `found`: the `most` items that it is paired with most, as shares of their sum.

    `item_edges` has one or more places in the timelines for each, and `users` the span of the user there.
    """
    items, moment_starts, moment_stops = timelines
    totals, reached, best = scratch.totals[0], scratch.reached[0], scratch.reached[1][:most]
    size = 0
    for row in range(len(item_edges.starts) - 1):
        reached_count = 0
        for entry in range(item_edges.starts[row], item_edges.starts[row + 1]):
            if entry + EDGES_AHEAD < len(item_edges.columns):
                ahead = item_edges.columns[entry + EDGES_AHEAD]
                prefetch(items, ahead)
                prefetch(moment_starts, ahead)
                prefetch(moment_stops, ahead)
            edge, first, last = item_edges.columns[entry], users.starts[entry], users.stops[entry]
            start, stop = moment_starts[edge], moment_stops[edge]
            weight = 1 / (last - first)
            for other in range(
                moment_starts[max(start - pairing.places_back, first)],
                moment_stops[min(stop + pairing.places_ahead, last) - 1],
            ):
                if pairing.fades:
                    # The mean distance, were the edges of each moment put in a random order.
                    apart = abs(moment_starts[other] + moment_stops[other] - start - stop) / 2
                    weight = 1 / (apart if apart else (stop - start + 1) / 3)
                paired = np.uint32(items[other])
                reached[reached_count] = paired
                reached_count += totals[paired] == 0
                totals[paired] += weight
        totals[items[edge]] = 0  # no item is its own neighbour
        kept, total = _keep_greatest(totals, reached, reached_count, best), 0.0
        for place in range(kept):
            total += totals[best[place]]
        for place in range(kept):
            found.columns[size], found.values[size] = best[place], totals[best[place]] / total
            size += 1
        found.starts[row + 1] = size
        for place in range(reached_count):
            totals[reached[place]] = 0


@compiled
def find_candidates(
    timelines: Timelines,
    histories: Spans,
    counts: Floats,
    pool: Ints,
    neighbours: Neighbours,
    depths: Ints,
    scratch: Scratch,
    found: Found,
) -> None:
    """Fill `found` with each history's best unseen items under each signal, as many as `depths` gives for it.

    The signals are the rows of `counts`, and then those of `neighbours`. An item whose nominations are
    negative is passed over.
    """
    totals, reached, nominations = scratch
    memories, unseen, best, size = len(counts), reached[-1], reached[-2], 0
    reached_counts = np.zeros(len(neighbours.half_lives), np.int64)
    for history in range(len(histories.starts)):
        start, stop = histories.starts[history], histories.stops[history]
        for edge in range(start, stop):
            nominations[timelines.items[edge]] -= 1
        for row in range(len(reached_counts)):
            if depths[memories + row]:
                reached_counts[row] = _spread(
                    timelines, start, stop, neighbours, row, totals[row], reached[row]
                )

        unseen_count = _copy_unseen(pool, len(pool), nominations, unseen)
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


@compiled
def find_best(starts: Ints, items: Ints, scores: Floats, lists: Ints, listed: Floats) -> None:
    """Fill each row of `lists` with its candidates of highest positive score, and `listed` with those."""
    by_item = np.empty(items.max() + 1 if len(items) else 0)
    for row in range(len(lists)):
        for candidate in range(starts[row], starts[row + 1]):
            by_item[items[candidate]] = scores[candidate]
        heap = lists[row]
        size = _keep_greatest(by_item, items[starts[row] :], starts[row + 1] - starts[row], heap)
        for last in range(size - 1, -1, -1):  # heapsort: the least goes to the end
            least = heap[0]
            _sift_down(by_item, heap, last, heap[last])
            heap[last], listed[row, last] = least, by_item[least]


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
            for entry in range(neighbours.starts[row, item], neighbours.stops[row, item]):
                other = np.uint32(neighbours.items[entry])
                reached[reached_count] = other
                reached_count += totals[other] == 0
                totals[other] += weight * neighbours.shares[entry]
    for place in range(reached_count):
        totals[reached[place]] /= total_weight
    return reached_count


@inlined
def _keep_greatest(values: Floats, among: Ints, count: int, heap: Ints) -> int:
    """Of the first `count` items `among`, put those of greatest positive value in `heap`, the least first.

    Ties go to the lower item. Returns how many there are, which is fewer than the heap holds if they run out.
    """
    size, floor = 0, LEAST_POSITIVE
    for place in range(count if len(heap) else 0):
        item = among[place]
        if values[np.uint32(item)] < floor:
            continue
        if size < len(heap):
            child = size
            while child and _is_behind(values, item, heap[(child - 1) // 2]):
                heap[child], child = heap[(child - 1) // 2], (child - 1) // 2
            heap[child] = item
            size += 1
        elif _is_behind(values, heap[0], item):
            _sift_down(values, heap, size, item)
            floor = values[heap[0]]
    return size


@inlined
def _sift_down(values: Floats, heap: Ints, size: int, item: int) -> None:
    """Put the item in place of the heap's least, which is its first."""
    place, child = 0, 1
    while child < size:
        if child + 1 < size:
            child += _is_behind(values, heap[child + 1], heap[child])
        if not _is_behind(values, heap[child], item):
            break
        heap[place], place, child = heap[child], child, 2 * child + 1
    heap[place] = item


@inlined
def _is_behind(values: Floats, item: int, other: int) -> bool:
    return bool((values[item] < values[other]) | ((values[item] == values[other]) & (item > other)))
