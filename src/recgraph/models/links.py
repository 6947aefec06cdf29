"""Link predictors, which count the paths of three steps from a user to an item."""

import numpy as np

from recgraph.ranking.training import Training
from recgraph.ranking.walks import Departure, Step, Walk
from recgraph.stats.arrays import Floats, Ints


def fit(training: Training, discounts: bool = False) -> Walk:
    """Common neighbours or, with `discounts`, Adamic-Adar."""
    return Walk(Departure(), Step(), user_weights=_inverse_logs if discounts else None)


def _inverse_logs(degrees: Ints) -> Floats:
    """1 / ln(degree): a path through a user who has everything says little (Adamic and Adar 2003)."""
    weights: Floats = 1 / np.log(np.maximum(degrees, 2))
    return weights
