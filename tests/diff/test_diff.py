import csv
import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path

import markdown
import pytest

import recgraph
from diff.records import saved
from recgraph.diff.tolerances import across_machines

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = FIXTURES / "format-1" / "numbers.json"


def keys(changes):
    return [change.key for change in changes]


@pytest.fixture
def pair(workspace):
    new_numbers = {"graph.users": 1001, "items.gini": 0.55, "recs.als.users": 3}
    return (
        saved("old.json", {"models.svd.ndcg": 0.4}),
        saved("new.json", new_numbers, {"connected": False}, {"seed": 1}, fingerprint="def"),
    )


def test_text_gives_the_verdict_then_data_then_settings_then_claims_then_numbers(run, pair):
    result = run("diff", *pair)
    assert result.status == 1
    assert result.out == (
        "The data changed: 1 more user.\n"
        "The settings changed: seed from none to 1.\n"
        "Both are by recgraph 0.1.0.\n"
        "Moved beyond noise: item Gini from 0.500 to 0.550.\n"
        "Neither report advises a model.\n"
        "\nData\n"
        "  graph.users          1,000  ->  1,001  +1 (+0.1%)\n"
        "  dataset.fingerprint    abc  ->    def\n"
        "\nSettings\n  seed  null  ->  1\n"
        "\nClaims that flipped\n  connected  true  ->  false\n"
        "\nNumbers that moved most\n  items.gini  0.5  ->  0.55  +0.05 (+10%)\n"
        "\nAdded\n  recs.als.users  3\n"
        "\nRemoved\n  models.svd.ndcg  0.4\n"
    )


def test_json_gives_every_change(run, pair):
    changes = json.loads(run("diff", *pair, "--format", "json").out)
    assert list(changes) == ["changed", "data", "settings", "claims", "numbers", "added", "removed"]
    assert changes["changed"] is True
    assert changes["numbers"] == [{"key": "items.gini", "old": 0.5, "new": 0.55}]
    assert changes["removed"] == [{"key": "models.svd.ndcg", "old": 0.4, "new": None}]


def test_markdown_gives_tables(run, pair):
    html = markdown.markdown(run("diff", *pair, "--format", "markdown").out, extensions=["tables"])
    assert html.count("<table>") == 6
    assert "<code>items.gini</code>" in html


def test_the_same_numbers_exit_0(run, pair):
    result = run("diff", pair[0], pair[0])
    assert (result.status, result.out) == (0, "Nothing changed.\n")


def test_ten_numbers_are_shown_and_the_rest_counted(run, workspace):
    old = saved("old.json", {f"top20.n{i}": 100 for i in range(1, 15)})
    new = saved("new.json", {f"top20.n{i}": 100 + i for i in range(1, 15)})
    lines = run("diff", old, new).out.split("\n\n")[1].splitlines()
    assert [line.split()[0] for line in lines[1:11]] == [f"top20.n{i}" for i in range(14, 4, -1)]
    assert lines[11:] == ["  and 4 more"]
    assert run("diff", old, new, "--all").out.count("top20.") == 14


def test_a_headline_outranks_margins_details_and_noise_near_zero(workspace):
    moves = {
        "models.ease.ndcg": (0.40, 0.42),
        "models.ease.ndcg_margin": (0.004, 0.008),
        "models.ease.by_activity.q1.ndcg": (0.30, 0.36),
        "models.sar_lift.ndcg": (0.0004, 0.0008),
        "versus.decay.difference": (0.001, -0.001),
        "graph.assortativity": (0.00001, -0.00001),
    }
    old, new = (saved(f"{side}.json", {key: move[side] for key, move in moves.items()}) for side in (0, 1))
    assert keys(recgraph.compare(old, new).numbers)[0] == "models.ease.ndcg"


def test_no_tolerance_hides_a_number_that_became_undefined(workspace):
    changes = recgraph.compare(saved("a.json"), saved("b.json", {"items.gini": None}), rtol=9, atol=9)
    assert changes.numbers == (recgraph.Change("items.gini", 0.5, None),)


