"""Lists that need no product: each user's unseen items, taken from one order of the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from recgraph.findings import Numbers
from recgraph.ranking.top import NO_ITEM, Top
from recgraph.ranking.training import Audience
from recgraph.stats.arrays import Floats, Ints, greatest_first, row_lengths


@dataclass(frozen=True, eq=False)
class Lister:
    """A fitted model that makes its own lists, of k items for each user of an audience."""

    lists: Callable[[Audience, int], Top]
    numbers: Numbers = field(default_factory=dict)  # on what it learned, to report under the model's key


def plain_list(scores: Floats | Ints) -> Lister:
    """The model that gives everyone their unseen items of highest positive score, ties to the lower item."""
    order = greatest_first(scores)

    def lists(audience: Audience, k: int) -> Top:
        items = unseen_at(np.arange(k), order[~np.isin(order, audience.excluded)], audience.history)
        return Top(items, np.append(scores, np.nan).take(items, mode="clip"))

    return Lister(lists)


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


def filled(own: Top, spare: Ints) -> Top:
    """Fill each list's empty places from its row of `spare`, skipping items that the list already has."""
    is_empty = own.items == NO_ITEM
    short, items = np.flatnonzero(is_empty[:, -1]), own.items.copy()
    row_marks, spare = np.arange(len(short))[:, np.newaxis] << 32, spare[short]
    spare[np.isin(row_marks | spare, row_marks | items[short])] = NO_ITEM
    both = np.hstack([items[short], spare])
    items[short] = np.take_along_axis(
        both, np.argsort(both == NO_ITEM, kind="stable")[:, : items.shape[1]], axis=1
    )
    return Top(items, np.where(is_empty, np.nan, own.scores))
