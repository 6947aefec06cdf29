"""`Panel`: a list of shapes and words in page units, with y downward, which svg.py and png.py render.

matplotlib's Figure and Axes are not used. They would double the time spent drawing, and their SVG must be
stripped of ids and global styles before several can share a page.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from recgraph.plots.kit.lettering import shorten, text_width
from recgraph.plots.kit.style import INK, LINE_HEIGHT, MUTED, PAPER, TEXT_SIZE, TITLE_SIZE
from recgraph.stats.arrays import Floats

HEADING_HEIGHT = 44
MARGIN = 2
GAP = 16  # around the panels of a whole figure
DASHES = 3, 4

Align: TypeAlias = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Shapes:
    """Many lines or polygons in one style. As a single path they are quick to draw and small in a page."""

    points: Floats  # shapes × corners × 2
    color: str
    width: float | None  # of the lines; None fills the polygons instead
    opacity: float
    dashed: bool = False

    @property
    def has_round_ends(self) -> bool:
        """Not where the lines are too thin for it to show, since it makes them slower to paint."""
        return self.width is not None and self.width >= 1


@dataclass(frozen=True)
class Words:
    x: float
    baseline: float
    text: str
    color: str
    align: Align
    size: float
    bold: bool

    @property
    def width(self) -> float:
        return text_width(self.text, self.size, bold=self.bold)

    @property
    def left(self) -> float:
        return self.x - self.width * {"left": 0, "center": 0.5, "right": 1}[self.align]


class Panel:
    def __init__(self, width: int, height: int, title: str, subtitle: str, color: str = INK) -> None:
        self.width, self.height = width, height
        self.shapes: list[Shapes] = []
        self.words: list[Words] = []  # drawn over the shapes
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
    ) -> None:
        """One line of plain text with its middle at height `y`, shortened if it would leave the panel."""
        room = {"left": self.width - x, "center": 2 * min(x, self.width - x), "right": x}[align]
        fitted = shorten(text, room, size, bold=bold)
        self.words.append(Words(x, y + 0.35 * size, fitted, color, align, size, bold))

    def lines(
        self, points: ArrayLike, color: str, width: float = 1, *, opacity: float = 1, dashed: bool = False
    ) -> None:
        """One line through n × 2 points, or m lines through m × n × 2."""
        if np.size(points):
            self.shapes.append(Shapes(np.array(points, float, ndmin=3), color, width, opacity, dashed))

    def areas(self, points: ArrayLike, color: str, opacity: float = 1) -> None:
        """One polygon of n × 2 corners, or m of them."""
        if np.size(points):
            self.shapes.append(Shapes(np.array(points, float, ndmin=3), color, None, opacity))

    def dots(self, points: ArrayLike, color: str, diameter: float, *, rim: str | None = None) -> None:
        """Each dot is a very short line with round ends."""
        stubs = np.reshape(points, (-1, 1, 2)) + np.array([[0, 0], [0.1, 0]])
        if rim:
            self.lines(stubs, rim, diameter + 2)
        self.lines(stubs, color, diameter)

    def marker(self, point: ArrayLike, color: str, diameter: float = 7) -> None:
        """A dot that stands clear of whatever lies under it."""
        self.dots(point, color, diameter, rim=PAPER)

    def boxes(
        self, corners: ArrayLike, width: ArrayLike, height: float, color: str, opacity: float = 1
    ) -> None:
        self.areas(rectangles(corners, width, height), color, opacity)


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


def rectangles(corners: ArrayLike, width: ArrayLike, height: float) -> Floats:
    """The closed outline of a rectangle at each top left corner."""
    unit = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
    sizes = np.stack(np.broadcast_arrays(width, height), axis=-1).reshape(-1, 1, 2)
    outlines: Floats = np.reshape(corners, (-1, 1, 2)) + unit * sizes
    return outlines
