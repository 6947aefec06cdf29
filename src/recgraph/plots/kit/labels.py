"""Labels set beside the points they name, clear of the data and of one another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from recgraph.plots.kit.chart import Chart
from recgraph.plots.kit.lettering import shorten, text_width
from recgraph.plots.kit.panel import Align
from recgraph.plots.kit.style import INK, LINE_HEIGHT, MUTED
from recgraph.stats.arrays import Bools, Floats

WIDEST = 140
SAME_PLACE = 8  # points nearer than this are one to the eye, and should share a label
# A label is tried on rings around its point: the near ones first, and the far ones only if none is clear.
NEAR_RINGS, FAR_RINGS = (7, 11, 17, 24), (32, 42, 54, 68, 85, 105, 130, 160, 200)
ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
DIRECTIONS = np.column_stack([np.cos(ANGLES), -np.sin(ANGLES)])
SPACING = 6, 4  # across and down, or two labels would read as one
LEADER_FROM = 12  # a label farther than this from its point is joined to it by a line
# What a place costs, on the scale of its distance from the point.
ON_GRID_LINE, BESIDE_OTHER_POINT, COVERING_DATA, CROSSING_LABEL, FORBIDDEN = 3, 30, 70, 250, 1e6


@dataclass(frozen=True)
class Label:
    point: Floats
    lines: tuple[str, ...]
    color: str = INK
    is_minor: bool = False  # then it yields to the others, and is left out where it has no clear place


@dataclass(frozen=True)
class _Place:
    cost: float
    distance: float  # from the point to the nearest edge of the label
    direction: Floats
    centre: Floats


class _Obstacles:
    """What the next label must keep clear of."""

    def __init__(self, points: Floats, marks: Iterable[Floats]) -> None:
        self.points = points  # that have labels
        self.ink = np.concatenate([points, *map(_points_along, marks)])
        # Of the labels placed so far.
        self.centres, self.half_sizes = np.empty((0, 2)), np.empty((0, 2))


def place_labels(chart: Chart, labels: Sequence[Label], marks: Iterable[Floats]) -> None:
    """Write each label in turn at the cheapest place around its point.

    `marks` are the lines, each of n × 2 points, that labels should not cover.
    """
    obstacles = _Obstacles(np.array([label.point for label in labels]).reshape(-1, 2), marks)
    for label in sorted(labels, key=lambda label: label.is_minor):
        width = min(WIDEST, max(map(text_width, label.lines)))
        half_size = np.array([width, LINE_HEIGHT * len(label.lines)]) / 2
        place = _cheapest(chart, label.point, half_size, NEAR_RINGS, obstacles)
        if place.cost > FAR_RINGS[0] and not label.is_minor:
            far_place = _cheapest(chart, label.point, half_size, FAR_RINGS, obstacles)
            place = min(place, far_place, key=lambda place: place.cost)
        if label.is_minor and place.cost > COVERING_DATA:
            continue

        _write(chart, label, place, half_size)
        obstacles.centres = np.vstack([obstacles.centres, place.centre])
        obstacles.half_sizes = np.vstack([obstacles.half_sizes, half_size])
        if place.distance > LEADER_FROM:
            leader = label.point + np.outer([5, place.distance - 1.5], place.direction)
            chart.panel.lines(leader, MUTED, 0.6)
            obstacles.ink = np.concatenate([obstacles.ink, _points_along(leader)])


def _cheapest(
    chart: Chart, point: Floats, half_size: Floats, rings: tuple[int, ...], obstacles: _Obstacles
) -> _Place:
    """Find the best place on those rings. Each array here has a row for each place tried."""
    directions = np.tile(DIRECTIONS, (len(rings), 1))
    distances = np.repeat(rings, len(DIRECTIONS))
    tips = point + directions * distances[:, np.newaxis]
    centres = tips + _sides(directions) * half_size
    leaders = np.linspace(point, tips, max(rings) // 8 + 4)[1:]  # a few points on each
    other_points = obstacles.points[np.hypot(*(obstacles.points - point).T) >= SAME_PLACE]

    starts_outside = centres - half_size < (chart.left, chart.top - 8)
    ends_outside = centres + half_size > (chart.panel.width, chart.bottom)
    labels_covered = _within(centres, obstacles.centres, obstacles.half_sizes + half_size + SPACING)
    costs = (
        distances
        + 2 * np.abs(directions[:, 1])  # text reads best beside its point
        + ON_GRID_LINE * (np.abs(centres[:, [1]] - chart.grid) < half_size[1] - 2).any(axis=1)
        + BESIDE_OTHER_POINT * _within(centres, other_points, half_size + 7).any(axis=1)
        + COVERING_DATA * np.sqrt(_within(centres, obstacles.ink, half_size + 2).sum(axis=1))
        + COVERING_DATA * _within(leaders, other_points, np.array([3, 3])).any(axis=(0, 2))
        + CROSSING_LABEL * _within(leaders, obstacles.centres, obstacles.half_sizes).any(axis=(0, 2))
        + FORBIDDEN * ((starts_outside | ends_outside).any(axis=1) + labels_covered.sum(axis=1))
    )
    best = costs.argmin()
    return _Place(costs[best], distances[best], directions[best], centres[best])


def _sides(directions: Floats) -> Floats:
    """Give the way from a label's nearest edge or corner to its centre, in halves of its width and height."""
    sides: Floats = np.clip(2.5 * directions, -1, 1)
    return sides


def _write(chart: Chart, label: Label, place: _Place, half_size: Floats) -> None:
    """Write a label aligned toward its point, so that it stays as near in a narrower font."""
    aligns: dict[int, Align] = {1: "left", 0: "center", -1: "right"}
    side = round(_sides(place.direction)[0])
    x, top = place.centre[0] - side * half_size[0], place.centre[1] - half_size[1]
    for row, line in enumerate(label.lines):
        y = top + LINE_HEIGHT * (row + 0.5)
        chart.panel.text(x, y, shorten(line, WIDEST), label.color, align=aligns[side], short_for=line)


def _within(places: Floats, others: Floats, reach: Floats) -> Bools:
    """Tell, for each place and each of the others, whether they are within `reach` both across and down."""
    across = np.abs(places[..., [0]] - others[:, 0]) < reach[..., 0]
    down = np.abs(places[..., [1]] - others[:, 1]) < reach[..., 1]
    return across & down


def _points_along(line: Floats) -> Floats:
    """Give points a few units apart along a line."""
    lengths = np.cumulative_sum(np.hypot(*np.diff(line, axis=0).T), include_initial=True)
    stops = np.linspace(0, lengths[-1], int(lengths[-1] / 4) + 2)
    return np.column_stack([np.interp(stops, lengths, line[:, axis]) for axis in (0, 1)])
