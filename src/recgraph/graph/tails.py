"""Does a power law fit? The method of Clauset, Shalizi and Newman (2009), doi 10.1137/070710111."""

import math
from dataclasses import dataclass
from typing import final

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_ndtr

from recgraph.findings import Numbers
from recgraph.stats.arrays import Floats, Ints

SMALLEST_TAIL = 50
ZETA_TERMS = 16  # summed one by one; the series for the rest is then good to nine digits
PROBES = 16  # degrees at which every candidate tail is tried before any is tried at all of them


@final
@dataclass(frozen=True)
class Tail:
    """The distinct degrees from xmin up, how many nodes have each, and the power law's exponent."""

    degrees: Floats
    counts: Ints
    alpha: float


def fit_tail(degrees: Ints, counts: Ints) -> Tail | None:
    """The tail nearest its own best power law, p(x) = x^−α / ζ(α, xmin), in Kolmogorov-Smirnov distance.

    `degrees` are distinct and ascending. Departure from the paper: a tail has at least 50 nodes and two
    distinct degrees, since a handful of nodes fits anything. None where there is no such tail.
    """
    values = degrees.astype(np.float64)
    sizes = np.cumsum(counts[::-1])[::-1]
    starts = np.flatnonzero(sizes[:-1] >= SMALLEST_TAIL)
    if not len(starts):
        return None
    mean_logs = np.cumsum((counts * np.log(values))[::-1])[::-1] / sizes - np.log(values)
    alphas = _likeliest_alphas(values[starts], mean_logs[starts])

    def gaps(start: Ints, place: Ints) -> Floats:
        return np.abs(survival(values[place], values[start], alphas[start]) - sizes[place] / sizes[start])

    # The gap at a few degrees bounds the distance from below, which rules out nearly every candidate.
    probes = np.geomspace(1, len(values) - starts, PROBES).astype(np.intp) - 1
    bounds = gaps(starts, starts + probes).max(axis=0)
    distance, best = math.inf, 0
    for start in np.argsort(bounds, kind="stable"):
        if bounds[start] > distance:
            break
        distance, best = min((distance, best), (gaps(start, np.arange(start, len(values))).max(), start))
    return Tail(values[best:], counts[best:], float(alphas[best]))


def survival(x: Floats, xmin: Floats | float, alpha: Floats | float) -> Floats:
    """P(X ≥ x) under the power law: ζ(α, x) / ζ(α, xmin)."""
    share: Floats = (x / xmin) ** -alpha * scaled_zeta(alpha, x) / scaled_zeta(alpha, xmin)
    return share


def scaled_zeta(alpha: Floats | float, x: Floats | float) -> Floats:
    """x^α ζ(α, x) = Σ (1 + k/x)^−α, by the Euler-Maclaurin formula.

    SciPy's unscaled ζ underflows on steep tails, such as those of logs that cap their degrees.
    """
    first = sum((1 + k / x) ** -alpha for k in range(ZETA_TERMS))
    end = x + ZETA_TERMS
    rest = end / (alpha - 1) + 1 / 2 + alpha / (12 * end) - alpha * (alpha + 1) * (alpha + 2) / (720 * end**3)
    return np.asarray(first + (end / x) ** -alpha * rest)


def tail_numbers(tail: Tail | None) -> Numbers:
    numbers: Numbers = {
        "xmin": tail and int(tail.degrees[0]),
        "alpha": tail and tail.alpha,
        "size": tail and int(tail.counts.sum()),
        "span": tail and float(tail.degrees[-1] / tail.degrees[0]),
    }
    for name, rival in (("lognormal", lognormal_logs), ("exponential", exponential_logs)):
        z = tail and vuong(power_law_logs(tail) - rival(tail), tail.counts)
        numbers[f"{name}.z"] = z
        numbers[f"{name}.p"] = None if z is None else math.erfc(abs(z) / math.sqrt(2))
    return numbers


def vuong(log_ratios: Floats, counts: Ints) -> float | None:
    """√n × mean / standard deviation of the nodes' log-likelihood ratios (Vuong 1989).

    It is standard normal where the two laws are equally far from the truth.
    """
    mean = np.average(log_ratios, weights=counts)
    variance = np.average((log_ratios - mean) ** 2, weights=counts)
    return float(mean * math.sqrt(counts.sum() / variance)) if variance else None


def power_law_logs(tail: Tail) -> Floats:
    """ln p(x) at each degree of the tail."""
    xmin = tail.degrees[0]
    logs: Floats = -tail.alpha * np.log(tail.degrees / xmin) - np.log(scaled_zeta(tail.alpha, xmin))
    return logs


def exponential_logs(tail: Tail) -> Floats:
    """ln p(x) under the likeliest geometric law, p(x) = m^k / (1 + m)^(k + 1): k = x − xmin, with mean m."""
    excess = tail.degrees - tail.degrees[0]
    mean = np.average(excess, weights=tail.counts)
    logs: Floats = excess * math.log(mean) - (excess + 1) * math.log1p(mean)
    return logs


def lognormal_logs(tail: Tail) -> Floats:
    """ln p(x) under the likeliest lognormal, rounded to whole numbers and cut off below xmin."""
    lower, upper = (np.log((tail.degrees + half) / (tail.degrees[0] - 0.5)) for half in (-0.5, 0.5))
    scale = np.average(upper, weights=tail.counts)

    def logs(parameters: Floats) -> Floats:
        # ln x has the density exp(−slope t − (bend t)² / 2). As the law nears a power law these two stay
        # finite, while the usual mean and variance run off to infinity.
        slope, bend = parameters / scale
        from_lower, from_upper = (log_ndtr(-slope / bend - bend * edge) for edge in (lower, upper))
        with np.errstate(divide="ignore"):  # a trial that gives some degree no chance simply loses
            within: Floats = from_lower + np.log(-np.expm1(from_upper - from_lower))
        return within - float(from_lower[0])

    fit = minimize(
        lambda parameters: -np.average(logs(parameters), weights=tail.counts),
        x0=(0.5, 0.5),
        method="Nelder-Mead",
        bounds=((None, None), (0.01, None)),
        options={"xatol": 1e-7, "fatol": 1e-11},
    )
    return logs(fit.x)


def _likeliest_alphas(xmins: Floats, mean_logs: Floats) -> Floats:
    """For all tails at once, the α that minimises α mean(ln(x / xmin)) + ln(xmin^α ζ(α, xmin)).

    That is convex, so bisecting ln(α − 1) by the sign of its slope finds the minimum, however steep the tail.
    """
    log_excess = np.zeros(len(xmins))
    for step in 16 / 2.0 ** np.arange(36):
        alphas = 1 + np.exp(log_excess + np.array([[-1e-5], [1e-5]]))
        below, above = alphas * mean_logs + np.log(scaled_zeta(alphas, xmins))
        log_excess += np.where(above < below, step, -step)
    return 1 + np.exp(log_excess)
