import itertools

import numpy as np
import pytest

from recgraph.stats.arrays import changes_in, counts_of, greatest_first, run_starts, run_stops, stable_order


def test_runs_by_hand():
    starts_run = changes_in(np.array([5, 5, 7, 5, 5, 5]))
    assert starts_run.tolist() == [True, False, True, True, False, False]
    assert run_starts(starts_run).tolist() == [0, 0, 2, 3, 3, 3]
    assert run_stops(starts_run).tolist() == [2, 2, 3, 6, 6, 6]


@pytest.mark.parametrize("length", [0, 1, 2, 50])
def test_runs_and_counts_agree_with_plain_python(length):
    values = np.random.default_rng(length).integers(3, size=length)
    sizes = [len(list(run)) for _, run in itertools.groupby(values)]
    stops = list(itertools.accumulate(sizes))
    assert run_stops(changes_in(values)).tolist() == np.repeat(stops, sizes).tolist()
    assert run_starts(changes_in(values)).tolist() == np.repeat(np.subtract(stops, sizes), sizes).tolist()
    assert counts_of(values, 4).tolist() == [values.tolist().count(number) for number in range(4)]


@pytest.mark.parametrize(
    "values",
    [
        [],
        [3.0],
        [2.0] * 40,
        np.random.default_rng(0).integers(-5, 5, 300),
        np.random.default_rng(1).random(300),
        # Beside one stray date, all the others round to the same 31 bits.
        [1e15, *(1.6e9 + np.random.default_rng(2).integers(0, 40, 300) / 1000)],
    ],
)
def test_the_order_is_that_of_a_stable_sort(values):
    assert stable_order(np.array(values, float)).tolist() == sorted(
        range(len(values)), key=values.__getitem__
    )


def test_positive_values_are_ordered_from_the_greatest_with_ties_to_the_lower_index():
    assert greatest_first(np.array([2, 0, 5, 2, -1, 7])).tolist() == [5, 2, 0, 3]
    nearly_one = np.nextafter(1, 0)
    assert greatest_first(np.array([5e-324, nearly_one, 0, 1, 1e300, 1])).tolist() == [4, 3, 5, 1, 0]
