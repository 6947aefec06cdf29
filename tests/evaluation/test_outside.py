"""Lists from other systems: measured like the built-in ones, unless they cannot belong to this split."""

import numpy as np
import pandas as pd
import pytest

import recgraph
from article.gallery import prose_of, rated, with_tastes
from evaluation.trials import model_lists
from models import oracle
from recgraph.catalogue import MODELS
from recgraph.cli.commands import main
from recgraph.data.load import load
from recgraph.evaluation.splits import split_of
from recgraph.findings.overview import metrics_of
from recgraph.settings import Settings

FRAME = rated(with_tastes(users=1500, items=300))
LOG = load(FRAME, Settings()).log
OURS, ANOTHER = (split_of(LOG, "random", seed) for seed in (0, 1))
TRAINING, EVERYTHING = oracle.edges_of(OURS), LOG.user_items.toarray()


def top_ten(scores, leaving_out):
    tops = np.argsort(-np.where(leaving_out, -np.inf, scores), kind="stable")[:, :10]
    rows = [
        (LOG.user_ids[user], item, rank)
        for user, top in enumerate(tops)
        for rank, item in enumerate(LOG.item_ids[top], 1)
    ]
    return pd.DataFrame(rows, columns=["user", "item", "rank"])


def measured(tmp_path, **tables):
    for name, table in tables.items():
        table.to_csv(tmp_path / f"{name}.csv", index=False)
    return recgraph.measure(FRAME, split="random", recs={name: tmp_path / f"{name}.csv" for name in tables})


def test_popularity_passed_back_gives_exactly_the_built_in_numbers(tmp_path):
    lists = model_lists(OURS, "popularity", k=10)
    rows = [(user, item, rank) for user, items in lists.items() for rank, item in enumerate(items, 1)]
    ranks = pd.DataFrame(rows, columns=["user", "item", "rank"]).sample(frac=1, random_state=0)
    findings = measured(
        tmp_path, ranks=ranks, scores=ranks.assign(score=1 / ranks["rank"]).drop(columns="rank")
    )
    for name in ("ranks", "scores"):
        for key in (key for key in findings.numbers if key.startswith("models.popularity.")):
            assert findings.numbers[key.replace("popularity", name, 1)] == findings.numbers[key], key
        assert prose_of(findings).count(f"| {name} |") == 3
        assert name in findings.figures["tradeoff"].svg
        assert name in findings.figures["segments"].svg


def test_rows_that_cannot_be_scored_are_counted_and_later_ones_move_up(tmp_path):
    (tmp_path / "train.csv").write_text("user,item\nu,a\nv,a\nv,b\nv,c\n")
    (tmp_path / "test.csv").write_text("user,item\nu,c\nv,d\n")
    (tmp_path / "mine.csv").write_text("user,item,rank\nu,a,1\nu,x,2\nu,d,3\nu,c,4\nu,c,5\nu,b,6\nw,a,1\n")
    findings = recgraph.measure(
        tmp_path / "train.csv", test=tmp_path / "test.csv", k=2, recs={"mine": tmp_path / "mine.csv"}
    )
    for key in ("unknown_users", "unknown_items", "repeats", "seen", "untrained", "users_without_list"):
        assert findings.numbers[f"recs.mine.{key}"] == 1, key
    assert metrics_of(findings, "mine")["ndcg"] == (1 + 0) / 2
    assert "1 as a repeat, 1 as already seen" in prose_of(findings)


def test_lists_that_match_nothing_in_the_log_are_refused(tmp_path):
    with pytest.raises(recgraph.InputError, match="ids of the log"):
        measured(tmp_path, mine=pd.DataFrame({"user": [1, 2], "item": [3, 4]}))


