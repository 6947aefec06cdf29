"""The article's figures, a module for each. They show what was measured and claimed, and judge nothing."""

from recgraph.plots.kit.host import borrowing_matplotlib

# As it loads, matplotlib may log remarks on its font cache or on the host's matplotlibrc.
with borrowing_matplotlib():
    import matplotlib.figure  # noqa: F401
