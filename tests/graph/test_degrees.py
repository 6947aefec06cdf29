import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recgraph.graph.degrees import dispersion, side_of

degree_lists = st.lists(st.integers(1, 300), min_size=2, max_size=40).filter(lambda d: len(set(d)) > 1)


def test_numbers_by_hand():
    expected = {
        "min": 1,
        "median": 5.5,
        "mean": 5,
        "max": 8,
        "dispersion": 9.5 / (4 * 5),
        "under_ten": 4,
        "single_share": 1 / 4,
        "at_max_share": 1 / 2,
        "gini": 26 / 80,
        "bottom_half_share": 4 / 20,
        "top_tenth_share": 8 / 20,
        "tail.alpha": None,
    }
    numbers = side_of(np.array([8, 1, 8, 3])).numbers
    assert {key: numbers[key] for key in expected} == pytest.approx(expected)


def test_curves_by_hand():
    side = side_of(np.array([8, 1, 8, 3]))
    assert (side.ccdf.x.tolist(), side.ccdf.y.tolist()) == ([1, 3, 8], [1, 0.75, 0.5])
    assert (side.lorenz.x.tolist(), side.lorenz.y.tolist()) == ([0, 0.25, 0.5, 1], [0, 0.05, 0.2, 1])


def test_half_rounds_down_and_tenth_rounds_up():
    numbers = side_of(np.arange(1, 12)).numbers
    assert (numbers["bottom_half_share"], numbers["top_tenth_share"]) == (15 / 66, 21 / 66)
    assert numbers["under_ten"] == 9


def test_equal_degrees_have_no_slope_dispersion_or_tail():
    side = side_of(np.full(80, 3))
    assert [side.numbers[key] for key in ("ccdf_slope", "dispersion", "tail.xmin")] == [None] * 3
    assert side.trend is side.power_law is None


def test_a_geometric_law_has_dispersion_one():
    degrees = np.sort(19 + np.random.default_rng(0).geometric(0.05, 100_000))
    assert dispersion(degrees) == pytest.approx(1, abs=0.03)


@given(degree_lists)
def test_trend_is_the_least_squares_line(degrees):
    line = np.polyfit(np.log10(sorted(degrees)), np.log10(1 - np.arange(len(degrees)) / len(degrees)), 1)
    side = side_of(np.array(degrees))
    assert side.numbers["ccdf_slope"] == pytest.approx(line[0])
    assert side.trend.y == pytest.approx(10 ** np.polyval(line, np.log10(side.trend.x)))


@given(degree_lists)
def test_gini_is_twice_the_area_above_the_lorenz_curve(degrees):
    side = side_of(np.array(degrees))
    assert side.numbers["gini"] == pytest.approx(1 - 2 * np.trapezoid(side.lorenz.y, side.lorenz.x))


def test_the_fitted_tail_starts_on_the_data_and_follows_it():
    side = side_of(np.random.default_rng(0).zipf(2.2, 20_000))
    observed = side.ccdf.y[-len(side.power_law.x) :]
    assert side.power_law.y[0] == pytest.approx(observed[0])
    assert side.power_law.y == pytest.approx(observed, abs=0.01)
