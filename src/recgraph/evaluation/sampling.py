"""The part of a large log on which the side experiments run: tuning, the cross-check and the twin."""

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.stats.arrays import Bools, counts_of
from recgraph.stats.hashing import quick_hashes

MOST_EDGES, SAMPLE_EDGES = 2_000_000, 1_000_000


def of_some_users(log: Interactions, events: Bools, seed: int) -> Interactions:
    """The log of the chosen events: all of them or, past the limit, those of a sample of users."""
    starts_edge = events & log.starts_edge
    if np.count_nonzero(starts_edge) > MOST_EDGES:
        degrees = counts_of(log.users[starts_edge], log.shape[0])
        hashes = quick_hashes(log.user_ids, seed)
        by_hash = np.argsort(hashes)
        is_chosen = hashes <= hashes[by_hash[np.searchsorted(np.cumsum(degrees[by_hash]), SAMPLE_EDGES)]]
        events = events & is_chosen.repeat(np.diff(log.user_starts))
    return log.subset(events)
