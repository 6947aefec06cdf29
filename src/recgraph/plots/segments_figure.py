"""Who wins for whom: accuracy by how active a user is, and recall of head and of tail items."""

from recgraph.findings import Numbers
from recgraph.plots.kit.bars import draw_bar, interval_of
from recgraph.plots.kit.lettering import shorten
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel
from recgraph.plots.kit.style import HALF_WIDTH, LINE_HEIGHT, MUTED, RULE
from recgraph.plots.lineup import (
    INTERVAL,
    LEGEND_HEIGHT,
    NAME_WIDTH,
    Entrant,
    how_many,
    write_legend,
    write_names,
)
from recgraph.settings import Nouns
from recgraph.text import count, score

TABLE_TOP = HEADING_HEIGHT + 2 * LINE_HEIGHT + 6
COLUMNS_LEFT = MARGIN + NAME_WIDTH + 6
ROW_HEIGHT = 28
GUTTER = 6


def segment_panels(numbers: Numbers, lineup: list[Entrant], nouns: Nouns) -> list[Panel]:
    """Draw two tables of bars, with a row for each featured model."""
    shown = [entrant for entrant in lineup if entrant.is_featured]
    height = TABLE_TOP + ROW_HEIGHT * len(shown) + LEGEND_HEIGHT
    note = f"with its {INTERVAL}, for {how_many(shown, lineup)}"
    panels = []

    groups = _activity_groups(numbers)
    if len(groups) > 1 and _has_hits(numbers, shown, groups):
        panel = Panel(HALF_WIDTH, height, f"By {nouns.user} activity", f"nDCG, {note}")
        panel.text(COLUMNS_LEFT, HEADING_HEIGHT + 6, f"Their {nouns.items} in training", MUTED)
        _draw_table(panel, numbers, shown, groups)
        panels.append(panel)

    parts = {"head_recall": "Head", "tail_recall": "Long tail"}
    if _has_hits(numbers, shown, parts):
        panel = Panel(HALF_WIDTH, height, f"By {nouns.item} popularity", f"Recall, {note}")
        panel.text(COLUMNS_LEFT, HEADING_HEIGHT + 6, f"Hidden {nouns.items} in the", MUTED)
        _draw_table(panel, numbers, shown, parts)
        panels.append(panel)
    return panels


def _activity_groups(numbers: Numbers) -> dict[str, str]:
    """Give the metric of each quartile of activity that has users, and its range of degrees as a heading."""
    quartiles = [f"by_activity.q{place}" for place in range(1, 5)]
    groups = [group for group in quartiles if numbers.get(f"evaluation.{group}.users")]
    headings = {}
    for group in groups:
        low, high = count(numbers[f"evaluation.{group}.min"]), count(numbers[f"evaluation.{group}.max"])
        span = f"{low}+" if group == groups[-1] else f"{low}–{high}"
        headings[f"{group}.ndcg"] = low if low == high else span
    return headings


def _has_hits(numbers: Numbers, shown: list[Entrant], columns: dict[str, str]) -> bool:
    return any(numbers[f"models.{entrant.key}.{metric}"] for entrant in shown for metric in columns)


def _draw_table(panel: Panel, numbers: Numbers, shown: list[Entrant], columns: dict[str, str]) -> None:
    """Draw a bar under each value, all on one scale. `columns` gives each metric its heading."""
    middles = [TABLE_TOP + ROW_HEIGHT * (row + 0.5) for row in range(len(shown))]
    tops = [middle - ROW_HEIGHT / 2 for middle in middles]
    panel.lines([[(MARGIN, top), (HALF_WIDTH - MARGIN, top)] for top in tops], RULE, 0.5)
    write_names(panel, shown, middles)
    write_legend(panel, shown)

    width = (HALF_WIDTH - COLUMNS_LEFT) / len(columns)
    keys = [f"models.{entrant.key}.{metric}" for entrant in shown for metric in columns]
    scale = (width - GUTTER) / max(interval_of(numbers, key).high for key in keys)
    for column, (metric, heading) in enumerate(columns.items()):
        left = COLUMNS_LEFT + width * column
        panel.text(left, TABLE_TOP - 11, shorten(heading, width - 2), short_for=heading)
        for entrant, middle in zip(shown, middles, strict=True):
            key = f"models.{entrant.key}.{metric}"
            panel.text(left, middle - 4, score(numbers[key]), entrant.text_color)
            draw_bar(panel, (left, middle + 7), interval_of(numbers, key), scale, entrant.color, thickness=6)
