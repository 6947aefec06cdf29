"""`Structure`: everything that is measured on the graph itself, before any model runs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recgraph.data.interactions import Interactions
from recgraph.findings import Numbers, Titles
from recgraph.findings.numbers import prefixed
from recgraph.graph.bipartite import assortativity, graph_numbers
from recgraph.graph.crawlers import crawlers_in
from recgraph.graph.dates import date_numbers
from recgraph.graph.degrees import Side, ccdf_line, side_of
from recgraph.graph.hubs import clique_numbers, contrast_numbers, strongest_pairs
from recgraph.graph.margins import headline_margins
from recgraph.graph.neighbors import LINKS_PER_ITEM, NeighborGraph, neighbor_graph
from recgraph.graph.projection import COMPARED, Projection, nearest_items, project
from recgraph.stats.arrays import Floats, Ints, counts_of, greatest_first, row_lengths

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


class Network(NamedTuple):
    """The edges that the item network rests on, which are all but those of crawlers."""

    user_items: csr_array
    item_degrees: Ints
    popular: Projection


def network_of(log: Interactions) -> Network:
    is_crawler = crawlers_in(log)
    user_items = log.user_items[~is_crawler] if is_crawler.any() else log.user_items
    degrees = counts_of(user_items.indices, log.shape[1])
    return Network(user_items, degrees, _popular(user_items, degrees))


def structure_of(log: Interactions, seed: int) -> Structure:
    """Measure the graph. Crawlers count in its size and degrees, and are left out of its item network."""

    def labels(items: Iterable[int]) -> tuple[str, ...]:
        return tuple(log.label(int(item)) for item in items)

    user_items = log.user_items
    user_degrees = row_lengths(user_items).astype(np.int64)
    item_degrees = counts_of(user_items.indices, log.shape[1])
    sides = {"users": side_of(user_degrees), "items": side_of(item_degrees)}
    matched_line = ccdf_line(np.sort(item_degrees[item_degrees >= user_degrees.min()]))

    network, network_degrees, popular = network_of(log)
    favourite = int(item_degrees.argmax())
    top15, top20 = popular.top(HEATMAP_ITEMS), popular.top(HUBS)
    heatmaps = {name: top15.similarity(name) for name in COMPARED}
    nearest = nearest_items(network, network_degrees, favourite, NEAREST_ITEMS)
    neighbors = {name: neighbor_graph(log, popular, name, HUBS, seed) for name in COMPARED}

    sections: dict[str, Numbers] = {
        "graph": graph_numbers(user_items, user_degrees, item_degrees, len(log.users)),
        "users": sides["users"].numbers,
        "items": {
            **sides["items"].numbers,
            "titled": _named_count(log),
            "by_rank": log.ranked_count,
            "at_max": int((item_degrees == item_degrees.max()).sum()),
            "ccdf_slope_matched": matched_line and matched_line[0],
        },
        "top15": contrast_numbers(top15),
        "top20": clique_numbers(top20),
        "neighbors": {"size": len(popular.items), "per_item": min(LINKS_PER_ITEM, len(popular.items) - 1)},
    }
    titles = {"items.most_popular": labels([favourite])}
    for name in COMPARED:
        degrees = network_degrees[nearest[name].items]
        median = float(np.median(degrees)) if len(degrees) else None
        sections[f"nearest.{name}"] = {"median_degree": median, "tied": nearest[name].tied}
        sections[f"neighbors.{name}"] = neighbors[name].numbers
        strongest = next(iter(strongest_pairs(heatmaps[name])), ())
        titles[f"top15.{name}.strongest"] = labels(top15.items[place] for place in strongest)
        titles[f"nearest.{name}"] = labels(nearest[name].items)
        titles[f"neighbors.{name}.communities"] = neighbors[name].names
    numbers = date_numbers(log) | headline_margins(user_items, user_degrees, item_degrees)
    for prefix, part in sections.items():
        numbers |= prefixed(prefix, part)
    return Structure(numbers, titles, sides, top20, labels(top20.items), heatmaps, neighbors)


def signature_of(log: Interactions, seed: int) -> Numbers:
    """The few of those numbers by which a log is compared with its shuffled twin."""
    user_items = log.user_items
    user_degrees = row_lengths(user_items).astype(np.int64)
    item_degrees = counts_of(user_items.indices, log.shape[1])
    popular = _popular(user_items, item_degrees)
    clique, jaccard = clique_numbers(popular.top(HUBS)), neighbor_graph(log, popular, "jaccard", HUBS, seed)
    return {
        "graph.assortativity": assortativity(user_items, user_degrees, item_degrees),
        "top20.pairs": clique["pairs"],
        "top20.close_pairs": clique["close_pairs"],
        "neighbors.jaccard.modularity": jaccard.numbers["modularity"],
    }


def _named_count(log: Interactions) -> int:
    """How many items have a name. Where all ids are numbers, only those with a title need a look."""
    items = log.titles if "".join(log.item_ids.tolist()).isdecimal() else range(log.shape[1])
    return sum(map(log.has_name, items))


def _popular(user_items: csr_array, degrees: Ints) -> Projection:
    """Project the graph on its most popular items."""
    return project(user_items, greatest_first(degrees)[:NEIGHBOR_GRAPH_ITEMS])
