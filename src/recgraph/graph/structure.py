"""`Structure`: everything that is measured on the graph itself, before any model runs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.findings import Numbers, Titles
from recgraph.graph.bipartite import graph_numbers
from recgraph.graph.degrees import Side, ccdf_line, side_of
from recgraph.graph.hubs import clique_numbers, contrast_numbers, strongest_pairs
from recgraph.graph.neighbors import LINKS_PER_ITEM, NeighborGraph, neighbor_graph
from recgraph.graph.projection import COMPARED, Projection, nearest_items, project
from recgraph.numbers import prefixed
from recgraph.stats.arrays import Floats, row_lengths

HEATMAP_ITEMS = 15
HUBS = 20
NEIGHBOR_GRAPH_ITEMS = 1000
NEAREST_ITEMS = 5


@dataclass(frozen=True)
class Structure:
    """The numbers that docs/graph.md defines, and what their figures need. It is small on any log."""

    numbers: Numbers
    titles: Titles
    sides: dict[str, Side]  # "users" and "items"
    hubs: Projection
    hub_titles: tuple[str, ...]
    heatmaps: dict[str, Floats]  # by similarity, among the first of the hubs
    neighbors: dict[str, NeighborGraph]  # by similarity


def structure_of(log: Interactions, seed: int) -> Structure:
    def labels(items: Iterable[int]) -> tuple[str, ...]:
        return tuple(log.label(int(item)) for item in items)

    user_items = log.user_items
    user_degrees = row_lengths(user_items).astype(np.int64)
    item_degrees = np.bincount(user_items.indices)
    sides = {"users": side_of(user_degrees), "items": side_of(item_degrees)}
    matched_line = ccdf_line(np.sort(item_degrees[item_degrees >= user_degrees.min()]))

    popular = project(user_items, np.argsort(-item_degrees, kind="stable")[:NEIGHBOR_GRAPH_ITEMS])
    top15, top20 = popular.top(HEATMAP_ITEMS), popular.top(HUBS)
    heatmaps = {name: top15.similarity(name) for name in COMPARED}
    nearest = nearest_items(user_items, item_degrees, popular.items[0], NEAREST_ITEMS)
    neighbors = {name: neighbor_graph(log, popular, name, HUBS, seed) for name in COMPARED}

    sections: dict[str, Numbers] = {
        "graph": graph_numbers(user_items, user_degrees, item_degrees, len(log.users)),
        "users": sides["users"].numbers,
        "items": {
            **sides["items"].numbers,
            "at_max": int((item_degrees == item_degrees.max()).sum()),
            "ccdf_slope_matched": matched_line and matched_line[0],
        },
        "top15": contrast_numbers(top15),
        "top20": clique_numbers(top20),
        "neighbors": {"size": len(popular.items), "per_item": min(LINKS_PER_ITEM, len(popular.items) - 1)},
    }
    titles = {"items.most_popular": labels(popular.items[:1])}
    for name in COMPARED:
        degrees = item_degrees[nearest[name]]
        sections[f"nearest.{name}"] = {"median_degree": float(np.median(degrees)) if len(degrees) else None}
        sections[f"neighbors.{name}"] = neighbors[name].numbers
        strongest = next(iter(strongest_pairs(heatmaps[name])), ())
        titles[f"top15.{name}.strongest"] = labels(top15.items[place] for place in strongest)
        titles[f"nearest.{name}"] = labels(nearest[name])
        titles[f"neighbors.{name}.communities"] = neighbors[name].names
    numbers: Numbers = {}
    for prefix, part in sections.items():
        numbers |= prefixed(prefix, part)
    return Structure(numbers, titles, sides, top20, labels(top20.items), heatmaps, neighbors)
