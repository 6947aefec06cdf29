import csv
import html
import re
import shutil
import subprocess
from pathlib import Path

import markdown
import pytest

from diff.records import estimates, saved

NAMES = ["a_b & 50%", "=1+1", "[x] $y$ #1 {z} ~^\\input", "*<b>|`--@team", "www.example.org"]

pytestmark = pytest.mark.usefixtures("workspace")


def report(path, advised="rp3", **more):
    sizes = {"graph.items": 200, "graph.edges": 8_000, "graph.density": 0.04, "users.gini": 0.41234}
    models = estimates("popularity", ndcg=(0.1, 0.01)) | estimates("trending", ndcg=(0.2, 0.012))
    models |= estimates(
        "rp3", ndcg=(0.25, 0.01), gain_on_plain=(0.05123, 0.004), gain_on_popularity=(0.15, 0.1)
    )
    return saved(
        path,
        sizes | models,
        {"advice.start_with": advised, "advice.plain_list": "trending"},
        {"split": "global-time"},
        **more,
    )


def cells(markdown_table):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in markdown_table.splitlines()]


def test_the_summary_has_a_row_for_each_report(run):
    sides = report("a.json", name="May"), report("b.json", "trending", name="June"), saved("c.json")
    heading, _, may, june, bare = cells(run("table", *sides).out)
    assert dict(zip(heading, may, strict=True)) == {
        "log": "May",
        "users": "1,000",
        "items": "200",
        "edges": "8,000",
        "density": "0.0400",
        "user Gini": "0.412",
        "item Gini": "0.500",
        "split": "global-time",
        "plain list": "trending",
        "its nDCG@10": "0.200 ± 0.012",
        "advised": "RP3β",
        "its lead": "0.051 ± 0.004",
    }
    assert june[-2:] == ["trending", "n/a"]
    assert bare[-4:] == ["n/a"] * 4


def test_reports_on_logs_of_one_name_are_told_apart_and_so_are_their_lengths_of_list(run):
    first, second = csv.DictReader(
        run("table", saved("a.json"), saved("b.json", settings={"k": 5}), "--format", "csv").out.splitlines()
    )
    assert [(row["report"], row["k"]) for row in (first, second)] == [("a.json", "10"), ("b.json", "5")]


def test_own_lists_named_as_a_later_built_in_model_are_not_the_plain_list(run):
    numbers = estimates("popularity", ndcg=(0.1, 0.01)) | estimates("trending", ndcg=(0.2, 0.01))
    assert "popularity" in run("table", saved("a.json", numbers | {"recs.trending.users": 9})).out


def test_only_picks_keys_in_its_order_and_csv_keeps_every_digit(run):
    sides = report("a.json"), saved("b.json", name="bare")
    result = run(
        "table", *sides, "--only", "models.rp3.gain_on_pl*", "--only", "connected", "--format", "csv"
    )
    assert result.out.splitlines() == [
        "log,models.rp3.gain_on_plain,models.rp3.gain_on_plain margin,claims.connected",
        "log,0.05123,0.004,true",
        "bare,,,true",
    ]
    assert run("table", *sides, "--only", "modles").status == 2


@pytest.mark.parametrize(
    ("form", "written"),
    [("markdown", "12 April 2011"), ("latex", "12 April 2011"), ("csv", "2011-04-12 14:17:00")],
)
def test_times_are_written_as_dates(run, form, written):
    side = saved("a.json", {"dates.cut": 1_302_617_820, "dates.first": None}, {"dates.has_strays": True})
    table = run("table", side, "--only", "dates", "--format", form).out
    assert written in table
    assert "true" in table


def test_the_sizes_of_a_log_are_given_without_margins(run):
    side = saved("a.json", {"graph.users_margin": 62.0, "items.gini_margin": 0.01})
    assert "±" not in run("table", side).out
    assert run("table", side, "--only", "graph", "--format", "csv").out == "log,graph.users\nlog,1000\n"


def test_a_pattern_is_expanded_unless_a_file_has_its_name(run):
    for name in ("b", "a", "[ab]"):
        saved(f"out/{name}/report/numbers.json", name=name)
    assert [row[0] for row in cells(run("table", "out/?").out)[2:]] == ["a", "b"]
    assert [row[0] for row in cells(run("table", "out/[ab]").out)[2:]] == ["`[ab]`"]
    assert "gone/* is neither a file" in run("table", "gone/*").err


@pytest.fixture
def named(workspace):
    return [report(f"{place}.json", name=name) for place, name in enumerate(NAMES)]


def test_names_stay_text_in_markdown(run, named):
    page = markdown.markdown(run("table", *named).out, extensions=["tables"])
    first_cells = re.findall(r"<tr>\n<td[^>]*><code>([^<]*)</code></td>", page)
    assert [html.unescape(cell) for cell in first_cells] == NAMES


def test_names_stay_text_in_csv(run, named):
    rows = csv.DictReader(run("table", *named, "--format", "csv").out.splitlines())
    assert [row["log"] for row in rows] == [name.replace("=", "'=") for name in NAMES]


def test_names_stay_text_in_latex(run, named):
    rows = run("table", *named, "--format", "latex").out.splitlines()[4:-2]
    assert [row.split(" & ")[0].strip() for row in rows] == [
        r"a\_b \& 50\%",
        "=1+1",
        r"{[}x{]} \$y\$ \#1 \{z\} \textasciitilde{}\textasciicircum{}\textbackslash{}input",
        r"{*}\textless{}b\textgreater{}\textbar{}\textasciigrave{}-{}-@team",
        "www.example.org",
    ]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_the_latex_table_compiles(run, named):
    table = run("table", *named, "--format", "latex").out
    document = rf"\documentclass{{article}}\begin{{document}}{table}\end{{document}}"
    Path("paper.tex").write_text(document, encoding="utf-8")
    result = subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], capture_output=True, check=False)
    assert result.returncode == 0, result.stdout.decode(errors="replace")
