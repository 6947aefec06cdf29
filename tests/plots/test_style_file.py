"""--style and --figures."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

import recgraph
from plots.drawn import drawn, panels_of, texts
from recgraph.cli.watching import state_of_inputs
from recgraph.plots.kit.rendering import render
from recgraph.plots.kit.style_file import read_style

PAPER_STYLE = "font.family: serif\nfont.size: 8\nfigure.facecolor: white\nsavefig.dpi: 288\n"


def styled_figure(tmp_path, sheet, case="sample", name="lorenz"):
    (tmp_path / "own.mplstyle").write_text(sheet, "utf-8")
    return render({name: panels_of(case)[name]}, read_style(tmp_path / "own.mplstyle"))[name]


def test_a_style_changes_the_files_and_not_the_page(tmp_path):
    house, own = drawn("sample", "lorenz"), styled_figure(tmp_path, PAPER_STYLE)
    assert own.panels == house.panels
    assert "font-size: 8px; font-family: 'DejaVu Serif'" in own.svg
    image = Image.open(io.BytesIO(own.png)).convert("RGB")
    assert image.getpixel((0, 0)) == (255, 255, 255)
    assert image.width == pytest.approx(Image.open(io.BytesIO(house.png)).width * 2 * 8 / 11, abs=1)


def test_all_text_but_that_of_a_series_follows_a_dark_style(tmp_path):
    sheet = "figure.facecolor: black\ntext.color: white\naxes.labelcolor: white\n"
    figure = styled_figure(tmp_path, sheet, "models apart", "segments")
    assert set(re.findall(r"<text [^>]*fill: (#\w+)", figure.svg)) == {"#ffffff", "#c24e00"}


def test_no_style_makes_mathematics_of_a_title(tmp_path):
    figure = styled_figure(
        tmp_path, "text.usetex: True\ntext.parse_math: True\n", "awkward titles", "network"
    )
    assert r"$5 and $\frac{" in texts(figure.svg)


def test_a_style_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "own.mplstyle").write_bytes(b"\xef\xbb\xbffont.size: 8\r\n")
    assert read_style(tmp_path / "own.mplstyle") == {"font.size": 8}


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (None, "Cannot read own.mplstyle"),
        (b"font.size: 8\nfont.sise: 8", "Bad key font.sise on line 2"),
        (b"font.size: big", "Bad value on line 1"),
        (b"font.size 8", "Missing colon on line 1"),
        (b"font.family: No Such Font", "No font named No Such Font is installed"),
        (b"font.sans-serif: Nor This, Nor That", "No font named Nor This or Nor That is installed"),
        (b"font.size: 0", "--style cannot use own.mplstyle"),
        (b"\x89PNG", "can't decode"),
    ],
)
def test_a_bad_style_is_refused_before_measuring(workspace, run, sheet, cause):
    if sheet:
        Path("own.mplstyle").write_bytes(sheet)
    result = run("build", "log.csv", "--style", "own.mplstyle")
    assert result.status == 2
    assert cause in result.err
    assert "measuring" not in result.err


def test_a_build_follows_the_style_file_and_the_formats(workspace, run):
    figures, page = Path("out/log/figures"), Path("out/log/report/index.html")
    run("build", "log.csv")
    house_page, house_svg = page.read_bytes(), (figures / "lorenz.svg").read_text("utf-8")

    Path("recgraph.toml").write_text('style = "own.mplstyle"')
    for color in ("eeeeee", "dddddd"):
        Path("own.mplstyle").write_text(f"figure.facecolor: {color}")
        assert run("build", "log.csv", "--figures", "pdf").status == 0
        assert f"fill: #{color}" in (figures / "lorenz.svg").read_text("utf-8")
    assert page.read_bytes().replace(b" --figures pdf --style own.mplstyle", b"") == house_page
    assert {path.stem for path in figures.glob("*.pdf")} == {path.stem for path in figures.glob("*.png")}

    findings = recgraph.build("log.csv", figures="svg")
    assert findings.figures["lorenz"].pdf is None
    assert (figures / "lorenz.svg").read_text("utf-8") == house_svg
    assert not list(figures.glob("*.pdf"))


def test_watching_sees_the_style_file_appear_and_change(workspace):
    states = [state_of_inputs(Path(), {"data": "log.csv", "style": "own.mplstyle"})]
    for sheet in ("font.size: 8", "font.size: 10"):
        Path("own.mplstyle").write_text(sheet)
        states.append(state_of_inputs(Path(), {"data": "log.csv", "style": "own.mplstyle"}))
    assert states[0] != states[1] != states[2]
