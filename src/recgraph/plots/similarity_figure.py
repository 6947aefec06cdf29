"""Which pairs of the most popular items each similarity singles out: a heatmap for each."""

import numpy as np
from numpy.typing import ArrayLike

from recgraph.catalogue import SIMILARITY_LABELS
from recgraph.graph.hubs import strongest_pairs
from recgraph.graph.structure import Structure
from recgraph.plots.kit.lettering import shorten_title
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel, rectangles
from recgraph.plots.kit.style import INK, MUTED, RAMP, RED, RULE, THIRD_WIDTH
from recgraph.settings import Nouns
from recgraph.stats.arrays import Floats
from recgraph.text import brief, upper_first

CELL_WIDTH, CELL_HEIGHT = 12.5, 15
CELL_MIDDLE = (CELL_WIDTH - 1) / 2, (CELL_HEIGHT - 1) / 2
SCALE_WIDTH = 14 * CELL_WIDTH


def similarity_panels(structure: Structure, nouns: Nouns) -> list[Panel]:
    counts = structure.heatmaps["counts"]
    if len(counts) < 3 or not counts.any():
        return []
    # Lift is tiny as SAR defines it. Times the number of users, 1 is what independent items would give.
    units = {
        "counts": (f"{upper_first(nouns.users)} in common", 1),
        "jaccard": (f"In common, over {nouns.users} of either", 1),
        "lift": ("In common, as a multiple of chance", structure.hubs.users),
    }
    return [_heatmap(structure, name, subtitle, unit) for name, (subtitle, unit) in units.items()]


def _heatmap(structure: Structure, name: str, subtitle: str, unit: int) -> Panel:
    """The matrix is symmetric, so half is enough, and a title on the diagonal names a row and a column."""
    matrix = structure.heatmaps[name] * unit
    titles = structure.hub_titles[: len(matrix)]
    foot = HEADING_HEIGHT + CELL_HEIGHT * len(matrix)
    panel = Panel(THIRD_WIDTH, foot + 42, upper_first(SIMILARITY_LABELS[name]), subtitle)

    rows, columns = np.tril_indices(len(matrix), -1)
    values, cells = matrix[rows, columns], _at(columns, rows)
    low, high = values.min(), values.max()
    steps = np.digitize(values, np.linspace(low, high, len(RAMP) + 1)[1:-1])
    for step, color in enumerate(RAMP):
        panel.boxes(cells[(steps == step) & (values > 0)], CELL_WIDTH - 1, CELL_HEIGHT - 1, color)
    panel.lines(rectangles(cells[values == 0] + 0.5, CELL_WIDTH - 2, CELL_HEIGHT - 2), RULE, 0.6)
    _scale(panel, foot + 12, low, high)

    strongest = strongest_pairs(matrix)[0] if structure.numbers[f"top15.{name}.at_max"] == 1 else ()
    if strongest:
        panel.marker(_at(*strongest) + CELL_MIDDLE, RED, 5)
        panel.marker((SCALE_WIDTH + 18, foot + 15.5), RED, 5)
        panel.text(SCALE_WIDTH + 26, foot + 15.5, "strongest pair", RED)
    for place, title in enumerate(titles):
        x, y = _at(place, place) + np.array([2, CELL_MIDDLE[1]])
        label = shorten_title(title, THIRD_WIDTH - x, titles)
        panel.text(x, y, label, RED if place in strongest else INK)
    return panel


def _at(columns: ArrayLike, rows: ArrayLike) -> Floats:
    """The top left corners of cells."""
    corners: Floats = np.stack([columns, rows], axis=-1) * (CELL_WIDTH, CELL_HEIGHT) + (
        MARGIN,
        HEADING_HEIGHT,
    )
    return corners


def _scale(panel: Panel, top: float, low: float, high: float) -> None:
    colors = RAMP if low < high else RAMP[-1:]
    width = (SCALE_WIDTH - 1) / len(colors)
    for step, color in enumerate(colors):
        panel.boxes((MARGIN + step * width, top), width, 7, color)
    panel.text(MARGIN, top + 18, brief(low), MUTED)
    panel.text(MARGIN + SCALE_WIDTH - 1, top + 18, brief(high), MUTED, align="right")
