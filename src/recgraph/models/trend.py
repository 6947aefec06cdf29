"""Trend: how popular each item has been of late. The model `trending` lists items by that alone."""

from bisect import bisect_left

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

    Counting age in edges, not days, keeps bursts and stray dates from mattering. A user who would steer the
    trend is left out, but an item that only they have still comes before one that no one has.
    """
    recent = training.stream.steady.recent_degrees(memory)
    floored: Floats = np.maximum(recent, (training.item_degrees > 0) * np.finfo(np.float64).tiny)
    return floored


def momentum(recent: Floats, training: Training) -> Floats:
    """Each item's share of the recent edges over its share of all, smoothed: about 1 where that is steady."""
    stream = training.stream.steady
    rate = recent.sum() / len(stream)
    ratios: Floats = (recent + rate) / (rate * (stream.item_degrees + 1))
    return ratios


def days_of(memory: float, training: Training) -> float:
    """The age in days of the oldest edge whose age in edges is within `memory`."""
    stream = training.stream.steady
    oldest = bisect_left(range(len(stream)), True, key=lambda edge: bool(stream.ages(edge) <= memory))
    return float(stream.times[-1] - stream.times[oldest]) / DAY
