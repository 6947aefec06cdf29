"""How strongly each user is tied to each of their training items."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recgraph.data.spelling.times import DAY
from recgraph.ranking.compiling import compiled
from recgraph.ranking.rows import Rows, sparse_rows
from recgraph.ranking.training import Audience
from recgraph.stats.arrays import Floats

# Twenty years of 30-day half-lives underflow float32, and denormals are slow. Scaling a row changes no
# ranking, so each row is scaled until its largest value is near 2⁷⁰, and nonzero values are kept from falling
# below 2⁻⁸⁰.
PEAK_EXPONENT = 70
FLOOR = 2.0**-80
MOST_HALF_LIVES = 500  # far past the floor, and still within float64


@dataclass(frozen=True)
class Affinity:
    """The true affinity is each row of `scaled` times 2 to the power of its exponent."""

    scaled: csr_array  # the chosen users × items, float32
    exponents: Floats


def affinity_of(audience: Audience, half_life: float | None = None) -> Affinity:
    """The sum of each pair's event weights, each halved for every `half_life` days of its age."""
    log, users, history = audience.source.log, audience.users, audience.history.copy()
    events = audience.events
    user_starts = np.searchsorted(events, log.user_starts[users])
    weights = (
        np.ones(len(events)) if log.weights is None else log.weights[events].astype(np.float64, copy=False)
    )

    exponents = np.zeros(len(users))
    if half_life is not None and log.times is not None:
        unit = half_life * DAY
        times = log.times[events]
        last_times = np.maximum.reduceat(times, user_starts)
        ages = (np.repeat(last_times, np.diff(user_starts, append=len(events))) - times) / unit
        weights *= np.exp2(-np.minimum(ages, MOST_HALF_LIVES))
        exponents = (last_times - log.times.max()) / unit

    if len(events) > history.nnz:  # some pairs repeat
        weights = np.add.reduceat(weights, audience.edge_starts)
    return Affinity(history, exponents - _scale_rows(weights, sparse_rows(history)))


@compiled
def _scale_rows(sums: Floats, scaled: Rows) -> Floats:
    """Fill `scaled` with each row times a power of two, which keeps ties exact. Return the exponents."""
    shifts = np.zeros(len(scaled.starts) - 1)
    for row in range(len(shifts)):
        entries = range(scaled.starts[row], scaled.starts[row + 1])
        peak = FLOOR
        for entry in entries:
            peak = max(peak, abs(sums[entry]))
        shifts[row] = PEAK_EXPONENT - math.frexp(peak)[1]
        factor = 2 ** shifts[row]
        for entry in entries:
            value = sums[entry] * factor
            scaled.values[entry] = math.copysign(max(abs(value), FLOOR), value) if value else 0
    return shifts
