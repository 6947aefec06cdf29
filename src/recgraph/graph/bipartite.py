"""The graph as a whole: its size, its components, and which degrees its edges join."""

import math

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from recgraph.findings import Numbers
from recgraph.stats.arrays import Ints

EDGES_PER_BLOCK = 1_000_000


def graph_numbers(user_items: csr_array, user_degrees: Ints, item_degrees: Ints, events: int) -> Numbers:
    users, items, edges = len(user_degrees), len(item_degrees), int(user_items.nnz)
    user_components, item_components = components(user_items)
    user_counts = np.bincount(user_components)
    sizes = user_counts + np.bincount(item_components)
    return {
        "users": users,
        "items": items,
        "nodes": users + items,
        "edges": edges,
        "events": events,
        "repeat_share": (events - edges) / events,
        "density": edges / (users * items),
        "pairs_per_edge": users * items / edges,
        "components": len(sizes),
        "giant_share": int(sizes.max()) / (users + items),
        "giant_user_share": int(user_counts[sizes == sizes.max()].max()) / users,
        "lone_users": int((user_counts == 1).sum()),
        "assortativity": assortativity(user_items, user_degrees, item_degrees),
    }


def components(user_items: csr_array) -> tuple[Ints, Ints]:
    """The number of each user's and each item's connected component.

    Linking each of a user's items to that user's first item gives a graph of items alone, with the same
    components. Its links are taken a block at a time, and those inside a known component are dropped, so the
    whole graph is never copied.
    """
    starts, items = user_items.indptr, user_items.indices
    first_items = items[starts[:-1]]
    anchors = np.repeat(first_items, np.diff(starts))
    count = user_items.shape[1]
    labels = np.arange(count, dtype=np.int32)
    for start in range(0, len(items), EDGES_PER_BLOCK):
        block = slice(start, start + EDGES_PER_BLOCK)
        left, right = labels[anchors[block]], labels[items[block]]
        apart = left != right
        joins = coo_array((np.ones(apart.sum()), (left[apart], right[apart])), (count, count))
        count, merged = connected_components(joins, directed=False)
        labels = merged[labels]
    return labels[first_items], labels


def assortativity(user_items: csr_array, user_degrees: Ints, item_degrees: Ints) -> float | None:
    """Pearson's correlation of user degree and item degree over edges (Newman 2002).

    None where all the degrees of one side are equal.
    """
    # A node of degree d is at the end of d edges, so sums over edges are sums over nodes weighted by d.
    users = user_degrees - np.average(user_degrees, weights=user_degrees)
    items = item_degrees - np.average(item_degrees, weights=item_degrees)
    spread = math.sqrt((user_degrees * users**2).sum() * (item_degrees * items**2).sum())
    return float((users * (user_items @ items)).sum() / spread) if spread else None
