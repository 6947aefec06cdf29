"""The module behind every plugin's model. It keeps the same contract as those of the built-in models."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import issparse

from recgraph.graph.log import Log
from recgraph.plugins.declaring import Declaration
from recgraph.plugins.faults import fault_in, running
from recgraph.ranking.scores import Scores
from recgraph.ranking.training import Training
from recgraph.stats.arrays import Floats, Ints
from recgraph.text import shortened


def fit(training: Training, /, declared_by: Declaration, **parameters: float) -> Scores:
    """Fit on a log of only the users and the items that have a training edge."""
    log = training.log.subset(np.ones(len(training.log.users), np.bool_))
    with running(declared_by):
        score = declared_by.function(Log(log), **parameters)
    if not callable(score):
        raise fault_in(
            declared_by, f"must return a function from users to scores, not {shortened(repr(score))}."
        )
    users, items = np.flatnonzero(training.user_degrees), np.flatnonzero(training.item_degrees)
    return Scores(users, items, lambda rows: _checked_scores(declared_by, score, rows, len(items)))


def _checked_scores(model: Declaration, score: Callable[[Ints], Any], rows: Ints, item_count: int) -> Floats:
    with running(model):
        result = score(rows.copy())
        scores = np.asarray(result.toarray() if issparse(result) else result)
    if scores.shape != (len(rows), item_count):
        raise fault_in(
            model,
            f"gave scores of shape {scores.shape} for {len(rows)} users. "
            f"It must be {(len(rows), item_count)}: a row for each, and a column for each of log.matrix.",
        )
    if scores.dtype.kind not in "fiub":
        raise fault_in(model, f"gave scores that are not numbers, such as {shortened(repr(scores.item(0)))}.")
    if not (scores < np.inf).all():
        raise fault_in(model, "gave a score of NaN or infinity. For an item that it cannot score, give 0.")
    return scores.astype(np.float64)
