"""Whether normalising dissolves the clique: the neighbour graph under each similarity.

An item has the colour of its community under Jaccard in every panel, so that it can be followed across them.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from recgraph.catalogue import SIMILARITY_LABELS
from recgraph.graph.neighbors import LINKS_PER_ITEM, NeighborGraph
from recgraph.graph.structure import Structure
from recgraph.plots.kit import marks
from recgraph.plots.kit.force_layout import force_layout
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import BLUE, GREY, SERIES, THIRD_WIDTH
from recgraph.settings import Nouns
from recgraph.stats.arrays import Bools, Floats, Ints
from recgraph.text import counted, fixed, percent, upper_first, with_article

COLORS = (*SERIES, GREY)
OTHER = len(SERIES)  # the group of items in no named community, and of edges between two groups
RADIUS, HEIGHT = 138, 290
EDGES_PER_PATH = 600  # a translucent path does not darken where it crosses itself, but several do


def community_panels(structure: Structure, nouns: Nouns) -> list[Panel]:
    """Give the three graphs, each over a part of their common legend."""
    graphs = structure.neighbors
    # With so few linked items, each links to all it can, whatever the similarity.
    if len(np.unique(graphs["counts"].edges)) <= LINKS_PER_ITEM + 1:
        return []
    coloring, hubs = graphs["jaccard"], len(structure.hub_titles)
    groups = np.full(len(coloring.in_links), OTHER)
    for group, members in enumerate(coloring.communities[: len(coloring.names)]):
        groups[members] = group

    names = dict(enumerate(coloring.names)) | {OTHER: "all others"}
    communities = {"Communities under Jaccard:": marks.dot_key("none")}
    for group, size in zip(*np.unique(groups, return_counts=True), strict=True):
        amount = counted(size, nouns.item, nouns.items)
        communities[f"{amount}: {names[group]}"] = marks.dot_key(COLORS[group], 8)
    nodes = {
        with_article(nouns.item): marks.dot_key(GREY, 4),
        "one that many link to": marks.dot_key(GREY, 10),
        f"one of the top {hubs}": {"marker": "o", "fillstyle": "none", "linestyle": ""},
    }
    links = {"a link within one colour": {"color": BLUE}, "any other link": {"color": GREY}}
    legends: dict[str, Any] = {"counts": nodes, "jaccard": communities, "lift": links}
    return [_panel(name, graphs[name], groups, hubs, legend) for name, legend in legends.items()]


def _panel(similarity: str, graph: NeighborGraph, groups: Ints, hubs: int, legend: dict[str, Any]) -> Panel:
    linked, edges = np.unique(graph.edges, return_inverse=True)
    # Whole units keep ten thousand edges small in the page.
    points = np.round(RADIUS * force_layout(edges, len(linked))) + np.array([THIRD_WIDTH, HEIGHT]) / 2

    def draw(axes: Axes) -> None:
        marks.diagram(axes)
        _draw_edges(axes, points[edges], groups[graph.edges])
        _draw_nodes(axes, points, groups[linked], graph.in_links[linked], linked < hubs)

    title = (
        f"{upper_first(SIMILARITY_LABELS[similarity])}: modularity {fixed(graph.numbers['modularity'], 2)}"
    )
    subtitle = f"{percent(graph.numbers['hub_share'])} of links go to the top {hubs}"
    return Panel(draw, title, subtitle, HEIGHT, THIRD_WIDTH, legend=legend, legend_columns=1)


def _draw_edges(axes: Axes, lines: Floats, end_groups: Ints) -> None:
    groups = np.where(end_groups[:, 0] == end_groups[:, 1], end_groups[:, 0], OTHER)
    alpha = min(0.6, 17 / len(lines) ** 0.5)
    for group, color in reversed(list(enumerate(COLORS))):
        chosen = lines[groups == group]
        paths = len(chosen) // EDGES_PER_PATH + 1
        for path in range(paths):
            marks.segments(axes, chosen[path::paths], color, 0.4, alpha=alpha)


def _draw_nodes(axes: Axes, points: Floats, groups: Ints, in_links: Ints, is_hub: Bools) -> None:
    """Draw dots whose area grows with the links they receive, and larger where they are few."""
    diameters = np.round(np.sqrt(5 + in_links / 3) * max(1, (400 / len(points)) ** 0.25))
    # As a very short line with round ends, a dot takes a fifth of a marker's room in the page.
    stubs = points[:, np.newaxis] + [(0, 0), (0.1, 0)]
    for group, color in reversed(list(enumerate(COLORS))):
        is_chosen = (groups == group) & ~is_hub
        for diameter in np.unique(diameters[is_chosen]):
            marks.segments(
                axes, stubs[is_chosen & (diameters == diameter)], color, diameter, capstyle="round"
            )
    for hub in np.flatnonzero(is_hub):
        marks.dots(axes, points[hub], COLORS[groups[hub]], diameters[hub] + 1, rim="ink")
