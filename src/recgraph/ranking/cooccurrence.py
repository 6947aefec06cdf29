"""Columns of C = Bᵀ W B, a few at a time: how many users, each with a weight, two items share."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recgraph.ranking.buffers import reused
from recgraph.ranking.compiling import ENTRIES_A_CACHE_LINE, compiled, inlined, prefetch
from recgraph.ranking.rows import Rows, pattern_of
from recgraph.stats.arrays import Bools, Floats, Ints, row_lengths

# A row is stored dense if over 1 / PADDING of it is nonzero, since vector instructions beat scattered adds.
PADDING = 6
# On a large log each user's row comes from main memory. Prefetching this far ahead halves the time.
USERS_AHEAD = np.uint64(4)
STARTS_AHEAD = np.uint64(12)  # among millions of users, so does the place where that row starts


class Paths(NamedTuple):
    """The steps from an item through its users to the items that are the rows of C."""

    item_users: Rows
    user_rows: Rows
    user_ends: Ints  # where each user's steps end in `user_rows`
    user_weights: Floats
    height: int
    counts: Ints  # of the paths that leave each item


class Stack(NamedTuple):
    """Every model's lists for some users, one model after another, and two sums for each place in them."""

    items: Ints
    is_compared: Bools  # with the history
    history: Rows
    with_list: Floats  # cosines to the items before it in its list
    with_history: Floats  # cosines to the items of its user's history


def paths_of(item_users: csr_array, user_rows: csr_array, user_weights: Floats | None = None) -> Paths:
    """Prepare to count paths. `user_rows` is B, or those of its columns whose rows of C are wanted."""
    user_count, height = user_rows.shape
    weights = np.ones(user_count, np.float32) if user_weights is None else user_weights.astype(np.float32)
    # A float32 product is quick, and exact as far as it matters: only counts below `height` are relied on.
    counts = (item_users @ row_lengths(user_rows).astype(np.float32)).astype(np.int64)
    steps = pattern_of(user_rows)
    return Paths(pattern_of(item_users), steps, steps.starts[1:], weights, height, counts)


def cooccurrence(paths: Paths, items: Ints) -> Rows:
    """The columns of C for `items`, stored by row. The `columns` of a full row are left unset.

    They are good until this thread's next call.
    """
    room = int(np.minimum(paths.counts[items], paths.height).sum()) + 1
    by_column = _reused_rows("by column", np.zeros(len(items) + 1, np.uint64), room)
    lengths = np.zeros(paths.height, np.uint32)
    _collect_columns(paths, items, by_column, lengths, np.zeros(paths.height, np.float32))
    is_full = lengths > len(items) // PADDING
    starts = np.zeros(paths.height + 1, np.uint64)
    np.cumsum(np.where(is_full, len(items), lengths), out=starts[1:])
    by_row = _reused_rows("by row", starts, int(starts[-1]))
    by_row.values[:] = 0
    _transpose(by_column, by_row, is_full, starts[:-1].copy())
    return by_row


def lower_gram(rows: csr_array) -> Floats:
    """M Mᵀ for the binary matrix M, dense, with zeros above the diagonal."""
    paths = paths_of(rows, rows.T.tocsr())
    gram = np.zeros((paths.height, paths.height), np.float32)
    _add_lower_gram(paths._replace(user_ends=paths.user_rows.starts[:-1].copy()), gram)
    return gram


def sum_cosines(stack: Stack, item_places: Rows, items: Ints, paths: Paths, scales: Floats) -> None:
    """Fill the stack's sums at each place where one of `items` is listed. `scales` are 1 / √degree."""
    _sum_cosines(stack, item_places, items, paths, scales, np.zeros(paths.height, np.float32))


def _reused_rows(name: str, starts: Ints, room: int) -> Rows:
    return Rows(
        starts, reused(f"columns {name}", room, np.uint32), reused(f"values {name}", room, np.float32)
    )


@inlined
def _add_column(paths: Paths, item: np.int32, totals: Floats) -> None:
    """Add the item's column of C to `totals`."""
    users, steps, end = paths.item_users.columns, paths.user_rows, paths.item_users.starts[item + 1]
    for entry in range(paths.item_users.starts[item], end):
        if entry + STARTS_AHEAD < end:
            prefetch(steps.starts, users[entry + STARTS_AHEAD])
            prefetch(paths.user_weights, users[entry + STARTS_AHEAD])
        if entry + USERS_AHEAD < end:
            later = users[entry + USERS_AHEAD]
            step = steps.starts[later]
            while step < paths.user_ends[later]:
                prefetch(steps.columns, step)
                step += np.uint64(ENTRIES_A_CACHE_LINE)
        user = users[entry]
        weight = paths.user_weights[user]
        for step in range(steps.starts[user], paths.user_ends[user]):
            totals[steps.columns[step]] += weight


