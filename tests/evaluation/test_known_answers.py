"""reference.csv holds the results of an independent float64 implementation on the Recommenders splits."""

import csv
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from data.helpers import load_path
from evaluation.trials import evaluated
from recgraph.models import sar
from recgraph.ranking.affinity import affinity_of
from recgraph.ranking.engine import Output, ranked
from recgraph.ranking.training import Audience, Training
from recgraph.ranking.walk_scorers import walk_scorer
from recgraph.ranking.workers import open_workers

REFERENCE = list(csv.DictReader(Path(__file__).with_name("reference.csv").read_text().splitlines()))
TOLERANCES = {"coverage": {"abs": 2e-3}, "arp": {"rel": 1e-3}}
SAR_FILES = pytest.mark.parametrize(
    ("short", "name"), [("count", "counts"), ("jac", "jaccard"), ("lift", "lift")]
)
SAR_USER = "0003000098E85347"


@cache
def numbers_of(folder):
    log = load_path(folder / "train.csv.gz", test=str(folder / "test.csv.gz")).log
    return evaluated(log, grid={"svd.rank": (50,), "ease.penalty": (500,)})


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: f"{row['split']}-{row['model']}")
def test_metrics_match_the_reference(real_data, row):
    numbers = numbers_of(real_data(row["split"]))
    for metric in row.keys() - {"split", "model"}:
        expected = pytest.approx(float(row[metric]), **TOLERANCES.get(metric, {"abs": 2e-4}))
        assert numbers[f"models.{row['model']}.{metric}"] == expected, metric


@pytest.fixture(scope="module")
def demo(real_data):
    log = load_path(real_data("sar/demoUsage.csv")).log
    return Training(log)


def sar_user(demo):
    return Audience(demo, np.flatnonzero(demo.log.user_ids == SAR_USER))


@SAR_FILES
@pytest.mark.parametrize("threshold", [1, 3])
def test_similarities_match_those_that_sar_publishes(real_data, demo, short, name, threshold):
    expected = pd.read_csv(real_data(f"sar/sim_{short}{threshold}.csv"), index_col=0)
    walks = {sar.fit(demo, name, threshold): [Output(name)]}
    scorer = walk_scorer(demo, Audience(demo, np.arange(demo.log.shape[0])), walks)
    rows = next(scorer.rights(slice(None)))
    found = np.zeros((len(scorer.rows), len(expected)))
    for row, (start, stop) in zip(found, pairwise(rows.starts), strict=True):
        row[slice(None) if stop - start == len(row) else rows.columns[start:stop]] = rows.values[start:stop]
    assert found == pytest.approx(
        expected.loc[demo.log.item_ids[scorer.rows], demo.log.item_ids[scorer.items]].to_numpy(), rel=1e-6
    )


def test_affinity_matches_the_one_that_sar_publishes(real_data, demo):
    expected = pd.read_csv(real_data("sar/user_aff.csv"), index_col=0)[demo.log.item_ids].to_numpy()
    affinity = affinity_of(sar_user(demo), half_life=30)
    assert affinity.scaled.toarray() * np.exp2(affinity.exponents) == pytest.approx(expected, rel=1e-6)


@SAR_FILES
def test_a_users_top_ten_matches_the_one_that_sar_publishes(real_data, demo, short, name):
    expected = pd.read_csv(real_data(f"sar/userpred_{short}3_userid_only.csv")).iloc[0]
    user = sar_user(demo)
    scorer = walk_scorer(demo, user, {sar.fit(demo, name, threshold=3, half_life=30): [Output(name)]})
    with open_workers() as workers:
        top = ranked(scorer, user, 10, workers, lambda share: None)[name]
    scores = top.scores[0] * np.exp2(affinity_of(user, half_life=30).exponents)
    assert list(demo.log.item_ids[top.items[0]]) == list(expected.filter(like="rec"))
    assert list(scores) == pytest.approx(list(expected.filter(like="score")), rel=1e-5)
