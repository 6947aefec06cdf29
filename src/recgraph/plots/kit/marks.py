"""Marks and scales that several figures draw. Many marks are one artist, which is quick to draw."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PolyCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import LogLocator, NullLocator
from numpy.typing import ArrayLike

from recgraph.plots.kit.style import theme, unit

DASHED = 0, (3.3, 4.4)


def diagram(axes: Axes) -> None:
    """Hide both axes, and count units from the top left corner."""
    axes.set_axis_off()
    axes.set(xlim=(0, axes.bbox.width / unit()), ylim=(axes.bbox.height / unit(), 0))


def log_ticks(axis: Axis, write: Callable[[float], str]) -> None:
    """Tick a logarithmic axis, more often in each power of ten the fewer of those it spans."""
    low, high = axis.get_view_interval()
    digits = (1,) if high / low > 150 else (1, 2, 5) if high / low > 5 else (1, 2, 3, 4, 6, 8)
    axis.set_major_locator(LogLocator(subs=digits, numticks=7))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(lambda value, _: write(value))


def text(axes: Axes, x: float, y: float, words: str, color: Any = None, **style: Any) -> None:
    """Write text with its middle at height `y`."""
    axes.text(x, y, words, color=color, va="center" if "\n" in words else "center_baseline", **style)


def dots(axes: Axes, points: ArrayLike, color: Any, diameter: float, rim: str = "", **style: Any) -> None:
    """Draw one dot, or n × 2 of them. `rim` names a colour of the theme."""
    edge = {"mec": theme(rim), "mew": unit()} if rim else {"mew": 0}
    x, y = np.reshape(points, (-1, 2)).T
    axes.plot(x, y, "o", color=color, ms=diameter * unit(), clip_on=False, **edge, **style)


def dot_key(color: str, diameter: float = 7, **style: Any) -> dict[str, Any]:
    """Describe a dot for a panel's legend."""
    return {"color": color, "linestyle": "", "marker": "o", "markersize": diameter - 1, **style}


def segments(axes: Axes, ends: ArrayLike, color: Any, width: float = 1, **style: Any) -> None:
    """Draw one straight line, or n × 2 × 2 of them, as a single path."""
    if len(vertices := np.reshape(ends, (-1, 2))):
        path = Path(vertices, np.tile([Path.MOVETO, Path.LINETO], len(vertices) // 2))
        style = {"fill": False, "clip_on": False, "snap": False, **style}
        # add_patch would walk the whole path, to find its limits.
        axes.add_artist(PathPatch(path, color=color, linewidth=width * unit(), **style))


def boxes(axes: Axes, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike, **style: Any) -> None:
    """Draw rectangles, each from the middle of its left side."""
    x, y, width, height = (np.reshape(each, (-1, 1)) for each in np.broadcast_arrays(x, y, width, height))
    corners = np.stack([x + width * (0, 1, 1, 0), y + height * (-0.5, -0.5, 0.5, 0.5)], axis=-1)
    axes.add_collection(PolyCollection(list(corners), clip_on=False, **style), autolim=False)


def bars(
    axes: Axes, x: float, y: ArrayLike, intervals: ArrayLike, colors: Sequence[str], height: float
) -> None:
    """Draw bars rightward from `x`. Each row of `intervals` has a value, and the two ends of its line."""
    values, lows, highs = np.transpose(intervals)
    boxes(axes, x, y, values, height, facecolors=colors, alpha=0.85)
    segments(axes, np.column_stack([x + lows, y, x + highs, y]), theme("ink"), zorder=2)
