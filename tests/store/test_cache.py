import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from recgraph.data.sources.locating import locate
from recgraph.settings import Nouns, Settings, names_in
from recgraph.store import cache, ingredients


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RECGRAPH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def ask(answer, key="key"):
    """What the cache holds for the key, else `answer`."""
    return cache.remembered(str, lambda: answer, lambda: key)


def measured(result):
    assert result.status == 0, result.err
    return " s  reading" in result.err


def test_an_answer_is_kept_under_its_inputs(folder):
    assert [ask("first"), ask("second"), ask("third", key="other")] == ["first", "first", "third"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda body: b"",
        lambda body: body[:-2],
        lambda body: body.replace(b"0.25", b"0.75"),
        lambda _: b"\x80\x04",
    ],
    ids=["emptied", "cut off", "a digit changed", "not JSON"],
)
def test_a_spoilt_entry_is_made_again(folder, spoil):
    ask("0.25")
    (entry,) = folder.iterdir()
    entry.write_bytes(spoil(entry.read_bytes()))
    assert [ask("again"), ask("not needed")] == ["again", "again"]


def test_an_entry_under_another_key_is_not_believed(folder):
    ask("a", key="a")
    ask("b", key="b")
    shutil.copy(*folder.iterdir())
    assert [ask("a", key="a"), ask("b", key="b")] == ["a", "b"]


def test_a_cache_that_cannot_be_written_costs_only_time(folder):
    folder.write_text("a file in the folder's place")
    assert [ask("first"), ask("second")] == ["first", "second"]


def test_only_the_entries_used_last_are_kept_and_no_other_file_goes(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 2)
    ask("a", key="a")
    ask("b", key="b")
    (folder / "notes.recgraph").write_text("mine")
    for path in folder.iterdir():
        os.utime(path, (1, 1))
    ask("not needed", key="a")
    ask("c", key="c")
    assert len(list(folder.iterdir())) == 3
    assert (folder / "notes.recgraph").exists()
    assert [ask("gone", key=key) for key in "acb"] == ["a", "c", "gone"]


def test_nothing_is_kept_of_inputs_that_changed_in_mid_build(folder):
    versions = iter(["old", "new"])
    cache.remembered(str, lambda: "made from the new", lambda: next(versions))
    assert ask("made from the old", key="old") == "made from the old"


def test_nothing_is_kept_by_code_that_was_edited_since_it_was_imported(folder, monkeypatch):
    monkeypatch.setattr(cache, "_CODE_AS_IMPORTED", [])
    assert [ask("first"), ask("second")] == ["first", "second"]


