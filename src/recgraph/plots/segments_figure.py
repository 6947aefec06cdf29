"""Who wins for whom: accuracy by how active a user is, and recall of head and of tail items."""

import numpy as np

from recgraph.catalogue import MODELS, label_of
from recgraph.findings import Numbers
from recgraph.plots.kit.chart import FOOT_HEIGHT, INTERVAL_NOTE, Axis, Chart, linear_axis
from recgraph.plots.kit.labels import spread
from recgraph.plots.kit.lettering import shorten_title
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel
from recgraph.plots.kit.style import (
    BLUE,
    GOLD,
    GREEN,
    HALF_WIDTH,
    INK,
    LINE_HEIGHT,
    MUTED,
    PINK,
    RED,
    RULE,
    SKY,
)
from recgraph.settings import Nouns
from recgraph.stats.arrays import Floats
from recgraph.text import UNDEFINED, percent

COLORS = {
    "popularity": MUTED,
    "sar_jaccard": BLUE,
    "sar_cosine": SKY,
    "common_neighbors": GOLD,
    "adamic_adar": RED,
    "svd": PINK,
    "ease": GREEN,
}
NAME_WIDTH = 116
BAR_WIDTH = 66


def segment_panels(numbers: Numbers, models: tuple[str, ...], nouns: Nouns) -> list[Panel]:
    colors = {model: COLORS.get(model, INK) for model in models if model in COLORS or model not in MODELS}
    height = max(340, HEADING_HEIGHT + FOOT_HEIGHT + 2 * LINE_HEIGHT * len(colors))
    panels = _by_activity(numbers, colors, nouns, height), _by_popularity(numbers, colors, nouns, height)
    return [panel for panel in panels if panel]


def _table(numbers: Numbers, colors: dict[str, str], metrics: list[str]) -> tuple[Floats, Floats]:
    """Models × metrics: the values, NaN where undefined, and their margins, 0 where undefined."""
    values, margins = (
        np.array(
            [[numbers.get(f"models.{model}.{metric}{end}") for metric in metrics] for model in colors], float
        )
        for end in ("", "_margin")
    )
    return values, np.nan_to_num(margins)


def _name(model: str, colors: dict[str, str]) -> str:
    labels = {key: label_of(key, colors.keys() - MODELS.keys()) for key in colors}
    return shorten_title(labels[model], NAME_WIDTH, labels.values())


def _by_activity(numbers: Numbers, colors: dict[str, str], nouns: Nouns, height: int) -> Panel | None:
    groups = [f"by_activity.q{n}" for n in range(1, 5) if numbers.get(f"evaluation.by_activity.q{n}.users")]
    values, margins = _table(numbers, colors, [f"{group}.ndcg" for group in groups])
    if len(groups) < 2 or not (values > 0).any():
        return None
    panel = Panel(HALF_WIDTH, height, f"By {nouns.user} activity", f"nDCG, {INTERVAL_NOTE}")
    ticks = {float(place): _range(numbers, group, group == groups[-1]) for place, group in enumerate(groups)}
    x, y = Axis(-0.4, len(groups) - 0.75, ticks), linear_axis(np.nanmax(values + margins))
    chart = Chart(panel, x, y, f"Their {nouns.items} in training", right_margin=NAME_WIDTH + 14)

    # Models are set a little apart within each group, or their intervals would hide one another.
    places = np.arange(len(groups)) + np.linspace(-0.13, 0.13, len(colors))[:, np.newaxis]
    points = chart.at(places, np.nan_to_num(values))
    name_heights = spread(points[:, -1, 1], chart.top, chart.bottom - LINE_HEIGHT / 2)
    for row, (model, color) in enumerate(colors.items()):
        panel.lines(points[row], color, 1.5)
        chart.whiskers(places[row], values[row], margins[row], color)
        panel.dots(points[row], color, 5)
        bend, end = (chart.right, points[row, -1, 1]), (chart.right + 10, name_heights[row])
        panel.lines([points[row, -1], bend, end], color, 0.7)
        panel.text(chart.right + 13, name_heights[row], _name(model, colors))
    return panel


def _range(numbers: Numbers, group: str, is_last: bool) -> str:
    low, high = (numbers[f"evaluation.{group}.{end}"] for end in ("min", "max"))
    return f"{low:,}" if low == high else f"{low:,}+" if is_last else f"{low:,}–{high:,}"


def _by_popularity(numbers: Numbers, colors: dict[str, str], nouns: Nouns, height: int) -> Panel | None:
    values, margins = _table(numbers, colors, ["head_recall", "tail_recall"])
    if not (values > 0).any():
        return None
    panel = Panel(HALF_WIDTH, height, f"By {nouns.item} popularity", f"Recall, {INTERVAL_NOTE}")
    top = HEADING_HEIGHT + 22
    row_height = min(36, (height - FOOT_HEIGHT - top) / len(colors))
    heights = top + row_height * (np.arange(len(colors)) + 0.5)
    for y, model in zip(heights, colors, strict=True):
        panel.text(MARGIN + NAME_WIDTH, y, _name(model, colors), align="right")

    scale = BAR_WIDTH / np.nanmax(values + margins)  # one for both columns: the gap between them is the point
    for column, (heading, left) in enumerate((("Head", NAME_WIDTH + 12), ("Long tail", NAME_WIDTH + 130))):
        panel.text(left, top - 12, heading, bold=True)
        panel.lines([(left, top), (left, top + row_height * len(colors))], RULE)
        for y, color, value, margin in zip(
            heights, colors.values(), values[:, column], margins[:, column], strict=True
        ):
            if np.isnan(value):
                panel.text(left + 5, y, UNDEFINED, MUTED)
                continue
            panel.boxes((left, y - 6), scale * value, 12, color, opacity=0.5 if color == INK else 0.85)
            low, high = left + scale * max(value - margin, 0), left + scale * (value + margin)
            panel.lines([(low, y), (high, y)], INK, 1.1)
            panel.text(high + 5, y, percent(value), MUTED)
    return panel
