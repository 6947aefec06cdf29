"""Lists that need no product: each user's unseen items, taken from one order of the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import Audience
from recgraph.stats.arrays import Floats, Ints, greatest_first, row_lengths


@dataclass(frozen=True, eq=False)
class Lister:
    """A fitted model that makes its own lists: users × k items, padded with NO_ITEM."""

    lists: Callable[[Audience, int], Ints]


def plain_list(scores: Floats | Ints) -> Lister:
    """The model that gives everyone their unseen items of highest positive score, ties to the lower item."""
    order = greatest_first(scores)
    return Lister(lambda audience, k: unseen_at(np.arange(k), order, audience.history))


def unseen_at(places: Ints, order: Ints, history: csr_array) -> Ints:
    """For each user, the items at `places` in what is left of `order` without their history."""
    seen = history[:, order].sorted_indices()
    seen_counts, firsts = row_lengths(seen), seen.indptr[:-1].astype(np.int64)
    # A place moves up by one for each seen item that has no more than that many unseen ones before it.
    # Each user has a range of numbers to themselves, so that one search serves them all.
    offsets = np.arange(len(firsts)) * (len(order) + places.shape[-1])
    unseen_before = seen.indices - np.arange(seen.nnz) + np.repeat(firsts + offsets, seen_counts)
    skipped = np.searchsorted(unseen_before, places + offsets[:, np.newaxis], "right") - firsts[:, np.newaxis]
    items: Ints = np.append(order, NO_ITEM).astype(np.int32).take(places + skipped, mode="clip")
    return items


def first_of_each(rows: Ints, items: Ints, row_count: int, k: int) -> Ints:
    """Lists of each row's first k items, padded with NO_ITEM. `rows` rise, and give each item's row."""
    places = np.arange(len(rows)) - np.searchsorted(rows, rows)
    fits = places < k
    lists = np.full((row_count, k), NO_ITEM, np.int32)
    lists[rows[fits], places[fits]] = items[fits]
    return lists


def filled(lists: Ints, filler: Lister, audience: Audience) -> Ints:
    """The lists, with their empty places given to the filler's first items that they do not hold yet."""
    short = np.flatnonzero(lists[:, -1] == NO_ITEM)
    if not len(short):
        return lists
    k = lists.shape[1]
    own, spare = lists[short], filler.lists(Audience(audience.source, audience.users[short]), k)
    row_marks = np.arange(len(short))[:, np.newaxis] << 32
    spare[np.isin(row_marks | spare, row_marks | own)] = NO_ITEM
    both = np.hstack([own, spare])
    lists = lists.copy()
    lists[short] = np.take_along_axis(both, np.argsort(both == NO_ITEM, kind="stable")[:, :k], axis=1)
    return lists
