import json
import random
import re
from pathlib import Path

import pytest

import recgraph

SCIENCE = {"numpy", "scipy", "pandas", "PIL", "networkx", "numba", "duckdb"}
NUMBERS = Path("out/log/report/numbers.json")


def test_a_build_writes_the_report_and_says_where(workspace, run, bytes_under):
    result = run("build", workspace / "log.csv")
    assert result.status == 0
    assert result.out.startswith("log: 24 users, 16 items")
    assert str(Path("out/log/report/index.html")) in result.out.splitlines()[-1]
    files = bytes_under("out/log")
    assert {name for name in files if not re.fullmatch(r"figures/\w+\.(svg|png)", name)} == {
        "report/index.html",
        "report/article.md",
        "report/numbers.json",
    }
    assert not any(workspace.name.encode() in content for content in files.values())
    assert "No number has moved" in run("build", "log.csv").out


def test_numbers_json_is_sorted_and_rounded_with_one_value_a_line(workspace, run):
    run("build", "log.csv")
    record = json.loads(NUMBERS.read_text())
    assert list(record) == ["claims", "dataset", "format", "numbers", "settings", "version"]
    assert record["version"] == recgraph.__version__
    assert list(record["numbers"]) == sorted(record["numbers"])
    floats = [number for number in record["numbers"].values() if isinstance(number, float)]
    assert floats == [float(f"{number:.7g}") for number in floats]
    assert max(line.count('":') for line in NUMBERS.read_text().splitlines()) == 1


def test_shuffled_rows_on_one_thread_give_the_same_bytes(
    workspace, run, run_python, made_up_log, bytes_under
):
    header, *rows = made_up_log(users=400, items=1200, each=30)  # enough for several blocks, SVD and tails
    Path("log.csv").write_text("".join([header, *rows]))
    run("build", "log.csv", "--no-cache", "--out", "first")
    random.Random(1).shuffle(rows)
    Path("log.csv").write_text("".join([header, *rows]))
    one_thread = dict.fromkeys(["NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    result = run_python("-m", "recgraph", "build", "log.csv", "--no-cache", "--out", "second", **one_thread)
    assert result.returncode == 0, result.stderr
    assert bytes_under("second") == bytes_under("first")


def test_check_exits_0_or_1_and_writes_nothing(workspace, run, bytes_under, monkeypatch):
    run("build", "log.csv")
    monkeypatch.setenv("RECGRAPH_CACHE", "cache")
    record = json.loads(NUMBERS.read_text())
    record["numbers"]["models.popularity.ndcg"] += 1e-4  # as another processor might
    record["version"] = "0.0.1"
    NUMBERS.write_text(json.dumps(record))
    assert run("build", "log.csv", "--check").status == 0

    record["numbers"]["items.gini"] += 1e-4
    NUMBERS.write_text(json.dumps(record))
    before = bytes_under(workspace)
    result = run("build", "log.csv", "--check")
    assert result.status == 1
    assert "items.gini" in result.out
    assert "ndcg" not in result.out
    assert bytes_under(workspace) == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("build missing.csv", "missing.csv does not exist"),
        ("build ml-1m", "ml-1m is not in"),
        ("build --check", "ml-1m is not in"),
        ("build log.csv --check", "Build the report first"),
        ("build log.csv --k 0", "--k must be a whole number from 1 to 1,000, not 0"),
        ("build log.csv --k ten", "--k must be a whole number from 1 to 1,000, not 'ten'"),
        ("build log.csv --half-life inf", "--half-life must be a number above 0"),
        ("build log.csv --title caf\udce9", "--title must be some text in UTF-8"),
        ("build log.csv --dates ymd", "--dates must be 'dmy' or 'mdy'"),
        ("build log.csv --recs lists.csv", "--recs takes NAME=FILE"),
        ("build log.csv --recs a=x --recs a=y", "--recs names 'a' twice"),
        ("build log.csv --recs als=missing.csv", "missing.csv does not exist"),
        ("build log.csv --templates nowhere", "nowhere is not a folder"),
        ("build log.csv --out log.csv", "log.csv is not a folder"),
        ("build log.csv --check --watch", "not allowed with argument --check"),
        ("build log.csv --frobnicate", "Unrecognized arguments: --frobnicate"),
        ("build log.csv --events view", "--events takes TYPE=WEIGHT,..., such as view=1,purchase=5"),
        ("build log.csv --events view=much", "--events must be kinds of event, each with a weight above 0"),
        ("build log.csv --grid svd.rank=4,", "--grid must be parameters, each with a number or several"),
        ("build log.csv --grid svd.rank=1/0", "--grid must be parameters"),
        ("build log.csv --grid svd.rank=nan", "--grid svd.rank takes whole numbers"),
        ("recommend log.csv", "--out"),
        ("recommend log.csv --out lists.csv --model best", "There is no model 'best'"),
        ("recommend log.csv --out lists.xlsx", "--out takes the name of a .csv, .parquet or .jsonl file"),
        ("recommend log.csv --out .", "--out takes the name of a .csv, .parquet or .jsonl file"),
        ("recommend log.csv --out log.csv", "log.csv is read by this command"),
        ("split log.csv", "--out"),
        ("inspect", "inspect needs DATA"),
        ("biuld", "invalid choice"),
    ],
)
def test_bad_usage_gets_one_line_and_exit_2(workspace, run, monkeypatch, words, message):
    monkeypatch.setenv("RECGRAPH_DATA", "nothing-here")
    result = run(*words.split())
    assert (result.status, result.out) == (2, "")
    (line,) = result.err.splitlines()
    assert message in line
    assert not Path("out").exists()


