from collections import Counter

import numpy as np
import pytest

from evaluation.trials import everyone, model_lists, random_rows, whole
from models import oracle
from recgraph.models import chance, ease, svd
from recgraph.ranking.top import NO_ITEM

PARAMETERS = {"svd": {"rank": 50}, "ease": {"penalty": 500}}


def lists_from(model, split, k=5):
    return model_lists(split, model, k, **PARAMETERS.get(model, {}))


def random_lists(split, k):
    return chance.fit(split.training, seed=0).lists(everyone(split), k).items


def test_adamic_adar_discounts_paths_through_busy_users():
    # Two paths reach b, each worth 1 / ln 6 = 0.56. One reaches c, worth 1 / ln 2 = 1.44.
    busy = [(user, item) for user in "vw" for item in ("a", "b", *(f"{user}{n}" for n in range(4)))]
    split = whole([*busy, ("x", "a"), ("x", "c"), ("u", "a")])
    assert lists_from("common_neighbors", split, k=2)["u"] == ["b", "c"]
    assert lists_from("adamic_adar", split, k=2)["u"] == ["c", "b"]


def test_ease_on_two_items_worked_by_hand():
    # C + 500 I is [[502, 1], [1, 501]], so the weight from a to b is 1 / 502, and back 1 / 501.
    fitted = ease.fit(whole("u,a v,a v,b").training, penalty=500)
    assert [fitted.item_features[1, 0], fitted.item_features[0, 1]] == pytest.approx([1 / 502, 1 / 501])


@pytest.mark.parametrize("model", ["popularity", "adamic_adar", "svd", "ease"])
@pytest.mark.parametrize(("users", "items"), [(70, 160), (160, 70)])
@pytest.mark.parametrize("seed", range(2))
def test_lists_agree_with_dense_arithmetic(model, users, items, seed):
    split = whole(random_rows(seed, users, items, events=1500))
    scores = oracle.other_scores(oracle.edges_of(split), model)
    oracle.assert_top(lists_from(model, split), scores, split, k=5, tolerance=1e-6)


def test_rounding_noise_is_not_ranked():
    # With rank under 50, SVD gives B back, so every unseen item scores 0.
    split = whole([(user, item) for user in range(80) for item in range(80) if user % 8 == item % 8])
    assert not any(lists_from("svd", split).values())
    assert not any(lists_from("ease", split).values())


def test_svd_stands_aside_past_its_limits(monkeypatch):
    assert "too small" in svd.objection(whole(random_rows(0, users=50)).training, rank=50)
    training = whole(random_rows(0)).training
    assert svd.objection(training, rank=50) is None
    monkeypatch.setattr(svd, "MOST_ITEMS", 60)
    assert "past its limit of 60 items" in svd.objection(training, rank=50)


@pytest.mark.parametrize("users", [25, 200])
def test_past_its_limit_ease_is_fitted_on_the_most_popular_items(monkeypatch, users):
    split = whole(random_rows(0, users=users))
    monkeypatch.setattr(ease, "MOST_ITEMS_OF_FEW_USERS", 60)
    monkeypatch.setattr(ease, "ITEMS_PAST_LIMIT", 40)
    edges = oracle.edges_of(split)
    edges[:, np.argsort(-edges.sum(axis=0), kind="stable")[40:]] = 0
    oracle.assert_top(
        lists_from("ease", split), oracle.other_scores(edges, "ease"), split, k=5, tolerance=1e-5
    )
    assert ease.limits(split.training) == {"most_items": 60, "items": 40, "rough_items": 40}


@pytest.mark.parametrize("seed", range(5))
def test_random_lists_are_full_of_distinct_unseen_items(seed):
    split = whole(random_rows(seed, users=30, items=14, events=500))
    edges = oracle.edges_of(split)
    for seen, row in zip(edges, random_lists(split, 4), strict=True):
        length = min(4, int((seen == 0).sum()))
        assert len(set(row[:length])) == length
        assert not seen[row[:length]].any()
        assert (row[length:] == NO_ITEM).all()


def test_random_lists_are_uniform_at_every_rank():
    split = whole([(user, item) for user in range(4000) for item in "bd"] + [("z", item) for item in "acef"])
    for rank in random_lists(split, 3)[:4000].T:
        tally = Counter(split.log.item_ids[rank])
        assert sorted(tally) == list("acef")
        assert all(900 < count < 1100 for count in tally.values())


@pytest.mark.parametrize("model", ["ease", "adamic_adar"])
@pytest.mark.parametrize(
    "shared", [[], [("a", "x"), ("a", "y"), ("b", "x"), ("b", "z")]], ids=["all", "some"]
)
def test_users_who_share_nothing_get_no_list_and_disturb_no_other(model, shared):
    split = whole([(item % 7, item) for item in range(50)] + shared)
    lists = lists_from(model, split)
    assert {user for user in lists if lists[user]} == {user for user, _ in shared}
    oracle.assert_top(lists, oracle.other_scores(oracle.edges_of(split), model), split, k=5, tolerance=1e-6)