@inlined
def _move_entry(totals: Floats, row: np.uint32, by_column: Rows, size: np.uint64, lengths: Ints) -> np.uint64:
    """Move a total to the end of `by_column` unless it is 0, and return the new size."""
    # Always write, and keep it only if it is not 0: a branch here would be guessed wrong too often.
    by_column.columns[size], by_column.values[size] = row, totals[row]
    is_kept = totals[row] > 0
    lengths[row] += is_kept
    totals[row] = 0
    return size + np.uint64(is_kept)


@compiled
def _add_lower_gram(paths: Paths, gram: Floats) -> None:
    """Count the paths from each item to itself and to earlier items.

    Each user's row starts empty, and is lengthened by one whenever the loop reaches another of their items.
    """
    for item in range(len(gram)):
        for entry in range(paths.item_users.starts[item], paths.item_users.starts[item + 1]):
            paths.user_ends[paths.item_users.columns[entry]] += np.uint64(1)
        _add_column(paths, np.int32(item), gram[item])


@compiled
def _collect_columns(paths: Paths, items: Ints, by_column: Rows, lengths: Ints, totals: Floats) -> None:
    """Count each item's column of C, and gather its nonzero entries.

    They are found by scanning every row or by following the item's paths again, whichever is less work.
    """
    item_users, steps, size = paths.item_users, paths.user_rows, np.uint64(0)
    for column in range(len(items)):
        item = items[column]
        _add_column(paths, item, totals)
        if paths.counts[item] >= paths.height:
            for row in range(np.uint32(paths.height)):
                size = _move_entry(totals, np.uint32(row), by_column, size, lengths)
        else:
            for entry in range(item_users.starts[item], item_users.starts[item + 1]):
                user = item_users.columns[entry]
                for step in range(steps.starts[user], paths.user_ends[user]):
                    size = _move_entry(totals, steps.columns[step], by_column, size, lengths)
        by_column.starts[column + 1] = size


@compiled
def _transpose(by_column: Rows, by_row: Rows, is_full: Bools, places: Ints) -> None:
    """Deal the entries into rows. `places` start as the rows' starts."""
    for column in range(len(by_column.starts) - 1):
        for entry in range(by_column.starts[column], by_column.starts[column + 1]):
            row = by_column.columns[entry]
            if is_full[row]:
                by_row.values[places[row] + np.uint64(column)] = by_column.values[entry]
            else:
                by_row.columns[places[row]], by_row.values[places[row]] = column, by_column.values[entry]
                places[row] += np.uint64(1)


@compiled
def _sum_cosines(
    stack: Stack, item_places: Rows, items: Ints, paths: Paths, scales: Floats, shared: Floats
) -> None:
    history, item_users, steps = stack.history, paths.item_users, paths.user_rows
    k, user_count = stack.items.shape[1], len(history.starts) - 1
    for turn in range(len(items)):
        item = items[turn]
        _add_column(paths, item, shared)
        for listing in range(item_places.starts[item], item_places.starts[item + 1]):
            row, rank = item_places.columns[listing] // k, item_places.columns[listing] % k
            total = 0.0
            for earlier in range(rank):
                other = np.uint32(stack.items[row, earlier])
                total += shared[other] * scales[other]
            stack.with_list[row, rank] = total * scales[item]
            if stack.is_compared[row, rank]:
                total = 0.0
                for entry in range(history.starts[row % user_count], history.starts[row % user_count + 1]):
                    total += shared[history.columns[entry]] * scales[history.columns[entry]]
                stack.with_history[row, rank] = total * scales[item]
        if paths.counts[item] >= paths.height:
            for other_item in range(paths.height):
                shared[other_item] = 0
        else:
            for entry in range(item_users.starts[item], item_users.starts[item + 1]):
                user = item_users.columns[entry]
                for step in range(steps.starts[user], paths.user_ends[user]):
                    shared[steps.columns[step]] = 0
