"""Trend: how popular each item has been of late. The model `trending` lists items by that alone."""

import numpy as np

from recgraph.data.spelling.times import DAY
from recgraph.ranking.orders import Lister, plain_list
from recgraph.ranking.training import Training
from recgraph.stats.arrays import Floats

MOMENTUM_MEMORY = 1 / 32


def fit(training: Training, memory: float) -> Lister:
    return plain_list(recent_degrees(training, memory))


def recent_degrees(training: Training, memory: float = MOMENTUM_MEMORY) -> Floats:
    """Each item's Σ 2^(−age / memory) over its edges, where age is the share of edges that are later.

    Counting age in edges, not days, keeps bursts and stray dates from mattering.
    """
    times, items = training.timeline
    ages = 1 - np.searchsorted(times, times, "right") / len(times)
    return np.bincount(items, np.exp2(-ages / memory), training.log.shape[1]).astype(np.float64)


def momentum(recent: Floats, training: Training) -> Floats:
    """Each item's share of the recent edges over its share of all, smoothed: about 1 where that is steady."""
    rate = recent.sum() / training.user_items.nnz
    ratios: Floats = (recent + rate) / (rate * (training.item_degrees + 1))
    return ratios


def days_of(memory: float, training: Training) -> float:
    """The days in which the latest `memory` share of the edges came."""
    times, _ = training.timeline
    return float(times[-1] - np.quantile(times, max(1 - memory, 0), method="lower")) / DAY
