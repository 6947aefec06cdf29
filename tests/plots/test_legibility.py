"""No label overlaps another, is cut off, or is too small on a phone."""

import itertools

import numpy as np
import pytest
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

from article.gallery import findings_of
from graph.logs import read
from plots.drawn import CASES, drawn, laid_out, of_log, of_models, panels_of
from recgraph.plots.drawing import model_panels

PHONE_WIDTH = 328
MEASURE_TEXTS = """panel => {
    const frame = panel.getBoundingClientRect();
    const texts = [...panel.querySelectorAll("text")].map(text => {
        const box = text.getBoundingClientRect(), middle = (box.top + box.bottom) / 2 - frame.top;
        const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
        const [left, right] = [box.left - frame.left, box.right - frame.left].map(Math.round);
        return [size, [text.textContent, left, middle - size / 2, right, middle + size / 2]];
    });
    return [frame.width, frame.height, texts];
}"""


def assert_legible(width, height, boxes):
    """`boxes` holds each text with its left, top, right and bottom."""
    assert boxes
    for text, left, top, right, bottom in boxes:
        assert -1 <= left <= right <= width + 1, f"{text!r} is cut off"
        assert -1 <= top < bottom <= height + 1, f"{text!r} is cut off"
    for one, other in itertools.combinations(boxes, 2):
        apart = one[3] <= other[1] or other[3] <= one[1] or one[4] <= other[2] or other[4] <= one[2]
        assert apart, f"{one[0]!r} overlaps {other[0]!r}"


def shown_texts(body):
    (axes,) = body.axes
    texts = [*body.texts, *axes.texts, *(text for legend in body.legends for text in legend.findobj(Text))]
    for axis in (axes.xaxis, axes.yaxis) if axes.axison else ():
        low, high = axis.get_view_interval()
        texts += [
            axis.label,
            *(tick.label1 for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high),
        ]
    return [text for text in texts if text.get_text()]


def assert_legible_in_the_widest_font(figures):
    for panels in filter(None, figures.values()):
        with laid_out(panels) as bodies:
            for panel, body in zip(panels, bodies, strict=True):
                left, top = body.bbox.x0, body.bbox.y1 + panel.head
                boxes = []
                for text in shown_texts(body):
                    box = text.get_window_extent()
                    boxes.append((text.get_text(), box.x0 - left, top - box.y1, box.x1 - left, top - box.y0))
                assert_legible(panel.width, panel.full_height, boxes)


def assert_each_label_is_nearest_its_mark_or_has_a_leader(panels):
    with laid_out(panels) as bodies:
        for (axes,) in (body.axes for body in bodies):
            to_units = axes.transData.transform
            dots = to_units([line.get_xydata()[0] for line in axes.lines if line.get_marker() == "o"])
            lines = [to_units(patch.get_path().vertices) for patch in axes.patches if not patch.get_alpha()]
            labels = {}  # the lines of a label share its point
            for text in axes.findobj(Annotation):
                labels.setdefault(id(text.xy), []).append(text)
            assert len(labels) >= 5
            for texts in labels.values():
                box, own = Bbox.union([text.get_window_extent() for text in texts]), to_units(texts[0].xy)
                is_nearest = (distances(box, dots) <= distances(box, own) + 1e-6).sum() == 1
                has_leader = any(
                    np.hypot(*(start - own)) < 5 and distances(box, end) < 6 for start, end in lines
                )
                assert is_nearest or has_leader, texts[0].get_text()


def distances(box, points):
    return np.linalg.norm(points - np.clip(points, box.min, box.max), axis=-1)


@pytest.fixture(scope="module")
def phone(browser):
    return browser.new_page()


@pytest.mark.parametrize("case", CASES)
def test_labels_are_legible(case):
    assert_legible_in_the_widest_font(panels_of(case))


@pytest.mark.parametrize("log", ["sample", "tastes", "uniform", "own lists"])
def test_labels_are_legible_and_unambiguous_in_a_whole_build(log):
    found = findings_of(log)
    figures = model_panels(found.numbers, found.claims, found.models, found.nouns)
    assert_legible_in_the_widest_font(figures)
    assert_each_label_is_nearest_its_mark_or_has_a_leader(figures["tradeoff"])


@pytest.mark.parametrize("spread", [0, 0.02, 0.05, 0.2, 0.5])
def test_labels_are_legible_and_unambiguous_however_crowded_the_models(spread):
    panels = of_models(own=("ALS", "BPR", "LightGCN"), spread=spread, seed=1)["tradeoff"]
    assert_legible_in_the_widest_font({"tradeoff": panels})
    assert_each_label_is_nearest_its_mark_or_has_a_leader(panels)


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
    panels = [panel for name in panels_of(case) for panel in drawn(case, name).panels]
    phone.set_content(f'<div style="width:{PHONE_WIDTH}px">{"".join(panels)}</div>')
    measured = [panel.evaluate(MEASURE_TEXTS) for panel in phone.query_selector_all("div > *")]
    assert len(measured) == len(panels)
    for width, height, texts in measured:
        sizes, boxes = zip(*texts, strict=True)
        assert width == pytest.approx(PHONE_WIDTH, abs=0.1)
        assert min(sizes) >= 10
        assert_legible(width, height, boxes)
