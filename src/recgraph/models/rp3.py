"""RP3β (Paudel and others 2016): a random walk of three steps, discounted by the popularity of its end."""

import numpy as np

from recgraph.ranking.training import Training
from recgraph.ranking.walks import Departure, Step, Walk
from recgraph.stats.arrays import Floats, Ints


def fit(training: Training, beta: float) -> Walk:
    """A diag(1 / d) Bᵀ diag(1 / user degree) B diag(d^−β)."""
    return Walk(Departure(training.log.has_named_weights, power=1), Step(), _inverses, arrival_power=beta)


def _inverses(degrees: Ints) -> Floats:
    inverses: Floats = 1 / np.maximum(degrees, 1)
    return inverses
