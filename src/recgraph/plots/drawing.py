"""The panels of every figure. One that the log cannot support has none, and is left out."""

from recgraph.findings import Claims, Numbers
from recgraph.graph.structure import Structure
from recgraph.plots.communities_figure import community_panels
from recgraph.plots.degrees_figure import degree_panels
from recgraph.plots.kit.rendering import Panels
from recgraph.plots.lineup import lineup_of
from recgraph.plots.lorenz_figure import lorenz_panels
from recgraph.plots.network_figure import network_panels
from recgraph.plots.replay_figure import replay_panels
from recgraph.plots.segments_figure import segment_panels
from recgraph.plots.similarity_figure import similarity_panels
from recgraph.plots.splits_figure import split_panels
from recgraph.plots.tradeoff_figure import tradeoff_panels
from recgraph.plots.twin_figure import twin_panels
from recgraph.settings import Nouns


def structure_panels(structure: Structure, claims: Claims, nouns: Nouns) -> Panels:
    """Give the figures of the graph itself, which need no model to have run."""
    if claims["graph.fill"] == "complete":
        return {}  # every node is then like every other
    return {
        "degrees": degree_panels(structure, claims, nouns),
        "lorenz": lorenz_panels(structure, nouns),
        "similarity": similarity_panels(structure, claims, nouns),
        "network": network_panels(structure, nouns),
        "communities": community_panels(structure, nouns),
    }


def model_panels(numbers: Numbers, claims: Claims, models: tuple[str, ...], nouns: Nouns) -> Panels:
    """Give the figures that need the models' results."""
    figures = {"twin": twin_panels(numbers, nouns)}
    if claims["evaluation.basis"] != "nothing to get wrong":
        figures["replay"] = replay_panels(numbers)
    if claims["evaluation.basis"] == "enough":
        lineup = lineup_of(numbers, claims, models)
        figures["tradeoff"] = tradeoff_panels(numbers, claims, lineup, nouns)
        figures["splits"] = split_panels(numbers, lineup) if claims["at_random.verdict"] else []
        figures["segments"] = segment_panels(numbers, lineup, nouns)
    return figures
