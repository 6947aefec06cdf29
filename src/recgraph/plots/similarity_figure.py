"""Which pairs of the most popular items each similarity singles out: a heatmap for each."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from recgraph.catalogue import SIMILARITY_LABELS
from recgraph.findings import Claims
from recgraph.graph.structure import Structure
from recgraph.plots.kit import marks
from recgraph.plots.kit.lettering import Rows
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import LINE_HEIGHT, RAMP, RED, THIRD_WIDTH, theme
from recgraph.settings import Nouns
from recgraph.stats.arrays import Floats
from recgraph.text import brief, counted, upper_first

CELL_WIDTH, CELL_HEIGHT = 12, 15  # with a gap of 1
SCALE_WIDTH, LEGEND_HEIGHT = 14 * CELL_WIDTH - 1, 40
LEGEND_LEFT = SCALE_WIDTH + 16


def similarity_panels(structure: Structure, claims: Claims, nouns: Nouns) -> list[Panel]:
    """Give a heatmap under counts, Jaccard and lift, each on a scale of its own."""
    counts = structure.heatmaps["counts"]
    if len(counts) < 3 or not counts.any() or claims["top15.contrast"] == "flat":
        return []
    rows = _even_rows(structure.hub_titles[: len(counts)])
    subtitles = {
        "counts": f"{upper_first(nouns.users)} in common",
        "jaccard": f"In common, over {nouns.users} of either",
        "lift": f"Times the {counted(structure.hubs.users, nouns.user, nouns.users)}, so that 1 is chance",
    }
    panels = []
    for name, subtitle in subtitles.items():
        # Lift is tiny as SAR defines it. Times the number of users, 1 is what independent items would give.
        matrix = structure.heatmaps[name] * (structure.hubs.users if name == "lift" else 1)
        has_strongest = structure.numbers[f"top15.{name}.at_max"] == 1
        draw = partial(_draw, matrix=matrix, rows=rows, has_strongest=has_strongest)
        title = upper_first(SIMILARITY_LABELS[name])
        panels.append(Panel(draw, title, subtitle, rows.height + LEGEND_HEIGHT, width=THIRD_WIDTH))
    return panels


def _even_rows(titles: Sequence[str]) -> Rows:
    """Give every row the height of the tallest title, or some cells would look weightier than others.

    The last title has the least room, but nothing under it, so it may run on below its row.
    """
    rooms = THIRD_WIDTH - 2 - CELL_WIDTH * np.arange(len(titles))
    tallest = np.diff(Rows(titles[:-1], rooms[:-1], CELL_HEIGHT).edges).max()
    return Rows(titles, rooms, CELL_HEIGHT, least_height=tallest)


def _draw(axes: Axes, matrix: Floats, rows: Rows, has_strongest: bool) -> None:
    """Draw half of a symmetric matrix. A title on the diagonal then names both a row and a column."""
    marks.diagram(axes)
    down, across = np.tril_indices(len(matrix), -1)
    values = matrix[down, across]
    row_height = rows.edges[1]
    x, y = CELL_WIDTH * across, row_height * (down + 0.5)
    steps = np.digitize(values, np.linspace(values.min(), values.max(), len(RAMP) + 1)[1:-1])
    is_empty = values == 0
    fills = np.where(is_empty, "none", np.take(RAMP, steps))
    outline = {"edgecolors": theme("rule"), "linewidths": 0.6 * is_empty}
    marks.boxes(axes, x, y, CELL_WIDTH - 1, row_height - 1, facecolors=fills, **outline)

    first_line, second_line = rows.height + 15, rows.height + 16 + LINE_HEIGHT
    ramp = RAMP if values.min() < values.max() else RAMP[-1:]
    lefts, width = np.linspace(0, SCALE_WIDTH, len(ramp), endpoint=False, retstep=True)
    marks.boxes(axes, lefts, first_line, width, 7, facecolors=ramp)
    marks.text(axes, 0, second_line, brief(values.min()), theme("muted"))
    marks.text(axes, SCALE_WIDTH, second_line, brief(values.max()), theme("muted"), ha="right")
    if is_empty.any():
        marks.boxes(axes, LEGEND_LEFT, second_line, 8, 10, facecolors="none", edgecolors=theme("rule"))
        marks.text(axes, LEGEND_LEFT + 12, second_line, "none in common", theme("muted"))

    cell = values.argmax()
    strongest = (down[cell], across[cell]) if has_strongest else ()
    if strongest:
        places = (x[cell] + (CELL_WIDTH - 1) / 2, y[cell]), (LEGEND_LEFT + 4, first_line)
        marks.dots(axes, places, RED, 6, rim="paper")
        marks.text(axes, LEGEND_LEFT + 12, first_line, "strongest pair", RED)
    for place, (title, middle) in enumerate(zip(rows.texts, rows.middles, strict=True)):
        marks.text(axes, CELL_WIDTH * place + 2, middle, title, RED if place in strongest else None)
