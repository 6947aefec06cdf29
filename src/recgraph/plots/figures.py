"""Every figure by name. One that the data cannot support has no panels, and is left out."""

from recgraph.findings import Claims, Figure, Numbers
from recgraph.graph.structure import Structure
from recgraph.plots.communities_figure import community_panels
from recgraph.plots.degrees_figure import degree_panels
from recgraph.plots.kit.panel import Panel, Sheet
from recgraph.plots.kit.png import png_of
from recgraph.plots.kit.svg import inline_svg, standalone_svg
from recgraph.plots.lorenz_figure import lorenz_panels
from recgraph.plots.network_figure import network_panels
from recgraph.plots.segments_figure import segment_panels
from recgraph.plots.similarity_figure import similarity_panels
from recgraph.plots.tradeoff_figure import tradeoff_panels
from recgraph.settings import Nouns


def draw_structure(structure: Structure, claims: Claims, nouns: Nouns) -> dict[str, Figure]:
    if claims.get("graph.fill") == "complete":
        return {}  # every node is then like every other
    figures = {
        "degrees": degree_panels(structure, claims, nouns),
        "lorenz": lorenz_panels(structure, nouns),
        "similarity": [] if claims.get("top15.contrast") == "flat" else similarity_panels(structure, nouns),
        "network": network_panels(structure, nouns),
        "communities": community_panels(structure),
    }
    return _rendered(figures)


def draw_models(numbers: Numbers, models: tuple[str, ...], nouns: Nouns) -> dict[str, Figure]:
    figures = {
        "tradeoff": tradeoff_panels(numbers, models, nouns),
        "segments": segment_panels(numbers, models, nouns),
    }
    return _rendered(figures)


def _rendered(figures: dict[str, list[Panel]]) -> dict[str, Figure]:
    return {
        name: Figure(tuple(map(inline_svg, panels)), standalone_svg(Sheet(panels)), png_of(Sheet(panels)))
        for name, panels in figures.items()
        if panels
    }
