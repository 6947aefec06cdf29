"""Shape or taste: each measure of the log, beside the same of its shuffled twin."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from recgraph.catalogue import label_of
from recgraph.findings import Number, Numbers
from recgraph.plots.kit.bars import interval_of
from recgraph.plots.kit.chart import round_up
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel
from recgraph.plots.kit.style import BLUE, HALF_WIDTH, MUTED, PAPER, RULE
from recgraph.plots.lineup import INTERVAL
from recgraph.settings import Nouns
from recgraph.text import brief, count, fixed, score

REAL, TWIN = "twin.real", "twin"  # how their keys start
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
    """Draw a scale for each measure, with a dot for the log and a ring for its twin."""
    if not numbers.get("twin.moved_share"):
        return []
    groups = (
        ("The graph", "Where dot and ring meet, degrees alone explain it", _of_the_graph(numbers, nouns)),
        ("The recommenders", f"On a random split. A band is a {INTERVAL}", _of_the_models(numbers)),
    )
    panels = []
    for title, subtitle, measures in groups:
        if shown := [each for each in measures if each.low < each.high and _is_defined(numbers, each.key)]:
            panel = Panel(HALF_WIDTH, HEADING_HEIGHT + ROW_HEIGHT * len(shown), title, subtitle)
            for row, measure in enumerate(shown):
                _draw_measure(panel, HEADING_HEIGHT + ROW_HEIGHT * row, numbers, measure)
            panels.append(panel)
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
    highest = max(interval_of(numbers, f"{side}.{key}").high for side in (REAL, TWIN) for key in accuracies)
    return [
        Measure("models.sar_counts.gini", f"Gini of exposure under {label_of('sar_counts')}", 0, 1, score),
        *(Measure(key, heading, 0, round_up(highest), score) for key, heading in accuracies.items()),
    ]


def _is_defined(numbers: Numbers, key: str) -> bool:
    return numbers[f"{REAL}.{key}"] is not None and numbers[f"{TWIN}.{key}"] is not None


def _draw_measure(panel: Panel, top: float, numbers: Numbers, measure: Measure) -> None:
    """Draw a heading and a scale, with the log's value above it and the twin's below."""
    y = top + 41

    def along(value: float) -> float:
        share = (value - measure.low) / (measure.high - measure.low)
        return TRACK_LEFT + (TRACK_RIGHT - TRACK_LEFT) * min(max(share, 0), 1)

    panel.lines([(MARGIN, top), (HALF_WIDTH - MARGIN, top)], RULE, 0.5)
    panel.text(MARGIN, top + 12, measure.heading)
    panel.lines([(TRACK_LEFT, y), (TRACK_RIGHT, y)], RULE, 2)
    panel.text(TRACK_LEFT - 10, y, brief(measure.low), MUTED, align="right")
    panel.text(TRACK_RIGHT + 10, y, brief(measure.high), MUTED)

    places = {}
    for side, name, color, offset in ((TWIN, "twin", MUTED, 15), (REAL, "real", BLUE, -14)):
        value = numbers[f"{side}.{measure.key}"] or 0
        places[side] = along(value), y
        panel.text(along(value), y + offset, f"{name} {measure.write(value)}", color, align="center")
        if margin := numbers.get(f"{side}.{measure.key}_margin"):
            panel.lines([(along(value - margin), y), (along(value + margin), y)], color, 8, opacity=0.25)
    panel.lines(list(places.values()), MUTED, 2)
    panel.dots(places[TWIN], MUTED, 13)
    panel.dots(places[TWIN], PAPER, 10)
    panel.dots(places[REAL], BLUE, 7)
