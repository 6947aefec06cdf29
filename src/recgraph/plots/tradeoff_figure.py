"""Accuracy against exposure, along the family c / (dᵢ dⱼ)^α and for the featured models."""

from dataclasses import dataclass

import numpy as np

from recgraph.catalogue import MODEL_AT_ALPHA, MODELS, SWEEP
from recgraph.findings import Claims, Numbers
from recgraph.plots.kit.bars import interval_of
from recgraph.plots.kit.chart import Axis, Chart, linear_axis, log_axis
from recgraph.plots.kit.labels import SAME_PLACE, WIDEST, Label, place_labels
from recgraph.plots.kit.lettering import text_width
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import BLUE, HALF_WIDTH, INK
from recgraph.plots.lineup import COLORS, INTERVAL, LEGEND_HEIGHT, Entrant, how_many, write_legend
from recgraph.settings import Nouns
from recgraph.stats.arrays import Floats
from recgraph.text import percent, plain

HEIGHT = 450


@dataclass(frozen=True)
class Point:
    prefix: str  # of its keys
    name: str
    color: str
    is_advised: bool = False
    is_minor: bool = False  # a step of α that is no model, and that no claim names
    is_on_path: bool = False

    @property
    def text_color(self) -> str:
        return self.color if self.is_advised or self.is_on_path else INK


def tradeoff_panels(numbers: Numbers, claims: Claims, lineup: list[Entrant], nouns: Nouns) -> list[Panel]:
    """Draw nDCG against coverage, and against the popularity of what is listed."""
    shown = [each for each in lineup if each.is_featured or _is_a_similarity(each.key)]
    points = _points(shown, claims)
    subtitle = f"nDCG, with its {INTERVAL}, for {how_many(shown, lineup)}"
    views = (
        ("coverage", "coverage", f"Share of training {nouns.items} ever listed (log scale)"),
        ("arp", "popularity", f"Mean {nouns.users} per listed {nouns.item} (ARP)"),
    )
    panels = []
    for metric, title, x_name in views:
        listing = [point for point in points if numbers.get(f"{point.prefix}.{metric}")]  # anything at all
        if not any(numbers[f"{point.prefix}.ndcg"] for point in listing):
            return []
        x = np.array([numbers[f"{point.prefix}.{metric}"] for point in listing], float)
        highest = max(interval_of(numbers, f"{point.prefix}.ndcg").high for point in listing)
        panel = Panel(HALF_WIDTH, HEIGHT, f"Accuracy against {title}", subtitle)
        chart = Chart(panel, _x_axis(metric, x), linear_axis(1.12 * highest), x_name, foot=LEGEND_HEIGHT)
        _draw(chart, numbers, listing, x)
        write_legend(panel, shown)
        panels.append(panel)
    return panels


def _is_a_similarity(key: str) -> bool:
    """Tell whether a model is SAR under some similarity, with no decay: the variants that α is set among."""
    return key in MODELS and MODELS[key].family == "sar" and not MODELS[key].needs


def _points(shown: list[Entrant], claims: Claims) -> list[Point]:
    """List the models beside the path, then the steps of the path, some of which are models too."""
    beside = {entrant.key: entrant for entrant in shown}
    singled_out = {f"sweep.{claims[name]}" for name in ("sweep.most_accurate", "sweep.widest")}
    path = []
    for prefix, alpha in SWEEP.items():
        name = f"α = {plain(alpha)}"
        if model := beside.pop(MODEL_AT_ALPHA.get(alpha, ""), None):
            name = f"{model.label} ({name})"
            path.append(Point(prefix, name, model.color, model.is_advised, is_on_path=True))
        else:
            path.append(Point(prefix, name, BLUE, is_minor=prefix not in singled_out, is_on_path=True))
    others = [Point(f"models.{key}", each.label, each.color, each.is_advised) for key, each in beside.items()]
    return others + path


def _x_axis(metric: str, values: Floats) -> Axis:
    if metric == "coverage":  # the accurate models would all crowd the left of a linear axis
        return log_axis(values.min() / 2, min(values.max() * 1.6, 1.3), percent)
    return linear_axis(1.15 * values.max())  # with room for labels


def _draw(chart: Chart, numbers: Numbers, points: list[Point], x: Floats) -> None:
    intervals = [interval_of(numbers, f"{point.prefix}.ndcg") for point in points]
    places = chart.at(x, [interval.value for interval in intervals])
    whiskers = chart.at(x[:, np.newaxis], [(interval.low, interval.high) for interval in intervals])
    path = places[[point.is_on_path for point in points]]
    marks = list(whiskers)
    if len(path) > 1:
        chart.panel.lines(path, BLUE, 1.6, opacity=0.45)
        marks.append(path)
    for point, whisker in zip(points, whiskers, strict=True):
        chart.panel.lines(whisker, point.color, opacity=0.55)
    for point, place in zip(points, places, strict=True):
        chart.panel.dots(place, point.color, 4 if point.is_minor else 6.5)
    # On top, but with no rim, which would hide a close rival.
    chart.panel.dots(places[[point.is_advised for point in points]], COLORS["advised"], 8)
    place_labels(chart, _labels(points, places), marks)


def _labels(points: list[Point], places: Floats) -> list[Label]:
    """Label the advised model, alone, and then each group of points that the eye cannot part."""
    labels = []
    groups: dict[int, list[Point]] = {}
    for index, point in enumerate(points):
        if point.is_advised:
            labels.append(Label(places[index], (point.name,), point.text_color))
            continue
        near = (first for first in groups if np.hypot(*(places[first] - places[index])) < SAME_PLACE)
        groups.setdefault(next(near, index), []).append(point)
    for first, group in groups.items():
        # After a model's name, a bare α would seem to be its own.
        named = [point for point in group if not point.is_minor] or group
        lines = _wrapped([point.name for point in named])
        labels.append(Label(places[first], lines, named[0].text_color, named[0].is_minor))
    return labels


def _wrapped(names: list[str]) -> tuple[str, ...]:
    """List names on as few lines as fit a label."""
    lines = [names[0]]
    for name in names[1:]:
        if text_width(f"{lines[-1]}, {name},") <= WIDEST:
            lines[-1] += f", {name}"
        else:
            lines[-1] += ","
            lines.append(name)
    return tuple(lines)
