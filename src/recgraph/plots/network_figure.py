"""The most popular items on a ring, joined where they share many users, and a key to their titles."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from recgraph.findings import Numbers
from recgraph.findings.numbers import CLOSE_SHARE
from recgraph.graph.structure import Structure
from recgraph.plots.kit import marks
from recgraph.plots.kit.lettering import Rows, text_width
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import BLUE, GREY, HALF_WIDTH, RED, theme
from recgraph.settings import Nouns
from recgraph.stats.arrays import Bools, Floats
from recgraph.text import count, counted

RADIUS, NODE_DIAMETER = 146, 21
RING_HEIGHT = 2 * RADIUS + NODE_DIAMETER
# Width and opacity, from the weakest edges to the strongest. Both rise steeply, or a clique is one blot.
STROKES = ((0.5, 0.36), (0.7, 0.4), (1.1, 0.46), (1.7, 0.6), (2.6, 0.75), (3.8, 0.95))
SWATCHES: dict[str, dict[str, object]] = {
    "solid": {"linewidth": 4, "solid_capstyle": "butt"},
    "dashed": {"linewidth": 4, "dashes": (1, 0.7)},
}
TITLES_LEFT, BAR_WIDTH, ROW_HEIGHT = 24, 44, 17


def network_panels(structure: Structure, nouns: Nouns) -> list[Panel]:
    """Give the ring, and the key to its numbers."""
    numbers = structure.numbers
    if len(structure.hub_titles) < 3 or not numbers["top20.edges"]:
        return []
    order = _chain(structure.hubs.shared)
    shared = structure.hubs.shared[np.ix_(order, order)]
    is_close = structure.hubs.similarity("inclusion")[np.ix_(order, order)] >= CLOSE_SHARE
    room = HALF_WIDTH - TITLES_LEFT - BAR_WIDTH - text_width(count(shared.max())) - 12
    rows = Rows([structure.hub_titles[place] for place in order], room, ROW_HEIGHT)
    title = f"The {len(order)} most popular {nouns.items}"
    subtitle = f"As on the ring, with how many {nouns.users} each has"
    key = Panel(partial(_draw_key, rows=rows, degrees=shared.diagonal()), title, subtitle, rows.height)
    return [_ring(numbers, shared, is_close, nouns), key]


def _chain(shared: Floats) -> list[int]:
    """Order the items so that strong edges are short: each is followed by the one it shares most with."""
    chain, rest = [0], list(range(1, len(shared)))
    while rest:
        chain.append(rest.pop(int(shared[chain[-1], rest].argmax())))
    return chain


def _ring(numbers: Numbers, shared: Floats, is_close: Bools, nouns: Nouns) -> Panel:
    """Show every edge and every close pair, in a few steps of thickness."""
    threshold = numbers["top20.threshold"] or 0
    low, high = numbers["top20.weakest"] or 0, numbers["top20.strongest"] or 0
    strokes = STROKES if low < high else STROKES[2:3]
    steps = np.digitize(shared, np.linspace(low, high, len(strokes) + 1)[1:-1])
    is_edge, is_close = np.triu(shared > threshold, 1), np.triu(is_close, 1)
    kinds = (
        ("joined, but not close", is_edge & ~is_close, GREY, "solid"),
        ("close", is_edge & is_close, BLUE, "solid"),
        ("close, but not joined", is_close & ~is_edge, BLUE, "dashed"),
    )
    angles = 2 * np.pi * np.arange(len(shared)) / len(shared)
    nodes = RADIUS * np.column_stack([np.sin(angles), -np.cos(angles)]) + (HALF_WIDTH / 2, RING_HEIGHT / 2)

    def draw(axes: Axes) -> None:
        marks.diagram(axes)
        for _, is_of_kind, color, linestyle in kinds:
            for step, (width, alpha) in enumerate(strokes):
                ends = nodes[np.argwhere(is_of_kind & (steps == step))]
                marks.segments(axes, ends, color, width, alpha=alpha, linestyle=linestyle)
        marks.dots(axes, nodes, RED, NODE_DIAMETER, rim="paper")
        for number, (x, y) in enumerate(nodes, 1):
            marks.text(axes, x, y, str(number), to_rgb(theme("paper")), ha="center", weight="bold")

    # The legend is of kinds alone. Beside them, a sample of a thin line would pass for a grey one.
    legend = {
        f"{name}: {counted(is_of_kind.sum(), 'pair')}": {"color": color, **SWATCHES[linestyle]}
        for name, is_of_kind, color, linestyle in kinds
        if is_of_kind.any()
    }
    title = f"Pairs joined: {numbers['top20.edges']} of {numbers['top20.pairs']}"
    rule = f"more than {counted(threshold, nouns.user, nouns.users)}" if threshold else f"any {nouns.user}"
    widths = f". Lines thicken from {count(low)} to {count(high)} shared {nouns.users}" if low < high else ""
    subtitle = f"Joined where they share {rule}{widths}"
    return Panel(draw, title, subtitle, RING_HEIGHT, legend=legend, legend_columns=1)


def _draw_key(axes: Axes, rows: Rows, degrees: Floats) -> None:
    """List the titles in the order of the ring, each with its degree and a bar as long."""
    marks.diagram(axes)
    bars_left = HALF_WIDTH - BAR_WIDTH
    for number, (y, title, degree) in enumerate(zip(rows.middles, rows.texts, degrees, strict=True), 1):
        marks.text(axes, TITLES_LEFT - 7, y, str(number), RED, ha="right", weight="bold")
        marks.text(axes, TITLES_LEFT, y, title)
        marks.text(axes, bars_left - 5, y, count(degree), theme("muted"), ha="right")
    marks.segments(axes, [[(TITLES_LEFT, y), (HALF_WIDTH, y)] for y in rows.edges[1:-1]], theme("rule"), 0.4)
    lengths = BAR_WIDTH * degrees / degrees.max()
    marks.boxes(axes, bars_left, rows.middles, lengths, 7, facecolors=RED, alpha=0.6)
