"""Dividing a log into training and held-out edges."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recgraph.data.interactions import Interactions
from recgraph.errors import InputError
from recgraph.ranking.stream import HELD_OUT_PARTS, are_steady
from recgraph.ranking.training import Training, training_on
from recgraph.stats.arrays import Bools, Floats, Ints, row_lengths
from recgraph.stats.hashing import Hashes, id_hashes, scrambled


@dataclass(frozen=True)
class Split:
    """A log's events, divided into training and held-out ones.

    No pair is on both sides, so a later repeat of a training pair may be on neither.
    """

    method: str  # random, user-time, global-time or test-file
    log: Interactions
    in_training: Bools  # for each event

    @cached_property
    def training(self) -> Training:
        return training_on(self.log, self.in_training, self.has_trend)

    @cached_property
    def in_held_out(self) -> Bools:
        """For each event, whether its edge has no event in training."""
        return ~self.log.whole_edges(self.in_training)

    @cached_property
    def cut(self) -> float | None:
        """The time of the first held-out edge, where the split puts every training edge before that."""
        log, in_training = self.log, self.in_training
        if log.times is None or self.method not in ("global-time", "test-file"):
            return None
        # `compress` takes a third of the time of indexing by the mask.
        cut = float(log.times.compress(log.starts_edge & self.in_held_out).min(initial=np.inf))
        if self.method == "global-time":
            return cut
        last_edge = log.times.compress(log.first_of_each_edge(in_training)).max(initial=-np.inf)
        return cut if cut >= last_edge and self.test_has_times else None

    @cached_property
    def test_has_times(self) -> bool:
        """Whether a test file has times of its own. One without has all its events at the log's last time."""
        assert self.log.times is not None
        held_out = self.log.times[self.log.starts_edge & self.in_held_out]
        return bool((held_out != self.log.times[self.in_training].max(initial=-np.inf)).any())

    @property
    def has_trend(self) -> bool:
        """Whether training ends at one time for everyone, so that "of late" means something."""
        return self.cut is not None

    @property
    def kind(self) -> str:
        """The method. A test file counts as `global-time` or `random`, whichever it resembles."""
        if self.method != "test-file":
            return self.method
        return "global-time" if self.has_trend else "random"

    @property
    def is_by_time(self) -> bool:
        return self.kind != "random"

    @cached_property
    def starts_hit_edge(self) -> Bools:
        """For each event, whether it is the first of a held-out edge to meet --hits."""
        return self.log.first_of_each_edge(self.log.hits_among(self.in_held_out))

    @cached_property
    def held_out(self) -> csr_array:
        """The held-out edges that count as hits, as a binary matrix."""
        return self.log.edges_of(self.starts_hit_edge)

    @cached_property
    def eligible_users(self) -> Ints:
        """Those who can be evaluated: they have edges on both sides."""
        return np.flatnonzero((self.training.user_degrees > 0) & (row_lengths(self.held_out) > 0))

    def users_to_test(self, most: int | str, seed: int) -> Ints:
        """The eligible users or, past `most`, a sample of them. A smaller sample is part of a larger one."""
        return sample_of(self.log, self.eligible_users, most, seed)


def split_of(log: Interactions, method: str, seed: int, cut: float | None = None) -> Split:
    """Split by the test file where the log has one, and otherwise by `method`.

    `global-time` holds out the latest quarter of the edges, or those from `cut` on.
    """
    if log.in_test_file is not None:
        method, in_training = "test-file", ~log.in_test_file
    elif method == "random":
        return random_split(log, hashes_of_ids(log, seed))
    elif log.times is None:
        raise InputError(
            f"--split {method} needs times, and this log has none. Name the column with --time, "
            "or use --split random."
        )
    elif method == "user-time":
        in_training = _before_each_users_cut(log, log.times)
    else:
        in_training = log.times < (
            _latest_quarter_from(log.users[log.starts_edge], log.times[log.starts_edge])
            if cut is None
            else cut
        )
    return Split(method, log, in_training)


def hashes_of_ids(log: Interactions, seed: int) -> tuple[Hashes, Hashes]:
    return id_hashes(log.user_ids, "user", seed), id_hashes(log.item_ids, "item", seed)


def random_split(log: Interactions, hashes: tuple[Hashes, Hashes]) -> Split:
    """Split as if by time for each user, with a hash of each pair's two ids standing for its time."""
    pair_hashes = hashes[0][log.users]
    pair_hashes ^= hashes[1][log.items]
    return Split("random", log, _before_each_users_cut(log, scrambled(pair_hashes)))


def sample_of(log: Interactions, users: Ints, limit: int | str, seed: int) -> Ints:
    """The users, or the `limit` of them with the lowest hashes, in rising order."""
    if isinstance(limit, str) or len(users) <= limit:
        return users
    return np.sort(users[np.argpartition(id_hashes(log.user_ids[users], "user", seed), limit)[:limit]])


def _latest_quarter_from(users: Ints, times: Floats) -> float:
    """When the latest quarter of these edges starts. A user who steers the trend does not move that."""
    return float(_cuts(times[are_steady(users, times)][np.newaxis])[0])


def _cuts(times: NDArray[Any]) -> NDArray[Any]:
    """For each row of times, the time at which its latest quarter starts."""
    place = times.shape[1] * (HELD_OUT_PARTS - 1) // HELD_OUT_PARTS
    return np.partition(times, place, axis=1)[:, place]


def _before_each_users_cut(log: Interactions, times: NDArray[Any]) -> Bools:
    """Whether each event is before its user's cut, or its user has nothing before that."""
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
