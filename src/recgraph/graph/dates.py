"""When a log's events took place, and how often users came back to an item."""

import math

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.data.spelling.times import DAY
from recgraph.findings import Numbers
from recgraph.stats.arrays import Floats


def date_numbers(log: Interactions) -> Numbers:
    """The first and last dates, and those between which most events lie, in whole seconds since 1970.

    Times that count from the log's own start have only a span.
    """
    keys = "dates.first", "dates.most_from", "dates.most_to", "dates.last"
    numbers: Numbers = dict.fromkeys((*keys, "dates.span", "graph.comeback_share"))
    if log.times is None:
        return numbers
    first, last = float(log.times.min()), float(log.times.max())
    numbers["dates.span"] = math.ceil(last - first)
    if log.times_are_dates:
        numbers |= dict(zip(keys, map(math.floor, (first, *usual_span(log.times), last)), strict=True))
        numbers["graph.comeback_share"] = comeback_share(log)
    return numbers


def usual_span(times: Floats) -> tuple[float, float]:
    """The first and last times but for a hundredth at each end, so that stray dates cannot move them."""
    strays = len(times) // 100
    times = np.partition(times, strays)  # NumPy is several times as quick with one place at a time
    first = float(times[strays])
    times.partition(-1 - strays)
    return first, float(times[-1 - strays])


def comeback_share(log: Interactions) -> float:
    """The share of edges whose pair recurs on a later day, with the same kind of event, within one file."""
    assert log.times is not None
    repeats = np.flatnonzero(log.whole_edges(~log.starts_edge))
    if not len(repeats):
        return 0.0
    edges = np.cumsum(log.starts_edge[repeats])
    alike = [edges, *(values[repeats] for values in (log.kinds, log.in_test_file) if values is not None)]
    order = np.lexsort(alike[::-1])  # it keeps each run in the order of time
    is_same_run = np.all([np.diff(values[order].astype(np.int64)) == 0 for values in alike], axis=0)
    is_comeback = is_same_run & (np.diff(log.times[repeats][order] // DAY) > 0)
    return len(np.unique(edges[order][1:][is_comeback])) / int(log.user_items.nnz)
