"""Bars that show a value with its interval."""

from typing import NamedTuple

from recgraph.findings import Numbers
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import INK


class Interval(NamedTuple):
    """A value that cannot be negative, between the ends of its interval."""

    value: float
    margin: float

    @property
    def low(self) -> float:
        return max(self.value - self.margin, 0)

    @property
    def high(self) -> float:
        return self.value + self.margin


def interval_of(numbers: Numbers, key: str) -> Interval:
    """Read a number with its margin. What is undefined takes no room, as 0 does."""
    return Interval(numbers[key] or 0, numbers[f"{key}_margin"] or 0)


def draw_bar(
    panel: Panel, start: tuple[float, float], interval: Interval, scale: float, color: str, thickness: float
) -> None:
    """Draw a bar rightward from `start`, `scale` times as long as its value, with a line for its interval."""
    left, middle = start
    if interval.value:
        panel.boxes((left, middle - thickness / 2), scale * interval.value, thickness, color, opacity=0.85)
    if interval.margin:
        panel.lines([(left + scale * interval.low, middle), (left + scale * interval.high, middle)], INK)
