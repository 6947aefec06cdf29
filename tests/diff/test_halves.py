"""--significant on random halves of a log's users, which differ only by noise."""

import numpy as np
import pandas as pd

from recgraph import pipeline
from recgraph.diff.changes import changes_between
from recgraph.diff.tolerances import within
from recgraph.progress import Progress
from recgraph.settings import Settings


def measured(log):
    return pipeline.measure_afresh(log, Settings(), Progress())


def fails(old, new):
    return bool(changes_between(old, new, within(0, 0), significant=True))


def test_halves_of_groceries_pass_and_a_log_that_doubles_does_not(real_data):
    log = pd.read_csv(real_data("groceries") / "Groceries_dataset.csv")
    users = log["Member_number"]
    failures = 0
    for seed in range(8):
        in_first = users.isin(np.random.default_rng(seed).permutation(users.unique())[::2])
        first, second = measured(log[in_first]), measured(log[~in_first])
        failures += fails(first, second)
    assert failures <= 1
    assert fails(first, measured(log))
