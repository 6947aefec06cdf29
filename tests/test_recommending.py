import math

import numpy as np
import pandas as pd
import pytest

import recgraph
from article.gallery import DAY, paths, rated, with_tastes
from recgraph.catalogue import MODELS
from recgraph.pipeline import recommending

FRAME = rated(with_tastes(300, 400))


@pytest.mark.parametrize("split", ["global-time", "user-time", "random"])
def test_lists_from_the_training_file_score_exactly_as_the_built_in_rows(tmp_path, monkeypatch, run, split):
    monkeypatch.chdir(tmp_path)
    FRAME.to_csv("log.csv", index=False)
    built = recgraph.measure("log.csv", split=split)
    tuned = {
        key.removeprefix("tuned."): value for key, value in built.numbers.items() if key.startswith("tuned.")
    }
    pinned = [f"--grid={name}={value}" for name, value in tuned.items()]
    models = [key for key in built.models if MODELS[key].family != "sar" or key == "sar_jaccard_decay"]

    assert run("split", "log.csv", "--split", split, "--out", ".").status == 0
    for key in models:
        words = "recommend", "train.csv", "--split", split, "--model", key, *pinned, "--out", f"{key}.csv"
        assert run(*words).status == 0
    table = recgraph.measure(
        "log.csv", split=split, recs={f"my_{key}": f"{key}.csv" for key in models}
    ).model_table()
    table = table.drop(columns=table.filter(like="sar_leader"))  # only SAR's own rows have that
    for key in models:
        pd.testing.assert_series_equal(
            table.loc[f"my_{key}"], table.loc[key], check_names=False, check_exact=True
        )


def test_the_model_and_its_values_are_those_that_a_build_advises():
    findings, lists = recgraph.measure(FRAME), recgraph.recommend(FRAME)
    model = findings.claims["advice.start_with"]
    values = {name: findings.numbers[f"tuned.{model}.{name}"] for name in MODELS[model].grid}
    assert MODELS[model].family != "plain"
    assert lists.attrs == {"model": model, "parameters": values, "is_advised": True}
    assert set(lists.user) == set(FRAME.user)
    assert lists.merge(FRAME).empty


def test_batches_of_users_change_no_list(monkeypatch):
    whole = recgraph.recommend(FRAME, model="rp3")
    monkeypatch.setattr(recommending, "ROWS_A_BATCH", 700)
    pd.testing.assert_frame_equal(recgraph.recommend(FRAME, model="rp3"), whole)


def test_a_crawler_changes_no_list_and_gets_one(tmp_path, run):
    log = pd.DataFrame(
        [(f"u{user}", f"i{(user + step) % 30}") for user in range(200) for step in (0, 1, 3)],
        columns=["user", "item"],
    )
    crawled = pd.concat(
        [log, pd.DataFrame({"user": "bot", "item": [f"i{item}" for item in range(20, 6000)]})]
    )
    clean, lists = (recgraph.recommend(frame, model="sar_jaccard") for frame in (log, crawled))
    pd.testing.assert_frame_equal(lists[lists.user != "bot"].reset_index(drop=True), clean)
    assert "bot" in set(lists.user)

    crawled.to_csv(tmp_path / "log.csv", index=False)
    assert "leave out 1 crawler" in run("split", tmp_path / "log.csv", "--out", tmp_path).err
    findings, plain = recgraph.measure(crawled), recgraph.measure(log)
    assert findings.numbers["graph.users"] == 201
    for key in (key for key in plain.numbers if key.startswith(("models.", "top20.", "neighbors.", "twin."))):
        assert findings.numbers[key] == plain.numbers[key], key


@pytest.mark.parametrize(
    ("model", "message"), [("als", "takes one of popularity"), ("trending", "since the log has no times")]
)
def test_a_model_that_cannot_be_had_gets_a_message(model, message):
    with pytest.raises(recgraph.InputError, match=message):
        recgraph.recommend(with_tastes(100, 50), model=model)


def test_where_few_users_span_the_cut_the_lists_follow_the_replay():
    log = paths()
    findings, lists, model = recgraph.measure(log), recgraph.recommend(log), recgraph.fit(log)
    assert (findings.settings["split"], findings.claims["advice.follows_replay"]) == ("user-time", True)
    assert (lists.attrs["model"], lists.attrs["is_advised"]) == (findings.claims["replay.start_with"], True)
    picks = model.recommend(log[log.user == "u7"].item)
    assert list(lists[lists.user == "u7"][["item", "score", "title"]].itertuples(index=False)) == picks
    assert recgraph.recommend(log, split="user-time").attrs["model"] != "blend"


