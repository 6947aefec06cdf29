"""Random lists: what no knowledge at all achieves."""

import numpy as np

from recgraph.evaluation.splits import Split
from recgraph.ranking.top import NO_ITEM
from recgraph.stats.arrays import Ints, row_lengths
from recgraph.stats.hashing import scrambled


def random_lists(split: Split, users: Ints, k: int) -> Ints:
    """For each user, k of the training items they have not seen, uniformly and without repeats."""
    catalogue = np.flatnonzero(split.item_degrees)
    history = split.user_items[users][:, catalogue]
    seen_counts = row_lengths(history)
    unseen_counts = len(catalogue) - seen_counts[:, np.newaxis]
    draws = scrambled(np.add.outer(split.user_hashes[users], np.arange(k, dtype=np.uint64)))

    # Floyd's algorithm picks distinct places among each user's unseen items. It leaves them unshuffled.
    lasts = np.maximum(unseen_counts - k, 0) + np.arange(k)
    places = (draws % (lasts + 1).astype(np.uint64)).astype(np.int64)
    for slot in range(1, k):
        is_taken = (places[:, :slot] == places[:, slot, np.newaxis]).any(axis=1)
        places[is_taken, slot] = lasts[is_taken, slot]
    shuffle = np.lexsort((scrambled(draws), places >= unseen_counts))
    places = np.take_along_axis(places, shuffle, axis=1)

    # A place moves up by one for each seen item that has no more than that many unseen ones before it.
    firsts = history.indptr[:-1].astype(np.int64)
    offsets = np.arange(len(users)) * (len(catalogue) + k)
    unseen_before = history.indices - np.arange(history.nnz) + np.repeat(firsts + offsets, seen_counts)
    skipped = np.searchsorted(unseen_before, places + offsets[:, np.newaxis], "right") - firsts[:, np.newaxis]
    items = catalogue.take(places + skipped, mode="clip")
    return np.where(places < unseen_counts, items, NO_ITEM).astype(np.int32)