def test_times_are_shown_as_times_and_stay_seconds_in_json(run, workspace):
    sides = saved("a.json", {"dates.cut": 1_302_617_820}), saved("b.json", {"dates.cut": 1_302_877_020})
    assert "dates.cut  2011-04-12 14:17:00  ->  2011-04-15 14:17:00  +3 days" in run("diff", *sides).out
    assert json.loads(run("diff", *sides, "--format", "json").out)["numbers"][0]["old"] == 1_302_617_820


def test_a_pattern_that_no_shell_expanded_gives_the_two_sides(run, pair):
    assert run("diff", "*.json").out == run("diff", "new.json", "old.json").out
    result = run("diff", "*.json", "old.json")
    assert result.status == 2
    assert "two reports, not 3" in result.err


def test_a_claim_of_one_side_is_added_not_flipped(workspace):
    changes = recgraph.compare(saved("a.json"), saved("b.json", claims={"advice.start_with": None}))
    assert (changes.claims, keys(changes.added)) == ((), ["claims.advice.start_with"])


@pytest.mark.parametrize(
    ("option", "status"), [("--atol=0.011", 0), ("--atol=0.009", 1), ("--rtol=0.021", 0), ("--rtol=0.019", 1)]
)
def test_tolerances(run, workspace, option, status):
    assert run("diff", saved("a.json"), saved("b.json", {"items.gini": 0.51}), option).status == status


def test_only_keeps_the_keys_that_match(pair):
    assert keys(recgraph.compare(*pair, only="*.gini").numbers) == ["items.gini"]
    changes = recgraph.compare(*pair, only=["graph", "connected"])
    assert keys(changes.data + changes.claims + changes.numbers) == ["graph.users", "connected"]
    assert not recgraph.compare(*pair, only="dataset.name")


@pytest.mark.parametrize(
    ("key", "old", "near", "far"),
    [
        ("graph.edges", 10_000_000, 10_000_000, 10_000_001),
        ("items.gini", 0.6335616, 0.6335622, 0.6335636),
        ("graph.edges_margin", 38872.91, 38872.92, 38873.0),
        ("items.gini_margin", 0.003412345, 0.003412346, 0.003415),
        ("items.tail.alpha", 3.7, 3.7009, 3.7011),
        ("models.ease.ndcg", 0.4, 0.40019, 0.40021),
        ("models.ease.coverage", 0.4, 0.4019, 0.4021),
        ("models.ease.arp", 1000.0, 1000.9, 1001.1),
    ],
)
def test_what_check_allows_between_machines(key, old, near, far):
    assert across_machines(key, old, near)
    assert not across_machines(key, old, far)


@pytest.mark.parametrize("name", ["<img src=x>", "a|b", "`x` *y* [z](u)", "@team #1", "a\n\n# b", "\x1b[2J"])
def test_a_name_stays_text(run, workspace, name):
    advice = {"advice.start_with": name}
    sides = saved("a.json"), saved("b.json", {}, advice, {"keep": name}, name, name=name, fingerprint="def")
    plain = saved("c.json", {}, {"advice.start_with": "x"}, {"keep": "x"}, "x", name="x", fingerprint="def")
    text = run("diff", *sides).out
    assert "\x1b" not in text
    assert len(text.splitlines()) == len(run("diff", sides[0], plain).out.splitlines())
    html = markdown.markdown(run("diff", *sides, "--format", "markdown").out, extensions=["tables"])
    assert html.count("<td") == 13
    outside_code = re.sub("<code>.*?</code>", "", html)
    assert not any(markup in outside_code for markup in ("<img", "<em", "<a", "<h1", "@", "\x1b"))
    assert "<img" not in html


