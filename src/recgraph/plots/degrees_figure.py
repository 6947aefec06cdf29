"""How activity and popularity are distributed: a log-log CCDF for each side of the graph."""

import numpy as np

from recgraph.findings import Claims
from recgraph.graph.degrees import Curve, Side
from recgraph.graph.structure import Structure
from recgraph.plots.kit.chart import Chart, log_axis
from recgraph.plots.kit.labels import Label, place_labels
from recgraph.plots.kit.panel import Panel, thinned
from recgraph.plots.kit.style import HALF_WIDTH, INK, MUTED, SIDE_COLORS
from recgraph.settings import Nouns
from recgraph.stats.arrays import Floats
from recgraph.text import count, fixed, percent, upper_first


def degree_panels(structure: Structure, claims: Claims, nouns: Nouns) -> list[Panel]:
    """Draw a panel for users and one for items."""
    if all(side.trend is None for side in structure.sides.values()):
        return []
    wording = {
        "users": (f"{upper_first(nouns.user)} activity", nouns.users, f"{nouns.items} per {nouns.user}"),
        "items": (f"{upper_first(nouns.item)} popularity", nouns.items, f"{nouns.users} per {nouns.item}"),
    }
    # Both panels have the same axes, so that equal slopes look equal.
    curves = [side.ccdf for side in structure.sides.values()]
    x = log_axis(min(ccdf.x[0] for ccdf in curves) / 1.25, max(ccdf.x[-1] for ccdf in curves) * 1.6)
    y = log_axis(min(ccdf.y[-1] for ccdf in curves) / 1.8, 1.5, percent)
    panels = []
    for name, side in structure.sides.items():
        title, nodes, x_name = wording[name]
        panel = Panel(HALF_WIDTH, 310, title, f"Share of {nodes} with at least this many", SIDE_COLORS[name])
        is_power_law = claims[f"{name}.power_law"] == "plausible"
        _draw(Chart(panel, x, y, upper_first(x_name)), side, SIDE_COLORS[name], is_power_law)
        panels.append(panel)
    return panels


def _draw(chart: Chart, side: Side, color: str, is_power_law: bool) -> None:
    """Draw a side's curve, its median and maximum, and the lines that were fitted to it."""
    panel, numbers = chart.panel, side.numbers
    points = chart.at(side.ccdf.x, side.ccdf.y)
    panel.lines(thinned(points), color, 1, opacity=0.35)
    panel.dots(thinned(points), color, 3.4)
    panel.marker(points[-1], color, 6)
    marks = [points]
    labels = [Label(points[-1], (f"{'max' if side.trend else 'all have'} {count(side.ccdf.x[-1])}",))]

    median = numbers["median"] or 0
    if median < side.ccdf.x[-1]:
        middle = chart.at(median, _height_at(side.ccdf, median))
        panel.marker(middle, INK, 5)
        labels.append(Label(middle, (f"median {count(median)}",)))
    if side.trend and len(line := _visible_part(chart, side.trend)) > 1:
        panel.dashes(line[0], line[-1], MUTED)
        marks.append(line)
        slope = f"slope {fixed(numbers['ccdf_slope'], 2)}"
        labels.append(Label(_farthest_from_data(line, points), ("straight fit,", slope), MUTED))
    if is_power_law and side.power_law and len(line := _visible_part(chart, side.power_law)) > 1:
        panel.lines(line, INK, 1.3)
        marks.append(line)
        start, exponent = count(numbers["tail.xmin"]), fixed(numbers["tail.alpha"], 2)
        labels.append(Label(line[len(line) // 2], (f"power law from {start},", f"exponent {exponent}")))
    place_labels(chart, labels, marks)


def _visible_part(chart: Chart, curve: Curve) -> Floats:
    """Give evenly spaced points on the part of a fitted curve that lies within the chart."""
    x = np.geomspace(curve.x[0], curve.x[-1], 80)
    y = _height_at(curve, x)
    is_inside = (chart.y.low <= y) & (y <= chart.y.high)
    return chart.at(x[is_inside], y[is_inside])


def _height_at(curve: Curve, x: Floats | float) -> Floats:
    """Give the curve's height between its points, where it is straight on log-log axes."""
    heights: Floats = np.exp(np.interp(np.log(x), np.log(curve.x), np.log(curve.y)))
    return heights


def _farthest_from_data(line: Floats, points: Floats) -> Floats:
    """Find the place on the line, short of its ends, that is farthest from the data."""
    inner = line[len(line) // 8 : len(line) - len(line) // 8]
    gaps = np.abs(inner[:, 1] - np.interp(inner[:, 0], points[:, 0], points[:, 1]))
    place: Floats = inner[gaps.argmax()]
    return place