def test_a_new_version_of_a_library_is_a_miss(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    (tmp_path / "scipy-1.0.dist-info").mkdir()
    ask("first")
    (tmp_path / "scipy-1.0.dist-info").rename(tmp_path / "scipy-1.1.dist-info")
    assert ask("second") == "second"


def test_builds_can_fill_one_entry_at_once(folder):
    together, answer = Barrier(4), "long " * 200_000

    def make():
        together.wait(timeout=60)
        return answer

    with ThreadPoolExecutor(4) as builds:
        assert set(builds.map(lambda _: cache.remembered(str, make, lambda: "key"), range(4))) == {answer}
    assert ask("not needed") == answer
    assert len(list(folder.iterdir())) == 1


@pytest.mark.parametrize("name", [*names_in("reading", "measuring"), "nouns"])
def test_every_setting_that_can_change_the_findings_is_in_the_key(workspace, name):
    files = {"items": "log.csv", "test": "log.csv", "recs": {"a": "log.csv"}, "plugins": ("log.csv",)}
    value = (files | {"grid": {"svd.rank": (2,)}, "nouns": Nouns()}).get(name, 2)
    plain, changed = Settings(data="log.csv"), Settings(data="log.csv", **{name: value})
    assert ingredients.of_measuring(locate(plain), plain) != ingredients.of_measuring(
        locate(changed), changed
    )


@pytest.mark.parametrize("name", ["items", "test", "recs"])
def test_every_file_beside_the_log_is_in_the_key(workspace, name):
    settings = Settings(data="log.csv", **{name: {"a": "other.csv"} if name == "recs" else "other.csv"})
    Path("other.csv").write_text("1")
    before = ingredients.of_measuring(locate(settings), settings)
    Path("other.csv").write_text("2")
    assert ingredients.of_measuring(locate(settings), settings) != before


def test_touching_the_log_redoes_nothing_and_gives_the_bytes_of_a_cold_build(workspace, run, bytes_under):
    assert measured(run("build", "log.csv", "--no-cache", "--out", "cold"))
    run("build", "log.csv")
    os.utime("log.csv", (1, 1))
    again = run("build", "log.csv", "--out", "warm")
    assert not measured(again)
    assert "rendering" not in again.err
    assert bytes_under("warm") == bytes_under("cold")


def test_how_the_log_was_read_is_said_once_with_the_cache_or_without(workspace, run, folder):
    first, second = run("build", "log.csv"), run("build", "log.csv")
    assert (measured(first), measured(second)) == (True, False)
    assert first.err.count("events from log.csv") == second.err.count("events from log.csv") == 1


def test_a_changed_row_reaches_the_output_even_with_the_same_size_and_time(workspace, run):
    run("build", "log.csv")
    log, before = Path("log.csv"), Path("log.csv").stat()
    log.write_text(log.read_text().replace("u0,", "x0,", 1))
    os.utime(log, ns=(before.st_atime_ns, before.st_mtime_ns))
    result = run("build", "log.csv")
    assert '"graph.users": 25' in Path("out/log/report/numbers.json").read_text()
    assert "Since the last build" in result.out


def test_a_changed_setting_reaches_the_output(workspace, run):
    run("build", "log.csv", "--out", "before")
    Path("recgraph.toml").write_text("k = 3")
    run("build", "log.csv", "--out", "after")
    assert "models.popularity.precision" in run("diff", "before", "after", "--all").out


def test_a_new_title_or_template_reaches_the_output_without_measuring(workspace, run, bytes_under):
    run("build", "log.csv")
    section = Path("prose/sections/99-ours.md")
    section.parent.mkdir(parents=True)
    options = "build", "log.csv", "--templates", "prose", "--title", "Our shop"
    for words in ("First draft", "Final words"):
        section.write_text(f"## {words}\n")
        assert not measured(run(*options))
        page = Path("out/log/report/index.html").read_text("utf-8")
        assert words in page
        assert "Our shop" in page
    run(*options, "--no-cache", "--out", "cold")
    assert bytes_under("out/log") == bytes_under("cold")


def test_an_edit_to_a_built_in_template_or_the_code_reaches_the_output(workspace, clone, run_python):
    def built_after_adding(line, file):
        with (clone / file).open("a") as stream:
            stream.write(f"\n{line}\n")
        result = run_python(clone / "build.py", "log.csv")
        assert result.returncode == 0, result.stderr
        return Path("out/log/report/index.html").read_text("utf-8")

    assert "An afterword" not in built_after_adding("", "templates/article.md")
    assert "An afterword" in built_after_adding("An afterword.", "templates/article.md")
    an_added_claim = (
        "_claims_of = claims_of\nclaims_of = lambda numbers: _claims_of(numbers) | {'edited': True}"
    )
    assert '"edited": true' in built_after_adding(an_added_claim, "src/recgraph/pipeline/measuring.py")


def test_a_build_after_the_cache_was_spoilt_is_right(workspace, run, bytes_under, tmp_path, monkeypatch):
    run("build", "log.csv", "--out", "before")
    spoilt = shutil.copytree(cache.folder(), tmp_path / "spoilt")
    for entry in spoilt.iterdir():
        entry.write_bytes(
            entry.read_bytes().replace(b'"graph.users":24', b'"graph.users":42').replace(b"<p", b"<b")
        )
    monkeypatch.setenv("RECGRAPH_CACHE", str(spoilt))
    assert measured(run("build", "log.csv", "--out", "after"))
    assert bytes_under("after") == bytes_under("before")
