"""Accuracy against exposure, along the family c / (di dj)^α and for the named models."""

from typing import NamedTuple

import numpy as np

from recgraph.catalogue import MODEL_AT_ALPHA, MODELS, SIMILARITY_LABELS, label_of
from recgraph.findings import Numbers
from recgraph.plots.kit.chart import INTERVAL_NOTE, Chart, linear_axis
from recgraph.plots.kit.labels import SAME_PLACE, WIDEST, Label, place_labels
from recgraph.plots.kit.lettering import text_width
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import BLUE, HALF_WIDTH, INK, RED
from recgraph.settings import Nouns
from recgraph.stats.arrays import Floats
from recgraph.text import brief, percent

ON_PATH = {alpha: label_of(model) for alpha, model in MODEL_AT_ALPHA.items()}
BESIDE_PATH = ("popularity", *(f"sar_{name}" for name in SIMILARITY_LABELS if name not in ON_PATH.values()))


class Entry(NamedTuple):
    prefix: str  # of its keys
    name: str
    color: str
    is_minor: bool = False


def tradeoff_panels(numbers: Numbers, models: tuple[str, ...], nouns: Nouns) -> list[Panel]:
    entries = [
        *(Entry(f"models.{model}", model, RED) for model in models if model not in MODELS),
        *(Entry(f"models.{model}", label_of(model), INK) for model in BESIDE_PATH),
        *_path(numbers),
    ]
    views = (
        ("coverage", "reach", f"Share of {nouns.items} ever recommended", percent),
        ("arp", "popularity", f"Mean {nouns.users} per recommended {nouns.item} (ARP)", brief),
    )
    panels = []
    for metric, title, x_name, write in views:
        shown = [entry for entry in entries if numbers.get(f"{entry.prefix}.{metric}")]  # it listed something
        x, y, margins = (
            np.array([numbers.get(f"{entry.prefix}.{key}") or 0 for entry in shown])
            for key in (metric, "ndcg", "ndcg_margin")
        )
        if not y.any() or all(entry.color != BLUE for entry in shown):
            return []
        panel = Panel(HALF_WIDTH, 350, f"Accuracy against {title}", f"nDCG, {INTERVAL_NOTE}")
        chart = Chart(panel, linear_axis(x.max(), write), linear_axis((y + margins).max()), x_name)
        _draw(chart, shown, x, y, margins)
        panels.append(panel)
    return panels


def _path(numbers: Numbers) -> list[Entry]:
    path = []
    for key in sorted(key for key in numbers if key.startswith("sweep.") and key.endswith(".alpha")):
        alpha = numbers[key] or 0
        name = f"{ON_PATH[alpha]} (α = {alpha:g})" if alpha in ON_PATH else f"α = {alpha:g}"
        path.append(Entry(key.removesuffix(".alpha"), name, BLUE, is_minor=alpha not in ON_PATH))
    return path


def _draw(chart: Chart, entries: list[Entry], x: Floats, y: Floats, margins: Floats) -> None:
    points, colors = chart.at(x, y), np.array([entry.color for entry in entries])
    marks = [points[colors == BLUE]]
    chart.panel.lines(marks[0], BLUE, 1.8, opacity=0.55)
    for color in BLUE, INK, RED:
        chosen = colors == color
        marks.extend(chart.whiskers(x[chosen], y[chosen], margins[chosen], color))
        chart.panel.dots(points[chosen], color, 6 if color == BLUE else 5)

    groups: dict[int, list[Entry]] = {}
    for place, entry in enumerate(entries):
        near = (first for first in groups if np.hypot(*(points[first] - points[place])) < SAME_PLACE)
        groups.setdefault(next(near, place), []).append(entry)
    labels = [
        Label(points[first], _wrapped(group), group[0].color, all(entry.is_minor for entry in group))
        for first, group in groups.items()
    ]
    place_labels(chart, labels, marks)


def _wrapped(group: list[Entry]) -> tuple[str, ...]:
    """The names, on few lines. After a model's name, a bare α would seem to be its own."""
    names = [entry.name for entry in group if not entry.is_minor] or [entry.name for entry in group]
    lines = names[:1]
    for name in names[1:]:
        if text_width(f"{lines[-1]}, {name},") <= WIDEST:
            lines[-1] += f", {name}"
        else:
            lines[-1:] = [f"{lines[-1]},", name]
    return tuple(lines)
