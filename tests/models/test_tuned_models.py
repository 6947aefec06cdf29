from dataclasses import replace

import numpy as np
import pytest

from evaluation.trials import log_of, model_lists, random_rows, whole
from models import oracle
from recgraph.evaluation.splits import split_of
from recgraph.models import trend
from recgraph.ranking.training import Training

DAY = 86_400


def test_trend_worked_by_hand():
    # Ages are 3/4, 1/4, 1/4 and 0, since edges of one time are not later than each other. A repeat has none.
    training = whole(
        [
            ("u", "a", 1, 0),
            ("v", "a", 1, DAY),
            ("u", "b", 1, DAY),
            ("v", "c", 1, 9 * DAY),
            ("u", "a", 1, 20 * DAY),
        ]
    ).training
    recent = trend.recent_degrees(training, memory=1 / 4)
    assert recent.tolist() == [1 / 8 + 1 / 2, 1 / 2, 1]
    rate = 17 / 32
    assert trend.momentum(recent, training) == pytest.approx(
        [(5 / 8 + rate) / (3 * rate), (1 / 2 + rate) / (2 * rate), (1 + rate) / (2 * rate)]
    )
    assert trend.days_of(1 / 2, training) == 8


def test_a_stray_date_moves_no_trend():
    log = log_of(random_rows(0))
    strayed = replace(log, times=np.where(log.times == log.times.min(), -1e9, log.times))
    first, second = (trend.recent_degrees(Training(each)) for each in (log, strayed))
    assert first.tolist() == second.tolist()


def test_rp3_worked_by_hand():
    # From a, half the walks pass through v, and a third of those reach each of b and c. c has two users.
    split = whole("u,a v,a v,b v,c w,c w,d")
    assert model_lists(split, "rp3", beta=0)["w"] == ["a", "b"]
    assert model_lists(split, "rp3", beta=0.6)["w"] == ["b", "a"]


@pytest.mark.parametrize("memory", [1 / 128, 1 / 8])
def test_trending_agrees_with_loops_over_edges(memory):
    split = split_of(log_of(random_rows(1, events=400)), "global-time", 0)
    scores = np.tile(oracle.recent_degrees(split, memory), (split.log.shape[0], 1))
    oracle.assert_top(model_lists(split, "trending", memory=memory), scores, split, k=5, tolerance=1e-12)


@pytest.mark.parametrize(
    ("model", "name", "value"),
    [("sar_tuned", "alpha", 0.25), ("rp3", "beta", 0.3), ("svd", "rank", 4), ("ease", "penalty", 125)],
)
@pytest.mark.parametrize(("users", "items"), [(30, 70), (70, 30)])
@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("power", [0, 0.5])
def test_lists_agree_with_dense_arithmetic(model, name, value, users, items, is_named, power):
    log = replace(log_of(random_rows(2, users, items, events=500)), has_named_weights=is_named)
    split = split_of(log, "global-time", 0)
    edges, recent = oracle.edges_of(split), oracle.recent_degrees(split, 1 / 32)
    rate = recent.sum() / edges.sum()
    momentum = (recent + rate) / (rate * (edges.sum(axis=0) + 1))
    affinities = oracle.affinity_of(split, None) if is_named else edges
    scores = (affinities @ oracle.tuned_weights(edges, model, value)).round(9) * momentum**power
    # What has no positive score follows in the order of recent degrees.
    scores = np.where(scores > 0, scores, 1e-12 * recent)
    oracle.assert_top(
        model_lists(split, model, **{name: value, "trend": power}), scores, split, k=5, tolerance=1e-5
    )


def test_a_short_list_is_filled_with_the_popular_items_that_it_lacks():
    split = whole("u,a v,a v,b w,c x,c x,d y,d z,d z,e")
    assert model_lists(split, "rp3", beta=0)["u"] == ["b"]
    assert model_lists(split, "rp3", k=3, beta=0, trend=0)["u"] == ["b", "d", "c"]
    assert model_lists(split, "rp3", k=9, beta=0, trend=0)["u"] == ["b", "d", "c", "e"]
