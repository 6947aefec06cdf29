import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from evaluation.trials import evaluated, log_of, pairs, random_rows, sar_lists, whole
from models import oracle
from recgraph.evaluation.metrics import Truth
from recgraph.evaluation.scores import activity_groups
from recgraph.evaluation.splits import split_of
from recgraph.stats.intervals import estimate

# Degrees are a 4, b 3, c 2 and d 1, so the head is a, b and c. Popularity lists b, c for u and c, d for v.
TRAIN = "u,a v,a v,b w,a w,b w,c x,a x,b x,c x,d"
TEST = "u,c u,d u,e v,c"
SECOND = 1 / math.log2(3)


@pytest.fixture(scope="module")
def by_hand():
    return evaluated(log_of(TRAIN, TEST), k=2)


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("precision", 1 / 2),
        ("recall", (1 / 3 + 1) / 2),
        ("ndcg", (SECOND / (1 + SECOND) + 1) / 2),
        ("map", (1 / 2 / 3 + 1) / 2),
        ("head_recall", 1),
        ("tail_recall", 0),
        ("arp", (2.5 + 1.5) / 2),
        ("arp_excess", (2.5 - 4 + 1.5 - 3.5) / 2),
        ("aplt", (0 + 1 / 2) / 2),
        ("coverage", 3 / 4),
        ("gini", 0.375),
        ("novelty", -math.log2(0.3 * 0.2 * 0.2 * 0.1) / 4),
        ("diversity", 1 - (2 / math.sqrt(6) + 1 / math.sqrt(2)) / 2),
        ("serendipity", (1 - 2 / math.sqrt(8) + 1 - (2 / math.sqrt(8) + 2 / math.sqrt(6)) / 2) / 4),
        ("users_hit", 2),
    ],
)
def test_two_users_worked_by_hand(by_hand, metric, expected):
    assert by_hand[f"models.popularity.{metric}"] == pytest.approx(expected, rel=1e-6)


def test_a_short_list_is_counted_and_precision_still_divides_by_k():
    numbers = evaluated(log_of("u,a u,b v,a v,c", test="u,c"))
    assert numbers["models.sar_jaccard.precision"] == 0.1
    assert numbers["models.sar_jaccard.short_lists"] == 1
    assert numbers["models.sar_jaccard.diversity"] is None


def test_an_empty_list_scores_zero_and_defines_no_exposure():
    numbers = evaluated(log_of("u,a v,b", test="u,b"))
    assert numbers["models.sar_jaccard.empty_lists"] == 1
    assert numbers["models.sar_jaccard.ndcg"] == numbers["models.sar_jaccard.coverage"] == 0
    assert numbers["models.sar_jaccard.arp"] is numbers["models.sar_jaccard.gini"] is None


def test_with_no_one_to_evaluate_every_metric_is_undefined():
    numbers = evaluated(log_of("u,a v,a"))
    assert numbers["evaluation.users"] == 0
    assert numbers["models.sar_jaccard.ndcg"] is numbers["models.popularity.coverage"] is None


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.integers(2, 8))
def test_metrics_agree_with_loops_over_users(seed, k):
    log = log_of(random_rows(seed, users=30, items=60, events=200))
    split = split_of(log, "random", 0)
    histories, held_out = {}, {}
    for side, events in ((histories, split.in_training), (held_out, split.in_held_out)):
        for user, item in pairs(split, events):
            side.setdefault(user, set()).add(item)
    numbers = evaluated(log, k=k, threshold=2)
    expected = oracle.metrics_of(sar_lists(split, "cosine", k, threshold=2), histories, held_out, k)
    assert {name: numbers[f"models.sar_cosine.{name}"] for name in expected} == pytest.approx(
        expected, abs=1e-5
    )


def test_an_interval_worked_by_hand():
    # The standard error of 1, 2, 3 is 1 / √3, and Student's t for two degrees of freedom is 4.303.
    assert estimate("x", np.array([1, 2, np.nan, 3])) == pytest.approx({"x": 2, "x_margin": 2.484138})
    assert estimate("x", np.array([5.0])) == {"x": 5, "x_margin": None}
    assert estimate("x", np.full(7, 0.1))["x_margin"] == 0


@given(st.integers(0, 10**6), st.integers(2, 50))
def test_intervals_agree_with_a_paired_t_test(seed, size):
    first, second = np.random.default_rng(seed).random((2, size))
    found, expected = estimate("x", first - second), stats.ttest_rel(first, second).confidence_interval()
    assert (found["x"] - found["x_margin"], found["x"] + found["x_margin"]) == pytest.approx(tuple(expected))


def test_a_weighted_interval_covers_the_truth_about_as_often_as_it_says():
    rng = np.random.default_rng(0)
    trials = [estimate("x", rng.normal(size=100), rng.integers(1, 10, 100)) for _ in range(1000)]
    assert 930 < sum(abs(trial["x"]) < trial["x_margin"] for trial in trials) < 970


@pytest.mark.parametrize(
    ("degrees", "sizes"), [(range(1, 9), [2, 2, 2, 2]), ([1, 1, 1, 1, 1, 1, 2, 3], [6, 2]), ([2, 2], [2])]
)
def test_users_of_equal_degree_share_a_quartile(degrees, sizes):
    split = whole([(user, item) for user, degree in enumerate(degrees) for item in range(degree)])
    groups = activity_groups(
        Truth(split.training.user_items, split.held_out, split.training.item_degrees, 10)
    )
    assert [group.sum() for group in groups.values()] == sizes


@pytest.mark.parametrize(("ratings", "share"), [((1, 2, 3, 5), 1 / 2), ((4, 4, 5, 5), 0)])
def test_low_ratings_are_those_below_the_middle_of_the_scale(ratings, share):
    held_out = [("u", item, rating) for item, rating in zip("bcde", ratings, strict=True)]
    numbers = evaluated(log_of("u,a,5", test=held_out))
    assert (numbers["evaluation.low_rating_share"], numbers["evaluation.low_rating_below"]) == (share, 3)
