"""`Panel`: a function that draws on Axes, with its heading and its legend. A figure is a row of panels."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogFormatter, LogFormatterMathtext
from matplotlib.transforms import Bbox, BboxTransformTo

from recgraph.plots.kit.lettering import Rows, wrapped
from recgraph.plots.kit.style import HALF_WIDTH, LINE_HEIGHT, THIRD_WIDTH, theme, unit
from recgraph.text import brief

GAP = 16  # around the panels of a whole figure
PADDING = 10  # under a heading, and over a legend
TITLE_STRETCH = 1.4  # how much wider text is as a title, being larger and bold
POINTS_PER_INCH = 72


@dataclass(frozen=True)
class Panel:
    """One part of a figure. The page sets panels side by side, or stacks them on a phone."""

    draw: Callable[[Axes], object]
    title: str = ""
    subtitle: str = ""  # names the y axis, so that no text is on its side
    height: float = 270  # of the Axes with their ticks and labels
    width: int = HALF_WIDTH
    title_color: str | None = None
    x_name: str = ""
    legend: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # each label's Line2D properties
    legend_columns: int = 5

    @property
    def heading(self) -> Rows:
        return Rows([self.title, self.subtitle], [self.width / TITLE_STRETCH, self.width], LINE_HEIGHT + 3)

    @property
    def labels(self) -> Rows:
        return Rows(self.legend, self.width - 24)

    @property
    def head(self) -> float:
        """The room over the Axes."""
        return self.heading.height + PADDING if self.title else 0

    @property
    def full_height(self) -> float:
        lines = math.ceil(self.labels.height / LINE_HEIGHT / self.legend_columns)
        return self.head + self.height + (PADDING + (LINE_HEIGHT + 1) * lines if lines else 0)


def lefts_of(panels: Sequence[Panel]) -> list[int]:
    """Give the left edge of each panel in the row and, last, the width of the whole figure."""
    return [GAP + sum(panel.width + GAP for panel in panels[:count]) for count in range(len(panels) + 1)]


def sheet_of(panels: Sequence[Panel]) -> Figure:
    """Draw the panels side by side in the style in force, each on a subfigure of its own."""
    *lefts, width = lefts_of(panels)
    height = max(panel.full_height for panel in panels) + 2 * GAP
    inches = unit() / POINTS_PER_INCH
    sheet = Figure((width * inches, height * inches), dpi=POINTS_PER_INCH)
    FigureCanvasAgg(sheet)  # or each measuring of text would make a canvas
    for panel, left in zip(panels, lefts, strict=True):
        columns = left, panel.width, width - left - panel.width
        rows = GAP + panel.head, panel.height, height - GAP - panel.head - panel.height
        body = sheet.add_subfigure(sheet.add_gridspec(3, 3, width_ratios=columns, height_ratios=rows)[1, 1])
        _surround(body, panel)
        axes = body.add_axes((0, 0, 1, 1), xlabel=wrapped(panel.x_name, THIRD_WIDTH))
        panel.draw(axes)
        fit_to_panel(axes)
    return sheet


def _surround(body: SubFigure, panel: Panel) -> None:
    """Write the heading over the subfigure, and hang the legend under it."""
    (title, subtitle), heights = panel.heading.texts, 1 + (panel.head - panel.heading.middles) / panel.height
    font = {"size": rcParams["axes.titlesize"], "weight": rcParams["axes.titleweight"]}
    body.text(0, heights[0], title, font, color=panel.title_color, va="center")
    body.text(0, heights[1], subtitle, color=theme("muted"), va="center")
    if keys := [Line2D([], [], **{"color": theme("ink"), **key}) for key in panel.legend.values()]:
        length = 0.9 if all(key.get_linestyle() == "None" for key in keys) else 1.6
        body.legend(
            keys, panel.labels.texts, loc="upper left", bbox_to_anchor=(0, -PADDING / panel.height),
            ncols=panel.legend_columns, labelcolor=theme("muted"), handlelength=length, markerscale=unit(),
        )  # fmt: skip


def fit_to_panel(axes: Axes) -> None:
    """Shrink Axes, with any colour bar, until their ticks and labels lie within the panel.

    Constrained layout would move them again after labels were set. Axes that have been placed are left alone.
    """
    if not axes.axison or not axes.get_in_layout():
        return
    body = axes.figure
    for axis in (axis for each in body.axes for axis in (each.xaxis, each.yaxis)):
        if isinstance(axis.get_major_formatter(), LogFormatterMathtext):  # which would not be parsed
            axis.set_major_formatter(lambda value, _: brief(value))
            axis.set_minor_formatter(LogFormatter())
    for _ in range(2):  # a label moves less than the edge beside it, so one pass falls a little short
        needed = Bbox.union([body.bbox, *filter(None, (each.get_tightbbox() for each in body.axes))])
        left_over = Bbox(2 * body.bbox.get_points() - needed).transformed(body.transSubfigure.inverted())
        for each in body.axes:
            each.set_position(each.get_position(original=True).transformed(BboxTransformTo(left_over)))
