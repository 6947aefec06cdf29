"""The most popular items on a ring, joined where they share many users, and a key to their titles."""

import numpy as np

from recgraph.graph.structure import Structure
from recgraph.plots.kit.lettering import text_width
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel
from recgraph.plots.kit.style import BLUE, HALF_WIDTH, MUTED, PAPER, RED, RULE
from recgraph.settings import Nouns
from recgraph.stats.arrays import Floats
from recgraph.text import count, counted, upper_first

HEIGHT = 392
RADIUS = 146
# Width and opacity, from the weakest edges to the strongest. Both rise steeply, or a clique is one blot.
STROKES = ((0.5, 0.32), (0.7, 0.38), (1.1, 0.46), (1.7, 0.6), (2.6, 0.75), (3.8, 0.95))
ROW_HEIGHT = 17
BAR_WIDTH = 44


def network_panels(structure: Structure, nouns: Nouns) -> list[Panel]:
    """Draw the ring, and the key to its numbers."""
    if len(structure.hub_titles) < 3 or not structure.numbers["top20.edges"]:
        return []
    order = _chain(structure.hubs.shared)
    shared = structure.hubs.shared[np.ix_(order, order)]
    titles = [structure.hub_titles[place] for place in order]
    return [_ring(structure, shared, nouns), _key(titles, shared.diagonal(), nouns)]


def _chain(shared: Floats) -> list[int]:
    """Order the items so that strong edges are short: each is followed by the one it shares most with."""
    chain, rest = [0], list(range(1, len(shared)))
    while rest:
        chain.append(rest.pop(int(shared[chain[-1], rest].argmax())))
    return chain


def _ring(structure: Structure, shared: Floats, nouns: Nouns) -> Panel:
    numbers = structure.numbers
    threshold = numbers["top20.threshold"] or 0
    rule = f"more than {counted(threshold, nouns.user, nouns.users)}" if threshold else f"any {nouns.user}"
    title = f"{numbers['top20.edges']} of {numbers['top20.pairs']} possible edges"
    panel = Panel(HALF_WIDTH, HEIGHT, title, f"Joined where they share {rule}")
    angles = 2 * np.pi * np.arange(len(shared)) / len(shared)
    centre = np.array([HALF_WIDTH / 2, HEADING_HEIGHT + RADIUS + 11])
    nodes = centre + RADIUS * np.column_stack([np.sin(angles), -np.cos(angles)])

    ends = np.argwhere(np.triu(shared > threshold, 1))
    _draw_edges(panel, nodes[ends], shared[ends[:, 0], ends[:, 1]], nouns)
    panel.dots(nodes, RED, 20, rim=PAPER)
    for number, (x, y) in enumerate(nodes, 1):
        panel.text(x, y, str(number), PAPER, align="center", bold=True)
    return panel


def _draw_edges(panel: Panel, lines: Floats, weights: Floats, nouns: Nouns) -> None:
    """Draw the edges in a few steps of thickness, and a legend of those steps."""
    low, high = weights.min(), weights.max()
    strokes = STROKES if low < high else STROKES[2:3]
    steps = np.digitize(weights, np.linspace(low, high, len(strokes) + 1)[1:-1])
    legend_left, legend_top = HALF_WIDTH / 2 - 10 * len(strokes), HEIGHT - 24
    for step, (width, opacity) in enumerate(strokes):
        swatch = [[(legend_left + 20 * step + along, legend_top) for along in (3, 17)]]
        panel.lines(np.concatenate([lines[steps == step], swatch]), BLUE, width, opacity=opacity)
    panel.text(legend_left - 4, legend_top, count(low), MUTED, align="right")
    panel.text(HALF_WIDTH - legend_left + 4, legend_top, count(high), MUTED)
    panel.text(
        HALF_WIDTH / 2, legend_top + 15, f"{upper_first(nouns.users)} in common", MUTED, align="center"
    )


def _key(titles: list[str], degrees: Floats, nouns: Nouns) -> Panel:
    """List the titles in the order of the ring, each with its degree and a bar as long."""
    panel = Panel(
        HALF_WIDTH,
        HEADING_HEIGHT + ROW_HEIGHT * len(titles) + 8,
        f"The {len(titles)} most popular {nouns.items}",
        f"As on the ring, with how many {nouns.users} each has",
    )
    heights = HEADING_HEIGHT + ROW_HEIGHT * (np.arange(len(titles)) + 0.5)
    bars_left = HALF_WIDTH - MARGIN - BAR_WIDTH
    room = bars_left - text_width(count(degrees.max())) - 36
    for number, (y, title, degree) in enumerate(zip(heights, titles, degrees, strict=True), 1):
        panel.text(18, y, str(number), RED, align="right", bold=True)
        panel.name(25, y, title, room, titles)
        panel.text(bars_left - 5, y, count(degree), MUTED, align="right")
    panel.lines([[(25, y), (HALF_WIDTH - MARGIN, y)] for y in heights[1:] - ROW_HEIGHT / 2], RULE, 0.4)
    corners = [(bars_left, y - 3.5) for y in heights]
    panel.boxes(corners, BAR_WIDTH * degrees / degrees.max(), 7, RED, opacity=0.6)
    return panel
