import html
import re

import markdown
import pytest

from diff.records import estimates, saved

pytestmark = pytest.mark.usefixtures("workspace")


def scores(metric="ndcg", **values):
    numbers = {}
    for model, value in values.items():
        numbers |= estimates(model, **{metric: (value, 0.01)})
    return numbers


def rows(result):
    heading, _, *body = ([cell.strip() for cell in line.split("|")[1:-1]] for line in result.out.splitlines())
    return [heading, *body]


@pytest.fixture
def sides(workspace):
    saved("out/a/numbers.json", scores(als=0.35, ease=0.3, popularity=0.1), name="May")
    saved("out/b/numbers.json", scores(popularity=0.2, trending=0.25), name="June")
    return "out/a", "out/b"


def test_a_row_for_each_model_and_a_column_for_each_report(run, sides):
    assert rows(run("table", "--models", *sides)) == [
        ["model", "May", "June"],
        ["popularity", "0.1000 ± 0.0100", "0.2000 ± 0.0100"],
        ["trending", "n/a", "**0.2500 ± 0.0100**"],
        ["EASE", "0.3000 ± 0.0100", "n/a"],
        ["als", "**0.3500 ± 0.0100**", "n/a"],
    ]


def test_latex_has_the_best_in_bold_and_csv_has_bare_numbers(run, sides):
    latex = run("table", "--models", *sides, "--format", "latex").out
    assert re.findall(r"\\textbf\{(.*?)\}", latex) == [r"0.2500 $\pm$ 0.0100", r"0.3500 $\pm$ 0.0100"]
    assert run("table", "--models", *sides, "--format", "csv").out.splitlines()[:3] == [
        "model,May,May margin,June,June margin",
        "popularity,0.1,0.01,0.2,0.01",
        "trending,,,0.25,0.01",
    ]


@pytest.mark.parametrize(
    ("metric", "values", "bold"),
    [
        ("recall", (0.1, 0.2, 0.3), ["EASE"]),
        ("by_activity.q1.ndcg", (0.1, 0.2, 0.3), ["EASE"]),
        ("arp", (100.5, 200.5, 300.5), ["popularity"]),
        ("gap_to_leader", (0.1, 0.0, 0.3), ["SVD"]),
        ("arp_excess", (-9.0, 1.0, 9.0), []),
        ("ndcg", (0.1, 0.30001, 0.30002), ["SVD", "EASE"]),
        ("ndcg", (None, 0.2, 0.1), ["SVD"]),
        ("ndcg", (None, None, None), []),
        ("empty_lists", (0, 0, 0), []),
    ],
)
def test_the_best_depends_on_the_metric(run, metric, values, bold):
    side = saved("a.json", scores(metric, **dict(zip(("popularity", "svd", "ease"), values, strict=True))))
    table = rows(run("table", side, "--models", "--metric", metric.upper()))
    assert [model for model, cell in table if cell.startswith("**")] == bold


def test_headings_tell_apart_reports_of_one_name_and_say_how_their_tests_differ(run):
    first = saved("one", scores(ease=0.3), settings={"split": "random"})
    second = saved("two", scores(ease=0.1), settings={"split": "global-time", "k": 5, "hits": "liked"})
    assert rows(run("table", "--models", first, second))[0][1:] == [
        "one (random split, top 10)",
        "two (global-time split, top 5, hits liked)",
    ]


def test_own_lists_never_share_a_row_with_a_built_in_model(run):
    stored = saved("a.json", scores(trending=0.1, EASE=0.2) | {"recs.trending.users": 9})
    table = rows(run("table", "--models", stored, saved("b.json", scores(trending=0.3, ease=0.4))))
    assert [row[0] for row in table[1:]] == ["trending", "EASE", "trending (own)", "EASE (own)"]


def test_names_stay_text(run):
    side = saved("a.json", scores(**{"=_my_|<b>": 0.2, "ease": 0.1}), name="@a & *b*")
    page = markdown.markdown(run("table", "--models", side).out, extensions=["tables"])
    assert list(map(html.unescape, re.findall("<code>(.*?)</code>", page))) == ["@a & *b*", "=_my_|<b>"]
    assert r"=\_my\_\textbar{}\textless{}b" in run("table", "--models", side, "--format", "latex").out
    heading, _, own = run("table", "--models", side, "--format", "csv").out.splitlines()
    assert (heading, own) == ("model,'@a & *b*,'@a & *b* margin", "'=_my_|<b>,0.2,0.01")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["out/a", "--metric", "ndgc"], 'No model has the metric "ndgc". Choose from ndcg.'),
        (["out/a", "--metric", "ndcg_margin"], "No model has the metric"),
        (["out/a", "--only", "graph"], "takes no --only"),
        (["recall", "out/a"], "Write --metric recall."),
        (["bare.json"], "No model has scores"),
    ],
)
def test_bad_usage_exits_2(run, sides, words, message):
    saved("bare.json")
    result = run("table", "--models", *words)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
