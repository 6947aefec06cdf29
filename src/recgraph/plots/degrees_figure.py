"""How activity and popularity are distributed: a log-log CCDF for each side of the graph."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from recgraph.findings import Claims
from recgraph.graph.degrees import Curve
from recgraph.graph.structure import Structure
from recgraph.plots.kit import marks
from recgraph.plots.kit.labels import Label, place_labels
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import SIDE_COLORS, theme
from recgraph.settings import Nouns
from recgraph.stats.arrays import Floats
from recgraph.text import brief, count, fixed, percent, upper_first


def degree_panels(structure: Structure, claims: Claims, nouns: Nouns) -> list[Panel]:
    """Give a panel for users and one for items."""
    if all(side.trend is None for side in structure.sides.values()):
        return []
    wording = {
        "users": (f"{upper_first(nouns.user)} activity", nouns.users, f"{nouns.items} per {nouns.user}"),
        "items": (f"{upper_first(nouns.item)} popularity", nouns.items, f"{nouns.users} per {nouns.item}"),
    }
    panels = []
    for name, (title, nodes, x_name) in wording.items():
        is_power_law = claims[f"{name}.power_law"] == "plausible"
        draw = partial(_draw, structure=structure, name=name, is_power_law=is_power_law)
        subtitle = f"Share of {nodes} with at least this many"
        panels.append(Panel(draw, title, subtitle, title_color=SIDE_COLORS[name], x_name=upper_first(x_name)))
    return panels


def _draw(axes: Axes, structure: Structure, name: str, is_power_law: bool) -> None:
    """Draw a side's curve and the lines fitted to it. The axes hold both sides, so that slopes compare."""
    curves = [side.ccdf for side in structure.sides.values()]
    axes.set(xscale="log", yscale="log")
    axes.set_xlim(min(ccdf.x[0] for ccdf in curves) / 1.25, max(ccdf.x[-1] for ccdf in curves) * 1.6)
    axes.set_ylim(min(ccdf.y[-1] for ccdf in curves) / 1.8, 1.5)
    marks.log_ticks(axes.xaxis, brief)
    marks.log_ticks(axes.yaxis, percent)

    side, color = structure.sides[name], SIDE_COLORS[name]
    numbers, ccdf = side.numbers, side.ccdf
    points = np.column_stack([ccdf.x, ccdf.y])
    axes.plot(ccdf.x, ccdf.y, color=color, linewidth=1, alpha=0.35)
    marks.dots(axes, points, color, 3.4, markevery=0.004)  # dots that are any closer would merge
    marks.dots(axes, points[-1], color, 7, rim="paper")
    lines = [points]
    labels = [Label(tuple(points[-1]), f"{'max' if side.trend else 'all have'} {count(ccdf.x[-1])}")]

    median = numbers["median"] or 0
    if median < ccdf.x[-1]:
        middle = median, float(_height_at(ccdf, median))
        marks.dots(axes, middle, theme("ink"), 6, rim="paper")
        labels.append(Label(middle, f"median {count(median)}"))
    if side.trend and len(line := _visible_part(axes, side.trend)) > 1:
        axes.plot(*line[[0, -1]].T, color=theme("muted"), linewidth=0.9, linestyle=marks.DASHED)
        lines.append(line)
        text = f"least-squares\nslope {fixed(numbers['ccdf_slope'], 2)}"
        labels.append(Label(tuple(_farthest_from_data(line, ccdf)), text, theme("muted")))
    if is_power_law and side.power_law and len(line := _visible_part(axes, side.power_law)) > 1:
        axes.plot(*line.T, color=theme("ink"), linewidth=1.3)
        lines.append(line)
        text = f"power law from {count(numbers['tail.xmin'])},\nexponent {fixed(numbers['tail.alpha'], 2)}"
        labels.append(Label(tuple(line[len(line) // 2]), text))
    place_labels(axes, labels, lines)


def _visible_part(axes: Axes, curve: Curve) -> Floats:
    """Give evenly spaced points on the part of a fitted curve that lies within the axes."""
    x = np.geomspace(curve.x[0], curve.x[-1], 80)
    y = _height_at(curve, x)
    low, high = axes.get_ylim()
    return np.column_stack([x, y])[(low <= y) & (y <= high)]


def _height_at(curve: Curve, x: Floats | float) -> Floats:
    """Give the curve's height between its points, where it is straight on log-log axes."""
    heights: Floats = np.exp(np.interp(np.log(x), np.log(curve.x), np.log(curve.y)))
    return heights


def _farthest_from_data(line: Floats, data: Curve) -> Floats:
    """Find the place on the line, short of its ends, that is farthest from the data."""
    inner = line[len(line) // 8 : len(line) - len(line) // 8]
    place: Floats = inner[np.abs(np.log(inner[:, 1] / _height_at(data, inner[:, 0]))).argmax()]
    return place
