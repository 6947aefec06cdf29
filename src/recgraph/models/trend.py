"""Trend: how popular each item has been of late. The model `trending` lists items by that alone."""

import numpy as np

from recgraph.data.spelling.times import DAY
from recgraph.ranking.orders import Lister, plain_list
from recgraph.ranking.training import Training
from recgraph.stats.arrays import Floats, Ints

MOMENTUM_MEMORY = 1 / 32


def fit(training: Training, memory: float) -> Lister:
    return plain_list(recent_degrees(training, memory))


def recent_degrees(training: Training, memory: float = MOMENTUM_MEMORY) -> Floats:
    """Each item's Σ 2^(−age / memory) over its edges, where age is the share of edges that are later.

    Counting age in edges, not days, keeps bursts and stray dates from mattering.
    """
    _, counts, items = training.timeline
    weights = np.repeat(np.exp2(-_ages(counts) / memory), counts)
    return np.bincount(items, weights, training.log.shape[1]).astype(np.float64)


def momentum(recent: Floats, training: Training) -> Floats:
    """Each item's share of the recent edges over its share of all, smoothed: about 1 where that is steady."""
    rate = recent.sum() / training.user_items.nnz
    ratios: Floats = (recent + rate) / (rate * (training.item_degrees + 1))
    return ratios


def days_of(memory: float, training: Training) -> float:
    """The age in days of the oldest edge whose age in edges is within `memory`."""
    times, counts, _ = training.timeline
    return float(times[-1] - times[_ages(counts) <= memory][0]) / DAY


def _ages(counts: Ints) -> Floats:
    """From the number of edges at each time, the share of all edges that are later."""
    ages: Floats = 1 - np.cumsum(counts) / counts.sum()
    return ages
