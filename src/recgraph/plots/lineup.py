"""What the figures of models share: which models they show, under which names and in which colours."""

from dataclasses import dataclass

from recgraph.catalogue import HEURISTIC, MODELS, label_of
from recgraph.findings import Claims, Numbers
from recgraph.findings.numbers import CONFIDENCE, leader
from recgraph.plots.kit.panel import MARGIN, Panel
from recgraph.plots.kit.style import BLUE, GREEN, GREY, INK, PINK, RED
from recgraph.text import percent

COLORS = {"advised": RED, "baseline": GREY, "heuristic": BLUE, "learned": GREEN, "yours": PINK}
LEGEND_HEIGHT = 24
NAME_WIDTH = 116
INTERVAL = f"{percent(CONFIDENCE)} interval"


@dataclass(frozen=True)
class Entrant:
    """A model as figures show it."""

    key: str
    label: str
    kind: str  # a key of COLORS
    is_featured: bool  # a figure with no room for every model shows these

    @property
    def is_advised(self) -> bool:
        return self.kind == "advised"

    @property
    def color(self) -> str:
        return COLORS[self.kind]

    @property
    def text_color(self) -> str:
        return self.color if self.is_advised else INK


def lineup_of(numbers: Numbers, claims: Claims, models: tuple[str, ...]) -> list[Entrant]:
    """List the models that ran, from the highest nDCG down.

    All are featured but the lesser variants of a method: untuned rows of the table that share a module with
    a better one. The advised model always is.
    """
    advised = claims["advice.start_with"]
    outside = [key for key in models if key not in MODELS]
    variants: dict[str, list[str]] = {}
    for key in models:
        if key in MODELS and not MODELS[key].grid:
            variants.setdefault(MODELS[key].module, []).append(key)
    lesser = {key for keys in variants.values() for key in keys if key != leader(numbers, keys)}
    return [
        Entrant(key, label_of(key, outside), _kind(key, key == advised), key == advised or key not in lesser)
        for key in sorted(models, key=lambda key: -(numbers[f"models.{key}.ndcg"] or 0))
    ]


def _kind(key: str, is_advised: bool) -> str:
    if is_advised:
        return "advised"
    if key not in MODELS:
        return "yours"
    if MODELS[key].family in ("plain", "chance"):
        return "baseline"
    return "heuristic" if MODELS[key].family in HEURISTIC else "learned"


def how_many(shown: list[Entrant], lineup: list[Entrant]) -> str:
    """Say how many of the models a figure shows."""
    return "every model" if len(shown) == len(lineup) else f"{len(shown)} of {len(lineup)} models"


def write_names(panel: Panel, shown: list[Entrant], heights: list[float]) -> None:
    """Write a column of the models' names down the left of a panel."""
    labels = [entrant.label for entrant in shown]
    for entrant, y in zip(shown, heights, strict=True):
        panel.name(MARGIN, y, entrant.label, NAME_WIDTH, labels, entrant.text_color)


def write_legend(panel: Panel, shown: list[Entrant]) -> None:
    """Explain the models' colours, at the foot of a panel."""
    kinds = {entrant.kind for entrant in shown}
    panel.legend(panel.height - 9, {kind: color for kind, color in COLORS.items() if kind in kinds})
