import io

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from recgraph.plots.kit import typeface
from recgraph.plots.kit.chart import Axis, Chart, linear_axis, log_axis
from recgraph.plots.kit.force_layout import force_layout
from recgraph.plots.kit.lettering import shorten, shorten_title, text_width
from recgraph.plots.kit.panel import GAP, Panel, Sheet, thinned
from recgraph.plots.kit.png import PIXELS_PER_UNIT, png_of
from recgraph.plots.kit.style import INK
from recgraph.plots.kit.svg import svgs_of
from recgraph.text import printable


@given(st.text(), st.integers(20, 300))
def test_shortened_text_is_one_printable_line_that_fits(text, room):
    assert text_width(shorten(text, room)) <= room + 1e-9
    assert printable(shorten(text, room)) == shorten(text, room)
    assert "\n" not in shorten(text, room)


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
    assert ' d="M1 2l3.3-1 0 8M7 7l-2 0 0-2" ' in svgs_of(Sheet([panel]))[1]


def test_axes_have_round_ticks():
    assert list(linear_axis(0.31).ticks.values()) == ["0", "0.1", "0.2", "0.3"]
    assert list(linear_axis(1957).ticks.values()) == ["0", "500", "1,000", "1,500", "2,000"]
    assert list(log_axis(0.8, 5000).ticks.values()) == ["1", "10", "100", "1,000"]
    assert list(log_axis(0.8, 30).ticks.values()) == ["1", "2", "5", "10", "20"]


def test_a_thinned_line_keeps_its_ends():
    line = np.array([(0, 0), (0.2, 0.1), (0.4, 0.9), (3, 3), (3.1, 3), (3.2, 3)])
    assert thinned(line).tolist() == [[0, 0], [3, 3], [3.2, 3]]


def ink_of(draw):
    """How much of each pixel of an otherwise empty panel is inked, from 0 to 1."""
    panel = Panel(100, 100, "", "")
    draw(panel)
    red = np.asarray(Image.open(io.BytesIO(png_of(Sheet([panel])))).convert("RGB"), float)[..., 0]
    return (red[0, 0] - red) / (red[0, 0] - int(INK[1:3], 16))


@pytest.mark.parametrize(
    ("draw", "area"),
    [
        (lambda panel: panel.dots((40, 60), INK, 20), np.pi * 10**2),
        (lambda panel: panel.boxes((20, 50), 40, 20, INK, opacity=0.5), 400),
        (lambda panel: panel.lines([(10, 60), (70, 60)], INK, 2), 120),
        (lambda panel: panel.lines([(10, 60), (70, 60)], INK, 0.4, opacity=0.5), 12),
    ],
    ids=["dot", "box", "line", "hairline"],
)
def test_a_png_has_each_shape_in_its_place_with_its_weight_of_ink(draw, area):
    ink = ink_of(draw)
    assert ink.sum() / PIXELS_PER_UNIT**2 == pytest.approx(area, rel=0.06)
    centre = [((axis + 0.5) * ink).sum() / ink.sum() for axis in np.indices(ink.shape)]
    assert np.array(centre) / PIXELS_PER_UNIT - GAP == pytest.approx((60, 40), abs=0.3)


def test_a_line_with_ideographs_takes_an_installed_font_that_has_them(monkeypatch):
    monkeypatch.setattr(typeface, "CJK_FILES", ("not-installed.ttc", typeface.FOLDER / "DejaVuSans-Bold.ttf"))
    monkeypatch.setattr(typeface, "_cjk_font", typeface._cjk_font.__wrapped__)
    styles = [typeface.font_for(text, 22, bold=False).getname()[1] for text in ("RP3β Ж", "a 千")]
    assert styles == ["Book", "Bold"]


def test_the_layout_sets_communities_apart():
    graph = nx.planted_partition_graph(4, 50, 0.2, 0.005, seed=0)
    points = force_layout(np.array(graph.edges), len(graph)).reshape(4, 50, 2)
    distances = np.linalg.norm(points[:, :, np.newaxis] - points.mean(axis=1), axis=-1)
    assert (distances.argmin(axis=-1) == np.arange(4)[:, np.newaxis]).mean() > 0.95
    assert np.abs(points).max() == pytest.approx(1)
