"""Labels set beside the points they name, clear of the data and of one another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from recgraph.plots.kit.chart import Chart
from recgraph.plots.kit.lettering import shorten, text_width
from recgraph.plots.kit.style import INK, LINE_HEIGHT, MUTED
from recgraph.stats.arrays import Bools, Floats

WIDEST = 140
SAME_PLACE = 6  # points nearer than this are one to the eye, and should share a label
DISTANCES = np.array([7, 11, 17, 24, 32, 42, 54, 68, 85, 105, 130, 160, 200])
DIRECTIONS = np.exp(-2j * np.pi * np.arange(24) / 24)
LEADER_FROM = 12  # a label farther than this from its point is joined to it by a line
# What a place costs, on the scale of its distance from the point.
ON_GRID_LINE, COVERING_DATA, CROSSING_LABEL, FORBIDDEN = 3, 70, 250, 1e6


@dataclass(frozen=True)
class Label:
    point: Floats
    lines: tuple[str, ...]
    color: str = INK
    is_minor: bool = False  # then it yields to the others, and is left out where it has no clear place


def place_labels(chart: Chart, labels: Sequence[Label], marks: Iterable[Floats]) -> None:
    """Give each label in turn the cheapest place on rings around its point.

    `marks` are the lines, each of n × 2 points, that labels should not cover.
    """
    points = np.array([label.point for label in labels]).reshape(-1, 2)
    avoided = np.concatenate([points, *map(_samples, marks)])
    directions = np.tile(np.column_stack([DIRECTIONS.real, DIRECTIONS.imag]), (len(DISTANCES), 1))
    distances = np.repeat(DISTANCES, len(DIRECTIONS))
    centres, halves = np.empty((0, 2)), np.empty((0, 2))
    for label in sorted(labels, key=lambda label: label.is_minor):
        lines = [shorten(line, WIDEST) for line in label.lines]
        half = np.array([max(map(text_width, lines)), LINE_HEIGHT * len(lines)]) / 2
        tips = label.point + directions * distances[:, np.newaxis]
        sides = np.clip(2.5 * directions, -1, 1)  # puts the tip on the label's nearest edge or corner
        places = tips + sides * half
        leaders = np.linspace(label.point, tips, 24)[1:]

        outside = (places - half < (chart.left, chart.top - 8)) | (
            places + half > (chart.panel.width, chart.bottom)
        )
        covered = _near(places, avoided, half + 2).sum(axis=-1)
        rivals = points[np.hypot(*(points - label.point).T) >= SAME_PLACE]
        costs = (
            distances
            + 2 * np.abs(directions[:, 1])  # text reads best beside its point
            + ON_GRID_LINE * (np.abs(places[:, [1]] - chart.grid) < half[1] - 2).any(axis=1)
            + COVERING_DATA * (np.sqrt(covered) + _near(places, rivals, half + 7).any(axis=-1) / 4)
            + COVERING_DATA * _near(leaders, rivals, np.array([3, 3])).any(axis=(0, 2))
            + CROSSING_LABEL * _near(leaders, centres, halves).any(axis=(0, 2))
            + FORBIDDEN * (outside.any(axis=1) + _near(places, centres, halves + half + (3, 0)).sum(axis=-1))
        )
        best = costs.argmin()
        if label.is_minor and costs[best] > COVERING_DATA:
            continue

        centres, halves = np.vstack([centres, places[best]]), np.vstack([halves, half])
        if distances[best] > LEADER_FROM:
            leader = np.array([label.point + 5 * directions[best], tips[best] - 1.5 * directions[best]])
            chart.panel.lines(leader, MUTED, 0.6)
            avoided = np.concatenate([avoided, _samples(leader)])
        _write(chart, lines, label.color, places[best], half, sides[best, 0])


def spread(heights: Floats, low: float, high: float) -> Floats:
    """Heights a line apart, in the same order and near the given ones, between `low` and `high`."""
    order = np.argsort(heights, kind="stable")
    steps = LINE_HEIGHT * np.arange(len(heights))
    slack = heights[order] - steps
    # Halfway between pushing crowded labels all down and all up.
    level = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    spaced: Floats = (np.clip(level, low, high - steps[-1]) + steps)[np.argsort(order)]
    return spaced


def _write(chart: Chart, lines: list[str], color: str, centre: Floats, half: Floats, side: float) -> None:
    """Align text toward its point, so that it stays as near in a narrower font."""
    edge = round(side)
    for row, line in enumerate(lines):
        y = centre[1] - half[1] + LINE_HEIGHT * (row + 0.5)
        chart.panel.text(centre[0] - edge * half[0], y, line, color, align=("center", "left", "right")[edge])


def _near(places: Floats, others: Floats, reach: Floats) -> Bools:
    """For each place and each of the others, whether they are within `reach` both across and down."""
    across, down = (np.abs(places[..., [axis]] - others[:, axis]) < reach[..., axis] for axis in (0, 1))
    return across & down


def _samples(line: Floats) -> Floats:
    """Points a few units apart along a line."""
    lengths = np.cumulative_sum(np.hypot(*np.diff(line, axis=0).T), include_initial=True)
    stops = np.linspace(0, lengths[-1], int(lengths[-1] / 4) + 2)
    return np.column_stack([np.interp(stops, lengths, line[:, axis]) for axis in (0, 1)])
