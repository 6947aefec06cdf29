"""Labels set beside the points they name, clear of the data and of one another.

Each label has the same spots to choose from, on rings around its point. An array of spots has a row for each.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from recgraph.plots.kit.chart import Chart
from recgraph.plots.kit.lettering import shorten, text_width
from recgraph.plots.kit.panel import Align, Panel
from recgraph.plots.kit.style import INK, LINE_HEIGHT, MUTED
from recgraph.stats.arrays import Bools, Floats

WIDEST = 140
SAME_PLACE = 8  # points nearer than this are one to the eye, and should share a label
SPACING = 6, 4  # across and down, or two labels would read as one
LEADER_FROM = 12  # a label farther than this from its point is joined to it by a line
MOST_TRIES = 6

RINGS = 7, 11, 17, 24, 32, 42, 54, 68, 85, 110, 150, 200
ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
DISTANCES = np.repeat(RINGS, len(ANGLES))
DIRECTIONS = np.tile(np.column_stack([np.cos(ANGLES), -np.sin(ANGLES)]), (len(RINGS), 1))
# From the end of the leader to the label's centre, in halves of the label's width and height.
SIDES = np.clip(2.5 * DIRECTIONS, -1, 1)
ALIGNS: dict[int, Align] = {1: "left", 0: "center", -1: "right"}

# What a spot costs, on the scale of its distance from the point.
ON_GRID_LINE, BY_OTHER_POINT, COVERING_DATA, CROSSING_LABEL, FORBIDDEN = 3, 30, 70, 250, 1e6
GOOD_ENOUGH = 40


@dataclass(frozen=True)
class Label:
    point: Floats
    lines: tuple[str, ...]
    color: str = INK
    is_minor: bool = False  # then it yields to the others, and is left out where it has no good spot


@dataclass(frozen=True, eq=False)
class _Spots:
    """Where a label could go, and what that would cost if there were no other labels."""

    label: Label
    half_size: Floats
    centres: Floats
    leaders: Floats  # a few points on each spot's leader
    costs: Floats


@dataclass(frozen=True)
class _Choice:
    spots: _Spots
    index: int
    cost: float


def place_labels(chart: Chart, labels: Sequence[Label], marks: Iterable[Floats]) -> None:
    """Write the labels on a chart. `marks` are the lines, each of n × 2 points, that they should not cover.

    Each in turn takes its cheapest spot. Where one fares badly, all choose again, with that one first.
    """
    points = np.array([label.point for label in labels]).reshape(-1, 2)
    ink = np.concatenate([points, *map(_points_along, marks)])
    every = [_spots_for(label, chart, points, ink) for label in labels]
    queue = [spots for spots in every if not spots.label.is_minor]

    tries = []
    for _ in range(MOST_TRIES):
        chosen: list[_Choice] = []
        for spots in queue:
            chosen.append(_cheapest(spots, chosen))
        tries.append(chosen)
        if all(choice.cost <= GOOD_ENOUGH for choice in chosen):
            break
        worst = max(chosen, key=lambda choice: choice.cost - choice.spots.costs.min()).spots
        queue.sort(key=lambda spots: spots is not worst)
    best = min(tries, key=lambda chosen: sum(choice.cost for choice in chosen))

    for spots in every:
        if spots.label.is_minor and (choice := _cheapest(spots, best)).cost <= GOOD_ENOUGH:
            best.append(choice)
    for choice in best:
        _write(chart.panel, choice)


def _spots_for(label: Label, chart: Chart, points: Floats, ink: Floats) -> _Spots:
    width = min(WIDEST, max(map(text_width, label.lines)))
    half_size = np.array([width, LINE_HEIGHT * len(label.lines)]) / 2
    tips = label.point + DIRECTIONS * DISTANCES[:, np.newaxis]
    centres = tips + SIDES * half_size
    others = points[np.hypot(*(points - label.point).T) >= SAME_PLACE]

    starts_outside = centres - half_size < (chart.left, chart.top - 8)
    ends_outside = centres + half_size > (chart.panel.width, chart.bottom)
    is_by_other = _within(centres, others, half_size + SAME_PLACE).any(axis=1)
    costs = (
        DISTANCES
        + 2 * np.abs(DIRECTIONS[:, 1])  # text reads best beside its point
        + ON_GRID_LINE * (np.abs(centres[:, [1]] - chart.grid) < half_size[1] - 2).any(axis=1)
        + BY_OTHER_POINT * is_by_other
        + COVERING_DATA * np.sqrt(_within(centres, ink, half_size + 2).sum(axis=1))
        + COVERING_DATA * _leader_touches(others - label.point).any(axis=1)
        + FORBIDDEN * (starts_outside | ends_outside).any(axis=1)
    )
    return _Spots(label, half_size, centres, np.linspace(label.point, tips, 9)[1:], costs)


def _cheapest(spots: _Spots, chosen: list[_Choice]) -> _Choice:
    """Choose a label's spot, given those that other labels have taken."""
    costs = spots.costs
    if chosen:
        centres = np.array([other.spots.centres[other.index] for other in chosen])
        half_sizes = np.array([other.spots.half_size for other in chosen])
        leaders = np.concatenate([other.spots.leaders[:, other.index] for other in chosen])
        costs = (
            costs
            + FORBIDDEN * _within(spots.centres, centres, half_sizes + spots.half_size + SPACING).sum(axis=1)
            + CROSSING_LABEL * _within(spots.leaders, centres, half_sizes).any(axis=(0, 2))
            + CROSSING_LABEL * _within(spots.centres, leaders, spots.half_size + 1).any(axis=1)
        )
    return _Choice(spots, int(costs.argmin()), costs.min())