@pytest.mark.parametrize("log", [paths(), with_tastes(200, 60)], ids=["replay", "no times"])
def test_the_lists_for_items_and_for_newcomers_are_those_of_the_fitted_model(log):
    model, options = recgraph.fit(log), {"k": 4, "exclude": ["i0"]}
    for_items = recgraph.recommend(log, audience="items", **options)
    assert list(for_items) == ["given", "item", "rank", "title", "score"]
    assert set(for_items.given) == set(log["item"])
    for given, rows in for_items.groupby("given"):
        assert list(rows["item"]) == [pick.item for pick in model.recommend([given], **options)]
    for_newcomers = recgraph.recommend(log, audience="newcomers", **options)
    assert list(for_newcomers) == ["item", "rank", "title", "score"]
    assert list(for_newcomers[["item", "score", "title"]].itertuples(index=False)) == model.recommend(
        [], **options
    )


def test_own_items_worked_by_hand():
    rows = [("u", "a", 0), ("u", "a", 1), ("u", "b", 0), ("u", "b", 0.5), ("u", "c", 2), ("v", "c", 1)]
    log = pd.DataFrame(rows, columns=["user", "item", "time"]).assign(
        time=lambda log: (log.time + 20_000) * DAY
    )
    lists = recgraph.recommend(log, audience="again")
    assert lists[["user", "item", "score"]].to_numpy().tolist() == [
        ["u", "a", 2],
        ["u", "c", 1],
        ["u", "b", 1],
        ["v", "c", 1],
    ]
    assert list(recgraph.recommend(log, audience="again", exclude="c", k=2)["item"]) == ["a", "b"]
    assert list(recgraph.recommend(log[["user", "item"]], audience="again")["score"]) == [2, 2, 1, 1]


@pytest.mark.parametrize("model", ["popularity", "random", "sar_jaccard", "ease", "blend"])
def test_excluded_items_are_learned_from_and_leave_no_gap(model):
    lists, longer = (
        recgraph.recommend(FRAME, model, **how) for how in ({"exclude": ["i0", "i1"]}, {"k": 12})
    )
    assert not lists["item"].isin(["i0", "i1"]).any()
    assert set(lists.groupby("user").size()) == {10}
    if model != "random":
        expected = longer[~longer["item"].isin(["i0", "i1"])].groupby("user").head(10)
        assert list(lists["item"]) == list(expected["item"])


def test_scores_worked_by_hand_and_a_filler_has_none():
    rows = [("u", "a", 4), ("v", "a", 2), ("v", "b", 2), ("w", "c", 1), ("x", "c", 5), ("y", "d", 3)]
    lists = recgraph.recommend(pd.DataFrame(rows, columns=["user", "item", "rating"]), "sar_jaccard")
    of_u = lists[lists.user == "u"]
    assert list(of_u["item"]) == ["b", "c", "d"]
    assert of_u.score.tolist() == pytest.approx([4 * 1 / 2, math.nan, math.nan], nan_ok=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"audience": "shops"}, "users, items, newcomers or again"),
        ({"audience": "again"}, "nothing repeats"),
        ({"audience": "again", "model": "ease"}, "takes no --model"),
        ({"audience": "newcomers", "model": "ease"}, "no history"),
        ({"exclude": ["Tea"]}, "lacks 1 item of --exclude: Tea"),
        ({"cut": "2001-01-01"}, "--cut needs dates"),
    ],
)
def test_lists_that_cannot_be_had_get_a_message(options, message):
    with pytest.raises(recgraph.InputError, match=message):
        recgraph.recommend(with_tastes(100, 50).drop_duplicates(), **options)


def test_every_user_of_a_sparse_log_gets_a_full_list(real_data):
    lists = recgraph.recommend(real_data("amazon-electronics/ratings_Electronics.csv"), "sar_jaccard")
    assert len(lists) == 46_562 * 10


def test_one_busy_newcomer_leaves_other_lists_much_as_they_were(real_data):
    log = pd.read_csv(
        real_data("ciaodvd/out.librec-ciaodvd-movie_ratings"),
        sep=r"\s+",
        comment="%",
        names=["user", "item", "rating", "time"],
    )
    films = log["item"].drop_duplicates().sample(4900, random_state=0)
    busy = pd.DataFrame(
        {"user": 10**6, "item": films, "rating": 5, "time": log.time.max() + 1 + np.arange(4900)}
    )
    before, after = (recgraph.recommend(each)[["user", "item"]] for each in (log, pd.concat([log, busy])))
    assert len(before.merge(after)) >= 0.8 * len(before)


@pytest.mark.parametrize("has_times", [True, False])
def test_noise_seldom_gets_a_personalised_model(has_times):
    personalised = 0
    for seed in range(12):
        rng = np.random.default_rng(seed)
        log = pd.DataFrame({"user": rng.integers(150, size=2000), "item": rng.integers(60, size=2000)})
        log = log.assign(time=10**9 + rng.integers(10**7, size=2000)) if has_times else log
        personalised += recgraph.recommend(log).attrs["model"] not in ("popularity", "trending")
        personalised += has_times and recgraph.fit(log).name != "fresh"
    assert personalised <= 1
