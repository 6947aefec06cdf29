"""Every figure by name. One that the data cannot support has no panels, and is left out."""

from recgraph.findings import Claims, Figure, Numbers
from recgraph.graph.structure import Structure
from recgraph.plots.communities import community_panels
from recgraph.plots.degrees import degree_panels
from recgraph.plots.export import export
from recgraph.plots.lorenz import lorenz_panels
from recgraph.plots.network import network_panels
from recgraph.plots.segments import segment_panels
from recgraph.plots.similarity import similarity_panels
from recgraph.plots.style import house_style
from recgraph.plots.tradeoff import tradeoff_panels
from recgraph.settings import Nouns


@house_style()
def draw_structure(structure: Structure, claims: Claims, nouns: Nouns) -> dict[str, Figure]:
    figures = {
        "degrees": degree_panels(structure, claims, nouns),
        "lorenz": lorenz_panels(structure, nouns),
        "similarity": similarity_panels(structure, nouns),
        "network": network_panels(structure, nouns),
        "communities": community_panels(structure),
    }
    return {name: export(panels) for name, panels in figures.items() if panels}


@house_style()
def draw_models(numbers: Numbers, models: tuple[str, ...], nouns: Nouns) -> dict[str, Figure]:
    figures = {
        "tradeoff": tradeoff_panels(numbers, models, nouns),
        "segments": segment_panels(numbers, models, nouns),
    }
    return {name: export(panels) for name, panels in figures.items() if panels}
