"""What the figures of models share: which models they show, under which names and in which colours."""

from dataclasses import dataclass
from typing import NamedTuple

from matplotlib.axes import Axes

from recgraph.catalogue import HEURISTIC, MODELS, label_of
from recgraph.findings import Claims, Numbers
from recgraph.findings.numbers import CONFIDENCE, leader
from recgraph.plots.kit import marks
from recgraph.plots.kit.lettering import Rows
from recgraph.plots.kit.style import BLUE, GREEN, GREY, HALF_WIDTH, PINK, RED
from recgraph.text import percent

COLORS = {"advised": RED, "plain or random": GREY, "heuristic": BLUE, "learned": GREEN, "yours": PINK}
NAME_WIDTH = 116
INTERVAL = f"{percent(CONFIDENCE)} interval"


class Interval(NamedTuple):
    value: float
    low: float
    high: float


def interval_of(numbers: Numbers, key: str) -> Interval:
    """Read a number that cannot be negative, with its margin. What is undefined takes no room, as 0 does."""
    value, margin = numbers[key] or 0, numbers[f"{key}_margin"] or 0
    return Interval(value, max(value - margin, 0), value + margin)


@dataclass(frozen=True)
class Entrant:
    """A model as figures show it."""

    key: str
    label: str
    kind: str  # a key of COLORS
    is_featured: bool  # a figure with no room for every model shows these

    @property
    def color(self) -> str:
        return COLORS[self.kind]

    @property
    def text_color(self) -> str | None:
        return self.color if self.kind == "advised" else None


def lineup_of(numbers: Numbers, claims: Claims, models: tuple[str, ...]) -> list[Entrant]:
    """List the models that ran, from the highest nDCG down.

    All are featured but the lesser variants of a method: untuned rows of the table that share a module with
    a better one. The advised model always is, and so is each side's best in any slice. Where the advice
    follows the replay, none of these is advised.
    """
    advised = None if claims["advice.follows_replay"] else claims["advice.start_with"]
    outside = [key for key in models if key not in MODELS]
    variants: dict[str, list[str]] = {}
    for key in models:
        if key in MODELS and not MODELS[key].grid:
            variants.setdefault(MODELS[key].module, []).append(key)
    lesser = {key for keys in variants.values() for key in keys if key != leader(numbers, keys)}
    champions = {model for claim, model in claims.items() if claim.endswith((".heuristic", ".learned"))}
    featured = (set(models) - lesser) | champions | {advised}
    return [
        Entrant(key, label_of(key, outside), _kind(key, key == advised), key in featured)
        for key in sorted(models, key=lambda key: -(numbers[f"models.{key}.ndcg"] or 0))
    ]


def _kind(key: str, is_advised: bool) -> str:
    if is_advised:
        return "advised"
    if key not in MODELS:
        return "yours"
    if MODELS[key].family in ("plain", "chance"):
        return "plain or random"
    return "heuristic" if MODELS[key].family in HEURISTIC else "learned"


def how_many(shown: list[Entrant], lineup: list[Entrant]) -> str:
    """Say how many of the models a figure shows."""
    return "every model" if len(shown) == len(lineup) else f"{len(shown)} of {len(lineup)} models"


def name_rows(axes: Axes, shown: list[Entrant], rows: Rows, start: float, longest: float) -> None:
    """Write the models' names down the left, and run x from 0, at `start` units in, to `longest`."""
    marks.diagram(axes)
    left = -longest * start / (HALF_WIDTH - start)
    axes.set_xlim(left, longest)
    for entrant, name, y in zip(shown, rows.texts, rows.middles, strict=True):
        marks.text(axes, left, y, name, entrant.text_color)


def legend_of(shown: list[Entrant]) -> dict[str, dict[str, object]]:
    """Explain the colours of those models."""
    kinds = {entrant.kind for entrant in shown}
    return {kind: marks.dot_key(color) for kind, color in COLORS.items() if kind in kinds}
