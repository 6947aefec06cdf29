import math
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import recgraph
from article.gallery import rated, with_tastes
from evaluation.trials import everyone, log_of, random_rows, whole
from recgraph.evaluation.contest import steering_numbers
from recgraph.evaluation.filled import beside_advised
from recgraph.evaluation.metrics import Lists, Truth
from recgraph.evaluation.reach import again_numbers, own_items, reach_numbers
from recgraph.evaluation.showcase import are_alike, unlike_items
from recgraph.evaluation.splits import split_of
from recgraph.ranking.top import NO_ITEM
from recgraph.settings import Settings

DAY = 86_400


def test_newcomers_and_repeats_worked_by_hand():
    past = [("u", "a", 1, 0), ("u", "a", 1, DAY), ("u", "b", 1, 2 * DAY), ("v", "b", 1, 0)]
    future = [(user, item, 1, 9 * DAY) for user, item in ("ub", "uc", "vb", "wa", "wc")]
    split = split_of(log_of(past, future), "random", 0)
    truth = Truth(split.training.user_items[:2], split.held_out[:2], split.training.item_degrees, 1)
    reach = reach_numbers(split, Lists(np.array([[2], [2]]), truth), Lists(np.array([[0], [0]]), truth))
    shares = [reach[f"reach.{key}"] for key in ("newcomer_share", "hit_share", "plain_hit_share", "hit_gain")]
    assert shares == [2 / 3, 1 / 2, 0, 1 / 2]

    # u's own list is a, b, and v's is b. A model that lists c finds one of u's two items, and none of v's.
    numbers = again_numbers(split, lambda audience: np.array([[2, NO_ITEM]] * 2), Settings(k=2))
    second = 1 / math.log2(3)
    assert (numbers["again.share"], numbers["again.users"]) == (2 / 3, 2)
    assert numbers["again.ndcg"] == pytest.approx((second / (1 + second) + 1) / 2)
    assert numbers["again.advised_ndcg"] == pytest.approx(1 / (1 + second) / 2)
    assert [numbers[f"again.{key}"] for key in ("hit_share", "advised_hit_share", "hit_gain")] == [
        1,
        0.5,
        0.5,
    ]


def test_each_model_is_set_beside_the_advised_one():
    split = split_of(
        log_of([("u", "a", 1, 0), ("v", "a", 1, 0)], [("u", "b", 1, 9), ("v", "c", 1, 9)]), "random", 0
    )
    truth = Truth(split.training.user_items, split.held_out, split.training.item_degrees, 1)
    full = {"both": Lists(np.array([[1], [2]]), truth), "one": Lists(np.array([[1], [1]]), truth)}
    numbers = beside_advised(full, "both")
    assert [numbers[f"filled.{model}.hit_share"] for model in full] == [1, 0.5]
    assert [numbers[f"filled.{model}.gain_on_advised"] for model in full] == [0, -0.5]
    assert beside_advised(full, None) == {}


@pytest.mark.parametrize(("edges", "steering"), [(199, 0), (200, 1)])
def test_the_users_who_would_steer_the_trend_are_counted(edges, steering):
    others = [(user, 0, 1, user) for user in range(50)]
    robot = [("robot", item, 1, 100) for item in range(edges)]
    training = split_of(log_of(others + robot, [(0, 1, 1, 200)]), "random", 0).training
    assert steering_numbers(training) == {"trend.steering_users": steering}


def test_lists_that_only_skip_their_given_item_are_alike():
    assert are_alike([np.array([2, 3]), np.array([1, 3]), np.array([1, 2])])
    assert not are_alike([np.array([2, 3]), np.array([1, 3]), np.array([1, 4])])


@given(st.integers(0, 10**6))
def test_own_items_agree_with_sorting_each_history(seed):
    rows = [(user, item, 1, time % (5 * DAY)) for user, item, _, time in random_rows(seed, 8, 9, 90)]
    split, times = whole(rows), defaultdict(lambda: defaultdict(list))
    for user, item, _, time in rows:
        times[str(user)][str(item)].append(time)
    for user, found in zip(split.log.user_ids, own_items(everyone(split), 4).items, strict=True):
        own = times[user]
        expected = sorted(
            own, key=lambda item: (-len({time // DAY for time in own[item]}), -max(own[item]), item)
        )
        assert list(split.log.item_ids[found[found != NO_ITEM]]) == expected[:4]


def test_reach_and_repeats_of_a_shop_match_the_reference(real_data):
    numbers = recgraph.measure(real_data("online-retail/online-retail.csv.gz")).numbers
    assert numbers["reach.newcomer_share"] == pytest.approx(0.306088, abs=1e-6)
    assert numbers["again.share"] == pytest.approx(0.353783, abs=1e-6)
    assert numbers["again.ndcg"] == pytest.approx(0.3336, abs=1e-4)


def test_the_imagined_newcomers_have_unlike_items():
    split = whole("1,a 2,a 3,a 4,a 1,b 2,b 3,b 5,c 6,c 4,d 7,d")
    assert list(split.log.item_ids[unlike_items(split.training, 3)]) == ["a", "c", "d"]


def test_the_showcase_needs_titles_and_shows_each_newcomer_their_taste():
    log = with_tastes()
    assert not any(key.startswith("showcase") for key in recgraph.measure(rated(log)).titles)
    findings = recgraph.measure(log.assign(title="Film " + log.item.str[1:]))
    for newcomer in ("newcomer1", "newcomer2", "newcomer3"):
        (has,), its_list = (findings.titles[f"showcase.{newcomer}.{part}"] for part in ("has", "list"))
        assert has not in its_list
        assert int(its_list[0][5:]) % 5 == int(has[5:]) % 5
    shares = [findings.numbers[f"showcase.most_listed.p{place}"] for place in range(1, 6)]
    assert shares == sorted(shares, reverse=True)
    assert 0.1 < shares[0] <= 1
