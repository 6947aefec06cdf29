"""The degrees of one side of the graph: their spread, their inequality and their tail."""

import math
from dataclasses import dataclass

import numpy as np

from recgraph.findings import Numbers
from recgraph.findings.numbers import FEW_USERS, prefixed
from recgraph.graph.tails import Tail, fit_tail, survival, tail_numbers
from recgraph.stats.arrays import Floats, Ints
from recgraph.stats.gini import gini


@dataclass(frozen=True)
class Curve:
    x: Floats
    y: Floats


@dataclass(frozen=True)
class Side:
    """The degrees of the users or of the items. A curve has a point per distinct degree, so it is small."""

    numbers: Numbers
    ccdf: Curve  # the share of nodes with at least each degree
    trend: Curve | None  # the least-squares line through it
    power_law: Curve | None  # the fitted tail, on the same scale
    lorenz: Curve


def side_of(degrees: Ints) -> Side:
    ascending = np.sort(degrees)
    size, edges = len(ascending), int(ascending.sum())
    distinct, counts = np.unique(ascending, return_counts=True)
    line = ccdf_line(ascending)
    tail = fit_tail(distinct, counts)
    numbers: Numbers = {
        "min": int(distinct[0]),
        "median": float(np.median(ascending)),
        "mean": edges / size,
        "max": int(distinct[-1]),
        "dispersion": dispersion(ascending),
        "under_ten": int((ascending < FEW_USERS).sum()),
        "single_share": float((ascending == 1).mean()),
        "at_max_share": int(counts[-1]) / size,
        "ccdf_slope": line and line[0],
        "gini": gini(ascending),
        "bottom_half_share": int(ascending[: size // 2].sum()) / edges,
        "top_tenth_share": int(ascending[-math.ceil(size / 10) :].sum()) / edges,
    }
    x = distinct.astype(np.float64)
    nodes_below = np.cumulative_sum(counts, include_initial=True) / size
    return Side(
        numbers | prefixed("tail", tail_numbers(tail)),
        ccdf=Curve(x, 1 - nodes_below[:-1]),
        trend=line and Curve(x, np.exp(line[0] * np.log(x) + line[1])),
        power_law=tail and _fitted_ccdf(tail, size),
        lorenz=Curve(nodes_below, np.cumulative_sum(x * counts, include_initial=True) / edges),
    )


def ccdf_line(ascending: Ints) -> tuple[float, float] | None:
    """Slope and intercept, by least squares, of ln(1 − r/n) on ln d[r]. None without two distinct degrees.

    The slope describes the curve. It is not a power law's exponent, and it depends on the smallest degree.
    """
    if not len(ascending) or ascending[0] == ascending[-1]:
        return None
    x = np.log(ascending)
    y = np.log1p(-np.arange(len(x)) / len(x))
    centred = x - x.mean()
    slope = float((centred * y).sum() / (centred**2).sum())
    return slope, float(y.mean() - slope * x.mean())


def dispersion(ascending: Ints) -> float | None:
    """The variance of d − d[0], divided by m (1 + m), where m is its mean. A geometric law gives 1."""
    excess = ascending - ascending[0]
    mean = excess.mean()
    return float(excess.var() / (mean * (1 + mean))) if mean else None


def _fitted_ccdf(tail: Tail, nodes: int) -> Curve:
    return Curve(
        tail.degrees, tail.counts.sum() / nodes * survival(tail.degrees, tail.degrees[0], tail.alpha)
    )
