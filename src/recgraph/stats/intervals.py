"""Means over users, with their 95% intervals."""

import numpy as np
from scipy.special import stdtrit

from recgraph.findings import Numbers
from recgraph.findings.numbers import CONFIDENCE
from recgraph.stats.arrays import Floats, Ints


def estimate(key: str, values: Floats, weights: Ints | None = None) -> Numbers:
    """The mean of the values that are not NaN, under `key`, and half its Student's t interval.

    A weighted mean takes the linearised variance of a ratio, which for equal weights is the usual one.
    """
    is_defined = ~np.isnan(values)
    values = values[is_defined]
    count = len(values)
    mean = margin = None
    if count:
        shares = np.ones(count) if weights is None else weights[is_defined]
        mean = float(np.average(values, weights=shares))
        if count > 1:
            error = np.sqrt(np.sum((shares * (values - mean)) ** 2) * count / (count - 1)) / shares.sum()
            margin = float(stdtrit(count - 1, (1 + CONFIDENCE) / 2) * error) if np.ptp(values) else 0.0
    return {key: mean, f"{key}_margin": margin}
