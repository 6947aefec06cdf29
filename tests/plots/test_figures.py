"""What the figures of the graph show."""

from collections import Counter

import numpy as np
import pytest
from matplotlib.colors import to_hex

from graph.logs import baskets, clustered, log_of, read
from plots.drawn import AWKWARD_TITLES, SHAPE, drawn, laid_out, of_log, panels_of, rendered, texts
from recgraph.findings.figures import FIGURE_NAMES
from recgraph.graph.structure import structure_of
from recgraph.plots.kit.rendering import render
from recgraph.plots.kit.style import BLUE, GREY, SERIES

OF_THE_GRAPH = {"degrees", "lorenz", "similarity", "network", "communities"}


@pytest.mark.parametrize(
    ("case", "names"),
    [
        ("sample", OF_THE_GRAPH),
        ("one row", set()),
        ("one item", set()),
        ("one edge a user", {"degrees", "lorenz"}),
        ("complete", {"similarity", "network", "communities"}),
        ("degrees 8, 8, 3, 1", OF_THE_GRAPH - {"communities"}),
        ("models apart", set(FIGURE_NAMES) - OF_THE_GRAPH),
    ],
)
def test_only_what_the_data_supports_is_drawn(case, names):
    assert panels_of(case).keys() == names


def test_a_power_law_is_drawn_only_where_it_is_plausible():
    claims = SHAPE | {"users.power_law": "unsupported", "items.power_law": "plausible"}
    panels = rendered(of_log(clustered(), claims), "degrees").panels
    assert ["power law" in panel for panel in panels] == [False, True]


def test_no_pair_is_called_strongest_where_several_tie():
    assert "strongest pair" in drawn("sample", "similarity").svg
    assert "strongest pair" not in drawn("complete", "similarity").svg


def test_figures_print_what_was_measured():
    figures = of_log(baskets("ab", "ac", "bd", "a", "ab"))
    assert {"Items: Gini 0.306", "has 22%", "has 44%"} <= set(texts(rendered(figures, "lorenz").panels[1]))
    assert {"max 4", "median 2"} <= set(texts(rendered(figures, "degrees").panels[1]))
    assert "Pairs joined: 3 of 6" in texts(rendered(figures, "network").panels[0])
    assert "1.67" in texts(rendered(figures, "similarity").panels[2])  # b and d: 5 users × 1 / (3 × 1)
    assert figures["similarity"][2].subtitle == "Times the 5 users, so that 1 is chance"


def test_a_heatmaps_cells_are_all_one_size_however_its_titles_wrap():
    with laid_out(panels_of("sample")["similarity"]) as bodies:
        (axes,) = bodies[0].axes
        assert len({text.get_text().count("\n") for text in axes.texts}) > 2
        cells = axes.collections[0].get_paths()
        assert len(cells) == 15 * 14 / 2
        assert {tuple(np.ptp(cell.vertices, axis=0)) for cell in cells} == {(11, 28)}


def test_a_long_title_is_wrapped_and_loses_no_word():
    title = "The Assassination of Jesse James by the Coward Robert Ford, the Director's Cut (2007)"
    figures = of_log(clustered(titles=dict.fromkeys(range(120), title)))
    for name in ("similarity", "network", "communities"):
        lines = texts(rendered(figures, name).svg)
        assert title not in lines
        assert title in " ".join(lines)
        assert not any("…" in line for line in lines)


@pytest.mark.filterwarnings("error")
def test_titles_are_plain_text_and_give_no_warnings(caplog):
    titles = [*AWKWARD_TITLES, "\U00013000 in few fonts"]
    figure = rendered(of_log(clustered(titles=dict(enumerate(titles)))), "network")
    for svg in figure.svg, figure.panels[1]:
        assert {*titles[:8], "&amp; #0072b2", "two lines", *titles[-3:]} <= set(texts(svg))
    assert not caplog.records


def lines_by_style(axes):
    counts = Counter()
    for patch in axes.patches:
        counts[to_hex(patch.get_edgecolor()), patch.get_linestyle()] += len(patch.get_path()) // 2
    return counts


def test_the_ring_shows_which_pairs_are_close():
    # a, b and c have 40 users in common, so a pair is joined from 3 up. d has 8 of those and 40 of its own:
    # joined, but not close. e has 2 users, who all have a: close to it, but not joined.
    users = ["abc"] * 32 + ["abcd"] * 8 + ["d"] * 40 + ["ae"] * 2
    structure = structure_of(baskets(*users), seed=0)
    ring = of_log(baskets(*users))["network"][0]
    with laid_out([ring]) as (body,):
        assert lines_by_style(body.axes[0]) == {
            (to_hex(BLUE), "solid"): 3,
            (GREY, "solid"): 3,
            (to_hex(BLUE), "dashed"): 1,
        }
    assert (structure.numbers["top20.edges"], structure.numbers["top20.close_pairs"]) == (6, 4)
    assert {
        "close: 3 pairs",
        "joined, but not close: 3 pairs",
        "close, but not joined: 1 pair",
    } == ring.legend.keys()
    assert len({(key["color"], "dashes" in key) for key in ring.legend.values()}) == 3
    assert "from 8 to 40 shared users" in ring.subtitle


def test_an_item_has_one_colour_in_all_three_networks():
    neighbors = structure_of(read("sample"), seed=0).neighbors
    sizes = [len(members) for members in neighbors["jaccard"].communities]
    assert sizes != [len(members) for members in neighbors["counts"].communities]
    with laid_out(panels_of("sample")["communities"]) as bodies:
        for (axes,) in (body.axes for body in bodies):
            dots = Counter(to_hex(hub.get_color()) for hub in axes.lines)
            for patch in axes.patches:
                if patch.get_capstyle() == "round":
                    dots[to_hex(patch.get_edgecolor())] += len(patch.get_path()) // 2
            assert [dots[to_hex(color)] for color in SERIES] == sizes[: len(SERIES)]


def test_empty_cells_are_explained_where_there_are_any():
    assert "none in common" in rendered(of_log(baskets("ab", "ac", "bd", "a", "ab")), "similarity").svg
    assert "none in common" not in drawn("sample", "similarity").svg


def test_the_largest_figures_fit_the_page():
    # With no structure, hardly any links are mutual, and they are long: the most there can be to draw.
    random = np.random.default_rng(0)
    sizes = random.zipf(1.5, 4000).clip(max=900)
    pairs = [(user, item) for user, size in enumerate(sizes) for item in random.choice(1000, size, False)]
    figures = render(of_log(log_of(pairs)) | panels_of("many own models"))
    assert sum(len(panel.encode()) for figure in figures.values() for panel in figure.panels) < 900_000
