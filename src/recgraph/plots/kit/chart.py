"""`Chart`: a pair of axes on a panel, and the mapping from data to its units."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from recgraph.plots.kit.lettering import text_width
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel
from recgraph.plots.kit.style import MUTED, RULE
from recgraph.stats.arrays import Floats
from recgraph.text import brief

AXIS_HEIGHT = 44  # of the x axis, with its labels and its name
RIGHT_MARGIN = 20
MOST_STEPS = 6  # between the ticks of a linear axis


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: dict[float, str]
    is_log: bool = False

    def fractions(self, values: ArrayLike) -> Floats:
        """Give how far along the axis each value lies, from 0 to 1."""
        scale = np.log if self.is_log else np.asarray
        fractions: Floats = (scale(values) - scale(self.low)) / (scale(self.high) - scale(self.low))
        return fractions


def linear_axis(largest: float) -> Axis:
    """Make an axis from 0, with a little room at both ends for marks that lie on them."""
    high = 1.06 * largest
    step = round_up(high / MOST_STEPS)
    ticks = [step * place for place in range(int(high / step) + 1)]
    return Axis(-0.03 * high, high, {tick: brief(tick) for tick in ticks})


def log_axis(low: float, high: float, write: Callable[[float], str] = brief) -> Axis:
    """Make a logarithmic axis, with more ticks in each power of ten the fewer of those it spans."""
    span = high / low
    digits = (1,) if span > 150 else (1, 2, 5) if span > 5 else (1, 2, 3, 4, 6, 8)
    return Axis(low, high, {tick: write(tick) for tick in _round_numbers(low, high, digits)}, is_log=True)


def round_up(value: float) -> float:
    """Give the first of 1, 2 and 5 times a power of ten that is not below a value. 0 stays 0."""
    return value and _round_numbers(value, 10 * value, (1, 2, 5))[0]


def _round_numbers(low: float, high: float, digits: tuple[int, ...]) -> list[float]:
    """List the numbers from `low` to `high` that are one of those digits times a power of ten."""
    powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    numbers = (digit * 10.0**power for power in powers for digit in digits)
    return [number for number in numbers if low <= number <= high]


class Chart:
    """Axes that fill a panel but for `foot`. Its subtitle names the y axis, so no text is on its side."""

    def __init__(self, panel: Panel, x: Axis, y: Axis, x_name: str, foot: float = 0) -> None:
        self.panel, self.x, self.y = panel, x, y
        self.left = MARGIN + 6 + max(map(text_width, y.ticks.values()))
        self.right = panel.width - RIGHT_MARGIN
        self.top, self.bottom = HEADING_HEIGHT + 2, panel.height - AXIS_HEIGHT - foot
        self.grid = self.at(x.low, list(y.ticks))[:, 1]  # the heights of its lines
        self._draw_grid()
        self._draw_x_axis(x_name)

    def at(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Give where data lies on the panel, as points: the last dimension is x and y."""
        along = self.left + (self.right - self.left) * self.x.fractions(x)
        down = self.bottom - (self.bottom - self.top) * self.y.fractions(y)
        return np.stack(np.broadcast_arrays(along, down), axis=-1)

    def _draw_grid(self) -> None:
        self.panel.lines([[(self.left, height), (self.right, height)] for height in self.grid], RULE, 0.6)
        for height, label in zip(self.grid, self.y.ticks.values(), strict=True):
            self.panel.text(self.left - 6, height, label, MUTED, align="right")

    def _draw_x_axis(self, name: str) -> None:
        """Draw every tick, and the labels that have room."""
        places = self.at(list(self.x.ticks), self.y.low)[:, 0]
        ticks = [[(along, self.bottom), (along, self.bottom + 4)] for along in places]
        self.panel.lines([[(self.left, self.bottom), (self.right, self.bottom)], *ticks], MUTED, 0.7)
        free_from = 0.0
        for along, label in zip(places, self.x.ticks.values(), strict=True):
            half = text_width(label) / 2
            if free_from <= along - half and along + half <= self.panel.width:
                self.panel.text(along, self.bottom + 14, label, MUTED, align="center")
                free_from = along + half + 4
        self.panel.text((self.left + self.right) / 2, self.bottom + 33, name, MUTED, align="center")