def test_a_side_is_a_file_a_folder_or_a_page(run, workspace):
    run("build", "log.csv")
    shutil.copy("out/log/report/index.html", "published.html")
    for side in ("out/log", "out/log/report", "out/log/report/numbers.json", "published.html"):
        assert run("diff", side).status == 0
        assert run("diff", side, saved("other.json")).status == 1


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.parametrize("report", ["report", "out/log/report"])
def test_a_side_is_a_git_revision(run, workspace, report):
    def git(*words):
        identity = "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"
        subprocess.run(["git", *identity, *words], cwd=workspace.parent, check=True, capture_output=True)

    git("init")
    git("commit", "--allow-empty", "--message", "Start")
    for gini in (0.1, 0.2):
        saved(f"{report}/numbers.json", {"items.gini": gini})
        git("add", "--force", ".")
        git("commit", "--message", "Report")
    saved(f"{report}/numbers.json", {"items.gini": 0.3})

    assert "0.2  ->  0.3" in run("diff", "HEAD").out
    assert "0.1  ->  0.2" in run("diff", "HEAD~1", "HEAD").out
    assert "0.3  ->  0.2" in run("diff", report, "HEAD").out
    assert "0.1  ->  0.3" in run("diff", f"HEAD~1:workspace/{report}").out
    before_any_report = run("diff", "HEAD~2")
    assert before_any_report.status == 2
    assert f"git has no HEAD~2:./{report}/numbers.json" in before_any_report.err


def test_the_current_report_is_never_guessed(run, workspace):
    assert "There is no report" in run("diff", saved("a.json")).err
    saved("out/a/report/numbers.json")
    saved("out/b/report/numbers.json", {"items.gini": 0.6})
    assert "several reports" in run("diff", "a.json").err
    Path("recgraph.toml").write_text('out = "out/b"')
    assert run("diff", "a.json").status == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"format": 2, "numbers": []}', "has format 2, and this recgraph reads up to 1. Upgrade"),
        (b'{"format": 1, "numbers": {"a": ', "does not hold a report's numbers"),
        (b'{"format": 1}', "does not hold a report's numbers"),
        (b"<!doctype html><p>404", "does not hold a report's numbers"),
        (b"\x89PNG\xff", "does not hold a report's numbers"),
        (b"", "does not hold a report's numbers"),
    ],
)
def test_a_file_that_cannot_be_compared_exits_2(run, workspace, content, message):
    Path("bad.json").write_bytes(content)
    result = run("diff", "bad.json", saved("good.json"))
    assert result.status == 2
    assert result.err.startswith(f"recgraph: bad.json {message}")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nowhere", "a.json"], "nowhere is neither a file, a folder nor a git revision"),
        (["a.json", "a.json", "--only", "modles"], "No key matches 'modles'"),
        (["a.json", "a.json", "--rtol=-1"], "rtol must be 0 or more"),
        (["a.json", "a.json", "--atol=nan"], "atol must be 0 or more"),
    ],
)
def test_bad_usage_exits_2(run, workspace, words, message):
    saved("a.json")
    result = run("diff", *words)
    assert result.status == 2
    assert message in result.err


def test_numbers_of_format_1_open(workspace):
    changes = recgraph.compare(FORMAT_1, saved("new.json"))
    assert recgraph.Change("graph.users", 671, 1000) in changes.data
    assert not recgraph.compare(FORMAT_1, FORMAT_1)


@pytest.mark.parametrize("name", ["numbers.json", "index.html"])
def test_the_report_of_the_first_release_opens_beside_a_new_one(workspace, run, name):
    Path(name).write_bytes(gzip.decompress((FIXTURES / "release-0.1.0" / f"{name}.gz").read_bytes()))
    findings = recgraph.build("log.csv")
    result = run("diff", name, "out/log")
    assert result.status == 1
    assert f"recgraph went from 0.1.0 to {recgraph.__version__}." in result.out
    assert recgraph.Change("graph.users", 6040, 24) in recgraph.compare(name, findings).data
    old, new = csv.DictReader(run("table", name, "out/log", "--format", "csv").out.splitlines())
    assert (old["log"], old["plain list"], old["advised"], new["users"]) == (
        "ml-1m",
        "popularity",
        "EASE",
        "24",
    )
    assert float(old["its lead"]) == pytest.approx(0.24, abs=0.001)
