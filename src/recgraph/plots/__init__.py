"""The article's figures. They draw what was measured and compute no statistics."""

from recgraph.plots.figures import draw_models, draw_structure

__all__ = ["draw_models", "draw_structure"]
