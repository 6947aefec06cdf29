"""From functions that draw on Axes to the page's panels and the files."""

import io
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from matplotlib.font_manager import fontManager
from PIL import Image

from plots.drawn import drawn, laid_out, panels_of, rendered, texts
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.rendering import render
from recgraph.plots.kit.style import VARIABLES

IN_A_HOST = r"""
import hashlib, logging, sys, warnings
from concurrent.futures import ThreadPoolExecutor

def settings():
    logger = logging.getLogger("matplotlib")
    return dict(matplotlib.rcParams.copy()), logger.handlers[:], logger.propagate, warnings.filters[:]

def digest(_):
    def draw(axes):
        axes.hist([1, 2, 2], label="千 🎬 مرحبا")
        axes.legend()
    figure = render({"one": [Panel(draw, "$1 or $2")]}, formats=["pdf"])["one"]
    return hashlib.sha256(repr(figure).encode()).hexdigest()

from recgraph.plots.kit.rendering import Panel, render
import matplotlib

if sys.argv[1] == "restyled":
    matplotlib.rcParams.update({"font.size": 30, "svg.fonttype": "path", "patch.force_edgecolor": True})
    logging.basicConfig()
before = settings()
with ThreadPoolExecutor(3) as calls:
    print(*set(calls.map(digest, range(3))))
assert settings() == before and "matplotlib.pyplot" not in sys.modules
"""


def everyday_plot(axes):
    axes.hist([1, 20, 20, 300], label="users")
    axes.plot([1, 300], [1, 2], "k", label="trend")
    axes.errorbar([100], [1], [0.5], fmt="o")
    axes.set(title="Activity", xlabel="Items", ylabel="Users", xscale="log", xlim=(1, 1000))
    axes.legend()


def test_the_hosts_settings_and_the_figures_do_not_touch_each_other(run_python, tmp_path):
    plain = run_python("-c", IN_A_HOST, "plain", PYTHONHASHSEED="1")
    (tmp_path / "matplotlibrc").write_text("axes.linewidth: 5\nsavefig.bbox: tight\nno.such.key: 1\n")
    restyled = run_python("-c", IN_A_HOST, "restyled", PYTHONHASHSEED="2", MPLCONFIGDIR=str(tmp_path))
    assert (plain.stderr, restyled.stderr) == ("", "")
    assert len(plain.stdout.split()) == 1
    assert restyled.stdout == plain.stdout


def test_overlapping_calls_give_the_same_bytes():
    wanted = ("awkward titles", "network"), ("many own models", "tradeoff")
    with ThreadPoolExecutor(2) as threads:
        calls = [threads.submit(rendered, panels_of(case), name) for case, name in wanted]
    assert [call.result() for call in calls] == [drawn(case, name) for case, name in wanted]


def test_any_function_that_draws_on_axes_takes_the_pages_colours():
    (panel,) = render({"activity": [Panel(everyday_plot)]})["activity"].panels
    assert {"Activity", "Items", "Users", "users", "trend", "10", "1,000"} <= set(texts(panel))
    assert {"ink", "muted", "rule", "series-1", "series-2"} == set(re.findall(r"var\(--([\w-]+)", panel))
    assert not re.search(r": #", panel)


def test_axes_and_their_colour_bar_are_fitted_to_the_panel():
    def draw(axes):
        axes.figure.colorbar(axes.pcolormesh([[0, 123_456]]), label="Users")
        axes.set(title="Activity", xlabel="Items", ylabel="Users")

    with laid_out([Panel(draw)]) as (body,):
        assert len(body.axes) == 2
        for axes in body.axes:
            assert all(body.bbox.padded(2).contains(*corner) for corner in axes.get_tightbbox().corners())


@pytest.mark.parametrize("case", ["sample", "awkward titles", "degrees 8, 8, 3, 1", "many own models"])
def test_panels_can_share_a_page(case):
    panels = [panel for name in panels_of(case) for panel in drawn(case, name).panels]
    elements = [element for panel in panels for element in ElementTree.fromstring(panel).iter()]
    assert not {"style", "script", "image"} & {element.tag for element in elements}
    ids = [element.get("id") for element in elements if element.get("id")]
    assert len(ids) == len(set(ids))
    attributes = " ".join(value for element in elements for value in element.attrib.values())
    assert not re.search(r"nan|inf", attributes)
    assert set(re.findall(r"(?<!,)#(\w+)", attributes)) <= set(ids)  # a colour is only a variable's fallback


@pytest.mark.parametrize("name", ["degrees", "similarity", "communities"])
def test_whole_figures_stand_alone(name):
    figure = drawn("sample", name)
    assert "var(" not in figure.svg
    assert "Last Resort" not in figure.svg
    assert texts(figure.svg) == [text for panel in figure.panels for text in texts(panel)]
    root, image = ElementTree.fromstring(figure.svg), Image.open(io.BytesIO(figure.png))
    assert image.size == pytest.approx([2 * float(side) for side in root.get("viewBox").split()[2:]], abs=1)
    is_paper = (np.abs(np.asarray(image.convert("RGB"), int) - (0xFD, 0xFC, 0xF9)) <= 1).all(axis=2)
    assert is_paper[0].all()  # to within 1, since a palette's colours are means
    assert 0.4 < is_paper.mean() < 0.99


def test_a_pdf_embeds_truetype_fonts_and_has_no_date():
    pdf = render({"activity": [Panel(everyday_plot)]}, formats=["pdf"])["activity"].pdf
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf
    assert b"Date" not in pdf


def test_a_pdf_does_not_pass_off_postscript_outlines_as_truetype(tmp_path, monkeypatch):
    pen = T2CharStringPen(600, None)
    pen.moveTo((0, 0)), pen.lineTo((500, 0)), pen.lineTo((0, 500)), pen.closePath()
    glyphs = dict.fromkeys([".notdef", "A"], pen.getCharString())
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("A"): "A"})
    builder.setupCFF("Wedges", {}, glyphs, {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (600, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Wedges", "styleName": "Regular", "psName": "Wedges"})
    builder.setupOS2(usWeightClass=400)
    builder.setupPost()
    builder.save(tmp_path / "wedges.otf")
    monkeypatch.setattr(fontManager, "ttflist", fontManager.ttflist[:])
    fontManager.addfont(tmp_path / "wedges.otf")

    panels = {title: [Panel(lambda axes: axes.set_axis_off(), title)] for title in "AB"}
    figures = render(panels, {"font.family": ["Wedges"]}, ["pdf"])
    assert [b"/FontFile2" in figure.pdf for figure in figures.values()] == [False, True]  # it has no B


def test_the_style_sheets_have_each_colour_light_and_dark():
    light, dark = {}, {}
    for name in ("style.css", "figures.css"):
        sheet = (Path(__file__).parents[2] / "templates" / name).read_text(encoding="utf-8")
        for colors, part in zip((light, dark), sheet.split("@media"), strict=False):
            colors |= re.findall(r"--([\w-]+): (#\w+);", part)
    assert {color for color, name in VARIABLES.items() if light[name] != color} == {"#000000", "#ffffff"}
    assert dark.keys() == light.keys()