def test_a_template_error_names_the_file_and_line_and_leaves_the_report(workspace, run, bytes_under):
    run("build", "log.csv")
    before = bytes_under("out")
    section = Path("prose/sections/99-ours.md")
    section.parent.mkdir(parents=True)
    section.write_text("## Ours\n\n{{ no_such_thing }}\n")
    result = run("build", "log.csv", "--templates", "prose")
    assert result.status == 2
    assert f"{section}, line 3" in result.err
    assert bytes_under("out") == before


def test_no_message_carries_a_control_sequence(workspace, run):
    assert r"\x1b[2J" in run("build", "log.csv", "--templates", "\x1b[2J").err


def test_inspect_gives_the_counts(workspace, run):
    assert json.loads(run("inspect", "log.csv", "--json").out)["graph.users"] == 24
    assert "24" in run("inspect", "log.csv").out


def test_split_writes_every_row_once_and_replaces_no_file(workspace, run, bytes_under, made_up_log):
    assert run("split", "log.csv", "--out", "split").status == 0
    files = bytes_under("split")
    rows = [row for name in ("train.csv", "test.csv") for row in files[name].decode().splitlines(True)[1:]]
    assert sorted(rows) == sorted(made_up_log()[1:])
    assert run("split", "log.csv", "--out", "split").status == 0
    other_seed = run("split", "log.csv", "--out", "split", "--seed", "1")
    assert other_seed.status == 2
    assert "train.csv is in the way" in other_seed.err
    assert bytes_under("split") == files


@pytest.mark.parametrize(
    "words", ["--help", "build --help", "diff out/log", "table out/log", "build log.csv"]
)
def test_help_diff_table_and_a_rebuild_import_no_science(workspace, run, run_python, words):
    run("build", "log.csv")
    result = run_python("-X", "importtime", "-m", "recgraph", *words.split())
    assert result.returncode == 0
    imported = set(re.findall(r"\| +(\w+)", result.stderr))
    assert "recgraph" in imported
    assert not imported & {*SCIENCE, "jinja2", "rich"}


def test_filters_and_grids_are_recorded_and_checked_but_a_private_value_is_kept_nowhere(
    workspace, run, bytes_under, monkeypatch
):
    monkeypatch.setenv("RECGRAPH_CACHE", "out/cache")
    Path("log.csv").write_text(Path("log.csv").read_text().replace("u7,", "someone-known,"))
    options = [
        "--keep",
        "rating>=2",
        "--core",
        "2",
        "--grid",
        "svd.rank=2,4",
        "--hits",
        "user!=someone-known",
    ]
    assert run("build", "log.csv", *options, "--keep", "user!=someone-known").status == 0
    settings = json.loads(NUMBERS.read_text())["settings"]
    assert (settings["core"], settings["grid"]) == (2, "svd.rank=2,4")
    assert settings["keep"] == "rating>=2; user!=<1 value>"
    files = bytes_under("out")
    assert b"--keep 'rating>=2' --keep 'user!=<1 value>' --core 2" in files["log/report/article.md"]
    assert any(name.startswith("cache/") for name in files)
    assert [name for name in files if b"someone-known" in files[name]] == []

    assert run("build", "log.csv", *options, "--keep", "user!=someone-known", "--check").status == 0
    assert run("build", "log.csv", *options, "--keep", "user!=u8", "--check").status == 1
    assert "Since the last build" in run("build", "log.csv", *options, "--keep", "user!=u8").out


def test_a_time_split_of_a_log_with_no_times_is_refused_before_measuring(workspace, run):
    result = run("build", "log.csv", "--time", "none", "--split", "user-time")
    assert result.status == 2
    assert "measuring" not in result.err


def test_check_draws_nothing(workspace, run, run_python):
    run("build", "log.csv")
    result = run_python("-X", "importtime", "-m", "recgraph", "build", "log.csv", "--check")
    assert result.returncode == 0
    assert "recgraph.claims" in result.stderr
    assert "recgraph.plots" not in result.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("build log.csv --out log.csv/site", "Cannot write log.csv"),
        ("build log.csv --out theirs", "index.html is in the way"),
        ("split log.csv --out log.csv/split", "Cannot write log.csv"),
    ],
)
def test_a_place_that_cannot_be_written_is_refused_before_the_log_is_read(workspace, run, words, message):
    Path("theirs/report").mkdir(parents=True)
    Path("theirs/report/index.html").write_text("Someone's own page")
    Path("log.csv").write_text("")  # reading it would give another message
    result = run(*words.split())
    assert result.status == 2
    assert message in result.err
