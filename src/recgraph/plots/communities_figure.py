"""Whether normalising dissolves the clique: the neighbour graph under each similarity."""

import numpy as np

from recgraph.catalogue import SIMILARITY_LABELS
from recgraph.graph.neighbors import LINKS_PER_ITEM, NeighborGraph
from recgraph.graph.structure import HUBS, Structure
from recgraph.plots.kit.layout import force_layout
from recgraph.plots.kit.lettering import shorten_title
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel
from recgraph.plots.kit.style import GREY, INK, LINE_HEIGHT, MUTED, PAPER, SERIES, THIRD_WIDTH
from recgraph.stats.arrays import Bools, Floats, Ints
from recgraph.text import fixed, percent, upper_first

COLORS = (*SERIES, GREY)  # the last is for communities too small to be named, and for edges between any two
RADIUS = 138
CENTRE = THIRD_WIDTH / 2, HEADING_HEIGHT + RADIUS + 6
LEGEND_TOP = HEADING_HEIGHT + 2 * RADIUS + 30
ROW_HEIGHT = LINE_HEIGHT + 1
EDGES_PER_PATH = 600  # a translucent path does not darken where it crosses itself, but several do


def community_panels(structure: Structure) -> list[Panel]:
    graphs = structure.neighbors
    # With so few linked items, each links to all it can, whatever the similarity.
    if len(np.unique(graphs["counts"].edges)) <= LINKS_PER_ITEM + 1:
        return []
    height = LEGEND_TOP + ROW_HEIGHT * (max(len(graph.names) for graph in graphs.values()) + 2)
    return [_panel(name, graph, len(structure.hub_titles), height) for name, graph in graphs.items()]


def _panel(name: str, graph: NeighborGraph, hubs: int, height: int) -> Panel:
    title = f"{upper_first(SIMILARITY_LABELS[name])}: modularity {fixed(graph.numbers['modularity'], 2)}"
    subtitle = f"{percent(graph.numbers['hub_share'] or 0)} of links go to the top {hubs}"
    panel = Panel(THIRD_WIDTH, height, title, subtitle)
    groups = np.full(len(graph.in_links), len(SERIES))
    for group, members in enumerate(graph.communities[: len(graph.names)]):
        groups[members] = group
    linked, edges = np.unique(graph.edges, return_inverse=True)
    # Whole units keep ten thousand edges small in the page.
    points = np.round(RADIUS * force_layout(edges, len(linked))) + CENTRE
    _edges(panel, points[edges], groups[graph.edges])
    _nodes(panel, points, groups[linked], graph.in_links[linked], linked < HUBS)
    _legend(panel, graph, hubs)
    return panel


def _edges(panel: Panel, lines: Floats, end_groups: Ints) -> None:
    groups = np.where(end_groups[:, 0] == end_groups[:, 1], end_groups[:, 0], len(SERIES))
    opacity = min(0.6, 17 / len(lines) ** 0.5)
    for group, color in reversed(list(enumerate(COLORS))):
        chosen = lines[groups == group]
        paths = len(chosen) // EDGES_PER_PATH + 1
        for path in range(paths):
            panel.lines(chosen[path::paths], color, 0.4, opacity=opacity)


def _nodes(panel: Panel, points: Floats, groups: Ints, in_links: Ints, is_hub: Bools) -> None:
    """A dot's area grows with the links it receives."""
    diameters = np.round(np.sqrt(5 + in_links / 3) * max(1, (400 / len(points)) ** 0.25))
    for group, color in enumerate(COLORS):
        is_chosen = (groups == group) & ~is_hub
        for diameter in np.unique(diameters[is_chosen]):
            panel.dots(points[is_chosen & (diameters == diameter)], color, diameter)
    for hub in np.flatnonzero(is_hub):
        panel.dots(points[hub], COLORS[groups[hub]], diameters[hub], rim=INK)


def _legend(panel: Panel, graph: NeighborGraph, hubs: int) -> None:
    sizes = [len(members) for members in graph.communities]
    rows = list(zip(graph.names, sizes, SERIES, strict=False))
    if smaller := sizes[len(rows) :]:
        rows.append((f"in {len(smaller)} more communit{'ies' if smaller[1:] else 'y'}", sum(smaller), GREY))
    for row, (name, size, color) in enumerate(rows):
        y = LEGEND_TOP + ROW_HEIGHT * row
        panel.dots((MARGIN + 5, y), color, 8)
        panel.text(MARGIN + 40, y, f"{size:,}", MUTED, align="right")
        panel.text(MARGIN + 47, y, shorten_title(name, THIRD_WIDTH - MARGIN - 47, graph.names))
    y = LEGEND_TOP + ROW_HEIGHT * len(rows)
    panel.dots((MARGIN + 5, y), PAPER, 6, rim=INK)
    panel.text(MARGIN + 47, y, f"the top {hubs}", MUTED)
