"""Accuracy against exposure, along the dial c / (dᵢ dⱼ)^α and for a few models beside it."""

from dataclasses import dataclass
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from recgraph.catalogue import MODEL_AT_ALPHA, SWEEP
from recgraph.findings import Claims, Numbers
from recgraph.plots.kit import marks
from recgraph.plots.kit.labels import Label, place_labels
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import BLUE
from recgraph.plots.lineup import COLORS, INTERVAL, Entrant, how_many, interval_of, legend_of
from recgraph.settings import Nouns
from recgraph.text import brief, percent, plain

HEIGHT = 384


@dataclass(frozen=True)
class Point:
    prefix: str  # of its keys
    name: str
    color: str
    text_color: str | None
    is_minor: bool = False  # a step of α that is no model, and that no claim names


def tradeoff_panels(numbers: Numbers, claims: Claims, lineup: list[Entrant], nouns: Nouns) -> list[Panel]:
    """Give nDCG against coverage, and against the popularity of what is listed."""
    # Any more heuristics would crowd the start of the dial, where most of them lie.
    discussed = {*MODEL_AT_ALPHA.values(), "sar_jaccard", claims["advice.plain_list"]}
    discussed |= {top_scorer.key for top_scorer in lineup[:2]}
    shown = [each for each in lineup if each.key in discussed or each.kind in ("advised", "learned", "yours")]
    points = _points(shown, claims)
    subtitle = f"nDCG, with its {INTERVAL}, for {how_many(shown, lineup)}"
    views = (
        ("coverage", "Accuracy against coverage", f"Share of training {nouns.items} ever listed (log scale)"),
        ("arp", "Accuracy against popularity", f"Mean {nouns.users} per listed {nouns.item} (ARP)"),
    )
    panels = []
    for metric, title, x_name in views:
        listing = [point for point in points if numbers.get(f"{point.prefix}.{metric}")]  # anything at all
        if not any(numbers[f"{point.prefix}.ndcg"] for point in listing):
            return []
        draw = partial(_draw, numbers=numbers, points=listing, metric=metric)
        panels.append(Panel(draw, title, subtitle, HEIGHT, x_name=x_name, legend=legend_of(shown)))
    return panels


def _points(shown: list[Entrant], claims: Claims) -> list[Point]:
    """List the steps of the dial, some of which are models too, and then the models beside it."""
    beside = {entrant.key: entrant for entrant in shown}
    singled_out = {f"sweep.{claims[f'sweep.{name}']}" for name in ("most_accurate", "widest", "wider_step")}
    points = []
    for prefix, alpha in SWEEP.items():
        name = f"α = {plain(alpha)}"
        if model := beside.pop(MODEL_AT_ALPHA.get(alpha, ""), None):
            points.append(Point(prefix, f"{model.label} ({name})", model.color, model.color))
        else:
            points.append(Point(prefix, name, BLUE, BLUE, is_minor=prefix not in singled_out))
    for key, model in beside.items():
        points.append(Point(f"models.{key}", model.label, model.color, model.text_color))
    return points


def _draw(axes: Axes, numbers: Numbers, points: list[Point], metric: str) -> None:
    labels, whiskers, dial = [], [], []
    for point in points:
        x, ndcg = numbers[f"{point.prefix}.{metric}"] or 0, interval_of(numbers, f"{point.prefix}.ndcg")
        whiskers.append([(x, ndcg.low), (x, ndcg.high)])
        marks.segments(axes, whiskers[-1], point.color, alpha=0.55)
        diameter = 4 if point.is_minor else 8 if point.color == COLORS["advised"] else 6.5
        marks.dots(axes, (x, ndcg.value), point.color, diameter, zorder=diameter)
        labels.append(Label((x, ndcg.value), point.name, point.text_color, point.is_minor))
        if point.prefix in SWEEP:
            dial.append((x, ndcg.value))
    if dial:
        axes.plot(*zip(*dial, strict=True), color=BLUE, linewidth=1.6, alpha=0.45)

    values, highests = zip(*(top for _, top in whiskers), strict=True)
    _scale_axes(axes, metric, min(values), max(values), max(highests))
    place_labels(axes, labels, [*whiskers, dial] if dial else whiskers)


def _scale_axes(axes: Axes, metric: str, least: float, greatest: float, best_ndcg: float) -> None:
    """Set the limits, with room for labels and for marks that lie on 0."""
    axes.set_ylim(-0.035 * best_ndcg, 1.19 * best_ndcg)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(lambda value, _: brief(value))
    if metric == "coverage":  # the accurate models would all crowd the left of a linear axis
        axes.set(xscale="log", xlim=(least / 2, min(greatest * 1.6, 1.3)))
        marks.log_ticks(axes.xaxis, percent)
    else:
        axes.set_xlim(-0.035 * greatest, 1.28 * greatest)
