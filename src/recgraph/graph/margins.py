"""How far the graph's headline numbers would move if other users had come, by the jackknife.

Users are taken to arrive independently, so that their count varies too. The variance of any number is then
at most, on average, the sum over users of the squared change that leaving one out makes. This is the
Efron-Stein inequality, in its form for a Poisson sample. For a sum over users it is an equality.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from scipy.sparse import csr_array
from scipy.special import ndtri

from recgraph.findings import Numbers
from recgraph.findings.numbers import CONFIDENCE
from recgraph.stats.arrays import Floats, Ints

EDGES_PER_BLOCK = 1_000_000


@dataclass(frozen=True)
class _Totals:
    """What the headlines are made of, for one graph or for an array of graphs.

    A side's spread is the sum of |dᵢ − dⱼ| over its pairs of nodes.
    """

    users: float | Floats
    items: float | Floats
    edges: float | Floats
    user_spread: float | Floats
    item_spread: float | Floats

    def headlines(self) -> dict[str, float | Floats]:
        return {
            "graph.users": self.users,
            "graph.items": self.items,
            "graph.edges": self.edges,
            "graph.density": self.edges / (self.users * self.items),
            "users.gini": self.user_spread / (self.users * self.edges),
            "items.gini": self.item_spread / (self.items * self.edges),
        }


def headline_margins(user_items: csr_array, user_degrees: Ints, item_degrees: Ints) -> Numbers:
    """Half the 95% interval of the counts, the density and both Ginis. A single user gives none."""
    whole = _Totals(
        users=len(user_degrees),
        items=len(item_degrees),
        edges=float(user_degrees.sum()),
        user_spread=_distances(user_degrees)[user_degrees].sum() / 2,
        item_spread=_distances(item_degrees)[item_degrees].sum() / 2,
    )
    values = whole.headlines()
    if len(user_degrees) == 1:
        return {f"{key}_margin": None for key in values}

    # If every item has two or more users, leaving one user out never changes the number of items, and its
    # margin would be 0. Yet a rare item can always come or go, so the change from one more item counts too.
    with_another_item = replace(whole, items=whole.items + 1, item_spread=whole.item_spread + whole.edges)
    without_each_user = _without_each_user(whole, user_items, user_degrees, item_degrees)
    variances = dict.fromkeys(values, 0.0)
    for variant in chain([with_another_item], without_each_user):
        for key, value in variant.headlines().items():
            variances[key] += float(np.sum((value - values[key]) ** 2))
    quantile = float(ndtri((1 + CONFIDENCE) / 2))
    return {f"{key}_margin": quantile * math.sqrt(variance) for key, variance in variances.items()}


def _without_each_user(
    whole: _Totals, user_items: csr_array, user_degrees: Ints, item_degrees: Ints
) -> Iterator[_Totals]:
    """The totals of the graph without each of its users, a block of users at a time.

    An item that loses an edge comes one nearer to each item of lower degree, and goes one further from the
    rest. But two items of the same user keep their distance. Where their degrees differ the two steps
    cancel, so only the user's items of equal degree need a correction.
    """
    distinct, groups, sizes = np.unique(item_degrees, return_inverse=True, return_counts=True)
    users, items = user_items.shape
    has_degree = csr_array((np.ones(items), groups.astype(np.int32), np.arange(items + 1, dtype=np.int32)))
    items_below = np.cumsum(sizes) - sizes
    steps = (items - items_below) - items_below
    user_distances = _distances(user_degrees)

    users_per_block = max(EDGES_PER_BLOCK * users // user_items.nnz, 1)
    for start in range(0, users, users_per_block):
        block = slice(start, start + users_per_block)
        degrees = user_degrees[block]
        edges_left = whole.edges - degrees.astype(np.float64)
        held = user_items[block] @ has_degree  # how many items of each degree each user has
        lost_items, moved = held @ (distinct == 1), held @ steps
        held.data **= 2  # now, how many ordered pairs of them
        yield _Totals(
            users=np.full(len(degrees), whole.users - 1),
            items=whole.items - lost_items,
            edges=edges_left,
            user_spread=whole.user_spread - user_distances[degrees],
            # An item that is left with no user drops out, and with it its distance from every other.
            item_spread=whole.item_spread + moved - held.sum(axis=1) - lost_items * edges_left,
        )


def _distances(degrees: Ints) -> Floats:
    """For each d up to the largest degree, the sum of |d − dᵢ| over the nodes."""
    counts = np.bincount(degrees).astype(np.float64)
    values = np.arange(len(counts))
    nodes_up_to, edges_up_to = np.cumsum(counts), np.cumsum(counts * values)
    distances: Floats = values * (2 * nodes_up_to - len(degrees)) + edges_up_to[-1] - 2 * edges_up_to
    return distances
