"""`recgraph.fit`, and the model that it returns."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest

import recgraph
from article.gallery import paths, rated, uniform, with_tastes


@pytest.fixture(scope="module")
def fitted():
    return recgraph.fit(paths().assign(title=lambda log: "Page " + log["item"].str[1:]))


@pytest.fixture
def model(fitted):
    return deepcopy(fitted)


def items_of(picks):
    return [pick.item for pick in picks]


def test_it_follows_the_order_of_a_history(model):
    assert (model.name, "the replay advises" in model.description) == ("blend", True)
    first, *others = model.recommend(["i50", "i10"], k=5)
    assert (first.item, first.title) == ("i11", "Page 11")
    assert first.score > others[0].score >= others[-1].score > 0
    assert items_of(model.recommend(["i10", "i50"], k=1)) == ["i51"]


def test_items_that_were_chosen_together_are_alike(model):
    together = model.recommend(["i90", ["i10", "i50"]])
    assert together == model.recommend([("i90",), np.array(["i50", "i10"])])
    assert set(items_of(together[:2])) == {"i11", "i51"}


def test_unknown_items_and_repeats_are_passed_over(model):
    assert model.recommend(["i3", "unknown", "i3", ["other"], []]) == model.recommend(["i3"])
    assert model.recommend(["unknown"]) == model.recommend([])
    assert len(model.recommend([])) == 10


def test_excluded_items_leave_no_gap(model):
    picks = model.recommend(["i3"], k=6)
    assert model.recommend(["i3"], k=5, exclude=[picks[1].item, "unknown"]) == picks[:1] + picks[2:]
    assert model.recommend(["i3"], k=5, exclude=picks[0].item) == picks[1:]
    assert model.recommend(["i3"], k=6) == picks


def test_a_list_is_full_while_unseen_items_remain(model):
    history = [f"i{item}" for item in range(113)]
    assert sorted(items_of(model.recommend(history))) == [f"i{item}" for item in range(113, 120)]
    assert len(model.recommend(["i0"], k=10**9)) == 119


def test_what_is_observed_rises_and_a_new_item_can_be_listed(model):
    for item in range(300):
        model.observe([f"new{item}"])
    model.observe(["launch"] * 200)
    assert model.recommend([], k=1) == [recgraph.Pick("launch", pytest.approx(200), "")]
    assert "launch" not in items_of(model.recommend(["launch"]))
    assert len(model.recommend(["launch"], k=1000)) == 420


def test_counts_stay_finite_long_after_the_fit(model):
    for _ in range(400):
        model.observe(["i7"] * 5000)
    picks = model.recommend(["i3"], k=119)
    assert len(picks) == 119
    assert np.isfinite([pick.score for pick in picks]).all()


def test_it_can_be_pickled_and_holds_no_user():
    model = recgraph.fit(paths().assign(user=lambda log: "secret-" + log["user"]))
    model.observe(["new"])
    pickled = pickle.dumps(model)
    assert b"secret" not in pickled
    assert pickle.loads(pickled).recommend(["i5"], k=121) == model.recommend(["i5"], k=121)


def test_threads_can_share_it(model, fitted):
    def visit(number):
        model.observe([f"new{number}"])
        return model.recommend([f"i{number % 120}"])

    with ThreadPoolExecutor(8) as threads:
        lists = list(threads.map(visit, range(600)))
    assert all(len(set(items_of(picks))) == 10 for picks in lists)
    assert len(model.recommend([], k=10_000)) == 720
    assert len(fitted.recommend([], k=10_000)) == 120


def test_ids_match_as_text():
    model = recgraph.fit(paths().assign(item=lambda log: log["item"].str[1:].astype(int)))
    assert (
        model.recommend([7])
        == model.recommend(["7"])
        == model.recommend(np.array([7.0]))
        != model.recommend([])
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.recommend("i3"), r"history must be a list of items.*write \['i3'\]"),
        (lambda model: model.recommend(None), "history must be a list"),
        (lambda model: model.recommend([[["i3"]]]), "must be text or a number"),
        (lambda model: model.recommend(["i3"], k=0), "k must be a whole number"),
        (lambda model: model.recommend(["i3"], k=2.5), "k must be a whole number"),
        (lambda model: model.observe("i3"), "items must be a list"),
        (lambda model: model.observe(["new", float("nan")]), "must be text or a number"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(model, fitted, call, message):
    with pytest.raises(recgraph.InputError, match=message):
        call(model)
    assert model.recommend([], k=200) == fitted.recommend([], k=200)


def test_where_the_blend_does_not_pay_it_is_the_fresh_list():
    model = recgraph.fit(rated(uniform()))
    assert model.name == "fresh"
    newcomers = model.recommend([], k=11)
    assert model.recommend([newcomers[0].item]) == newcomers[1:]


def test_without_a_replay_it_sums_each_items_nearest_under_the_model_and_says_so():
    log = with_tastes(200, 60).drop_duplicates()
    model = recgraph.fit(log, "sar_jaccard")
    assert "no replay" in repr(model)
    assert "100 nearest" in model.description
    edges = pd.crosstab(log["user"], log["item"])
    shared = edges.T @ edges
    jaccard = shared / (np.add.outer(np.diag(shared), np.diag(shared)) - shared)
    expected = jaccard.loc[["i3", "i8"]].mean().drop(["i3", "i8"]).nlargest(5)
    assert {pick.item: pick.score for pick in model.recommend(["i3", "i8"], k=5)} == pytest.approx(
        dict(expected)
    )


def test_a_short_list_is_filled_with_popular_items_that_have_no_score():
    log = pd.DataFrame([tuple(pair) for pair in ("ua", "ub", "vc", "wc", "xd")], columns=["user", "item"])
    assert recgraph.fit(log, "sar_counts").recommend(["a"]) == [
        ("b", 1, ""),
        ("c", None, ""),
        ("d", None, ""),
    ]
    assert items_of(recgraph.fit(log).recommend(["a"])) == ["c", "b", "d"]
