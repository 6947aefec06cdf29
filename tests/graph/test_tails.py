import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special, stats

from recgraph.claims.rules import Facts
from recgraph.claims.shape import power_law
from recgraph.findings.numbers import prefixed
from recgraph.graph import tails


def tail_of(degrees):
    return tails.fit_tail(*np.unique(degrees, return_counts=True))


def numbers_of(degrees):
    return tails.tail_numbers(tail_of(degrees))


def is_plausible(numbers):
    return power_law(Facts(prefixed("tail", numbers))) == "plausible"


def lognormal_sample(seed, size=20_000):
    return np.ceil(np.random.default_rng(seed).lognormal(3, 0.7, size)).astype(int)


def plain_fit(degrees):
    """Every candidate in turn, with SciPy's ζ and optimiser."""
    fits = []
    for xmin in np.unique(degrees)[:-1]:
        tail = degrees[degrees >= xmin]
        if len(tail) >= 50:
            alpha = optimize.minimize_scalar(
                lambda a, x: a * np.log(x).mean() + np.log(special.zeta(a, x.min())),
                bounds=(1.01, 60),
                args=(tail,),
                options={"xatol": 1e-9},
            ).x
            gaps = (
                abs(special.zeta(alpha, x) / special.zeta(alpha, xmin) - (tail >= x).mean())
                for x in set(tail)
            )
            fits.append((max(gaps), xmin, alpha))
    return min(fits)[1:]


@given(st.floats(1.01, 40), st.integers(1, 100_000))
def test_scaled_zeta_agrees_with_scipy(alpha, x):
    assert tails.scaled_zeta(alpha, x) == pytest.approx(special.zeta(alpha, x) * x**alpha, rel=1e-8)


@pytest.mark.parametrize("seed", range(3))
def test_the_pruned_search_finds_what_a_plain_one_does(seed):
    for degrees in lognormal_sample(seed, 600), np.random.default_rng(seed).zipf(1.8, 1500):
        tail = tail_of(degrees)
        assert (tail.degrees[0], tail.alpha) == pytest.approx(plain_fit(degrees), rel=1e-5)


def test_alpha_has_no_cap():
    # So steep a law is geometric, with the ratio (1000 / 1001)^α = m / (1 + m) for the mean excess m = 0.01.
    numbers = numbers_of([1000] * 99 + [1001])
    assert numbers["alpha"] == pytest.approx(math.log(101) / math.log(1.001), rel=1e-3)


@pytest.mark.parametrize("degrees", [[8, 8, 3, 1], [5] * 200, range(1, 50)])
def test_too_little_data_leaves_every_number_undefined(degrees):
    assert numbers_of(degrees) == dict.fromkeys(numbers_of(range(1, 51)))


def test_vuong_by_hand():
    assert tails.vuong(np.array([-1.0, 3.0]), np.array([2, 2])) == pytest.approx(math.sqrt(4) * 1 / 2)
    assert tails.vuong(np.array([1.0, 1.0]), np.array([2, 2])) is None


def test_each_law_gives_scipys_probabilities():
    degrees = lognormal_sample(0)
    degrees = degrees[degrees >= 30]
    x, counts = np.unique(degrees, return_counts=True)
    tail = tails.Tail(x.astype(float), counts, 2.5)

    def rounded_lognormal(parameters):
        law = stats.lognorm(parameters[1], scale=np.exp(parameters[0]))
        return np.log((law.sf(x - 0.5) - law.sf(x + 0.5)) / law.sf(29.5))

    best = optimize.minimize(lambda p: -np.average(rounded_lognormal(p), weights=counts), (3, 0.7), tol=1e-8)
    assert tails.lognormal_logs(tail) == pytest.approx(rounded_lognormal(best.x), abs=1e-3)
    assert tails.exponential_logs(tail) == pytest.approx(stats.geom.logpmf(x - 29, 1 / (degrees.mean() - 29)))
    assert tails.power_law_logs(tail) == pytest.approx(stats.zipf.logpmf(x, 2.5) - stats.zipf.logsf(29, 2.5))


@pytest.mark.parametrize("seed", range(5))
def test_a_power_law_is_plausible(seed):
    numbers = numbers_of(np.random.default_rng(seed).zipf(2.3, 20_000))
    assert is_plausible(numbers)
    assert numbers["alpha"] == pytest.approx(2.3, abs=0.1)
    assert numbers["exponential.z"] > 0


@pytest.mark.parametrize("seed", range(5))
def test_lognormal_and_uniform_samples_are_unsupported(seed):
    assert not is_plausible(numbers_of(lognormal_sample(seed)))
    assert not is_plausible(numbers_of(np.random.default_rng(seed).integers(1, 200, 20_000)))


def test_the_lognormal_wins_on_a_wide_tail_of_its_own():
    x, counts = np.unique(lognormal_sample(0).clip(min=9), return_counts=True)
    numbers = tails.tail_numbers(tails.Tail(x[1:].astype(float), counts[1:], 2.0))
    assert numbers["span"] > 10
    assert numbers["lognormal.z"] < 0
    assert numbers["lognormal.p"] == pytest.approx(2 * stats.norm.cdf(numbers["lognormal.z"]))
    assert not is_plausible(numbers)


def test_moby_dick_gives_the_published_fit(real_data):
    numbers = numbers_of(np.loadtxt(real_data("moby-dick/words.txt"), dtype=int))
    assert (numbers["xmin"], round(numbers["alpha"], 2), numbers["size"]) == (7, 1.95, 2958)
    assert numbers["lognormal.p"] > 0.5
    assert numbers["exponential.z"] == pytest.approx(9.09, abs=0.1)
    assert is_plausible(numbers)
