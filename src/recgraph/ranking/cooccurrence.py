"""Columns of C = Bᵀ W B, a few at a time: how many users, each with a weight, two items share."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recgraph.ranking.compiling import compiled, inlined
from recgraph.ranking.rows import Rows, sparse_rows
from recgraph.stats.arrays import Bools, Floats, Ints, row_lengths

# A row with more than one column in this many is stored full: vector instructions beat scattered adds.
PADDING = 6


class Paths(NamedTuple):
    """The steps from an item through its users to the items that are the rows of C."""

    item_users: Rows
    user_rows: Rows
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
    return Paths(sparse_rows(item_users), sparse_rows(user_rows), weights, height, counts)


def cooccurrence(paths: Paths, items: Ints) -> Rows:
    """The columns of C for `items`, stored by row. The `columns` of a full row are left unset."""
    room = int(np.minimum(paths.counts[items], paths.height).sum()) + 1
    by_column = Rows(
        np.zeros(len(items) + 1, np.uint64), np.empty(room, np.uint32), np.empty(room, np.float32)
    )
    lengths = np.zeros(paths.height, np.uint32)
    _collect_columns(paths, items, by_column, lengths)
    lengths[lengths > len(items) // PADDING] = len(items)
    starts = np.zeros(paths.height + 1, np.uint64)
    np.cumsum(lengths, out=starts[1:])
    by_row = Rows(starts, np.empty(starts[-1], np.uint32), np.zeros(starts[-1], np.float32))
    _transpose(by_column, by_row)
    return by_row


def lower_gram(rows: csr_array) -> Floats:
    """M Mᵀ for the binary matrix M, dense, with zeros above the diagonal."""
    gram = np.zeros((rows.shape[0],) * 2, np.float32)
    columns = sparse_rows(rows.T.tocsr())
    _add_lower_gram(sparse_rows(rows), columns, columns.starts.copy(), gram)
    return gram


@inlined
def _add_column(paths: Paths, item: int, totals: Floats) -> None:
    """Add the item's column of C to `totals`."""
    item_users, user_rows = paths.item_users, paths.user_rows
    for user in item_users.columns[item_users.starts[item] : item_users.starts[item + 1]]:
        weight = paths.user_weights[user]
        for step in range(user_rows.starts[user], user_rows.starts[user + 1]):
            totals[user_rows.columns[step]] += weight


@inlined
def _reached_rows(paths: Paths, item: int, all_rows: Ints, room: Ints) -> Ints:
    """A cheap cover of the rows where the item's column is not 0: all rows, or each path's end."""
    if paths.counts[item] >= paths.height:
        return all_rows
    item_users, user_rows = paths.item_users, paths.user_rows
    size = 0
    for user in item_users.columns[item_users.starts[item] : item_users.starts[item + 1]]:
        for step in range(user_rows.starts[user], user_rows.starts[user + 1]):
            room[size] = user_rows.columns[step]
            size += 1
    return room[:size]


@compiled
def _add_lower_gram(rows: Rows, columns: Rows, ends: Ints, gram: Floats) -> None:
    """Count each row's paths to itself and to earlier rows. `ends` marks those in each column."""
    for row in range(len(gram)):
        for entry in range(rows.starts[row], rows.starts[row + 1]):
            column = rows.columns[entry]
            ends[column] += np.uint64(1)
            for step in range(columns.starts[column], ends[column]):
                gram[row, columns.columns[step]] += np.float32(1)


@compiled
def _collect_columns(paths: Paths, items: Ints, by_column: Rows, lengths: Ints) -> None:
    totals = np.zeros(paths.height, np.float32)
    all_rows = np.arange(paths.height, dtype=np.uint32)
    room = np.empty_like(all_rows)
    size = np.uint64(0)
    for column, item in enumerate(items):
        _add_column(paths, item, totals)
        for row in _reached_rows(paths, item, all_rows, room):
            # Always write, and keep it only if it is not 0: a branch here would be guessed wrong too often.
            by_column.columns[size], by_column.values[size] = row, totals[row]
            is_kept = totals[row] > 0
            size += np.uint64(is_kept)
            lengths[row] += is_kept
            totals[row] = 0
        by_column.starts[column + 1] = size


@compiled
def _transpose(by_column: Rows, by_row: Rows) -> None:
    width = len(by_column.starts) - 1
    is_full = by_row.starts[1:] - by_row.starts[:-1] == width
    places = by_row.starts[:-1].copy()
    for column in range(width):
        for entry in range(by_column.starts[column], by_column.starts[column + 1]):
            row = by_column.columns[entry]
            if is_full[row]:
                by_row.values[places[row] + np.uint64(column)] = by_column.values[entry]
            else:
                by_row.columns[places[row]], by_row.values[places[row]] = column, by_column.values[entry]
                places[row] += np.uint64(1)


@compiled
def sum_cosines(stack: Stack, item_places: Rows, items: Ints, paths: Paths, scales: Floats) -> None:
    """Fill the stack's sums at each place where one of `items` is listed. `scales` are 1 / √degree."""
    shared = np.zeros(paths.height, np.float32)
    all_rows = np.arange(paths.height, dtype=np.uint32)
    room = np.empty_like(all_rows)
    history = stack.history
    for item in items:
        _add_column(paths, item, shared)
        for place in item_places.columns[item_places.starts[item] : item_places.starts[item + 1]]:
            row, rank = divmod(place, stack.items.shape[1])
            total = 0.0
            for other in stack.items[row, :rank]:
                total += shared[other] * scales[other]
            stack.with_list[row, rank] = total * scales[item]
            if stack.is_compared[row, rank]:
                user = row % (len(history.starts) - 1)
                total = 0.0
                for other in history.columns[history.starts[user] : history.starts[user + 1]]:
                    total += shared[other] * scales[other]
                stack.with_history[row, rank] = total * scales[item]
        for other in _reached_rows(paths, item, all_rows, room):
            shared[other] = 0
