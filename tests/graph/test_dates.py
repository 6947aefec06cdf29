from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.trials import log_of, random_rows
from recgraph.graph.dates import comeback_share, date_numbers

DAY = 86_400


def test_stray_dates_move_the_ends_and_not_the_bulk():
    times = [0, *range(1000, 1098), 10**9]
    numbers = date_numbers(log_of([(user, "a", 1, time + 0.5) for user, time in enumerate(times)]))
    assert [numbers[f"dates.{key}"] for key in ("first", "most_from", "most_to", "last")] == [
        0,
        1000,
        1097,
        10**9,
    ]


def test_times_that_are_no_dates_have_only_a_span():
    log = replace(log_of([("u", "a", 1, 3), ("u", "a", 1, 3 + 2 * DAY)]), times_are_dates=False)
    numbers = date_numbers(log)
    assert numbers.keys() == date_numbers(replace(log, times_are_dates=True)).keys()
    assert {key: value for key, value in numbers.items() if value is not None} == {"dates.span": 2 * DAY}


def test_only_a_later_day_in_the_same_file_is_coming_back():
    train = [
        ("u", "a", 1, 0),
        ("u", "a", 1, 9),
        ("u", "b", 1, 0),
        ("u", "b", 1, DAY),
        ("u", "c", 1, 0),
        ("v", "a", 1, 0),
    ]
    assert comeback_share(log_of(train, test=[("u", "c", 1, 2 * DAY)])) == 1 / 4


@given(st.integers(0, 10**6))
def test_comebacks_agree_with_sets_of_days(seed):
    log = log_of([(user, item, 1, time % (3 * DAY)) for user, item, _, time in random_rows(seed, 8, 9, 70)])
    log = replace(log, kinds=np.random.default_rng(seed).integers(2, size=70))
    days = defaultdict(set)
    for user, item, kind, time in zip(log.users, log.items, log.kinds, log.times, strict=True):
        days[user, item, kind].add(time // DAY)
    edges = {key[:2] for key, its_days in days.items() if len(its_days) > 1}
    assert comeback_share(log) == pytest.approx(len(edges) / log.user_items.nnz)
