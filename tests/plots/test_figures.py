import io
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from graph.logs import baskets, clustered, log_of, read
from plots.drawn import AWKWARD_TITLES, CASES, SHAPE, drawn, of_log, of_models, texts
from recgraph.findings.figures import FIGURE_NAMES
from recgraph.graph.structure import structure_of
from recgraph.plots.communities_figure import LEGEND_TOP, community_panels
from recgraph.plots.kit.panel import Dots
from recgraph.plots.kit.style import PAPER, SERIES, VARIABLES
from recgraph.settings import Nouns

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
    assert drawn(case).keys() == names


def test_a_power_law_is_drawn_only_where_it_is_plausible():
    claims = SHAPE | {"users.power_law": "unsupported", "items.power_law": "plausible"}
    assert ["power law" in panel for panel in of_log(clustered(), claims)["degrees"].panels] == [False, True]


def test_no_pair_is_called_strongest_where_several_tie():
    assert "strongest pair" in drawn("sample")["similarity"].svg
    assert "strongest pair" not in drawn("complete")["similarity"].svg


def test_figures_print_what_was_measured():
    figures = of_log(baskets("ab", "ac", "bd", "a", "ab"))
    assert {"Items: Gini 0.306", "has 22%", "has 44%"} <= set(texts(figures["lorenz"].panels[1]))
    assert {"max 4", "median 2"} <= set(texts(figures["degrees"].panels[1]))
    assert "3 of 6 possible edges" in texts(figures["network"].panels[0])
    assert "1.67" in texts(figures["similarity"].panels[2])  # b and d: 5 users × 1 / (3 × 1)


@pytest.mark.parametrize("case", CASES)
def test_panels_can_share_a_page(case):
    for figure in drawn(case).values():
        for panel in figure.panels:
            elements = list(ElementTree.fromstring(panel).iter())
            assert {element.tag.rpartition("}")[2] for element in elements} - {"title"} == {
                "svg",
                "path",
                "text",
            }
            assert not any("id" in element.attrib for element in elements)
            attributes = " ".join(value for element in elements for value in element.attrib.values())
            assert not re.search(r"nan|inf|(?<!,)#", attributes)  # a colour is only a variable's fallback


@pytest.mark.filterwarnings("error")
def test_titles_are_plain_text_and_give_no_warnings(caplog):
    titles = [*AWKWARD_TITLES, "\U00013000 in few fonts"]
    shown = texts(of_log(clustered(titles=dict(enumerate(titles))))["network"].svg)
    assert {*AWKWARD_TITLES[:8], "&amp; #0072b2", "two lines"} <= set(shown)
    assert any(re.fullmatch("W{5,30}…", text) for text in shown)
    assert not caplog.records


def test_whole_figures_stand_alone():
    for figure in drawn("sample").values():
        assert "var(" not in figure.svg
        assert texts(figure.svg) == [text for panel in figure.panels for text in texts(panel)]
        root, image = ElementTree.fromstring(figure.svg), Image.open(io.BytesIO(figure.png))
        assert image.size == (2 * int(root.get("width")), 2 * int(root.get("height")))
        off_paper = np.asarray(image.convert("RGB"), int) - list(bytes.fromhex(PAPER[1:]))
        is_paper = (np.abs(off_paper) <= 1).all(axis=2)  # a palette's colours are means
        assert is_paper[0].all()
        assert 0.4 < is_paper.mean() < 0.99


def test_overlapping_calls_give_the_same_bytes():
    with ThreadPoolExecutor(2) as threads:
        calls = [threads.submit(CASES[case]) for case in ("awkward titles", "many own models")]
    assert [call.result() for call in calls] == [drawn("awkward titles"), drawn("many own models")]


def test_a_shortened_title_has_its_full_text_on_hover():
    for name in ("similarity", "network"):
        root = ElementTree.fromstring(drawn("awkward titles")[name].svg)
        hovers = {text.text: text.findtext("{*}title") for text in root.iterfind(".//{*}text")}
        assert {"W" * 500, "千と千尋の神隠し" * 9} <= set(hovers.values())
        assert all(hover for shown, hover in hovers.items() if "…" in shown)
        assert hovers["M*A*S*H"] is None


def test_an_item_has_one_colour_in_all_three_networks():
    def dots_by_colour(panel):
        dots = Counter()
        for shapes in panel.shapes:
            if isinstance(shapes, Dots) and shapes.color in SERIES:
                dots[shapes.color] += (shapes.points[:, 1] < LEGEND_TOP).sum()
        return dots

    structure = structure_of(read("sample"), seed=0)
    sizes = [len(members) for members in structure.neighbors["jaccard"].communities]
    assert sizes != [len(members) for members in structure.neighbors["counts"].communities]
    for panel in community_panels(structure, Nouns()):
        assert dots_by_colour(panel) == dict(zip(SERIES, sizes, strict=False))


def test_empty_cells_are_explained_where_there_are_any():
    assert "none in common" in of_log(baskets("ab", "ac", "bd", "a", "ab"))["similarity"].svg
    assert "none in common" not in drawn("sample")["similarity"].svg


def test_the_largest_figures_fit_the_page():
    # With no structure, hardly any links are mutual, and they are long: the most there can be to draw.
    random = np.random.default_rng(0)
    sizes = random.zipf(1.5, 4000).clip(max=900)
    pairs = [(user, item) for user, size in enumerate(sizes) for item in random.choice(1000, size, False)]
    figures = of_log(log_of(pairs)) | of_models(own=AWKWARD_TITLES)
    assert sum(len(panel.encode()) for figure in figures.values() for panel in figure.panels) < 900_000


def test_the_style_sheet_has_each_data_colour_light_and_dark():
    sheet = (Path(__file__).parents[2] / "templates" / "figures.css").read_text(encoding="utf-8")
    light, dark = (dict(re.findall(r"--([\w-]+): (#\w+);", part)) for part in sheet.split("@media"))
    assert light == {name: color for color, name in VARIABLES.items() if name.startswith(("series", "ramp"))}
    assert dark.keys() == light.keys()
