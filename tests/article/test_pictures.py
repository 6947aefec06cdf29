"""The user's own images, and figures asked for by name."""

import re
from base64 import b64decode

import pytest
from PIL import Image

from article.gallery import article_of, findings_of
from recgraph.errors import InputError
from recgraph.store.report_files import write_report

CALL = 'See {{ figure_ref("NAME") }}.\n{% call figure("NAME", "Ours") %}A funnel.{% endcall %}\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><script>alert(1)</script></svg>'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine" / "sections").mkdir(parents=True)
    return tmp_path / "mine"


def showing(folder, *names, log="one item"):
    calls = (CALL.replace("NAME", name) for name in names)
    (folder / "sections" / "15-ours.md").write_text("## Ours\n\n" + "".join(calls), "utf-8")
    return article_of(findings_of(log), folder)


def save_image(path, color="red"):
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".svg":
        path.write_text(SVG, "utf-8")
    else:
        Image.new("RGB", (8, 8), color).save(path)


def test_an_own_image_is_embedded_and_numbered_among_the_figures(folder):
    save_image(folder / "funnel.png")
    html = showing(folder, "funnel.png", log="tastes").html
    assert 'See <a href="#figure-own-funnel">Figure 1</a>.' in html
    embedded = re.search(r'id="figure-own-funnel">\s*<img alt="Ours" src="data:image/png;base64,(.*?)"', html)
    assert b64decode(embedded[1]) == (folder / "funnel.png").read_bytes()
    assert '<a href="#figure-own-funnel">Figure 1.</a></strong> A funnel.' in html
    assert '<a href="#figure-degrees">Figure 2.</a>' in html


def test_an_own_svg_runs_no_script_in_the_page(folder):
    save_image(folder / "funnel.svg")
    assert "alert(1)" not in showing(folder, "funnel.svg").html


def test_the_markdown_finds_a_copy_of_each_image_until_it_is_no_longer_shown(folder, tmp_path):
    names = "a b.png", "more/A-b.PNG", "千.jpg", "万.jpeg", "plan (1).svg"
    for name, color in zip(names, ("red", "blue", "white", "black", None), strict=True):
        save_image(folder / name, color)
    with (folder / "a b.png").open("ab") as file:
        file.write(b"what some editors leave after the end")
    out, article = tmp_path / "out", showing(folder, *names)
    for _ in range(2):  # the second build must know the copies for its own
        write_report(out, article, "{}", {})
    copies = [out / "report" / path for path in re.findall(r"!\[Ours\]\((.*?)\)", article.markdown)]
    pixels = [Image.open(copy).getpixel((0, 0)) for copy in copies[:4]]
    assert pixels == [(255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)]
    assert "<script>" in copies[4].read_text("utf-8")

    write_report(out, showing(folder), "{}", {})
    assert list((out / "figures").iterdir()) == []


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("degres", 'there is no figure "degres". Name degrees, lorenz'),
        ("notes.txt", "there is no figure"),
        ("missing.png", 'there is no image "missing.png"'),
        ("../beside.png", "outside the folder"),
        ("{beside}", "outside the folder"),
        (".drafts/funnel.png", "hidden"),
        ("text.png", "not a whole .png file"),
    ],
)
def test_a_picture_that_cannot_be_shown_is_an_error_with_its_line(folder, name, reason):
    save_image(folder.parent / "beside.png")
    save_image(folder / ".drafts" / "funnel.png")
    for text in ("notes.txt", "text.png"):
        (folder / text).write_text("words")
    with pytest.raises(InputError, match=rf"15-ours\.md, line 3: .*{re.escape(reason)}"):
        showing(folder, name.format(beside=(folder.parent / "beside.png").as_posix()))


def test_a_link_does_not_lead_out_of_the_folder(folder):
    save_image(folder.parent / "beside.png")
    try:
        (folder / "link.png").symlink_to(folder.parent / "beside.png")
    except OSError:
        pytest.skip("this system makes no symbolic links")
    with pytest.raises(InputError, match="outside the folder"):
        showing(folder, "link.png")


def test_a_figure_that_the_log_does_not_support_is_left_out(folder):
    html = showing(folder, "network").html
    assert "A funnel" not in html
    assert "#figure-network" not in html


def test_a_picture_beside_the_checkouts_own_templates_can_be_shown(clone, workspace, run_python):
    save_image(clone / "templates" / "funnel.png")
    (clone / "templates" / "sections" / "15-ours.md").write_text(CALL.replace("NAME", "funnel.png"))
    assert run_python(clone / "build.py", "log.csv").returncode == 0
    assert (workspace / "out/log/figures/own-funnel.png").exists()