def _write(panel: Panel, choice: _Choice) -> None:
    """Write a label aligned toward its point, so that it stays as near in a narrower font."""
    label, half_size, spot = choice.spots.label, choice.spots.half_size, choice.index
    side = round(SIDES[spot, 0])
    x, top = choice.spots.centres[spot] - half_size * (side, 1)
    for row, line in enumerate(label.lines):
        y = top + LINE_HEIGHT * (row + 0.5)
        panel.text(x, y, shorten(line, WIDEST), label.color, align=ALIGNS[side], short_for=line)
    if DISTANCES[spot] > LEADER_FROM:
        panel.lines(label.point + np.outer([5, DISTANCES[spot] - 1.5], DIRECTIONS[spot]), MUTED, 0.6)


def _within(places: Floats, others: Floats, reach: Floats) -> Bools:
    """Tell, for each place and each of the others, whether they are within `reach` both across and down."""
    across = np.abs(places[..., [0]] - others[:, 0]) < reach[..., 0]
    down = np.abs(places[..., [1]] - others[:, 1]) < reach[..., 1]
    return across & down


def _leader_touches(offsets: Floats) -> Bools:
    """Tell, for each spot and each point at those offsets from the label's, whether the leader meets it."""
    along = DIRECTIONS[:, [0]] * offsets[:, 0] + DIRECTIONS[:, [1]] * offsets[:, 1]
    aside = DIRECTIONS[:, [0]] * offsets[:, 1] - DIRECTIONS[:, [1]] * offsets[:, 0]
    touches: Bools = (along > 0) & (along < DISTANCES[:, np.newaxis]) & (np.abs(aside) < SAME_PLACE / 2 + 1)
    return touches


def _points_along(line: Floats) -> Floats:
    """Give points a few units apart along a line."""
    lengths = np.cumulative_sum(np.hypot(*np.diff(line, axis=0).T), include_initial=True)
    stops = np.linspace(0, lengths[-1], int(lengths[-1] / 6) + 2)
    return np.column_stack([np.interp(stops, lengths, line[:, axis]) for axis in (0, 1)])
