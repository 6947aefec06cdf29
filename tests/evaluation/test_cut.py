"""--cut, which names the day from which edges are held out."""

from datetime import date
from pathlib import Path

import pandas as pd
import pytest

import recgraph
from article.gallery import drifting

MIDNIGHT = pd.Timestamp("2002-03-01").timestamp()


def test_it_holds_out_that_day_and_all_after_in_both_tests():
    log = drifting()
    findings, edge_times = (
        recgraph.measure(log, cut=date(2002, 3, 1)),
        log.groupby(["user", "item"]).time.min(),
    )
    assert (findings.settings["cut"], findings.settings["split"]) == ("2002-03-01", "global-time")
    assert findings.numbers["evaluation.training_edges"] == (edge_times < MIDNIGHT).sum()
    first_held_out = edge_times[edge_times >= MIDNIGHT].min()
    assert findings.numbers["dates.cut"] == findings.numbers["dates.replay_cut"] == first_held_out
    assert "cut='2002-03-01'" in findings.command


def test_split_takes_it_from_the_settings_file_as_a_bare_date(workspace, run):
    drifting().to_csv("log.csv", index=False)
    Path("recgraph.toml").write_text("cut = 2002-03-01")
    assert run("split", "log.csv", "--out", "split").status == 0
    assert pd.read_csv("split/train.csv").time.max() < MIDNIGHT <= pd.read_csv("split/test.csv").time.min()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--cut", "2031-01-01"], "is outside the log, whose edges run from 1"),
        (["--cut", "2019-01-01"], "is outside the log"),
        (["--cut", "01/11/2020"], "with the year first"),
        (["--cut", "2020-11-01", "--split", "random"], "--cut and --split random"),
        (["--cut", "2020-11-01", "--test", "log.csv"], "--cut and --test"),
        (["--cut", "2020-11-01", "--time", "none"], "needs dates"),
    ],
)
def test_a_cut_that_cannot_be_made_gets_a_message(workspace, run, words, message):
    result = run("build", "log.csv", *words)
    assert (result.status, message in result.err) == (2, True), result.err
