"""Neighbour graphs: each popular item linked to those most like it, and the communities that result."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from graspologic_native import leiden_csr
from scipy.sparse import csr_array

from recgraph.data.interactions import Interactions
from recgraph.findings import Numbers
from recgraph.graph.projection import Projection
from recgraph.stats.arrays import Floats, Ints

LINKS_PER_ITEM = 10
NAMED_COMMUNITIES = 6
LEIDEN_ROUNDS = 3
# A genre can name a community if this share of the members have it, and it is this much commoner there.
GENRE_SHARE = 1 / 3
GENRE_LIFT = 1.5


@dataclass(frozen=True)
class NeighborGraph:
    """Popular items linked to their nearest. Node 0 is the most popular item, node 1 the next, and so on."""

    numbers: Numbers
    edges: Ints  # edges × 2: the undirected union of the links
    in_links: Ints  # how many items link to each node
    communities: tuple[Ints, ...]  # the nodes of each that has two or more, largest first
    names: tuple[str, ...]  # of the first few communities


def neighbor_graph(
    log: Interactions, top: Projection, similarity: str, hubs: int, seed: int
) -> NeighborGraph:
    """Link each of the `top` items to its nearest. The first `hubs` of them count as hubs."""
    sources, targets = nearest_links(top.similarity(similarity), top.items)
    size = len(top.items)
    pairs = np.unique(np.minimum(sources, targets) * size + np.maximum(sources, targets))
    edges = np.column_stack(np.divmod(pairs, size))
    communities = communities_of(edges, seed)
    numbers: Numbers = {
        "links": len(targets),
        "hub_share": float((targets < hubs).mean()) if len(targets) else None,
        "communities": len(communities),
        "modularity": modularity(edges, communities),
    }
    names = community_names(log, top.items, communities[:NAMED_COMMUNITIES])
    return NeighborGraph(numbers, edges, np.bincount(targets, minlength=size), communities, names)


def nearest_links(similarity: Floats, items: Ints) -> tuple[Ints, Ints]:
    """The rows and columns of each row's ten greatest positive entries, ties to the lower item number."""
    last = max(len(items) - LINKS_PER_ITEM, 0)
    floors = np.partition(similarity, last, axis=1)[:, [last]]
    rows, columns = np.nonzero((similarity >= floors) & (similarity > 0))
    columns = columns[np.lexsort((items[columns], -similarity[rows, columns], rows))]
    is_kept = np.arange(len(rows)) - np.searchsorted(rows, rows) < LINKS_PER_ITEM
    return rows[is_kept], columns[is_kept]


def communities_of(edges: Ints, seed: int) -> tuple[Ints, ...]:
    """Find communities by the Leiden method (Traag, Waltman and van Eck 2019). The largest comes first."""
    if not len(edges):
        return ()
    size = int(edges.max()) + 1
    links = csr_array((np.ones(edges.size), (edges.ravel(), edges[:, ::-1].ravel())), (size, size))
    starts, neighbors = links.indptr.astype(np.int64), links.indices.astype(np.int32)
    _, community_of = leiden_csr(starts, neighbors, links.data, size, iterations=LEIDEN_ROUNDS, seed=seed)
    members = defaultdict(list)
    for node in np.unique(edges).tolist():
        members[community_of[node]].append(node)
    largest_first = sorted(members.values(), key=len, reverse=True)
    return tuple(np.array(nodes) for nodes in largest_first if len(nodes) > 1)


def modularity(edges: Ints, communities: tuple[Ints, ...]) -> float | None:
    """Σ over communities of (share of edges inside) − (share of edge ends)² (Newman and Girvan 2004)."""
    if not len(edges):
        return None
    ends_inside = (np.isin(edges, nodes) for nodes in communities)
    return float(sum(inside.all(axis=1).mean() - inside.mean() ** 2 for inside in ends_inside))


def community_names(log: Interactions, items: Ints, communities: tuple[Ints, ...]) -> tuple[str, ...]:
    """Name each community by its distinctive genres or, failing that, its most popular title or its place."""
    overall = _genre_shares(log, items)
    names: list[str] = []
    for nodes in communities:
        # Rank the genres by their terms in the Kullback-Leibler divergence, which favours those that are
        # common in the community and rare overall.
        distinctive = sorted(
            (-share * math.log(share / overall[genre]), genre)
            for genre, share in _genre_shares(log, items[nodes]).items()
            if share >= max(GENRE_SHARE, GENRE_LIFT * overall[genre])
        )
        genres = "/".join(sorted(genre for _, genre in distinctive[:2]))
        leader = int(items[nodes[0]])
        around = f"around {log.label(leader)}" if log.has_name(leader) else ""
        choices = (genres, around, f"community {len(names) + 1}")
        names.append(next(name for name in choices if name and name not in names))
    return tuple(names)


def _genre_shares(log: Interactions, items: Ints) -> dict[str, float]:
    counts = Counter(genre for item in items.tolist() for genre in log.genres.get(item, ()))
    return {genre: count / len(items) for genre, count in counts.items()}
