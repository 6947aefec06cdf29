from dataclasses import replace

import numpy as np
import pytest

import recgraph
from evaluation.trials import evaluated, log_of, random_rows
from recgraph.catalogue import MODELS
from recgraph.evaluation.experiment import Bench, experiment
from recgraph.evaluation.sampling import side_sample
from recgraph.evaluation.splits import split_of
from recgraph.evaluation.tuning import candidates_for, tuned
from recgraph.progress import Progress
from recgraph.ranking.workers import open_workers
from recgraph.settings import Settings

ROWS = random_rows(0, users=150, items=80, events=2500)


def tuned_values(numbers):
    return {key.removeprefix("tuned."): value for key, value in numbers.items() if key.startswith("tuned.")}


def values_and_lists(log, method):
    split, settings = split_of(log, method, 0), Settings()
    with open_workers() as workers:
        bench = Bench(settings, workers, Progress())
        tuning = tuned(side_sample(split, settings.seed), candidates_for(split.training, settings), bench)
        outcome = experiment("", split, tuning.chosen, split.eligible_users, bench)
    names = np.append(log.item_ids, "")
    return tuning.numbers, {
        key: names.take(each.items, mode="clip").tolist() for key, each in outcome.lists.items()
    }


@pytest.mark.parametrize("method", ["global-time", "user-time", "test-file"])
def test_the_items_of_held_out_edges_change_no_tuned_value_and_no_list(method):
    rows = list({row[:2]: row for row in ROWS}.values())
    log = log_of(rows)
    split = split_of(log, "random" if method == "test-file" else method, 0)
    events = list(zip(log.user_ids[log.users], log.item_ids[log.items], log.weights, log.times, strict=True))
    training = [row for row, is_held in zip(events, split.in_held_out, strict=True) if not is_held]
    held_out = [row for row, is_held in zip(events, split.in_held_out, strict=True) if is_held]
    others = [(user, f"{item}x", *rest) for user, item, *rest in held_out]
    before, after = (
        values_and_lists(log_of(training, rest) if method == "test-file" else log_of(training + rest), method)
        for rest in (held_out, others)
    )
    assert before[0]["tuning.tried"] >= 12
    assert before == after


def test_each_model_takes_the_values_that_score_highest_inside_the_training_edges():
    log = log_of(ROWS)
    numbers = evaluated(log, split="global-time")
    inner = log.subset(split_of(log, "global-time", 0).in_training)
    scores = {}
    for beta in MODELS["rp3"].grid["beta"]:
        for trend in MODELS["rp3"].grid["trend"]:
            pinned = evaluated(inner, split="global-time", grid={"rp3.beta": (beta,), "rp3.trend": (trend,)})
            scores[beta, trend] = pinned["models.rp3.ndcg"]
    assert len(set(scores.values())) == 9
    assert (numbers["tuned.rp3.beta"], numbers["tuned.rp3.trend"]) == max(scores, key=scores.get)


def test_a_tie_goes_to_the_earlier_value():
    assert evaluated(log_of(ROWS), grid={"rp3.beta": (2e-12, 1e-12, 0)})["tuned.rp3.beta"] == 2e-12


def test_with_too_few_users_to_tune_on_the_middle_values_are_taken():
    numbers = evaluated(log_of(random_rows(0, users=29, events=600)), split="global-time")
    assert numbers["tuning.tried"] == 0
    expected = {
        "trending.memory": 1 / 32,
        "sar_tuned.alpha": 0.25,
        "rp3.beta": 0.3,
        "svd.rank": 4,  # the earlier of the two ranks that 29 users allow
        "ease.penalty": 1000,
        **{f"{model}.trend": 0.5 for model in ("sar_tuned", "rp3", "svd", "ease")},
    }
    assert {key: numbers[f"tuned.{key}"] for key in expected} == expected


@pytest.mark.parametrize("split", ["random", "user-time"])
def test_trend_needs_one_cut_in_time(split):
    numbers = evaluated(log_of(ROWS), split=split)
    assert "models.trending.ndcg" not in numbers
    assert numbers["tuned.rp3.trend"] == 0
    with pytest.raises(recgraph.InputError, match=r"rp3\.trend must be 0"):
        evaluated(log_of(ROWS), split=split, grid={"rp3.trend": (1,)})


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"svd.ranks": (4,)}, "It takes trending.memory"),
        ({"svd.rank": (4.5,)}, "whole numbers"),
        ({"ease.penalty": (0,)}, "from 0.01"),
        ({"rp3.beta": (float("nan"),)}, "not nan"),
    ],
)
def test_a_bad_grid_gets_a_message(grid, message):
    with pytest.raises(recgraph.InputError, match=message):
        evaluated(log_of(ROWS), grid=grid)


def test_the_cross_check_is_a_build_at_random_with_the_chosen_values_and_no_trend():
    log = log_of(ROWS)
    numbers = evaluated(log, split="global-time")
    grid = {key: (value,) for key, value in tuned_values(numbers).items() if not key.endswith("trend")}
    at_random = evaluated(log, split="random", grid=grid)
    assert not any(key.startswith("at_random.") for key in at_random)
    for model in ("popularity", "sar_counts", "sar_cosine", "sar_tuned", "rp3", "svd", "ease"):
        for key in ("ndcg", "ratio_to_popularity"):
            assert numbers[f"at_random.{model}.{key}"] == pytest.approx(
                at_random[f"models.{model}.{key}"], 1e-6
            )


