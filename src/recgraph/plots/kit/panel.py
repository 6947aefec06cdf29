"""`Panel`: a list of shapes and words, with y downward, which svg.py and png.py render.

A plotting library would take several times as long, and its SVG could not follow the page's dark mode.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from recgraph.plots.kit.lettering import shorten, shorten_title, text_width
from recgraph.plots.kit.style import INK, LINE_HEIGHT, MUTED, PAPER, TEXT_SIZE, TITLE_SIZE
from recgraph.stats.arrays import Floats
from recgraph.text import one_line, shortened

HEADING_HEIGHT = 44
MARGIN = 2
GAP = 16  # around the panels of a whole figure
DASH, DASH_PERIOD = 3, 7
LONGEST_HOVER = 500  # characters. Past it, a title would only swell the page

Align: TypeAlias = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Lines:
    points: Floats  # lines × corners × 2
    color: str
    width: float
    opacity: float


@dataclass(frozen=True)
class Areas:
    points: Floats  # polygons × corners × 2
    color: str
    opacity: float


@dataclass(frozen=True)
class Dots:
    points: Floats  # dots × 2
    color: str
    diameter: float


Shapes: TypeAlias = Lines | Areas | Dots  # each is many of one style, which are small in a page


@dataclass(frozen=True)
class Words:
    x: float
    baseline: float
    text: str
    color: str
    align: Align
    size: float
    bold: bool
    hover: str  # the full text, where it was shortened


class Panel:
    """One part of a figure, under a title and a subtitle. Later shapes cover earlier, and words cover all."""

    def __init__(self, width: int, height: int, title: str, subtitle: str, color: str = INK) -> None:
        self.width, self.height = width, height
        self.shapes: list[Shapes] = []
        self.words: list[Words] = []
        self.text(MARGIN, 10, title, color, size=TITLE_SIZE, bold=True)
        self.text(MARGIN, 13 + LINE_HEIGHT, subtitle, MUTED)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        color: str = INK,
        *,
        align: Align = "left",
        size: float = TEXT_SIZE,
        bold: bool = False,
        short_for: str | None = None,
    ) -> None:
        """Write a line with its middle at height `y`, shortened if it would leave the panel."""
        room = {"left": self.width - x, "center": 2 * min(x, self.width - x), "right": x}[align]
        fitted, full = shorten(text, room, size, bold=bold), one_line(short_for or text)
        hover = "" if fitted == full else shortened(full, LONGEST_HOVER)
        self.words.append(Words(x, y + 0.35 * size, fitted, color, align, size, bold, hover))

    def name(
        self, x: float, y: float, title: str, room: float, among: Iterable[str], color: str = INK
    ) -> None:
        """Write a title within `room`, so that it can still be told from those it is among."""
        self.text(x, y, shorten_title(title, room, among), color, short_for=title)

    def lines(self, points: ArrayLike, color: str, width: float = 1, *, opacity: float = 1) -> None:
        """Draw one line through n × 2 points, or m lines through m × n × 2."""
        if np.size(points):
            self.shapes.append(Lines(np.array(points, float, ndmin=3), color, width, opacity))

    def dashes(self, start: ArrayLike, end: ArrayLike, color: str) -> None:
        """Draw a straight dashed line."""
        span = np.subtract(end, start)
        length = np.hypot(*span)
        stops = np.arange(0, length, DASH_PERIOD)[:, np.newaxis] + (0, DASH)
        shares = np.minimum(stops, length) / length
        self.lines(np.add(start, shares[..., np.newaxis] * span), color, 0.9)

    def areas(self, points: ArrayLike, color: str, opacity: float = 1) -> None:
        """Fill one polygon of n × 2 corners, or m of them."""
        if np.size(points):
            self.shapes.append(Areas(np.array(points, float, ndmin=3), color, opacity))

    def boxes(
        self, corners: ArrayLike, width: ArrayLike, height: float, color: str, opacity: float = 1
    ) -> None:
        """Fill a rectangle from each top left corner."""
        self.areas(rectangles(corners, width, height), color, opacity)

    def dots(self, points: ArrayLike, color: str, diameter: float, *, rim: str | None = None) -> None:
        """Draw one dot, or n × 2 of them."""
        if rim:
            self.dots(points, rim, diameter + 2)
        if np.size(points):
            self.shapes.append(Dots(np.array(points, float, ndmin=2), color, diameter))

    def marker(self, point: ArrayLike, color: str, diameter: float = 7) -> None:
        """Draw a dot that stands clear of whatever lies under it."""
        self.dots(point, color, diameter, rim=PAPER)

    def legend(self, y: float, colors: Mapping[str, str]) -> None:
        """Write a row of names, each after a dot of its colour."""
        x: float = MARGIN
        for name, color in colors.items():
            self.dots((x + 4, y), color, 7)
            self.text(x + 11, y, name, MUTED)
            x += text_width(name) + 21


@dataclass(frozen=True)
class Sheet:
    """Panels side by side, as in a figure's own files."""

    panels: list[Panel]

    @property
    def lefts(self) -> list[int]:
        return [GAP + sum(panel.width + GAP for panel in self.panels[:n]) for n in range(len(self.panels))]

    @property
    def size(self) -> tuple[int, int]:
        width = GAP + sum(panel.width + GAP for panel in self.panels)
        return width, max(panel.height for panel in self.panels) + 2 * GAP


def thinned(line: Floats, spacing: float = 1) -> Floats:
    """Keep a line's ends, and one of its points in each square of that side: the eye can part no more."""
    enters_square = np.diff(line[:-1] // spacing, axis=0, prepend=np.inf).any(axis=1)
    kept: Floats = line[np.append(enters_square, True)]
    return kept


def rectangles(corners: ArrayLike, width: ArrayLike, height: float) -> Floats:
    """Give the closed outline of a rectangle at each top left corner."""
    unit = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
    sizes = np.stack(np.broadcast_arrays(width, height), axis=-1).reshape(-1, 1, 2)
    outlines: Floats = np.reshape(corners, (-1, 1, 2)) + unit * sizes
    return outlines
