"""Which pairs of the most popular items each similarity singles out: a heatmap for each."""

import numpy as np
from numpy.typing import ArrayLike

from recgraph.catalogue import SIMILARITY_LABELS
from recgraph.findings import Claims
from recgraph.graph.structure import Structure
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel, rectangles
from recgraph.plots.kit.style import INK, LINE_HEIGHT, MUTED, RAMP, RED, RULE, THIRD_WIDTH
from recgraph.settings import Nouns
from recgraph.stats.arrays import Floats
from recgraph.text import brief, upper_first

CELL_WIDTH, CELL_HEIGHT = 12.5, 15  # with a gap of 1
CELL_MIDDLE = (CELL_WIDTH - 1) / 2, (CELL_HEIGHT - 1) / 2
SCALE_WIDTH = 14 * CELL_WIDTH
LEGEND_LEFT = SCALE_WIDTH + 14


def similarity_panels(structure: Structure, claims: Claims, nouns: Nouns) -> list[Panel]:
    """Draw a heatmap under counts, Jaccard and lift, each on a scale of its own."""
    counts = structure.heatmaps["counts"]
    if len(counts) < 3 or not counts.any() or claims["top15.contrast"] == "flat":
        return []
    # Lift is tiny as SAR defines it. Times the number of users, 1 is what independent items would give.
    return [
        _heatmap(structure, "counts", f"{upper_first(nouns.users)} in common"),
        _heatmap(structure, "jaccard", f"In common, over {nouns.users} of either"),
        _heatmap(structure, "lift", "In common, as a multiple of chance", times=structure.hubs.users),
    ]


def _heatmap(structure: Structure, name: str, subtitle: str, times: int = 1) -> Panel:
    """Draw half of a symmetric matrix. A title on the diagonal then names both a row and a column."""
    matrix = structure.heatmaps[name] * times
    titles = structure.hub_titles[: len(matrix)]
    bottom = HEADING_HEIGHT + CELL_HEIGHT * len(matrix)
    panel = Panel(THIRD_WIDTH, bottom + 42, upper_first(SIMILARITY_LABELS[name]), subtitle)

    rows, columns = np.tril_indices(len(matrix), -1)
    values, cells = matrix[rows, columns], _corners(columns, rows)
    steps = np.digitize(values, np.linspace(values.min(), values.max(), len(RAMP) + 1)[1:-1])
    for step, color in enumerate(RAMP):
        panel.boxes(cells[(steps == step) & (values > 0)], CELL_WIDTH - 1, CELL_HEIGHT - 1, color)
    _draw_scale(panel, bottom + 12, values.min(), values.max())

    if not values.all():
        panel.lines(rectangles(cells[values == 0] + 0.5, CELL_WIDTH - 2, CELL_HEIGHT - 2), RULE, 0.6)
        panel.lines(rectangles((LEGEND_LEFT, bottom + 11 + LINE_HEIGHT), 8, 10), RULE, 0.8)
        panel.text(LEGEND_LEFT + 12, bottom + 16 + LINE_HEIGHT, "none in common", MUTED)
    strongest: tuple[int, ...] = ()
    if structure.numbers[f"top15.{name}.at_max"] == 1:
        cell = values.argmax()
        strongest = rows[cell], columns[cell]
        panel.marker(cells[cell] + CELL_MIDDLE, RED, 5)
        panel.marker((LEGEND_LEFT + 4, bottom + 15.5), RED, 5)
        panel.text(LEGEND_LEFT + 12, bottom + 15.5, "strongest pair", RED)

    for place, title in enumerate(titles):
        left, top = _corners(place, place)
        color = RED if place in strongest else INK
        panel.name(left + 2, top + CELL_MIDDLE[1], title, THIRD_WIDTH - left - 2, titles, color)
    return panel


def _corners(columns: ArrayLike, rows: ArrayLike) -> Floats:
    """Give the top left corners of cells."""
    lefts = MARGIN + np.multiply(columns, CELL_WIDTH)
    tops = HEADING_HEIGHT + np.multiply(rows, CELL_HEIGHT)
    return np.stack([lefts, tops], axis=-1)


def _draw_scale(panel: Panel, top: float, low: float, high: float) -> None:
    colors = RAMP if low < high else RAMP[-1:]
    width = (SCALE_WIDTH - 1) / len(colors)
    for step, color in enumerate(colors):
        panel.boxes((MARGIN + step * width, top), width, 7, color)
    panel.text(MARGIN, top + 18, brief(low), MUTED)
    panel.text(MARGIN + SCALE_WIDTH - 1, top + 18, brief(high), MUTED, align="right")