def test_lists_made_on_other_edges_get_a_message_and_no_row(tmp_path):
    def ease(edges):
        return oracle.other_scores(edges, "ease")

    def cosine(edges):
        return edges @ oracle.similarity_of(edges, "cosine")

    other, nothing = oracle.edges_of(ANOTHER), np.zeros(LOG.shape)
    popular, chance = oracle.other_scores(TRAINING, "popularity"), np.random.default_rng(0).random(LOG.shape)
    cases = {
        "fair": (ease(TRAINING), TRAINING, "measured"),
        "chance": (chance, TRAINING, "measured"),
        "chance_with_seen": (chance, nothing, "measured"),
        "popular_with_seen": (popular, nothing, "measured"),
        "fair_with_seen": (ease(TRAINING), nothing, "measured"),
        "answers": (EVERYTHING, TRAINING, "saw held-out edges"),
        "all_edges": (cosine(EVERYTHING), TRAINING, "saw held-out edges"),
        "all_edges_with_seen": (cosine(EVERYTHING), nothing, "saw held-out edges"),
        "all_edges_as_seen": (ease(EVERYTHING), EVERYTHING, "avoids held-out edges"),
        "other_seed": (ease(other), other, "other split"),
        "popular_on_other_seed": (popular, other, "other split"),
    }
    findings = measured(
        tmp_path, **{name: top_ten(scores, seen) for name, (scores, seen, _) in cases.items()}
    )
    verdicts = {name: findings.claims[f"recs.{name}.verdict"] for name in cases}
    assert verdicts == {name: verdict for name, (_, _, verdict) in cases.items()}
    assert {name for name in cases if name in findings.models} == {
        n for n in cases if verdicts[n] == "measured"
    }
    assert "answers has no row" in prose_of(findings)


def test_the_terminal_says_why_lists_have_no_row(tmp_path, capsys):
    FRAME.to_csv(tmp_path / "log.csv", index=False)
    top_ten(EVERYTHING, TRAINING).to_csv(tmp_path / "answers.csv", index=False)
    recs = f"mine={tmp_path}/answers.csv"
    assert (
        main(["build", f"{tmp_path}/log.csv", "--split", "random", "--recs", recs, "--out", str(tmp_path)])
        == 0
    )
    assert "mine has no row: it appears to have been trained on the held-out edges" in capsys.readouterr().out


@pytest.mark.parametrize("split", ["random", "user-time", "global-time"])
def test_the_files_of_a_split_give_the_numbers_of_that_split(tmp_path, split):
    rated(with_tastes(200, 60)).to_csv(tmp_path / "log.csv", index=False)
    assert main(["split", str(tmp_path / "log.csv"), "--split", split, "--out", str(tmp_path)]) == 0
    direct = recgraph.measure(tmp_path / "log.csv", split=split).model_table()
    from_files = recgraph.measure(tmp_path / "train.csv", test=tmp_path / "test.csv").model_table()
    # Two files cannot show that each user was cut at a time of their own, so those are tuned at random.
    alike = [key for key in direct.index if split != "user-time" or not MODELS[key].grid]
    columns = [name for name in direct if split != "user-time" or not name.startswith("gap_to_leader")]
    pd.testing.assert_frame_equal(from_files.loc[alike, columns], direct.loc[alike, columns])


def stride_of(user):
    return 1 + int(user[1:]) % 40 * 10


def chains():
    """Each user walks along the catalogue in strides of their own, and now and then jumps."""
    rng = np.random.default_rng(0)
    rows = []
    for user in range(600):
        item, start = int(rng.integers(400)), int(rng.integers(30))
        for step in range(36):
            item = int(rng.integers(400)) if rng.random() < 0.12 else (item + stride_of(f"u{user}")) % 400
            rows.append((f"u{user}", f"i{item}", 10**9 + 86_400 * (start + 4 * step)))
    return pd.DataFrame(rows, columns=["user", "item", "time"])


@pytest.mark.parametrize("method", ["user-time", "global-time"])
def test_on_a_split_by_time_a_far_better_fair_model_gets_its_row_and_the_answers_do_not(tmp_path, method):
    frame = chains()
    log = load(frame, Settings()).log
    split = split_of(log, method, 0)
    events = pd.DataFrame(
        {"user": log.user_ids[log.users], "item": log.item_ids[log.items], "time": log.times}
    )
    latest = events[split.in_training].sort_values("time").groupby("user").item.last()
    strides = [
        (user, f"i{(int(item[1:]) + stride_of(user) * n) % 400}", n)
        for user, item in latest.items()
        for n in range(1, 11)
    ]
    pd.DataFrame(strides, columns=["user", "item", "rank"]).to_csv(tmp_path / "fair.csv", index=False)
    events[split.in_held_out][["user", "item"]].to_csv(tmp_path / "answers.csv", index=False)

    findings = recgraph.measure(
        frame, split=method, recs={name: tmp_path / f"{name}.csv" for name in ("fair", "answers")}
    )
    hits, built_in, possible = (
        findings.numbers[f"recs.fair.{key}hits"] for key in ("", "built_in_", "possible_")
    )
    assert hits - built_in > max(built_in / 2, (possible - built_in) / 4)  # a lead that needs explaining
    assert findings.claims["recs.fair.verdict"] == "measured"
    assert findings.claims["advice.start_with"] == "fair"
    assert findings.claims["recs.answers.verdict"] == "saw held-out edges"
