"""`recgraph recommend`, and its twin in the library."""

import csv
import hashlib
import json
from pathlib import Path

import duckdb
import pandas as pd
import pytest

import recgraph
from article.gallery import paths

POPULAR = "recommend", "log.csv", "--out", "lists/all.csv", "--model", "popularity"
LISTS = Path("lists/all.csv")


def test_the_file_holds_what_the_library_returns(workspace, run):
    Path("recgraph.toml").write_text('out = "site"\nk = 3')
    result = run("recommend", "log.csv", "--out", "lists.csv", "--model", "rp3", "--grid", "rp3.beta=0.6")
    assert result.status == 0
    assert "The lists are from RP3β (beta 0.6" in result.out
    assert " s  listing" in result.err
    assert not Path("site").exists()

    lists = recgraph.recommend("log.csv", "rp3", k=3, grid={"rp3.beta": 0.6})
    assert list(lists.columns) == ["user", "item", "rank", "title", "score"]
    assert (lists["user"].nunique(), lists["rank"].max()) == (24, 3)
    assert (lists.attrs["model"], lists.attrs["parameters"]["beta"]) == ("rp3", 0.6)
    assert Path("lists.csv").read_text() == lists.to_csv(index=False, lineterminator="\n")


def test_where_no_model_is_advised_the_plain_list_is_used_and_that_is_said(workspace, run):
    assert "No model is advised" in run("recommend", "log.csv", "--out", "lists.csv").out
    lists = recgraph.recommend(pd.read_csv("log.csv"))
    assert (lists.attrs["model"], lists.attrs["is_advised"]) == ("popularity", False)


def test_its_own_file_is_replaced_until_someone_edits_it(workspace, run):
    assert run(*POPULAR).status == 0
    assert run(*POPULAR, "--k", "1").status == 0
    assert len(LISTS.read_text().splitlines()) == 1 + 24

    LISTS.write_text(LISTS.read_text() + "u0,a pick of our own,2,\n")
    edited = LISTS.read_bytes()
    result = run(*POPULAR)
    assert result.status == 2
    assert "all.csv is in the way" in result.err
    assert "reading" not in result.err
    assert LISTS.read_bytes() == edited


def test_a_failure_leaves_the_earlier_lists(workspace, run, bytes_under):
    run(*POPULAR)
    before = bytes_under("lists")
    assert run(*POPULAR, "--model", "sar_counts_decay", "--time", "none").status == 2
    assert bytes_under("lists") == before


def test_no_cell_is_a_formula_and_the_ids_are_read_back(workspace, run):
    Path("log.csv").write_text(Path("log.csv").read_text().replace("u1,", "@u1,").replace(",i0,", ",=i0,"))
    Path("titles.csv").write_text(
        "item,title\n" + "".join(f"i{item},+Title {item}\n" for item in range(1, 16))
    )
    assert "An apostrophe goes before 2 ids" in run("split", "log.csv", "--out", "split").err
    result = run("recommend", "split/train.csv", *POPULAR[2:], "--items", "titles.csv")
    assert "An apostrophe goes before 2 ids" in result.err
    cells = {cell for row in csv.reader(LISTS.read_text().splitlines()) for cell in row}
    assert {"'@u1", "'=i0", "'+Title 1"} <= cells
    assert not any(cell.startswith(("=", "+", "@")) for cell in cells)

    numbers = recgraph.measure("log.csv", recs={"mine": LISTS}).numbers
    assert numbers["models.mine.ndcg"] == numbers["models.popularity.ndcg"] > 0


def test_the_library_refuses_a_place_to_write(workspace):
    with pytest.raises(recgraph.InputError, match="writes no file"):
        recgraph.recommend("log.csv", out="lists.csv")


@pytest.mark.parametrize("suffix", ["parquet", "jsonl"])
def test_other_formats_keep_ids_exactly_as_they_were_read(workspace, run, suffix):
    Path("log.csv").write_text("user,item\n007,=tea\n007,010\n@ann,010\n@ann,mug\nbob,jam\n")
    for _ in range(2):  # the second run replaces the first one's file
        result = run("recommend", "log.csv", "--model", "sar_counts", "--k", "2", "--out", f"lists.{suffix}")
        assert (result.status, "apostrophe" in result.err) == (0, False)
    if suffix == "parquet":
        rows = duckdb.read_parquet("lists.parquet").fetchall()
    else:
        rows = [tuple(json.loads(line).values()) for line in Path("lists.jsonl").read_text().splitlines()]
    assert rows[:4] == [
        ("007", "mug", 1, "", 1),
        ("007", "jam", 2, "", None),
        ("@ann", "=tea", 1, "", 1),
        ("@ann", "jam", 2, "", None),
    ]
    assert "2 items each for 3 users" in result.out


def test_the_terminal_says_where_the_lists_for_items_are_all_alike(workspace, run):
    result = run("recommend", "log.csv", "--for", "items", "--out", "lists.csv")
    assert "these lists are all alike" in result.out
    assert (
        "all alike"
        not in run("recommend", "log.csv", "--for", "items", "--model", "rp3", "--out", "lists.csv").out
    )


def test_exclude_takes_commas_repeats_and_an_id_with_a_comma(workspace, run):
    Path("log.csv").write_text(Path("log.csv").read_text().replace(",i0,", ',"salt, coarse",'))
    result = run(*POPULAR, "--exclude", "i1, i2,typo", "--exclude", "salt, coarse")
    assert "The log lacks 1 item of --exclude: typo." in result.err
    assert set(pd.read_csv("log.csv")["item"]) - set(pd.read_csv(LISTS)["item"]) >= {
        "i1",
        "i2",
        "salt, coarse",
    }


def test_it_never_replaces_its_own_input(workspace, run):
    run(*POPULAR)
    before = LISTS.read_bytes()
    result = run("recommend", LISTS, "--out", Path("lists/../lists/all.csv"))
    assert (result.status, "is read by this command" in result.err) == (2, True)
    assert LISTS.read_bytes() == before


def test_a_file_with_the_receipt_of_an_earlier_release_is_still_its_own(workspace, run):
    lists = b"user,item,rank,title\nu0,i1,1,\n"
    receipt = "recgraph wrote the file of this name, and may replace it while its SHA-256 is {}\n"
    Path("lists.csv").write_bytes(lists)
    Path(".lists.csv.recgraph").write_bytes(receipt.format(hashlib.sha256(lists).hexdigest()).encode())
    assert run("recommend", "log.csv", "--model", "popularity", "--out", "lists.csv").status == 0
    assert Path("lists.csv").read_text().startswith("user,item,rank,title,score\n")


def test_a_blend_that_gives_history_no_weight_is_called_a_plain_list(workspace, run, monkeypatch):
    paths().to_csv("log.csv", index=False)
    words = "recommend", "log.csv", "--for", "items", "--model", "blend", "--out", "lists.csv"
    assert "all alike" not in run(*words).out
    monkeypatch.setattr("recgraph.models.blend.lessons.RIDGE", 10**6)  # which keeps it at the trending list
    assert "all alike" in run(*words).out
