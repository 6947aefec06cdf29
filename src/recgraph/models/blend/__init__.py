"""The blend: a learned model that weighs what is popular now, what goes with a user's items, and their order.

This is its place in the main test, where each list is made once. The replay and `recgraph.fit` use the same
parts, with weights that are learned from moments.
"""

from functools import partial

from recgraph.findings.numbers import prefixed
from recgraph.models.blend.recipes import SIGNALS
from recgraph.models.blend.study import study_of
from recgraph.ranking.orders import Lister
from recgraph.ranking.training import Training


def fit(training: Training, seed: int) -> Lister:
    """Learn the weights on a cut inside the training edges, and the signals on all of them."""
    study = study_of(training)
    recipe = study.lesson_on_futures(seed).weighted(SIGNALS)
    return Lister(partial(study.now.lists_for, recipe), prefixed("weights", dict(recipe.weights)))
