"""Each user's best items so far, and the loops that offer it more."""

from typing import NamedTuple

import numpy as np
from numba import njit

from recgraph.ranking.rows import Rows, compiled, inlined
from recgraph.stats.arrays import Floats, Ints

NO_ITEM = int(np.iinfo(np.int32).max)  # marks an empty place, and loses every tie
LEAST_POSITIVE = float(np.finfo(np.float64).tiny)


class Top(NamedTuple):
    """Users × k, best first, ties to the lower item number."""

    items: Ints
    scores: Floats


def empty_top(floors: Floats, k: int) -> Top:
    """Lists that will take only items scoring at least their user's floor."""
    return Top(np.full((len(floors), k), NO_ITEM, np.int32), np.repeat(floors[:, np.newaxis], k, axis=1))


@inlined
def _offer(top: Top, user: int, item: int, score: float) -> None:
    items, scores = top.items, top.scores
    last = place = items.shape[1] - 1
    while place >= 0 and (
        score > scores[user, place] or (score == scores[user, place] and item < items[user, place])
    ):
        if place < last:
            items[user, place + 1], scores[user, place + 1] = items[user, place], scores[user, place]
        place -= 1
    if place < last:
        items[user, place + 1], scores[user, place + 1] = item, score


@compiled
def merge(top: Top, other: Top) -> None:
    for user in range(other.items.shape[0]):
        for place in range(other.items.shape[1]):
            if other.items[user, place] == NO_ITEM:
                break
            _offer(top, user, other.items[user, place], other.scores[user, place])


@compiled
def offer_product(top: Top, left: Rows, right: Rows, items: Ints, seen: Rows, grain: float) -> None:
    """Offer the scores `left` × `right` of a block of items, but for those seen, rounded to `grain` if any.

    A user is skipped where even the best entry of each row of `right` would not lift an item into their
    list. Blocks hold items of like popularity, so this is often the case, and it changes no result.
    """
    lowest, highest = _row_extremes(right)
    scores = np.zeros(len(items), right.values.dtype)
    zero = scores[0]
    twins = (len(left.starts) - 1) // (len(seen.starts) - 1)
    for user in range(len(left.starts) - 1):
        floor = top.scores[user, -1] - grain
        ceiling = zero
        for entry in range(left.starts[user], left.starts[user + 1]):
            row, weight = left.columns[entry], left.values[entry]
            ceiling += weight * (highest[row] if weight > 0 else lowest[row])
        if ceiling < floor:
            continue

        _multiply_row(left, user, right, scores)
        for entry in range(seen.starts[user // twins], seen.starts[user // twins + 1]):
            scores[seen.columns[entry]] = 0
        for column in range(len(items)):
            if scores[column] >= floor:
                score = np.rint(scores[column] / grain) * grain if grain else scores[column]
                _offer(top, user, items[column], score)
                floor = top.scores[user, -1] - grain


@inlined
def _multiply_row(left: Rows, user: int, right: Rows, scores: Floats) -> None:
    """Every column is summed in the same order, whichever branch adds to it, so equal items tie exactly."""
    width, values = np.uint64(len(scores)), right.values
    scores[:] = 0
    entry, end = np.int64(left.starts[user]), np.int64(left.starts[user + 1])
    while entry < end:
        if entry + 4 <= end:
            s0, n0, w0 = _term(left, entry, right)
            s1, n1, w1 = _term(left, entry + 1, right)
            s2, n2, w2 = _term(left, entry + 2, right)
            s3, n3, w3 = _term(left, entry + 3, right)
            if min(n0, n1, n2, n3) == width:  # four full rows in one pass over the scores
                for j in range(width):
                    two = scores[j] + w0 * values[s0 + j] + w1 * values[s1 + j]
                    scores[j] = two + w2 * values[s2 + j] + w3 * values[s3 + j]
                entry += 4
                continue
        start, length, weight = _term(left, entry, right)
        if length == width:
            for j in range(width):
                scores[j] += weight * values[start + j]
        else:
            for place in range(start, start + length):
                scores[right.columns[place]] += weight * values[place]
        entry += 1


@inlined
def _term(left: Rows, entry: np.int64, right: Rows) -> tuple[int, int, float]:
    """Where the row of `right` that an entry of `left` multiplies starts, its length, and the entry."""
    row = left.columns[np.uint64(entry)]
    return (
        right.starts[row],
        right.starts[row + np.uint32(1)] - right.starts[row],
        left.values[np.uint64(entry)],
    )


@njit(cache=True, nogil=True, fastmath=True)  # extremes are the same in any order
def _row_extremes(matrix: Rows) -> tuple[Floats, Floats]:
    """Each row's least and greatest entry, counting 0 among them."""
    lowest = np.zeros(len(matrix.starts) - 1, matrix.values.dtype)
    highest = np.zeros_like(lowest)
    for row in range(len(lowest)):
        low = high = lowest[row]
        for place in range(matrix.starts[row], matrix.starts[row + 1]):
            value = matrix.values[place]
            low = value if value < low else low
            high = value if value > high else high
        lowest[row], highest[row] = low, high
    return lowest, highest
