import math
from collections import Counter
from dataclasses import replace
from itertools import compress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.trials import evaluated, log_of, pairs, random_rows
from recgraph.errors import InputError
from recgraph.evaluation.main_split import main_split
from recgraph.evaluation.splits import sample_of, split_of
from recgraph.settings import Settings

SEEDS = st.integers(0, 10**6)


def test_a_basket_stays_whole_and_a_later_repeat_does_not_leak():
    split = split_of(log_of("u,a,1,10 u,b,1,20 u,c,1,20 u,a,1,30"), "user-time", 0)
    assert split.log.times[split.in_training].tolist() == [10]
    assert pairs(split, split.in_held_out) == [("u", "b"), ("u", "c")]


def test_a_user_with_one_basket_keeps_everything_and_is_not_evaluated():
    split = split_of(log_of("u,a,1,10 u,b,1,10 u,a,1,30"), "user-time", 0)
    assert split.in_training.all()
    assert not len(split.eligible_users)


def test_one_cut_for_the_whole_log_lets_no_later_event_into_training():
    split = split_of(
        log_of("u,a,1,1 u,b,1,2 u,c,1,3 u,d,1,8 v,a,1,4 v,b,1,5 v,a,1,9 w,a,1,9"), "global-time", 0
    )
    assert split.log.times[split.in_training].max() == 5
    assert pairs(split, split.in_held_out) == [("u", "d"), ("w", "a")]
    assert split.eligible_users.tolist() == [0]


def test_one_of_two_edges_is_held_out():
    split = split_of(log_of("u,a u,b v,a"), "random", 0)
    assert split.training.user_degrees.tolist() == [1, 1]
    assert split.held_out.nnz == 1


@given(SEEDS)
def test_a_random_split_holds_out_a_quarter_rounded_up(seed):
    log = log_of(random_rows(seed, events=300))
    split = split_of(log, "random", seed)
    degrees = np.diff(log.user_items.indptr)
    assert np.diff(split.held_out.indptr).tolist() == [math.ceil(n / 4) if n > 1 else 0 for n in degrees]
    assert (split.training.user_items + split.held_out != log.user_items).nnz == 0


@given(SEEDS)
def test_a_split_by_time_agrees_with_sorting_each_history(seed):
    rows = [(user, item, 1, time % 7) for user, item, _, time in random_rows(seed, 10, 20, 120)]
    expected = []
    for user in {row[0] for row in rows}:
        own = [(item, time) for who, item, _, time in rows if who == user]
        firsts = sorted(min(t for i, t in own if i == item) for item in dict(own))
        cut = firsts[-math.ceil(len(firsts) / 4)]
        expected += [(str(user), str(item)) for item, time in own if time < cut or cut == firsts[0]]
    split = split_of(log_of(rows), "user-time", 0)
    assert pairs(split, split.in_training) == sorted(expected)


def test_new_rows_leave_other_users_splits_alone():
    rows = random_rows(1)
    before = split_of(log_of(rows), "random", 0)
    after = split_of(log_of([*rows, ("!new", "!item", 1, 0), ("!new", 3, 1, 0)]), "random", 0)
    assert pairs(after, after.in_held_out)[1:] == pairs(before, before.in_held_out)


def test_each_edge_is_as_likely_to_be_held_out():
    log = log_of([(user, item) for user in range(2000) for item in "abcd"])
    split, other = (split_of(log, "random", seed) for seed in (0, 1))
    assert all(430 < count < 570 for count in Counter(log.items[split.in_held_out]).values())
    assert 430 < (split.in_held_out & other.in_held_out).sum() < 570


def test_a_pair_in_both_files_is_for_training_only_and_is_counted():
    log = log_of("u,a,1 v,a,1 v,b,1", test="u,a,5 u,b,1 w,a,1")
    split = split_of(log, "random", 0)
    assert log.weights[split.in_training].tolist() == [1, 1, 1]
    assert pairs(split, split.in_held_out) == [("u", "b"), ("w", "a")]
    numbers = evaluated(log)
    assert numbers["evaluation.pairs_in_both_files"] == 1
    assert numbers["evaluation.users"] == 1
    assert numbers["evaluation.skipped_users"] == 2
    assert numbers["evaluation.users_without_training"] == 1


def test_a_larger_sample_of_users_holds_the_smaller():
    split = split_of(log_of(random_rows(2)), "random", 0)
    few, more, every = (sample_of(split.log, split.eligible_users, limit, 0) for limit in (10, 30, "all"))
    assert (len(few), len(more)) == (10, 30)
    assert set(few) < set(more) < set(every)


def test_a_split_by_time_needs_times():
    with pytest.raises(InputError, match="--time"):
        split_of(log_of("u,a u,b"), "user-time", 0)


@given(SEEDS)
def test_a_subset_is_the_log_of_its_rows(seed):
    log = log_of(random_rows(seed, events=200))
    log = replace(log, titles={number: f"title of {item}" for number, item in enumerate(log.item_ids)})
    is_kept = np.random.default_rng(seed).random(200) < 0.2
    rows = zip(log.user_ids[log.users], log.item_ids[log.items], log.weights, log.times, strict=True)
    subset, expected = log.subset(is_kept), log_of(list(compress(rows, is_kept)))
    for name in ("user_ids", "item_ids", "users", "items", "weights", "times"):
        assert getattr(subset, name).tolist() == getattr(expected, name).tolist()
    assert subset.titles == {number: f"title of {item}" for number, item in enumerate(subset.item_ids)}


def visits(users, times_of):
    return log_of(
        [(user, (user + step) % 9, 1, times_of(user, step)) for user in range(users) for step in range(4)]
    )


@pytest.mark.parametrize(
    ("log", "method"),
    [
        (visits(50, lambda user, step: step), "global-time"),
        (visits(49, lambda user, step: step), "random"),
        (visits(50, lambda user, step: 10 * user + step), "user-time"),
        (visits(200, lambda user, step: user), "random"),
        (visits(200, lambda user, step: 0), "random"),
        (log_of([(user, item) for user in range(200) for item in "abcd"]), "random"),
    ],
    ids=["users return", "too few", "sessions", "a time a user", "one time", "no times"],
)
def test_auto_takes_the_most_realistic_split_that_leaves_fifty_users(log, method):
    assert main_split(log, Settings()).split.method == method


@pytest.mark.parametrize(
    ("test", "cut"),
    [("u,c,1,30 v,c,1,20", 20), ("u,c,1,30 v,c,1,19", None), ("u,c,1,20", None), ("u,a,1,5 u,c,1,30", 30)],
)
def test_a_test_file_is_a_cut_in_time_where_no_held_out_edge_is_older_than_training(test, cut):
    assert split_of(log_of("u,a,1,10 v,b,1,20", test), "random", 0).cut == cut


def test_only_edges_with_an_event_that_meets_the_condition_are_hits():
    log = log_of("u,a,1 v,a,1", test="u,b,1 u,b,5 u,c,2 v,b,1")
    split = split_of(replace(log, is_hit=log.weights >= 4), "random", 0)
    assert split.held_out.toarray().tolist() == [[0, 1, 0], [0, 0, 0]]
    assert split.eligible_users.tolist() == [0]


@pytest.mark.parametrize(("items", "crawlers"), [(5000, 0), (5001, 1)])
def test_a_crawler_is_set_aside_before_splitting(items, crawlers):
    log = log_of([(user, item) for user in range(200) for item in "ab"] + [("bot", n) for n in range(items)])
    main = main_split(log, Settings())
    assert main.numbers["evaluation.crawlers"] == crawlers
    assert main.split.log.shape == ((200, 2) if crawlers else log.shape)
