"""Labels set beside the points they name, clear of the data and of one another.

Each label has the same spots to choose from, on rings around its point. An array of spots has a row for each.
A label is nearer its own point than any other, or has a leader to it. Places are in units, with y upward.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from recgraph.plots.kit import marks
from recgraph.plots.kit.lettering import text_width, wrapped
from recgraph.plots.kit.panel import fit_to_panel
from recgraph.plots.kit.style import LINE_HEIGHT, theme, unit
from recgraph.stats.arrays import Bools, Floats

WIDEST = 140
CLEARANCE = 5  # by which a label with no leader is nearer its own point than any other
SPACING = 6, 4  # across and down, or two labels would read as one
LEADER_FROM = 12  # a label farther than this from its point is joined to it by a line

RINGS = 7, 11, 17, 24, 32, 42, 54, 68, 85, 110, 150, 200
ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
DISTANCES = np.repeat(RINGS, len(ANGLES))
DIRECTIONS = np.tile(np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]), (len(RINGS), 1))
# From the end of the leader to the label's centre, in halves of the label's width and height.
SIDES = np.clip(2.5 * DIRECTIONS, -1, 1)
ALIGNS = {1: "left", 0: "center", -1: "right"}

# What a spot costs, on the scale of its distance from the point.
ON_GRID_LINE, BY_OTHER_POINT, COVERING_DATA, CROSSING_LABEL, FORBIDDEN = 3, 30, 70, 250, 1e6
GOOD_ENOUGH, TRIES = 40, 6


@dataclass(frozen=True)
class Label:
    point: tuple[float, float]  # in the data's coordinates
    text: str  # it is broken at each line feed, and where it is too wide
    color: Any = None
    is_minor: bool = False  # then it yields to the others, and is left out where it has no good spot


class _Spots:
    """Where a label could go, and what each spot would cost if there were no other labels."""

    def __init__(self, axes: Axes, label: Label, points: Floats, ink: Floats) -> None:
        self.label, self.point = label, _in_units(axes, label.point)
        self.text = "\n".join(wrapped(part, WIDEST) for part in label.text.split("\n"))
        self.half_size = np.array([text_width(self.text), LINE_HEIGHT * len(self.text.split("\n"))]) / 2
        tips = self.point + DIRECTIONS * DISTANCES[:, np.newaxis]
        self.centres = tips + SIDES * self.half_size
        self.leaders = np.linspace(self.point, tips, 9)[1:]  # a few points on each spot's leader

        others = np.delete(points, np.hypot(*(points - self.point).T).argmin(), axis=0)
        gaps = (np.abs(self.centres[:, np.newaxis] - others) - self.half_size).clip(min=0)
        nearest_other = np.linalg.norm(gaps, axis=-1).min(axis=1, initial=np.inf)
        is_ambiguous = (DISTANCES < LEADER_FROM) & (nearest_other < DISTANCES + CLEARANCE)
        is_touched = _within(self.leaders, others, np.full(2, CLEARANCE - 1)).any(axis=0)  # by the leader
        low, high = axes.bbox.get_points() / unit() + [self.half_size, -self.half_size]
        grid = _in_units(axes, [(label.point[0], tick) for tick in axes.get_yticks()])[:, 1]
        self.costs = (
            DISTANCES
            + 2 * np.abs(DIRECTIONS[:, 1])  # text reads best beside its point
            + ON_GRID_LINE * (np.abs(self.centres[:, [1]] - grid) < self.half_size[1] - 2).any(axis=1)
            + BY_OTHER_POINT * (nearest_other < 2 * CLEARANCE)
            + COVERING_DATA * np.sqrt(_within(self.centres, ink, self.half_size + 2).sum(axis=1))
            + COVERING_DATA * is_touched.sum(axis=1)
            + FORBIDDEN * (is_ambiguous | ((self.centres < low) | (self.centres > high)).any(axis=1))
        )

    def clashes(self, other: "_Spots", spot: int) -> Floats:
        """Give what each spot costs besides, once another label has taken that spot of its own."""
        centre = other.centres[[spot]]
        overlaps = _within(self.centres, centre, other.half_size + self.half_size + SPACING)[:, 0]
        crosses = _within(self.leaders, centre, other.half_size).any(axis=(0, 2))
        is_crossed = _within(self.centres, other.leaders[:, spot], self.half_size + 1).any(axis=1)
        leaders_meet = _within(self.leaders, other.leaders[2:, spot], np.full(2, 2.5)).any(axis=(0, 2))
        return FORBIDDEN * overlaps + CROSSING_LABEL * (crosses | is_crossed) + COVERING_DATA * leaders_meet


def place_labels(axes: Axes, labels: Sequence[Label], lines: Iterable[ArrayLike]) -> None:
    """Write labels on finished Axes, clear of those `lines`.

    Each in turn takes its cheapest spot. Where one fares badly, all choose again, with that one first.
    """
    fit_to_panel(axes)
    points = _in_units(axes, [label.point for label in labels])
    ink = np.concatenate([points, *(_points_along(_in_units(axes, line)) for line in lines)])
    queue = [_Spots(axes, label, points, ink) for label in labels]
    tries = []
    for _ in range(TRIES):
        chosen: dict[_Spots, int] = {}
        losses = {}
        for spots in sorted(queue, key=lambda spots: spots.label.is_minor):
            costs = spots.costs + sum(spots.clashes(other, spot) for other, spot in chosen.items())
            if not spots.label.is_minor:
                losses[spots] = costs.min() - spots.costs.min()
            if not spots.label.is_minor or costs.min() <= GOOD_ENOUGH:
                chosen[spots] = int(costs.argmin())
        tries.append((sum(losses.values()), chosen))
        if max(losses.values(), default=0) <= GOOD_ENOUGH / 2:
            break
        queue.sort(key=lambda spots: losses.get(spots) != max(losses.values()))
    for spots, spot in min(tries, key=lambda each: each[0])[1].items():
        _write(axes, spots, spot)


def _write(axes: Axes, spots: _Spots, spot: int) -> None:
    """Write each line of a label aligned toward its point, so that it stays as near in a narrower font."""
    label, side = spots.label, round(SIDES[spot, 0])
    corner = spots.centres[spot] + spots.half_size * (-side, 1) - spots.point
    style = {"color": label.color, "ha": ALIGNS[side], "va": "center_baseline", "annotation_clip": False}
    for row, line in enumerate(spots.text.split("\n")):
        x, y = unit() * (corner - (0, LINE_HEIGHT * (row + 0.5)))
        axes.annotate(line, label.point, (x, y), textcoords="offset points", **style)
    if DISTANCES[spot] > LEADER_FROM:
        leader = unit() * (spots.point + np.outer([4, DISTANCES[spot] - 1.5], DIRECTIONS[spot]))
        marks.segments(axes, axes.transData.inverted().transform(leader), theme("muted"), 0.6)


def _in_units(axes: Axes, data: ArrayLike) -> Floats:
    return np.asarray(axes.transData.transform(data) / unit())


def _within(places: Floats, others: Floats, reach: Floats) -> Bools:
    """Tell, for each place and each of the others, whether they are within `reach` both across and down."""
    across, down = (np.abs(places[..., [axis]] - others[:, axis]) < reach[axis] for axis in (0, 1))
    return np.asarray(across & down)


def _points_along(line: Floats) -> Floats:
    """Give points a few units apart along a line."""
    lengths = np.cumulative_sum(np.hypot(*np.diff(line, axis=0).T), include_initial=True)
    stops = np.linspace(0, lengths[-1], int(lengths[-1] / 6) + 2)
    return np.column_stack([np.interp(stops, lengths, line[:, axis]) for axis in (0, 1)])
