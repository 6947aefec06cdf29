"""How unequally edges are shared: a Lorenz curve for each side of the graph."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from recgraph.graph.degrees import Side
from recgraph.graph.structure import Structure
from recgraph.plots.kit import marks
from recgraph.plots.kit.labels import Label, place_labels
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import SIDE_COLORS, theme
from recgraph.settings import Nouns
from recgraph.text import fixed, percent, upper_first

MOST_POINTS = 150  # of a curve, evenly spaced along it


def lorenz_panels(structure: Structure, nouns: Nouns) -> list[Panel]:
    """Give a panel for users and one for items."""
    if not any(side.numbers["gini"] for side in structure.sides.values()):
        return []
    has_repeats = structure.numbers["graph.repeat_share"]  # then an edge is not one interaction
    subtitle = f"Cumulative share of {'edges' if has_repeats else nouns.interactions}"
    panels = []
    for name, nodes, quality in (("users", nouns.users, "active"), ("items", nouns.items, "popular")):
        side, color = structure.sides[name], SIDE_COLORS[name]
        draw = partial(_draw, side=side, color=color)
        x_name = f"Share of {nodes}, least {quality} first"
        title = f"{upper_first(nodes)}: Gini {fixed(side.numbers['gini'], 3)}"
        panels.append(Panel(draw, title, subtitle, height=318, title_color=color, x_name=x_name))
    return panels


def _draw(axes: Axes, side: Side, color: str) -> None:
    axes.set(xlim=(0, 1), ylim=(0, 1))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_ticks(np.linspace(0, 1, 5))
        axis.set_major_formatter(PercentFormatter(1))
    x, y = side.lorenz.x, side.lorenz.y
    kept = np.unique(np.searchsorted((x + y)[:-1], np.linspace(0, 2, MOST_POINTS)))
    x, y = x[kept], y[kept]
    axes.fill(x, y, color=color, alpha=0.13, linewidth=0)
    axes.plot([0, 1], [0, 1], color=theme("muted"), linewidth=0.9, linestyle=marks.DASHED)
    axes.plot(x, y, color=color, linewidth=2.2, solid_capstyle="butt", clip_on=False)

    labels = []
    bottom, top = side.numbers["bottom_half_share"] or 0, side.numbers["top_tenth_share"] or 0
    for group, share, height in (("the top tenth", top, 1 - top), ("the bottom half", bottom, bottom)):
        if 0 < share < 1:
            point = float(np.interp(height, y, x)), height
            marks.dots(axes, point, color, 8, rim="paper")
            labels.append(Label(point, f"{group}\nhas {percent(share)}"))
    labels.append(Label((0.55, 0.55), "all equal", theme("muted")))
    place_labels(axes, labels, [np.column_stack([x, y]), [(0, 0), (1, 1)]])
