from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from msgspec.structs import replace

import recgraph
from recgraph.settings import Nouns


@pytest.fixture
def findings(workspace):
    return recgraph.measure(Path("log.csv"))


def test_a_dataframe_gives_the_numbers_of_its_file_and_is_left_as_it_was(findings):
    frame = pd.read_csv("log.csv")
    of_frame = recgraph.build(frame, out="site", title="From a frame")
    assert of_frame.numbers == findings.numbers
    assert of_frame.dataset.fingerprint == findings.dataset.fingerprint
    assert "From a frame" in Path("site/report/article.md").read_text("utf-8")
    assert frame.equals(pd.read_csv("log.csv"))


def test_measuring_prints_nothing_writes_nothing_and_reads_no_settings_file(workspace, capfd):
    Path("recgraph.toml").write_text("k = 3")
    assert recgraph.measure("log.csv").settings["k"] == 10
    assert capfd.readouterr() == ("", "")
    assert sorted(path.name for path in workspace.iterdir()) == ["log.csv", "recgraph.toml"]


def test_build_gives_the_bytes_of_the_command(workspace, run, bytes_under):
    recgraph.build("log.csv", k=3)
    run("build", "log.csv", "--k", "3", "--out", "command")
    assert bytes_under("out/log") == bytes_under("command")


def test_compare_takes_findings_and_reports(findings):
    shorter = recgraph.build("log.csv", k=3)
    assert not recgraph.compare(shorter, "out/log")
    changes = recgraph.compare(findings, shorter)
    assert changes.settings == (recgraph.Change("k", 10, 3),)
    assert "The settings changed: k from 10 to 3." in changes.verdict
    assert repr(changes).startswith(f"{changes.verdict}\n\nSettings\n")
    assert recgraph.compare(findings, shorter, significant=True)  # they took different tests
    assert not recgraph.compare(findings, shorter, significant=True, only="graph")
    assert "### Settings\n" in changes._repr_markdown_()


def test_the_model_table_has_a_row_for_each_model(findings):
    table = findings.model_table()
    assert tuple(table.index) == findings.models
    assert table.loc["sar_jaccard", "ndcg"] == findings.numbers["models.sar_jaccard.ndcg"]


def test_a_notebook_shows_headlines_and_the_table_with_names_as_text(findings):
    html = replace(findings, nouns=Nouns(users="<b>people</b>"))._repr_html_()
    assert "24 &lt;b&gt;people&lt;/b&gt;" in html
    assert "<th>sar_jaccard</th>" in html
    assert len(repr(findings)) < 100


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        ("log.csv", {"halflife": 3}, "halflife is not a setting. Did you mean half_life?"),
        ("log.csv", {"k": 2.5}, "k must be a whole number"),
        ("log.csv", {"items": object()}, "items must be some text"),
        ("log.csv", {"grid": {"svd.rnak": 4}}, "has no 'svd.rnak'"),
        (SimpleNamespace(to_pandas=None), {}, r"not a types SimpleNamespace. Pass data.to_pandas\(\)"),
        ([("u", "i")], {}, "data must be a pandas DataFrame, a path or a name, not a list"),
    ],
)
def test_bad_arguments_raise_input_error(workspace, data, settings, message):
    with pytest.raises(recgraph.InputError, match=message):
        recgraph.measure(data, **settings)
