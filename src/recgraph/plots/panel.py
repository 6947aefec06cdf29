"""`Panel`: a matplotlib figure drawn on in page units, with y downward.

There are no Axes: they take longer to build than a whole panel, and bring clip paths, whose ids clash
when several SVGs share a page. Many marks of one style are one path, which keeps pages small.
"""

from typing import Literal

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from recgraph.arrays import Floats
from recgraph.plots.style import INK, LINE_HEIGHT, MUTED, PAPER, TEXT_SIZE, TITLE_SIZE
from recgraph.plots.text import shorten

POINTS_PER_INCH = 72
HEADING_HEIGHT = 44
MARGIN = 2


class Panel:
    def __init__(self, width: int, height: int, title: str, subtitle: str, color: str = INK) -> None:
        self.width, self.height = width, height
        self.figure = Figure((width / POINTS_PER_INCH, height / POINTS_PER_INCH), frameon=False)
        to_inches = Affine2D().translate(0, -height).scale(1 / POINTS_PER_INCH, -1 / POINTS_PER_INCH)
        self._transform = to_inches + self.figure.dpi_scale_trans
        self.text(MARGIN, 10, title, color, size=TITLE_SIZE, bold=True)
        self.text(MARGIN, 13 + LINE_HEIGHT, subtitle, MUTED)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        color: str = INK,
        *,
        align: Literal["left", "center", "right"] = "left",
        size: float = TEXT_SIZE,
        bold: bool = False,
    ) -> None:
        """One line of plain text with its middle at height `y`, shortened if it would leave the panel."""
        room = {"left": self.width - x, "center": 2 * min(x, self.width - x), "right": x}[align]
        label = Text(
            x,
            y + 0.35 * size,  # placed by the baseline, the one line on which all fonts agree
            shorten(text, room, size, bold=bold),
            color=color,
            size=size,
            weight="bold" if bold else "normal",
            horizontalalignment=align,
            parse_math=False,
            transform=self._transform,
        )
        self.figure.add_artist(label)

    def lines(
        self, points: ArrayLike, color: str, width: float = 1, *, opacity: float = 1, dashed: bool = False
    ) -> None:
        """One line through n × 2 points, or m lines through m × n × 2."""
        dashes = (0, (3 / width, 4 / width)) if dashed else "solid"
        self._add(points, fill=False, edgecolor=color, linewidth=width, alpha=opacity, linestyle=dashes)

    def dots(self, points: ArrayLike, color: str, diameter: float, *, rim: str | None = None) -> None:
        """Each dot is a very short line with round ends: a tenth of the bytes of a circle."""
        stubs = np.reshape(points, (-1, 1, 2)) + np.array([[0, 0], [0.1, 0]])
        if rim:
            self.lines(stubs, rim, diameter + 2)
        self.lines(stubs, color, diameter)

    def marker(self, point: ArrayLike, color: str, diameter: float = 7) -> None:
        """A dot that stands clear of whatever lies under it."""
        self.dots(point, color, diameter, rim=PAPER)

    def areas(self, points: ArrayLike, color: str, opacity: float = 1) -> None:
        """One polygon of n × 2 corners, or m of them."""
        self._add(points, facecolor=color, linewidth=0, alpha=opacity)

    def boxes(
        self, corners: ArrayLike, width: ArrayLike, height: float, color: str, opacity: float = 1
    ) -> None:
        self.areas(rectangles(corners, width, height), color, opacity)

    def _add(self, points: ArrayLike, **style: object) -> None:
        shapes = np.asarray(points, dtype=np.float64)
        if not shapes.size:
            return
        codes = np.full(shapes.shape[:-1], Path.LINETO)
        codes[..., 0] = Path.MOVETO
        patch = PathPatch(Path(shapes.reshape(-1, 2), codes.ravel()), capstyle="round", joinstyle="round")
        patch.update({"transform": self._transform, **style})
        self.figure.add_artist(patch)


def rectangles(corners: ArrayLike, width: ArrayLike, height: float) -> Floats:
    """The closed outline of a rectangle at each top left corner."""
    unit = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
    sizes = np.stack(np.broadcast_arrays(width, height), axis=-1).reshape(-1, 1, 2)
    outlines: Floats = np.reshape(corners, (-1, 1, 2)) + unit * sizes
    return outlines
