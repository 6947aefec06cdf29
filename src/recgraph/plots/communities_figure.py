"""Whether normalising dissolves the clique: the neighbour graph under each similarity.

An item has the colour of its community under Jaccard in every panel, so that it can be followed across them.
"""

import numpy as np

from recgraph.catalogue import SIMILARITY_LABELS
from recgraph.graph.neighbors import LINKS_PER_ITEM, NeighborGraph
from recgraph.graph.structure import Structure
from recgraph.plots.kit.force_layout import force_layout
from recgraph.plots.kit.lettering import shorten, text_width
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel
from recgraph.plots.kit.style import GREY, INK, LINE_HEIGHT, MUTED, PAPER, SERIES, THIRD_WIDTH
from recgraph.settings import Nouns
from recgraph.stats.arrays import Bools, Floats, Ints
from recgraph.text import counted, fixed, percent, upper_first, with_article

COLORS = (*SERIES, GREY)
OTHER = len(SERIES)  # the group of items in no named community, and of edges between two groups
RADIUS = 138
CENTRE = THIRD_WIDTH / 2, HEADING_HEIGHT + RADIUS + 6
LEGEND_TOP = HEADING_HEIGHT + 2 * RADIUS + 30
ROW_HEIGHT = LINE_HEIGHT + 1
EDGES_PER_PATH = 600  # in SVG, a translucent path does not darken where it crosses itself, but several do


def community_panels(structure: Structure, nouns: Nouns) -> list[Panel]:
    """Draw the three graphs, each over a part of their common legend."""
    graphs = structure.neighbors
    # With so few linked items, each links to all it can, whatever the similarity.
    if len(np.unique(graphs["counts"].edges)) <= LINKS_PER_ITEM + 1:
        return []
    coloring = graphs["jaccard"]
    groups = np.full(len(coloring.in_links), OTHER)
    for group, members in enumerate(coloring.communities[: len(coloring.names)]):
        groups[members] = group

    hubs = len(structure.hub_titles)
    legend_rows = {"counts": 3, "jaccard": len(coloring.names) + 2, "lift": 2}
    panels = {name: _panel(name, graphs[name], groups, hubs, rows) for name, rows in legend_rows.items()}
    _explain_dots(panels["counts"], hubs, nouns)
    _explain_colors(panels["jaccard"], coloring, nouns)
    _explain_lines(panels["lift"])
    return list(panels.values())


def _panel(similarity: str, graph: NeighborGraph, groups: Ints, hubs: int, legend_rows: int) -> Panel:
    modularity = fixed(graph.numbers["modularity"], 2)
    title = f"{upper_first(SIMILARITY_LABELS[similarity])}: modularity {modularity}"
    subtitle = f"{percent(graph.numbers['hub_share'])} of links go to the top {hubs}"
    panel = Panel(THIRD_WIDTH, _legend_y(legend_rows), title, subtitle)
    linked, edges = np.unique(graph.edges, return_inverse=True)
    # Whole units keep ten thousand edges small in the page.
    points = np.round(RADIUS * force_layout(edges, len(linked))) + CENTRE
    _draw_edges(panel, points[edges], groups[graph.edges])
    _draw_nodes(panel, points, groups[linked], graph.in_links[linked], linked < hubs)
    return panel


def _draw_edges(panel: Panel, lines: Floats, end_groups: Ints) -> None:
    groups = np.where(end_groups[:, 0] == end_groups[:, 1], end_groups[:, 0], OTHER)
    opacity = min(0.6, 17 / len(lines) ** 0.5)
    for group, color in reversed(list(enumerate(COLORS))):
        chosen = lines[groups == group]
        paths = len(chosen) // EDGES_PER_PATH + 1
        for path in range(paths):
            panel.lines(chosen[path::paths], color, 0.4, opacity=opacity)


def _draw_nodes(panel: Panel, points: Floats, groups: Ints, in_links: Ints, is_hub: Bools) -> None:
    """Draw dots whose area grows with the links they receive, and larger where they are few."""
    diameters = np.round(np.sqrt(5 + in_links / 3) * max(1, (400 / len(points)) ** 0.25))
    for group, color in reversed(list(enumerate(COLORS))):
        is_chosen = (groups == group) & ~is_hub
        for diameter in np.unique(diameters[is_chosen]):
            panel.dots(points[is_chosen & (diameters == diameter)], color, diameter)
    for hub in np.flatnonzero(is_hub):
        panel.dots(points[hub], COLORS[groups[hub]], diameters[hub], rim=INK)


def _legend_y(row: int) -> int:
    return LEGEND_TOP + ROW_HEIGHT * row


def _explain_dots(panel: Panel, hubs: int, nouns: Nouns) -> None:
    panel.dots((MARGIN + 6, _legend_y(0)), GREY, 4)
    panel.dots((MARGIN + 6, _legend_y(1)), GREY, 10)
    panel.dots((MARGIN + 6, _legend_y(2)), PAPER, 6, rim=INK)
    meanings = with_article(nouns.item), "one that many link to", f"one of the top {hubs}"
    for row, meaning in enumerate(meanings):
        panel.text(MARGIN + 18, _legend_y(row), meaning, MUTED)


def _explain_colors(panel: Panel, graph: NeighborGraph, nouns: Nouns) -> None:
    panel.text(MARGIN, _legend_y(0), "Colour, in all three: community under Jaccard", MUTED)
    sizes = [len(members) for members in graph.communities]
    rows = list(zip(graph.names, sizes, SERIES, strict=False))
    if others := len(graph.in_links) - sum(sizes[: len(rows)]):
        rows.append(("all others", others, GREY))
    for row, (name, size, color) in enumerate(rows, 1):
        y = _legend_y(row)
        amount = shorten(counted(size, nouns.item, nouns.items), 90)
        panel.dots((MARGIN + 5, y), color, 8)
        panel.name(MARGIN + 15, y, name, THIRD_WIDTH - text_width(amount) - 30, graph.names)
        panel.text(THIRD_WIDTH - 6, y, amount, MUTED, align="right")


def _explain_lines(panel: Panel) -> None:
    meanings = {"a link within one colour": SERIES[0], "any other link": GREY}
    for row, (meaning, color) in enumerate(meanings.items()):
        y = _legend_y(row)
        panel.lines([(MARGIN + 14, y), (MARGIN + 28, y)], color)
        panel.text(MARGIN + 34, y, meaning, MUTED)
