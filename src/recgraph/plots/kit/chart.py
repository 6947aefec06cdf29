"""`Chart`: a pair of axes on a panel, and the mapping from data to its units."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator
from numpy.typing import ArrayLike

from recgraph.numbers import CONFIDENCE
from recgraph.plots.kit.lettering import text_width
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel
from recgraph.plots.kit.style import MUTED, RULE
from recgraph.stats.arrays import Floats
from recgraph.text import brief, percent

FOOT_HEIGHT = 44
INTERVAL_NOTE = f"with its {percent(CONFIDENCE)} interval"


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: dict[float, str]
    is_log: bool = False

    def fractions(self, values: ArrayLike) -> Floats:
        scale = np.log if self.is_log else np.asarray
        fractions: Floats = (scale(values) - scale(self.low)) / (scale(self.high) - scale(self.low))
        return fractions


def linear_axis(largest: float, write: Callable[[float], str] = brief) -> Axis:
    """From 0, with a little room at both ends for marks that lie on them."""
    high = 1.06 * largest
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(0, high)
    return Axis(-0.03 * high, high, {tick: write(tick) for tick in ticks if tick <= high})


def log_axis(low: float, high: float, write: Callable[[float], str] = brief) -> Axis:
    steps = (1,) if high / low > 150 else (1, 2, 5) if high / low > 5 else (1, 2, 3, 4, 6, 8)
    ticks = LogLocator(subs=steps, numticks=12).tick_values(low, high)
    return Axis(low, high, {tick: write(tick) for tick in ticks if low <= tick <= high}, is_log=True)


class Chart:
    """The panel's subtitle names the y axis, so that no text is turned on its side."""

    def __init__(self, panel: Panel, x: Axis, y: Axis, x_name: str, right_margin: float = 18) -> None:
        self.panel, self.x, self.y = panel, x, y
        self.left = MARGIN + 6 + max(map(text_width, y.ticks.values()))
        self.right = panel.width - right_margin
        self.top, self.bottom = HEADING_HEIGHT + 2, panel.height - FOOT_HEIGHT

        self.grid = self.at(x.low, list(y.ticks))[:, 1]
        panel.lines([[(self.left, height), (self.right, height)] for height in self.grid], RULE, 0.6)
        for height, label in zip(self.grid, y.ticks.values(), strict=True):
            panel.text(self.left - 6, height, label, MUTED, align="right")

        feet = self.at(list(x.ticks), y.low)
        baseline = [(self.left, self.bottom), (self.right, self.bottom)]
        panel.lines(
            [baseline, *([(along, self.bottom), (along, self.bottom + 4)] for along, _ in feet)], MUTED, 0.7
        )
        taken = 0.0
        for (along, _), label in zip(feet, x.ticks.values(), strict=True):
            half = text_width(label) / 2
            if taken <= along - half and along + half <= panel.width:
                panel.text(along, self.bottom + 14, label, MUTED, align="center")
                taken = along + half + 4
        panel.text((self.left + self.right) / 2, self.bottom + 33, x_name, MUTED, align="center")

    def at(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Where data lies on the panel, as points: the last dimension is x and y."""
        along = self.left + (self.right - self.left) * self.x.fractions(x)
        down = self.bottom - (self.bottom - self.top) * self.y.fractions(y)
        return np.stack(np.broadcast_arrays(along, down), axis=-1)

    def whiskers(self, x: ArrayLike, y: ArrayLike, margins: ArrayLike, color: str) -> Floats:
        """Draw the intervals y ± margin, cut off at 0, and return their ends."""
        low, high = np.maximum(np.subtract(y, margins), 0), np.add(y, margins)
        ends = np.stack([self.at(x, low), self.at(x, high)], axis=-2)
        self.panel.lines(ends, color, 1, opacity=0.8)
        return ends
