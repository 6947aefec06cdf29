"""How strongly each user is tied to each of their training items."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recgraph.arrays import Floats, Ints, row_lengths
from recgraph.recommend.splits import Split

SECONDS_A_DAY = 86_400

# Twenty years of 30-day half-lives underflow float32, and denormals are slow. Scaling a row changes no
# ranking, so each row is lifted until it peaks near 2⁷⁰, and nothing but 0 is let fall below 2⁻⁸⁰.
PEAK_EXPONENT = 70
FLOOR = 2.0**-80
MOST_HALF_LIVES = 500  # far past the floor, and still within float64


@dataclass(frozen=True)
class Affinity:
    """The true affinity is each row of `scaled` times 2 to the power of its exponent."""

    scaled: csr_array  # the chosen users × items, float32
    exponents: Floats


def affinity_of(split: Split, users: Ints, half_life: float | None = None) -> Affinity:
    """The sum of each pair's event weights, each halved for every `half_life` days of its age.

    `users` are in rising order, and each has a training edge.
    """
    log = split.log
    is_chosen = np.zeros(log.shape[0], dtype=np.bool_)
    is_chosen[users] = True
    events = np.flatnonzero(is_chosen[log.users] & split.in_training)
    starts_user = np.diff(log.users[events], prepend=-1) != 0
    starts_edge = starts_user | (np.diff(log.items[events], prepend=-1) != 0)
    weights = np.ones(len(events)) if log.weights is None else log.weights[events].astype(np.float64)

    exponents = np.zeros(len(users))
    if half_life is not None and log.times is not None:
        unit = half_life * SECONDS_A_DAY
        times = log.times[events]
        last_times = np.maximum.reduceat(times, np.flatnonzero(starts_user))
        ages = (last_times[np.cumsum(starts_user) - 1] - times) / unit
        weights *= np.exp2(-np.minimum(ages, MOST_HALF_LIVES))
        exponents = (last_times - log.times.max(where=split.in_training, initial=-np.inf)) / unit

    history = split.user_items[users]
    sums = np.add.reduceat(weights, np.flatnonzero(starts_edge))
    # Scaling by a power of two is exact, so ties stay ties.
    shifts = PEAK_EXPONENT - np.frexp(np.maximum.reduceat(np.abs(sums), history.indptr[:-1]))[1]
    sums = np.ldexp(sums, np.repeat(shifts, row_lengths(history)))
    history.data = (np.sign(sums) * np.maximum(np.abs(sums), FLOOR)).astype(np.float32)
    return Affinity(history, exponents - shifts)
