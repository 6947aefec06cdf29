"""Dividing a log into training and held-out edges."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recgraph.data.interactions import Interactions
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools, Ints, row_lengths
from recgraph.stats.hashing import Hashes, id_hashes, scrambled

HELD_OUT_PARTS = 4  # one edge in four, rounded up


@dataclass(frozen=True)
class Split:
    """No pair is on both sides. A later repeat of a training pair may be on neither."""

    log: Interactions
    in_training: Bools  # for each event
    in_held_out: Bools
    user_hashes: Hashes

    @cached_property
    def user_items(self) -> csr_array:
        """B, the binary matrix of training edges."""
        return self.log.edges_of(self.log.starts_edge & whole_edges(self.log, self.in_training))

    @cached_property
    def item_users(self) -> csr_array:
        return self.user_items.T.tocsr()

    @cached_property
    def held_out(self) -> csr_array:
        return self.log.edges_of(self.log.starts_edge & self.in_held_out)

    @cached_property
    def user_degrees(self) -> Ints:
        return row_lengths(self.user_items)

    @cached_property
    def item_degrees(self) -> Ints:
        return row_lengths(self.item_users)

    @cached_property
    def eligible_users(self) -> Ints:
        """Those who can be evaluated: they have edges on both sides."""
        return np.flatnonzero((self.user_degrees > 0) & (row_lengths(self.held_out) > 0))

    def sampled_users(self, limit: int | str) -> Ints:
        """The eligible users, or the `limit` of them with the lowest hashes."""
        users = self.eligible_users
        if isinstance(limit, str) or len(users) <= limit:
            return users
        return np.sort(users[np.argpartition(self.user_hashes[users], limit)[:limit]])


def split_of(log: Interactions, method: str, seed: int) -> Split:
    """Split by the test file where the log has one, and otherwise by `method`."""
    user_hashes = id_hashes(log.user_ids, f"user {seed}")
    if log.in_test_file is not None:
        in_training = ~log.in_test_file
    elif method == "random":
        # A random split is a time split in which each pair's hash stands for its time.
        pair_hashes = user_hashes[log.users]
        pair_hashes ^= id_hashes(log.item_ids, f"item {seed}")[log.items]
        in_training = _before_each_users_cut(log, scrambled(pair_hashes))
    elif log.times is None:
        raise InputError(
            f"--split {method} needs times, and this log has none. Name the column with --time, "
            "or use --split random."
        )
    elif method == "user-time":
        in_training = _before_each_users_cut(log, log.times)
    else:
        in_training = log.times < _cuts(log.times[log.starts_edge][np.newaxis])[0]
    return Split(log, in_training, ~whole_edges(log, in_training), user_hashes)


def whole_edges(log: Interactions, chosen: Bools) -> Bools:
    """Widen a choice of events to all the events of their edges."""
    if log.starts_edge.all():
        return chosen
    edges = np.cumsum(log.starts_edge, dtype=np.int32)
    is_chosen = np.zeros(edges[-1] + 1, dtype=np.bool_)
    is_chosen[edges[chosen]] = True
    return is_chosen[edges]


def _cuts(times: NDArray[Any]) -> NDArray[Any]:
    """For each row, the first of its latest quarter."""
    place = times.shape[1] * (HELD_OUT_PARTS - 1) // HELD_OUT_PARTS
    return np.partition(times, place, axis=1)[:, place]


def _before_each_users_cut(log: Interactions, times: NDArray[Any]) -> Bools:
    edge_times = times[log.starts_edge]
    starts = log.user_items.indptr[:-1]
    degrees = row_lengths(log.user_items)
    cuts = np.empty(len(degrees), dtype=times.dtype)
    # Users of equal degree form a rectangle, which NumPy partitions in one call.
    by_degree = np.argsort(degrees)
    for users in np.split(by_degree, np.flatnonzero(np.diff(degrees[by_degree])) + 1):
        cuts[users] = _cuts(edge_times[starts[users, np.newaxis] + np.arange(degrees[users[0]])])
    keeps_everything = np.minimum.reduceat(edge_times, starts) == cuts
    before: Bools = (times < cuts[log.users]) | keeps_everything[log.users]
    return before
