"""Accuracy against exposure, along the family c / (di dj)^α and for the named models."""

from dataclasses import dataclass

import numpy as np

from recgraph.findings import Numbers
from recgraph.names import MODEL_LABELS, SIMILARITY_LABELS, model_label
from recgraph.plots.chart import Chart, linear_axis
from recgraph.plots.labels import WIDEST, Label, place_labels
from recgraph.plots.panel import Panel
from recgraph.plots.style import BLUE, HALF_WIDTH, INK, PAPER, RED
from recgraph.plots.text import capitalized, figure, percent, text_width
from recgraph.settings import Nouns

SHOWN = ("popularity", *(f"sar_{name}" for name in SIMILARITY_LABELS))
SAME_PLACE = 5  # points nearer than this share a label


@dataclass(frozen=True)
class Mark:
    name: str
    color: str
    exposure: float
    ndcg: float
    margin: float


def tradeoff_panels(numbers: Numbers, models: tuple[str, ...], nouns: Nouns) -> list[Panel]:
    views = (
        ("coverage", "reach", f"Share of {nouns.items} ever recommended", percent),
        ("arp", "popularity", f"Mean {nouns.users} per recommended {nouns.item} (ARP)", figure),
    )
    steps = sorted(
        key.removesuffix(".alpha") for key in numbers if key.startswith("sweep.") and key.endswith(".alpha")
    )
    on_path = [(step, f"α = {numbers[f'{step}.alpha']:g}", BLUE) for step in steps]
    named = [(f"models.{model}", model_label(model), RED) for model in models if model not in MODEL_LABELS]
    named += [(f"models.{model}", model_label(model), INK) for model in SHOWN if model in models]
    panels = []
    for metric, title, x_name, write in views:
        path, others = _marks(numbers, on_path, metric), _marks(numbers, named, metric)
        marks = others + path
        if not path or not any(mark.ndcg for mark in marks):
            return []
        panel = Panel(HALF_WIDTH, 340, f"Accuracy against {title}", "nDCG, with its 95% interval")
        x = linear_axis(max(mark.exposure for mark in marks), write)
        y = linear_axis(max(mark.ndcg + mark.margin for mark in marks))
        _draw(Chart(panel, x, y, capitalized(x_name)), path, others)
        panels.append(panel)
    return panels


def _marks(numbers: Numbers, entries: list[tuple[str, str, str]], metric: str) -> list[Mark]:
    """A model that lists nothing has no exposure, and no mark."""
    return [
        Mark(name, color, exposure, ndcg, numbers.get(f"{prefix}.ndcg_margin") or 0)
        for prefix, name, color in entries
        if (exposure := numbers.get(f"{prefix}.{metric}"))
        and (ndcg := numbers.get(f"{prefix}.ndcg")) is not None
    ]


def _draw(chart: Chart, path: list[Mark], others: list[Mark]) -> None:
    marks = others + path
    points = chart.at([mark.exposure for mark in marks], [mark.ndcg for mark in marks])
    line = points[len(others) :]
    chart.panel.lines(line, BLUE, 1.8, opacity=0.75)
    whiskers = [chart.whiskers(mark.exposure, mark.ndcg, mark.margin, mark.color) for mark in marks]
    chart.panel.dots(line, BLUE, 8, rim=PAPER)
    for mark, point in reversed(list(zip(others, points, strict=False))):
        # A variant that is itself on the path is drawn inside the path's dot.
        is_on_path = np.hypot(*(line - point).T).min() < 1
        chart.panel.marker(point, mark.color, 3.5 if is_on_path else 6)

    groups: dict[int, list[Mark]] = {}
    for place, mark in enumerate(marks):
        first = next(
            (other for other in groups if np.hypot(*(points[other] - points[place])) < SAME_PLACE), place
        )
        groups.setdefault(first, []).append(mark)
    labels = [Label(points[first], _lines(group), group[0].color) for first, group in groups.items()]
    place_labels(chart, labels, [line, *whiskers])


def _lines(group: list[Mark]) -> tuple[str, ...]:
    """The names of marks that share a place, as few lines as will hold them."""
    names = [mark.name for mark in group if mark.color != BLUE]
    if alphas := [mark.name.removeprefix("α = ") for mark in group if mark.color == BLUE]:
        names += [f"α = {alphas[0]}", *alphas[1:]]
    lines = names[:1]
    for name in names[1:]:
        if text_width(f"{lines[-1]}, {name},") <= 0.8 * WIDEST:
            lines[-1] += f", {name}"
        else:
            lines[-1:] = [f"{lines[-1]},", name]
    return tuple(lines)
