"""Each user's best items so far, and the loops that offer them more.

A score and its item are packed into one 64-bit *key*. The high half holds the score's bits, and the low half
holds NO_ITEM minus the item's number. Positive floats sort as their bits do, so a greater key means a higher
score or, in a tie, a lower item number.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recgraph.ranking.compiling import compiled, inlined
from recgraph.ranking.rows import Rows
from recgraph.stats.arrays import Floats, Ints

NO_ITEM = int(np.iinfo(np.int32).max)  # marks an empty place
EMPTY = 0  # the key of NO_ITEM with a score of 0
CHILDREN = 4  # of a place in a heap. With two, a long list takes half as long again.
COLUMNS_A_TERM = 8  # vector instructions sweep about this many columns in the time of one scattered term


class Top(NamedTuple):
    """Users × k, best first, ties to the lower item number."""

    items: Ints  # padded with NO_ITEM
    scores: Floats  # NaN for an item that only fills a list


def joined(tops: Sequence[Top]) -> Top:
    """The lists of several runs of users, one run after another."""
    return Top(np.concatenate([top.items for top in tops]), np.concatenate([top.scores for top in tops]))


class LeftFactor(NamedTuple):
    """A row for each turn of each user. The outputs of turn t are those from `turns[t]` to `turns[t + 1]`."""

    rows: Rows
    turns: Ints
    masses: Floats  # for each row, twice the sum of its absolute values, which allows for any rounding
    is_signed: bool  # whether any entry is negative


class Bounds(NamedTuple):
    """How large the entries of a right factor and the scales of its block are, counting 0 among them."""

    lowest: Floats  # of each row
    highest: Floats
    peaks: Floats  # for each output, its greatest scale
    extreme: np.float32  # the greatest absolute value of any entry


class Block(NamedTuple):
    """Some items, as the outputs of one product see them."""

    items: Ints
    seen: Rows  # users × these items
    scales: Floats  # outputs × these items: what each output multiplies the product by


class Space(NamedTuple):
    """Working space for one row of a product, with a place for each item of a block."""

    scores: Floats  # of a row that reaches many items
    totals: Floats  # the scores of a row that reaches few items. They are reset to 0 after each row.
    reached: Ints


def floor_keys(scores: Floats) -> Ints:
    """For each score, the key that any higher score exceeds and no equal score does."""
    return scores.astype(np.float32).view(np.int32).astype(np.int64) << 32 | NO_ITEM


def top_of(keys: Ints, k: int) -> Top:
    """Unpack the k greatest keys of each row."""
    best = np.sort(keys)[:, : -k - 1 : -1]
    return Top(NO_ITEM - best.astype(np.int32), (best >> 32).astype(np.int32).view(np.float32))


def left_factor(rows: Rows, turns: Ints) -> LeftFactor:
    sums = np.add.reduceat(np.append(abs(rows.values), np.float32(0)), rows.starts[:-1].astype(np.int64))
    return LeftFactor(rows, turns, 2 * sums, bool(rows.values.min(initial=0) < 0))


def offer_product(heaps: Ints, floors: Ints, left: LeftFactor, right: Rows, block: Block) -> None:
    """Offer the scores `left` × `right` of a block's unseen items to `heaps`, which is outputs × users × k.

    A key is taken only above its list's floor, and `floors` rise as the heaps fill.
    """
    highest = _row_maxima(right.starts, right.values)
    lowest = -_row_maxima(right.starts, -right.values) if left.is_signed else highest
    extreme = max(highest.max(initial=0), -lowest.min(initial=0))
    width = len(block.items)
    space = Space(np.empty(width, np.float32), np.zeros(width, np.float32), np.empty(width + 1, np.uint32))
    bounds = Bounds(lowest, highest, block.scales.max(axis=1), extreme)
    _offer_rows(heaps, floors, left, right, block, bounds, space)


@compiled
def _offer_rows(
    heaps: Ints, floors: Ints, factor: LeftFactor, right: Rows, block: Block, bounds: Bounds, space: Space
) -> None:
    """Multiply and offer each row, unless even the best entries of `right` would lift no item into a list.

    Blocks hold items of like popularity, so rows are often skipped, and that changes no result. A rough
    ceiling on a row's scores costs nothing, so it is tried before the close one.
    """
    left, turns = factor.rows, factor.turns
    seen, scales, turn_count = block.seen, block.scales, len(turns) - 1
    scores, totals, reached = space
    for row in range(len(left.starts) - 1):
        user, turn = row // turn_count, row % turn_count
        ceiling, is_multiplied, reached_count = np.float32(-1), False, -1
        for output in range(turns[turn], turns[turn + 1]):
            floor = floors[output, user]
            floor_score = np.int32(floor >> 32).view(np.float32)
            if factor.masses[row] * bounds.extreme * bounds.peaks[output] < floor_score:
                continue
            if ceiling < 0:
                ceiling = _ceiling(left, row, bounds.lowest, bounds.highest)
            if ceiling == 0 or ceiling * bounds.peaks[output] < floor_score:
                continue
            if not is_multiplied:
                is_multiplied = True
                if _reaches_few(left, row, right, len(scores)):
                    reached_count = _multiply_sparse_row(left, row, right, totals, reached)
                else:
                    _multiply_row(left, row, right, scores)
                for entry in range(seen.starts[user], seen.starts[user + 1]):
                    scores[seen.columns[entry]] = totals[seen.columns[entry]] = 0

            if reached_count >= 0:
                for place in range(reached_count):
                    score = totals[reached[place]] * scales[output, reached[place]]
                    if score >= floor_score:
                        floor = _offer(heaps, output, user, floor, score, block.items[reached[place]])
            else:
                # Counting first takes a few vector instructions, and mostly shows that nothing is on offer.
                contenders = 0
                for column in range(len(scores)):
                    contenders += scores[column] * scales[output, column] >= floor_score
                column = 0
                while contenders:
                    score = scores[column] * scales[output, column]
                    if score >= floor_score:
                        contenders -= 1
                        floor = _offer(heaps, output, user, floor, score, block.items[column])
                    column += 1
            floors[output, user] = floor
        for place in range(reached_count):
            totals[reached[place]] = 0


@inlined
def _ceiling(left: Rows, row: int, lowest: Floats, highest: Floats) -> np.float32:
    """The score that a row would have if each term met the best entry of `right`. It is never negative."""
    ceiling = np.float32(0)
    for entry in range(left.starts[row], left.starts[row + 1]):
        feature, weight = left.columns[entry], left.values[entry]
        ceiling += weight * (highest[feature] if weight >= 0 else lowest[feature])
    return ceiling


@inlined
def _offer(heaps: Ints, output: int, user: int, floor: int, score: float, item: int) -> int:
    """Put the item in the list if its key is above the floor, and return the new floor."""
    key = np.int64(np.float32(score).view(np.int32)) << 32 | (NO_ITEM - item)
    if key > floor:
        _replace_least(heaps, output, user, key)
        return max(floor, int(heaps[output, user, 0]))
    return floor


@inlined
def _reaches_few(left: Rows, row: int, right: Rows, width: int) -> bool:
    """Whether a row's product has so few terms that visiting them is quicker than sweeping the block."""
    terms = np.uint64(0)
    for entry in range(left.starts[row], left.starts[row + 1]):
        terms += _term(left, np.int64(entry), right)[1]
        if terms * np.uint64(COLUMNS_A_TERM) >= width:
            return False
    return True


