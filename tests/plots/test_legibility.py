"""No label overlaps another, is cut off, or is too small on a phone."""

import itertools
from xml.etree import ElementTree

import pytest

from article.gallery import findings_of
from graph.logs import read
from plots.drawn import CASES, drawn, of_log, of_models
from recgraph.plots.kit.typeface import font_for

PHONE_WIDTH = 328
MEASURE_TEXTS = """panel => {
    const frame = panel.getBoundingClientRect(), zoom = frame.width / panel.viewBox.baseVal.width;
    const texts = [...panel.querySelectorAll("text")].map(text => {
        const box = text.getBBox();
        return [text.textContent, box.x, box.x + box.width, text.y.baseVal[0].value,
                parseFloat(getComputedStyle(text).fontSize)];
    });
    return [panel.viewBox.baseVal.width, panel.viewBox.baseVal.height, zoom, texts];
}"""


def assert_legible(width, height, texts):
    """`texts` holds each one's content, left, right, baseline and size."""
    boxes = [(text, left, right, y - 0.8 * size, y + 0.25 * size) for text, left, right, y, size in texts]
    assert boxes
    for text, left, right, top, bottom in boxes:
        assert -0.1 <= left <= right <= width + 0.1, f"{text!r} is cut off"
        assert 0 <= top < bottom <= height, f"{text!r} is cut off"
    for one, other in itertools.combinations(boxes, 2):
        apart = one[2] <= other[1] or other[2] <= one[1] or one[4] <= other[3] or other[4] <= one[3]
        assert apart, f"{one[0]!r} overlaps {other[0]!r}"


def as_in_the_png(text):
    style = dict(declaration.split(":") for declaration in text.get("style").split(";"))
    size = float(style.get("font-size", "11px").removesuffix("px"))
    width = font_for(text.text, 2048, "font-weight" in style).getlength(text.text) * size / 2048
    left = float(text.get("x")) - width * {None: 0, "middle": 0.5, "end": 1}[style.get("text-anchor")]
    return text.text, left, left + width, float(text.get("y")), size


def assert_legible_in_the_widest_font(figures):
    for figure in figures.values():
        for panel in map(ElementTree.fromstring, figure.panels):
            texts = [as_in_the_png(text) for text in panel.findall("{*}text")]
            assert_legible(int(panel.get("width")), int(panel.get("height")), texts)


@pytest.fixture(scope="module")
def phone(browser):
    return browser.new_page()


@pytest.mark.parametrize("case", CASES)
def test_labels_are_legible(case):
    assert_legible_in_the_widest_font(drawn(case))


@pytest.mark.parametrize("log", ["sample", "tastes", "uniform", "own lists"])
def test_labels_are_legible_in_a_whole_build(log):
    assert_legible_in_the_widest_font(findings_of(log).figures)


@pytest.mark.parametrize("spread", [0.02, 0.05, 0.2, 0.5])
def test_labels_are_legible_however_crowded_the_models(spread):
    assert_legible_in_the_widest_font(of_models(own=("ALS", "BPR", "LightGCN"), spread=spread, seed=1))


@pytest.mark.parametrize(
    "paths",
    [
        ["ml-1m"],
        ["lastfm/user_artists.dat", "lastfm/artists.dat"],
        ["groceries/Groceries_dataset.csv"],
        ["book-crossing/BX-Book-Ratings.csv"],
        ["online-retail/online-retail.csv.gz"],
    ],
    ids=lambda paths: paths[0],
)
def test_labels_are_legible_on_real_logs(real_data, paths):
    assert_legible_in_the_widest_font(of_log(read(*map(real_data, paths))))


@pytest.mark.parametrize("case", ["sample", "awkward titles", "long nouns", "many own models"])
def test_labels_are_legible_in_a_browser_on_a_phone(case, phone):
    panels = [panel for figure in drawn(case).values() for panel in figure.panels]
    phone.set_content(f'<div style="width:{PHONE_WIDTH}px">{"".join(panels)}</div>')
    measured = [panel.evaluate(MEASURE_TEXTS) for panel in phone.query_selector_all("div > *")]
    assert len(measured) == len(panels)
    for width, height, zoom, texts in measured:
        assert width * zoom == pytest.approx(PHONE_WIDTH)
        assert min(size for *_, size in texts) * zoom >= 10
        assert_legible(width, height, texts)
