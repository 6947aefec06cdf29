"""Random lists: what no knowledge at all achieves."""

from functools import partial

import numpy as np

from recgraph.ranking.orders import Lister, unseen_at
from recgraph.ranking.top import Top
from recgraph.ranking.training import Audience, Training
from recgraph.stats.arrays import Ints, row_lengths
from recgraph.stats.hashing import id_hashes, scrambled


def fit(training: Training, seed: int) -> Lister:
    return Lister(partial(_random_lists, np.flatnonzero(training.item_degrees), seed))


def _random_lists(items: Ints, seed: int, audience: Audience, k: int) -> Top:
    """For each user, k of the items they have not seen, uniformly and without repeats."""
    items = np.setdiff1d(items, audience.excluded, assume_unique=True)
    unseen_counts = len(items) - row_lengths(audience.history[:, items])[:, np.newaxis]
    user_hashes = id_hashes(audience.source.log.user_ids[audience.users], "user", seed)
    draws = scrambled(np.add.outer(user_hashes, np.arange(k, dtype=np.uint64)))

    # Floyd's algorithm picks distinct places among each user's unseen items. It leaves them unshuffled.
    lasts = np.maximum(unseen_counts - k, 0) + np.arange(k)
    places = (draws % (lasts + 1).astype(np.uint64)).astype(np.int32)
    for slot in range(1, k):
        is_taken = (places[:, :slot] == places[:, slot, np.newaxis]).any(axis=1)
        places[is_taken, slot] = lasts[is_taken, slot]
    shuffle = np.lexsort((scrambled(draws), places >= unseen_counts))
    lists = unseen_at(np.take_along_axis(places, shuffle, axis=1), items, audience.history)
    return Top(lists, np.full(lists.shape, np.nan))
