import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recgraph.plots.kit.chart import Axis, Chart, log_axis
from recgraph.plots.kit.labels import spread
from recgraph.plots.kit.layout import force_layout
from recgraph.plots.kit.lettering import shorten, shorten_title, text_width
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import INK, LINE_HEIGHT
from recgraph.plots.kit.svg import inline_svg


@given(st.text(), st.integers(20, 300))
def test_shortened_text_is_one_printable_line_that_fits(text, room):
    assert text_width(shorten(text, room)) <= room + 1e-9
    assert shorten(text, room).isprintable()


def test_a_title_loses_its_year_before_its_words():
    assert shorten_title("Fargo (1996)", 100, []) == "Fargo (1996)"
    assert shorten_title("Saving Private Ryan (1998)", 120, []) == "Saving Private Ryan"


@pytest.mark.parametrize(
    "titles",
    [
        [
            "Star Wars: Episode IV - A New Hope (1977)",
            "Star Wars: Episode V - The Empire Strikes Back (1980)",
        ],
        ["Invasion of the Body Snatchers (1956)", "Invasion of the Body Snatchers (1978)"],
        ["The Thomas Crown Affair", "The Thomas Crown Affair (1999)"],
        ["warehouse-north-0000000000000017", "warehouse-north-0000000000000018"],
    ],
)
def test_shortened_titles_stay_different(titles):
    shortened = {shorten_title(title, 110, titles) for title in titles}
    assert len(shortened) == 2
    assert max(map(text_width, shortened)) <= 110


def test_a_chart_maps_data_onto_its_frame():
    chart = Chart(Panel(300, 200, "title", "y"), log_axis(1, 100), Axis(0, 4, {0: "0"}), "x")
    middle = (chart.left + chart.right) / 2, (chart.top + chart.bottom) / 2
    expected = np.array([(chart.left, chart.bottom), middle, (chart.right, chart.top)])
    assert chart.at([1, 10, 100], [0, 2, 4]) == pytest.approx(expected)


def test_lines_are_written_as_steps():
    panel = Panel(100, 100, "title", "subtitle")
    panel.lines([[(1, 2), (4.26, 1), (4.26, 9)], [(7, 7), (5, 7), (5, 5)]], INK)
    assert ' d="M1 2l3.3-1 0 8M7 7l-2 0 0-2" ' in inline_svg(panel)


@given(st.lists(st.floats(0, 300), min_size=2, max_size=15).map(np.array))
def test_spread_labels_keep_their_order_and_their_distance(heights):
    spaced = spread(heights, 0, 300)[np.argsort(heights, kind="stable")]
    assert np.diff(spaced).min() >= LINE_HEIGHT - 1e-9
    assert 0 <= spaced[0] < spaced[-1] <= 300 + 1e-9


def test_the_layout_sets_communities_apart():
    graph = nx.planted_partition_graph(4, 50, 0.2, 0.005, seed=0)
    points = force_layout(np.array(graph.edges), len(graph)).reshape(4, 50, 2)
    distances = np.linalg.norm(points[:, :, np.newaxis] - points.mean(axis=1), axis=-1)
    assert (distances.argmin(axis=-1) == np.arange(4)[:, np.newaxis]).mean() > 0.95
    assert np.abs(points).max() == pytest.approx(1)
