"""The metrics of lists. Most are computed for each user, with NaN for a user where they are undefined."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from recgraph.findings import Numbers
from recgraph.ranking.top import NO_ITEM
from recgraph.stats.arrays import Bools, Floats, Ints, row_lengths
from recgraph.stats.gini import gini

HEAD_PERCENT = 80  # of training edges


@dataclass(frozen=True)
class Truth:
    """What lists are judged against. The matrices have a row for each evaluated user."""

    history: csr_array
    held_out: csr_array
    degrees: Ints  # of items, in training
    k: int
    in_small_sample: Bools | None = None  # for each user, where minor variants are tested on only some

    @cached_property
    def in_head(self) -> Bools:
        """The most popular items that together reach the head's share, and all tied with the last."""
        falling = np.sort(self.degrees)[::-1]
        last = np.searchsorted(100 * np.cumsum(falling, dtype=np.int64), HEAD_PERCENT * int(falling.sum()))
        in_head: Bools = self.degrees >= max(falling[last], 1)
        return in_head

    @cached_property
    def held_out_counts(self) -> Ints:
        return row_lengths(self.held_out)

    @cached_property
    def held_out_head_counts(self) -> Floats:
        counts: Floats = self.held_out @ self.in_head.astype(np.float64)
        return counts

    @cached_property
    def held_out_tail_counts(self) -> Floats:
        """How many of each user's held-out items are in the tail. Those absent from training are not."""
        counts: Floats = self.held_out @ ((self.degrees > 0) & ~self.in_head).astype(np.float64)
        return counts

    @cached_property
    def history_popularity(self) -> Floats:
        """The mean degree of each user's own training items, against which the ARP of lists is compared."""
        return ratio(self.history @ self.degrees.astype(np.float64), row_lengths(self.history))


@dataclass(frozen=True)
class Lists:
    """One model's lists, with the held-out edges that they are scored against."""

    items: Ints  # users × k, padded with NO_ITEM
    truth: Truth
    is_minor: bool = False  # whether only the users of the small sample were given a list

    @cached_property
    def is_tested(self) -> Bools:
        """For each user, whether their list counts."""
        if self.is_minor and self.truth.in_small_sample is not None:
            return self.truth.in_small_sample
        return np.ones(len(self.items), np.bool_)

    def as_minor(self) -> "Lists":
        """The lists as they would be, had only the users of the small sample been given one."""
        minor = replace(self, is_minor=True)
        return replace(minor, items=np.where(minor.is_tested[:, np.newaxis], self.items, NO_ITEM))

    @cached_property
    def lengths(self) -> Ints:
        lengths: Ints = np.count_nonzero(self.items != NO_ITEM, axis=1)
        return lengths

    @cached_property
    def hits(self) -> Bools:
        return holds(self.truth.held_out, np.arange(len(self.items))[:, np.newaxis], self.items)

    @property
    def users_hit(self) -> int:
        return int(self.hits.any(axis=1).sum())

    @cached_property
    def ndcg(self) -> Floats:
        return np.where(self.is_tested, ndcg_of(self.hits, self.truth.held_out_counts), np.nan)

    def mean_of(self, by_item: Floats | Ints | Bools) -> Floats:
        """Each list's mean of some property of items."""
        values = np.where(self.items == NO_ITEM, 0, by_item.take(self.items, mode="clip"))
        return ratio(values.sum(axis=1), self.lengths)


def ndcg_of(hits: Bools, wanted_counts: Ints) -> Floats:
    """Each list's Σ 1 / log₂(rank + 1) over its hits, divided by that of an ideal list.

    The ideal has min(k, wanted items) hits. So one wanted item, found in third place, gives 1/2.
    """
    k = hits.shape[1]
    discounts = 1 / np.log2(np.arange(k) + 2)
    return ratio((hits * discounts).sum(axis=1), np.cumsum(discounts)[np.minimum(wanted_counts, k) - 1])


def any_hit(hits: Bools) -> Floats:
    """For each list, 1 where it has a hit and 0 where it has none."""
    return np.asarray(hits.any(axis=1), np.float64)


def accuracy(lists: Lists) -> dict[str, Floats]:
    """Each user's nDCG, precision, recall and average precision, and their recall of the head and the tail.

    With k = 2, three held-out items and a hit in second place, precision is 1/2, recall is 1/3 and average
    precision is (1/2) / 3.
    """
    truth, hits = lists.truth, lists.hits
    hit_counts = hits.sum(axis=1)
    head_hit_counts = (hits & truth.in_head.take(lists.items, mode="clip")).sum(axis=1)
    precisions_at_hits = hits * np.cumsum(hits, axis=1) / np.arange(1, truth.k + 1)
    metrics = {
        "ndcg": lists.ndcg,
        "precision": hit_counts / truth.k,
        "recall": hit_counts / truth.held_out_counts,
        "map": precisions_at_hits.sum(axis=1) / truth.held_out_counts,
        "head_recall": ratio(head_hit_counts, truth.held_out_head_counts),
        "tail_recall": ratio(hit_counts - head_hit_counts, truth.held_out_tail_counts),
    }
    return {name: np.where(lists.is_tested, values, np.nan) for name, values in metrics.items()}


def popularity_bias(lists: Lists) -> dict[str, Floats]:
    """ARP and APLT (Abdollahpouri, Burke and Mobasher 2019), and novelty as Recommenders defines it."""
    degrees = lists.truth.degrees
    surprisals = np.log2(max(degrees.sum(), 1) / np.maximum(degrees, 1))
    return {
        "arp": lists.mean_of(degrees),
        "aplt": lists.mean_of(~lists.truth.in_head),
        "novelty": lists.mean_of(surprisals),
    }


def exposure(lists: Lists) -> Numbers:
    """How the places in all lists are spread over the training items, those never listed included.

    More lists cover more, so where there is a small sample, only its lists count for any model.
    """
    if not len(lists.items):
        return {"coverage": None, "gini": None}
    degrees, items = lists.truth.degrees, lists.as_minor().items
    listings = np.bincount(items[items != NO_ITEM], minlength=len(degrees))[degrees > 0]
    return {"coverage": float(np.mean(listings > 0)), "gini": gini(listings)}


def holds(matrix: csr_array, rows: Ints, columns: Ints) -> Bools:
    """Whether the matrix has an entry at each row and column. It is false where the column is NO_ITEM."""
    rows, columns = np.broadcast_arrays(rows, columns)
    found = np.zeros(columns.shape, dtype=np.bool_)
    is_item = columns != NO_ITEM
    if is_item.any():
        found[is_item] = matrix[rows[is_item], columns[is_item]] != 0
    return found


def ratio(numerators: Floats | Ints, denominators: Floats | Ints) -> Floats:
    """Divide, giving NaN where the denominator is 0."""
    quotients: Floats = numerators / np.where(denominators > 0, denominators, np.nan)
    return quotients
