"""How unequally edges are shared: a Lorenz curve for each side of the graph."""

import numpy as np

from recgraph.graph.degrees import Side
from recgraph.graph.structure import Structure
from recgraph.plots.kit.chart import Axis, Chart
from recgraph.plots.kit.labels import Label, place_labels
from recgraph.plots.kit.panel import Panel, thinned
from recgraph.plots.kit.style import HALF_WIDTH, MUTED, SIDE_COLORS
from recgraph.settings import Nouns
from recgraph.text import fixed, percent, upper_first

SHARES = Axis(0, 1, {quarter / 4: percent(quarter / 4) for quarter in range(5)})


def lorenz_panels(structure: Structure, nouns: Nouns) -> list[Panel]:
    """Draw a panel for users and one for items."""
    if not any(side.numbers["gini"] for side in structure.sides.values()):
        return []
    has_repeats = structure.numbers["graph.repeat_share"]  # then an edge is not one interaction
    edges = "edges" if has_repeats else nouns.interactions
    return [
        _panel(structure.sides["users"], SIDE_COLORS["users"], nouns.users, "least active first", edges),
        _panel(structure.sides["items"], SIDE_COLORS["items"], nouns.items, "least popular first", edges),
    ]


def _panel(side: Side, color: str, nodes: str, order: str, edges: str) -> Panel:
    title = f"{upper_first(nodes)}: Gini {fixed(side.numbers['gini'], 3)}"
    panel = Panel(HALF_WIDTH, 360, title, f"Cumulative share of {edges}", color)
    chart = Chart(panel, SHARES, SHARES, f"Share of {nodes}, {order}")
    curve = thinned(chart.at(side.lorenz.x, side.lorenz.y), spacing=6)
    diagonal = chart.at([0, 1], [0, 1])
    panel.areas(curve, color, opacity=0.13)
    panel.dashes(diagonal[0], diagonal[1], MUTED)
    panel.lines(curve, color, 2.2)

    labels = []
    bottom, top = side.numbers["bottom_half_share"] or 0, side.numbers["top_tenth_share"] or 0
    for group, share, height in (("the top tenth", top, 1 - top), ("the bottom half", bottom, bottom)):
        if 0 < share < 1:
            point = chart.at(np.interp(height, side.lorenz.y, side.lorenz.x), height)
            panel.marker(point, color)
            labels.append(Label(point, (group, f"has {percent(share)}")))
    place_labels(chart, [*labels, Label(chart.at(0.55, 0.55), ("all equal",), MUTED)], [curve, diagonal])
    return panel