@inlined
def _multiply_sparse_row(left: Rows, row: int, right: Rows, totals: Floats, reached: Ints) -> int:
    """Add a row of `left` times `right` to `totals`, which are 0, in the order that `_multiply_row` keeps.

    Puts the columns that it reaches in `reached`, and returns how many.
    """
    count = 0
    for entry in range(left.starts[row], left.starts[row + 1]):
        start, length, weight = _term(left, np.int64(entry), right)
        for place in range(start, start + length):
            column = right.columns[place]
            reached[count] = column
            # A column is added to `reached` when its total is still +0.0. A total that cancels to zero is
            # stored as -0.0, so that its column is not added twice.
            count += np.float32(totals[column]).view(np.int32) == 0
            total = totals[column] + weight * right.values[place]
            totals[column] = total if total else -0.0
    return count


@inlined
def _replace_least(heaps: Ints, output: int, user: int, key: np.int64) -> None:
    """Put the key in place of the heap's least, which is its first, and sift it down."""
    last, place, first = np.uint64(heaps.shape[2] - 1), np.uint64(0), np.uint64(1)
    while first <= last:
        child, least = first, heaps[output, user, first]
        for step in range(1, CHILDREN):
            other = min(first + np.uint64(step), last)
            child = other if heaps[output, user, other] < least else child
            least = min(least, heaps[output, user, other])
        if least >= key:
            break
        heaps[output, user, place] = least
        place, first = child, np.uint64(CHILDREN) * child + np.uint64(1)
    heaps[output, user, place] = key


@inlined
def _multiply_row(left: Rows, row: int, right: Rows, scores: Floats) -> None:
    """Set `scores` to a row of `left` times `right`.

    Every column is summed in the same order, whichever branch adds to it, so equal items tie exactly.
    """
    width, values = np.uint64(len(scores)), right.values
    for column in range(width):
        scores[column] = 0
    entry, end = np.int64(left.starts[row]), np.int64(left.starts[row + 1])
    while entry < end:
        start, length, weight = _term(left, entry, right)
        if length == width and entry + 4 <= end:
            start1, length1, weight1 = _term(left, entry + 1, right)
            start2, length2, weight2 = _term(left, entry + 2, right)
            start3, length3, weight3 = _term(left, entry + 3, right)
            if length1 + length2 + length3 == np.uint64(3) * width:  # four full rows in one pass
                for j in range(width):
                    two = scores[j] + weight * values[start + j] + weight1 * values[start1 + j]
                    scores[j] = two + weight2 * values[start2 + j] + weight3 * values[start3 + j]
                entry += 4
                continue
        if length == width:
            for j in range(width):
                scores[j] += weight * values[start + j]
        else:
            for place in range(start, start + length):
                scores[right.columns[place]] += weight * values[place]
        entry += 1


@inlined
def _term(left: Rows, entry: np.int64, right: Rows) -> tuple[int, int, float]:
    """The start and length of the row of `right` that an entry of `left` multiplies, and its value."""
    row = left.columns[np.uint64(entry)]
    start = right.starts[row]
    return start, right.starts[row + np.uint32(1)] - start, left.values[np.uint64(entry)]


def _row_maxima(starts: Ints, values: Floats) -> Floats:
    """Each row's greatest entry, counting 0 among them."""
    maxima = np.zeros(len(starts) - 1, np.float32)
    _raise_to_row_maxima(starts, values.view(np.int32), maxima.view(np.int32))
    return maxima


@compiled
def _raise_to_row_maxima(starts: Ints, bits: Ints, maxima: Ints) -> None:
    """Raise `maxima` to the rows' greatest entries. Floats compare far quicker by their bits."""
    for row in range(len(maxima)):
        greatest = maxima[row]
        for place in range(starts[row], starts[row + 1]):
            greatest = bits[place] if bits[place] > greatest else greatest
        maxima[row] = greatest
