"""Every command that an article prints runs as printed, on the same log and with the same settings."""

import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest

import recgraph
from article.gallery import drifting, paths, prose_of, with_tastes
from recgraph.catalogue import name_of

PLUGIN = """
import recgraph

@recgraph.model(power=[0.5, 1])
def shared(log, power):
    pairs = (log.matrix.T @ log.matrix).toarray()
    return lambda users: log.matrix[users] @ (pairs / (pairs.diagonal() + 1) ** (power / 2))
"""


@pytest.fixture
def private(tmp_path, monkeypatch):
    """A folder of inputs whose name no article may give. The working folder is beside it."""
    for name in ("private", "work"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "private"


def blocks_in(markdown):
    return re.findall(r"^```(sh|python)\n(.*?)\n```$", markdown, re.S | re.M)


def run_all(markdown, run, **variables):
    """Runs each block. Gives what the first command said for each `--for`, and the Python's variables."""
    said = {}
    assert markdown.count("\n```") == 2 * len(blocks_in(markdown))
    for language, code in blocks_in(markdown):
        if language == "python":
            exec(code, variables)
            continue
        program, *words = shlex.split(code)
        result = run(*words)
        assert (program, result.status) == ("recgraph", 0), result.err
        if words[0] == "recommend":
            said.setdefault(words[words.index("--for") + 1] if "--for" in words else "users", result.out)
    return said, variables


def test_a_shop_with_many_settings(private, run):
    drifting().rename(columns={"user": "who's it"}).to_csv(private / "my log.csv", index=False)
    pd.DataFrame({"user": "u1", "item": ["i1", "i2"]}).to_csv(private / "mine.csv", index=False)
    (private / "shared.py").write_text(PLUGIN)
    (private / "paper.mplstyle").write_text("font.size: 9\n")
    (private / "house" / "sections").mkdir(parents=True)
    (private / "house" / "sections" / "15-ours.md").write_text("## Our own section\n")
    options = ["--user", "who's it", "--k", "5", "--keep", "time>=1000000001", "--grid", "svd.rank=4"]
    options += ["--recs", f"mine={private}/mine.csv", "--plugin", private / "shared.py"]
    options += ["--templates", private / "house", "--style", private / "paper.mplstyle"]
    options += ["--title", "``` $HOME <b>", "--author=-me", "--figures", "svg,png"]
    assert run("build", private / "my log.csv", *options, "--out", "first").status == 0
    markdown = Path("first/report/article.md").read_text("utf-8")
    assert "private" not in markdown
    assert "Our own section" in markdown
    assert re.search(r"^\| \**shared\b.* \| power (0\.5|1)\b", markdown, re.M)

    shutil.copytree(private, ".", dirs_exist_ok=True)
    said, variables = run_all(markdown, run)
    assert said.keys() == {"users", "newcomers", "again"}
    assert "5 items each" in said["users"]
    assert len(variables["model"].recommend([])) == 5
    assert Path("out/my log/report/article.md").read_text("utf-8") == markdown


@pytest.mark.parametrize(
    ("log", "audiences"), [(paths, {"items", "newcomers"}), (with_tastes, {"users", "newcomers"})]
)
def test_the_lists_are_from_the_model_that_the_article_advises(private, run, log, audiences):
    log().to_csv("log.csv", index=False)
    findings = recgraph.measure("log.csv")
    said, _ = run_all(prose_of(findings), run)
    assert said.keys() == audiences
    claim, audience = ("replay.start_with", "items") if "items" in said else ("advice.start_with", "users")
    assert f"The lists are from {name_of(findings.claims[claim])}" in said[audience]


def test_a_data_frame_has_only_library_calls(private, run):
    markdown = prose_of(recgraph.measure(drifting(), k=3))
    said, variables = run_all(markdown, run, data=drifting())
    assert said == {}
    assert variables["lists"]["rank"].max() == 3
    assert Path("out/data/report/article.md").read_text("utf-8").startswith(markdown)


def test_nouns_are_rebuilt_by_a_library_call_since_no_option_gives_them(workspace, run):
    markdown = prose_of(recgraph.measure("log.csv", nouns={"item": "book"}))
    run_all(markdown, run)
    assert Path("out/log/report/article.md").read_text("utf-8").startswith(markdown)


def test_a_private_value_must_be_put_back(workspace, run):
    markdown = prose_of(recgraph.measure("log.csv", keep="user!=u17"))
    assert "u17" not in markdown
    assert markdown.count("put them back in place of the angle brackets") == 2
    assert run(*shlex.split(blocks_in(markdown)[0][1])[1:]).status == 2
    run_all(markdown.replace("<1 value>", "u17"), run)
    assert Path("out/log/report/article.md").read_text("utf-8").startswith(markdown)
