"""The article's figures, a module for each. They show what was measured and claimed, and judge nothing.

A figure that the log cannot support has no panels, and is left out.
"""

from recgraph.findings import Claims, Numbers
from recgraph.findings.figures import Figure
from recgraph.graph.structure import Structure
from recgraph.plots.communities_figure import community_panels
from recgraph.plots.degrees_figure import degree_panels
from recgraph.plots.kit.panel import Panel, Sheet
from recgraph.plots.kit.png import png_of
from recgraph.plots.kit.svg import svgs_of
from recgraph.plots.lineup import lineup_of
from recgraph.plots.lorenz_figure import lorenz_panels
from recgraph.plots.network_figure import network_panels
from recgraph.plots.segments_figure import segment_panels
from recgraph.plots.similarity_figure import similarity_panels
from recgraph.plots.splits_figure import split_panels
from recgraph.plots.tradeoff_figure import tradeoff_panels
from recgraph.plots.twin_figure import twin_panels
from recgraph.settings import Nouns


def draw_structure(structure: Structure, claims: Claims, nouns: Nouns) -> dict[str, Figure]:
    """Draw the figures of the graph itself, which need no model to have run."""
    if claims["graph.fill"] == "complete":
        return {}  # every node is then like every other
    return _rendered(
        degrees=degree_panels(structure, claims, nouns),
        lorenz=lorenz_panels(structure, nouns),
        similarity=similarity_panels(structure, claims, nouns),
        network=network_panels(structure, nouns),
        communities=community_panels(structure, nouns),
    )


def draw_models(numbers: Numbers, claims: Claims, models: tuple[str, ...], nouns: Nouns) -> dict[str, Figure]:
    """Draw the figures that need the models' results."""
    figures = _rendered(twin=twin_panels(numbers, nouns))
    if claims["evaluation.basis"] != "enough":
        return figures
    lineup = lineup_of(numbers, claims, models)
    return figures | _rendered(
        tradeoff=tradeoff_panels(numbers, claims, lineup, nouns),
        splits=split_panels(numbers, lineup),
        segments=segment_panels(numbers, lineup, nouns),
    )


def _rendered(**figures: list[Panel]) -> dict[str, Figure]:
    sheets = {name: Sheet(panels) for name, panels in figures.items() if panels}
    return {name: Figure(*svgs_of(sheet), png_of(sheet)) for name, sheet in sheets.items()}