def test_hits_apply_on_the_tuning_split_too():
    log = log_of(ROWS)
    liked = evaluated(replace(log, is_hit=log.weights == 5), split="global-time")
    assert liked["tuning.users"] < 0.7 * evaluated(log, split="global-time")["tuning.users"]


# From an independent implementation in float64: the best tuned model, and each one's nDCG and values.
FORECASTS = {
    "ml-100k": (
        "rp3",
        {
            "evaluation.users": 128,
            "models.popularity.ndcg": 0.162209,
            "models.trending.ndcg": 0.215886,
            "tuned.trending.memory": 0.03125,
            "models.sar_tuned.ndcg": 0.225266,
            "tuned.sar_tuned.alpha": 0.25,
            "tuned.sar_tuned.trend": 1,
            "models.rp3.ndcg": 0.253465,
            "tuned.rp3.beta": 0.3,
            "tuned.rp3.trend": 1,
            "models.svd.ndcg": 0.232781,
            "tuned.svd.rank": 16,
            "tuned.svd.trend": 1,
            "models.ease.ndcg": 0.240362,
            "tuned.ease.penalty": 1000,
            "tuned.ease.trend": 1,
        },
    ),
    "ml-1m": (
        "rp3",
        {
            "evaluation.users": 1135,
            "models.popularity.ndcg": 0.2782,
            "models.trending.ndcg": 0.283787,
            "tuned.trending.memory": 0.03125,
            "models.sar_tuned.ndcg": 0.287418,
            "tuned.sar_tuned.alpha": 0,
            "tuned.sar_tuned.trend": 0,
            "models.rp3.ndcg": 0.307437,
            "tuned.rp3.beta": 0,
            "tuned.rp3.trend": 1,
            "models.svd.ndcg": 0.284795,
            "tuned.svd.rank": 16,
            "tuned.svd.trend": 1,
            "models.ease.ndcg": 0.302432,
            "tuned.ease.penalty": 8000,
            "tuned.ease.trend": 1,
        },
    ),
    "sar/demoUsage.csv": (
        "rp3",
        {
            "evaluation.users": 410,
            "models.popularity.ndcg": 0.189299,
            "models.trending.ndcg": 0.314609,
            "tuned.trending.memory": 0.125,
            "models.sar_tuned.ndcg": 0.363242,
            "tuned.sar_tuned.alpha": 0,
            "tuned.sar_tuned.trend": 0.5,
            "models.rp3.ndcg": 0.373287,
            "tuned.rp3.beta": 0,
            "tuned.rp3.trend": 0.5,
            "models.svd.ndcg": 0.340466,
            "tuned.svd.rank": 4,
            "tuned.svd.trend": 0.5,
            "models.ease.ndcg": 0.36276,
            "tuned.ease.penalty": 1000,
            "tuned.ease.trend": 0.5,
        },
    ),
    "online-retail/online-retail.csv.gz": (
        "ease",
        {
            "evaluation.users": 1692,
            "models.popularity.ndcg": 0.040322,
            "models.trending.ndcg": 0.10092,
            "tuned.trending.memory": 0.03125,
            "models.sar_tuned.ndcg": 0.079625,
            "tuned.sar_tuned.alpha": 0.5,
            "tuned.sar_tuned.trend": 0,
            "models.rp3.ndcg": 0.135925,
            "tuned.rp3.beta": 0.3,
            "tuned.rp3.trend": 0.5,
            "models.svd.ndcg": 0.119304,
            "tuned.svd.rank": 16,
            "tuned.svd.trend": 0.5,
            "models.ease.ndcg": 0.137986,
            "tuned.ease.penalty": 1000,
            "tuned.ease.trend": 0.5,
        },
    ),
}


@pytest.mark.parametrize("name", FORECASTS)
def test_a_default_build_matches_the_reference(real_data, name):
    best, expected = FORECASTS[name]
    findings = recgraph.measure(real_data(name))
    assert {key: findings.numbers[key] for key in expected} == pytest.approx(expected, rel=0, abs=2e-4)
    tuned = ("trending", "sar_tuned", "rp3", "svd", "ease")
    assert max(tuned, key=lambda model: findings.numbers[f"models.{model}.ndcg"]) == best
    assert findings.claims["advice.start_with"] == "blend"


def test_a_large_log_is_tuned_and_checked_on_a_sample_of_users_and_tested_whole(monkeypatch):
    whole = evaluated(log_of(ROWS), split="global-time")
    monkeypatch.setattr("recgraph.evaluation.sampling.MOST_EDGES", 1200)
    monkeypatch.setattr("recgraph.evaluation.sampling.SAMPLE_EDGES", 900)
    sampled = evaluated(log_of(ROWS), split="global-time")
    assert 900 <= sampled["at_random.edges"] < 900 + 80 < whole["at_random.edges"]
    assert 30 <= sampled["tuning.users"] < whole["tuning.users"]
    assert sampled["models.sar_jaccard.ndcg"] == whole["models.sar_jaccard.ndcg"]
