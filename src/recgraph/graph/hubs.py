"""The few most popular items: which of their pairs stand out, and how near they are to a clique."""

import itertools

import numpy as np

from recgraph.findings import Numbers
from recgraph.findings.numbers import CLOSE_SHARE
from recgraph.graph.projection import COMPARED, Projection
from recgraph.stats.arrays import Floats

STRONGEST_PAIRS = 10


def strongest_pairs(similarity: Floats) -> list[tuple[int, int]]:
    """The ten or fewer most similar pairs, as ranks by popularity. Ties go to the more popular pair."""
    rows, columns = np.nonzero(np.triu(similarity))
    order = np.argsort(-similarity[rows, columns], kind="stable")[:STRONGEST_PAIRS]
    return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))


def pair_values(matrix: Floats) -> Floats:
    """One entry of a symmetric matrix for each pair of different items."""
    return matrix[np.triu_indices(len(matrix), 1)]


def contrast_numbers(top: Projection) -> Numbers:
    """How much the similarities vary among these items, and whether they single out the same pairs."""
    by_counts, by_lift = (set(strongest_pairs(top.similarity(name))) for name in ("counts", "lift"))
    numbers: Numbers = {
        "size": len(top.items),
        "strongest_pairs": len(by_counts),
        "same_strongest_pairs": len(by_counts & by_lift),
    }
    for name in COMPARED:
        values = pair_values(top.similarity(name))
        largest = values.max(initial=0)
        numbers[f"{name}.span"] = float(largest / values.min()) if largest and values.min() else None
        numbers[f"{name}.at_max"] = int((values == largest).sum()) if largest else 0
    return numbers


def clique_numbers(top: Projection) -> Numbers:
    shared = pair_values(top.shared).astype(np.int64)
    threshold = round_threshold(float(np.median(shared)) / 2) if len(shared) else None
    edges = shared[shared > (threshold or 0)].tolist()
    return {
        "size": len(top.items),
        "pairs": len(shared),
        "threshold": threshold,
        "edges": len(edges),
        "weakest": min(edges, default=None),
        "strongest": max(edges, default=None),
        "close_pairs": int((pair_values(top.similarity("inclusion")) >= CLOSE_SHARE).sum()),
    }


def round_threshold(limit: float) -> int:
    """The largest of 0, 1, 2, 5, 10, 20, 50, ... that is not above the limit."""
    rounds = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return max(itertools.takewhile(lambda value: value <= limit, rounds), default=0)
