"""Shape or taste: each measure of the log, beside the same of its shuffled twin."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from recgraph.catalogue import label_of
from recgraph.findings import Number, Numbers
from recgraph.plots.kit import marks
from recgraph.plots.kit.lettering import Rows
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import BLUE, HALF_WIDTH, theme
from recgraph.plots.lineup import INTERVAL, interval_of
from recgraph.settings import Nouns
from recgraph.text import brief, count, fixed, score

SIDES = REAL, TWIN = "twin.real", "twin"  # how their keys start
ROW_HEIGHT = 72
TRACK_LEFT, TRACK_RIGHT = 34, HALF_WIDTH - 44


@dataclass(frozen=True)
class Measure:
    key: str
    heading: str
    low: float  # the ends of its scale
    high: float
    write: Callable[[Number], str]


def twin_panels(numbers: Numbers, nouns: Nouns) -> list[Panel]:
    """Give a scale for each measure, with a dot for the log and a ring for its twin."""
    if not numbers.get("twin.moved_share"):
        return []
    groups = (
        ("The graph", "Where dot and ring meet, degrees alone explain it", _of_the_graph(numbers, nouns)),
        ("The recommenders", f"On a random split. A band is a {INTERVAL}", _of_the_models(numbers)),
    )
    panels = []
    for title, subtitle, measures in groups:
        defined = [each for each in measures if None not in (numbers[f"{side}.{each.key}"] for side in SIDES)]
        if shown := [each for each in defined if each.low < each.high]:
            rows = Rows([measure.heading for measure in shown], HALF_WIDTH, ROW_HEIGHT)
            draw = partial(_draw, numbers=numbers, measures=shown, rows=rows)
            panels.append(Panel(draw, title, subtitle, rows.height))
    return panels


def _of_the_graph(numbers: Numbers, nouns: Nouns) -> list[Measure]:
    pairs = numbers["twin.top20.pairs"] or 0
    two_decimals = partial(fixed, decimals=2)
    return [
        Measure("top20.close_pairs", f"Close pairs among the most popular {nouns.items}", 0, pairs, count),
        Measure("graph.assortativity", "Correlation of the degrees at an edge’s ends", -1, 1, two_decimals),
        Measure("neighbors.jaccard.modularity", "Modularity of Jaccard’s communities", 0, 1, two_decimals),
    ]


def _of_the_models(numbers: Numbers) -> list[Measure]:
    accuracies = {f"models.{key}.ndcg": f"nDCG of {label_of(key)}" for key in ("popularity", "sar_cosine")}
    highest = max(interval_of(numbers, f"{side}.{key}").high for side in SIDES for key in accuracies)
    end = highest and MaxNLocator(1, steps=[1, 2, 5, 10], min_n_ticks=1).tick_values(0, highest)[-1]
    return [
        Measure(
            "models.sar_counts.gini", f"Bias of {label_of('sar_counts')}: Gini of the lists", 0, 1, score
        ),
        *(Measure(key, heading, 0, end, score) for key, heading in accuracies.items()),
    ]


def _draw(axes: Axes, numbers: Numbers, measures: list[Measure], rows: Rows) -> None:
    marks.diagram(axes)
    marks.segments(axes, [[(0, y), (HALF_WIDTH, y)] for y in rows.edges[:-1]], theme("rule"), 0.5)
    for row, measure in enumerate(measures):
        marks.text(axes, 0, rows.middles[row] - 24, rows.texts[row])
        _draw_scale(axes, rows.edges[row + 1] - 31, numbers, measure)


def _draw_scale(axes: Axes, y: float, numbers: Numbers, measure: Measure) -> None:
    """Draw a scale, with the log's value above it and the twin's below."""

    def at(value: float) -> tuple[float, float]:
        return float(np.interp(value, (measure.low, measure.high), (TRACK_LEFT, TRACK_RIGHT))), y

    muted = theme("muted")
    marks.segments(axes, [at(measure.low), at(measure.high)], theme("rule"), 2)
    marks.text(axes, TRACK_LEFT - 10, y, brief(measure.low), muted, ha="right")
    marks.text(axes, TRACK_RIGHT + 10, y, brief(measure.high), muted)
    places = {}
    for side, name, color, offset in ((TWIN, "twin", muted, 15), (REAL, "real", BLUE, -14)):
        value = numbers[f"{side}.{measure.key}"] or 0
        places[side] = at(value)
        marks.text(axes, places[side][0], y + offset, f"{name} {measure.write(value)}", color, ha="center")
        if margin := numbers.get(f"{side}.{measure.key}_margin"):
            marks.segments(axes, [at(value - margin), at(value + margin)], color, 8, alpha=0.25)
    marks.segments(axes, list(places.values()), muted, 2)
    marks.dots(axes, places[TWIN], theme("paper"), 12, rim="muted")
    marks.dots(axes, places[REAL], BLUE, 7)
