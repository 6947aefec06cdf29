"""The part of a large log on which the side experiments run: tuning, the cross-check and the twin."""

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.stats.arrays import Bools
from recgraph.stats.hashing import quick_hashes

MOST_EDGES, SAMPLE_EDGES = 2_000_000, 1_000_000


def of_some_users(log: Interactions, events: Bools, seed: int) -> Interactions:
    """The log of the chosen events: all of them or, past the limit, those of a sample of users."""
    starts_edge = events & log.starts_edge
    if np.count_nonzero(starts_edge) > MOST_EDGES:
        degrees = np.bincount(log.users[starts_edge], minlength=log.shape[0])
        by_hash = np.argsort(quick_hashes(log.user_ids, seed), kind="stable")
        is_chosen = np.zeros(log.shape[0], np.bool_)
        is_chosen[by_hash[: np.searchsorted(np.cumsum(degrees[by_hash]), SAMPLE_EDGES) + 1]] = True
        events = events & is_chosen.repeat(np.diff(log.user_starts))
    return log.subset(events)
