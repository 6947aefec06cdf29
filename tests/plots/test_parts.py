import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from recgraph.plots.kit.force_layout import force_layout
from recgraph.plots.kit.lettering import LONGEST_TEXT, Rows, text_width, wrapped
from recgraph.text import one_line, printable


@given(st.text(max_size=LONGEST_TEXT), st.integers(25, 300))
def test_wrapped_text_is_printable_fits_and_loses_nothing(text, room):
    lines = wrapped(text, room)
    assert text_width(lines) <= room
    assert printable(lines) == lines
    assert "".join(lines.split()) == "".join(one_line(text).split())


def test_text_is_wrapped_between_words_and_cut_only_when_it_is_very_long():
    assert wrapped("Fargo (1996)", 100) == "Fargo (1996)"
    assert wrapped("Saving Private Ryan (1998)", 120) == "Saving Private Ryan\n(1998)"
    assert wrapped("W" * 500, 300).replace("\n", "") == "W" * (LONGEST_TEXT - 1) + "…"


def test_text_is_as_wide_as_matplotlib_sets_it():
    font = FontProperties(family="DejaVu Sans", size=11)
    width, _, _ = text_to_path.get_text_width_height_descent("Silence of the Lambs", font, ismath=False)
    assert text_width("Silence of the Lambs") == pytest.approx(width, rel=0.02)


def test_a_row_grows_with_its_lines():
    rows = Rows(["Fargo", "Saving Private Ryan (1998)"], room=120, row_height=20)
    assert (rows.edges.tolist(), rows.middles.tolist()) == ([0, 20, 54], [10, 37])


def test_the_layout_sets_communities_apart():
    graph = nx.planted_partition_graph(4, 50, 0.2, 0.005, seed=0)
    points = force_layout(np.array(graph.edges), len(graph)).reshape(4, 50, 2)
    distances = np.linalg.norm(points[:, :, np.newaxis] - points.mean(axis=1), axis=-1)
    assert (distances.argmin(axis=-1) == np.arange(4)[:, np.newaxis]).mean() > 0.95
    assert np.abs(points).max() == pytest.approx(1)
