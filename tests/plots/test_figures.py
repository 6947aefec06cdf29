import io
import re
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from PIL import Image

from graph.logs import baskets, clustered, log_of
from plots.drawn import AWKWARD_TITLES, CASES, drawn, model_numbers, of_log, of_models
from recgraph.plots import draw_models
from recgraph.plots.kit.style import PAPER, VARIABLES
from recgraph.settings import Nouns

OF_THE_GRAPH = {"degrees", "lorenz", "similarity", "network", "communities"}


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("case", "names"),
    [
        ("sample", OF_THE_GRAPH),
        ("one row", set()),
        ("one item", set()),
        ("one edge a user", {"degrees", "lorenz"}),
        ("complete", {"similarity", "network", "communities"}),
        ("degrees 8, 8, 3, 1", OF_THE_GRAPH - {"communities"}),
        ("models apart", {"tradeoff", "segments"}),
    ],
)
def test_only_what_the_data_supports_is_drawn(case, names):
    assert drawn(case).keys() == names


@pytest.mark.parametrize("value", [None, 0])
def test_models_without_results_are_not_drawn(value):
    numbers = model_numbers(["popularity"])
    numbers |= {key: value for key in numbers if "ndcg" in key or "recall" in key}
    assert draw_models(numbers, ("popularity",), Nouns()) == draw_models({}, (), Nouns()) == {}


@pytest.mark.filterwarnings("error")
def test_what_is_undefined_is_left_out_of_the_models_figures():
    models = "popularity", "sar_mi", "svd"
    numbers = model_numbers(models, groups=1)
    numbers |= {key: None for key in numbers if key.endswith(("_margin", "tail_recall", "sar_mi.arp"))}
    figures = draw_models(numbers, models, Nouns())
    assert ["MI" in " ".join(texts(panel)) for panel in figures["tradeoff"].panels] == [True, False]
    (by_popularity,) = figures["segments"].panels
    assert texts(by_popularity).count("n/a") == 2


def test_the_readers_own_models_are_in_every_panel():
    for figure in drawn("models apart").values():
        assert all("ALS" in " ".join(texts(panel)) for panel in figure.panels)
        assert "decay" not in figure.svg


def test_a_power_law_is_drawn_only_where_it_is_plausible():
    claims = {"users.power_law": "unsupported", "items.power_law": "plausible"}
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
            assert {element.tag.rpartition("}")[2] for element in elements} == {"svg", "path", "text"}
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
        is_paper = (np.asarray(image) == list(bytes.fromhex(PAPER[1:]))).all(axis=2)
        assert is_paper[0].all()
        assert 0.4 < is_paper.mean() < 0.99


def test_bytes_do_not_depend_on_the_run_or_on_matplotlibs_settings():
    expected = drawn("awkward titles")
    with matplotlib.rc_context({"text.hinting": "force_autohint", "path.sketch": (2, 50, 9)}):
        assert CASES["awkward titles"]() == expected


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
