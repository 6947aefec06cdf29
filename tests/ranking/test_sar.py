import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.trials import everyone, model_lists, random_rows, sar_lists, whole
from models import oracle
from recgraph.ranking import engine, lists
from recgraph.ranking.affinity import affinity_of
from recgraph.ranking.cooccurrence import lower_gram
from recgraph.stats.similarities import SIMILARITIES

DAY = 86_400
every_similarity = pytest.mark.parametrize("similarity", SIMILARITIES)


def true_affinity(split, half_life=None):
    affinity = affinity_of(everyone(split), half_life)
    return affinity.scaled.toarray() * np.exp2(affinity.exponents)[:, np.newaxis]


@pytest.mark.parametrize(
    ("similarity", "expected"),
    [
        ("counts", 2),
        ("jaccard", 2 / 11),
        ("cosine", 1 / 3),
        ("lift", 1 / 18),
        ("inclusion", 1 / 2),
        ("mi", 2),
        ("lmi", 4),
    ],
)
def test_two_users_shared_by_items_of_four_and_nine_among_seventy_two(similarity, expected):
    values = SIMILARITIES[similarity](np.array([2.0, 0.0]), np.array([4.0, 4.0]), np.array([9.0, 9.0]), 72)
    assert values.tolist() == pytest.approx([expected, 0])


@pytest.mark.parametrize(("alpha", "similarity"), [(0, "counts"), (0.5, "cosine"), (1, "lift")])
def test_the_family_of_corrections_passes_through_the_named_similarities(alpha, similarity):
    split = whole(random_rows(0))
    edges = oracle.edges_of(split)
    lists = model_lists(split, "sar_tuned", alpha=alpha)
    oracle.assert_top(lists, edges @ oracle.similarity_of(edges, similarity), split, k=5, tolerance=1e-5)


def test_repeats_add_to_affinity_but_not_to_cooccurrence():
    split = whole("u,a,1,10 u,a,2,20")
    assert true_affinity(split).tolist() == [[3]]
    assert lower_gram(split.training.item_users).tolist() == [[1]]


def test_decay_halves_each_event_from_the_last_training_time():
    split = whole([("u", "a", 4, 0), ("u", "a", 2, 30 * DAY), ("v", "b", 3, 60 * DAY)])
    assert true_affinity(split, half_life=30).tolist() == [[4 / 4 + 2 / 2, 0], [0, 3]]


def test_users_of_long_ago_still_get_lists():
    years = 365 * DAY
    rows = [("old", "a", 1, 0), ("old", "z", 1, 40 * years), ("v", "a", 1, 80 * years), ("v", "b", 1, 0)]
    assert sar_lists(whole(rows), "lift", half_life=30)["old"] == ["b"]


def test_jaccard_and_lift_disagree_on_a_case_worked_by_hand():
    split = whole("1,a,5 1,b,3 2,a,4 2,c,2 3,b,1 3,d,5 4,a,1 5,a,2 5,b,2")
    shared = lower_gram(split.training.item_users)
    jaccard = SIMILARITIES["jaccard"](shared, shared.diagonal()[:, np.newaxis], shared.diagonal(), 5)
    assert [jaccard[1, 0], jaccard[2, 0], jaccard[3, 1]] == pytest.approx([0.4, 0.25, 1 / 3])
    assert sar_lists(split, "jaccard")["4"] == ["b", "c"]
    assert sar_lists(split, "lift")["4"] == ["c", "b"]
    assert sar_lists(split, "mi")["4"] == sar_lists(split, "lmi")["4"] == ["c"]


@every_similarity
def test_a_tie_goes_to_the_lower_item_and_a_score_of_zero_is_not_listed(similarity):
    lists = sar_lists(whole("1,a 2,a 2,b 3,a 3,c"), similarity, k=1)
    assert lists["1"] == ([] if similarity in ("mi", "lmi") else ["b"])


@every_similarity
@pytest.mark.parametrize("weight", [0, -1])
def test_a_seen_item_is_never_listed_whatever_its_weight(similarity, weight):
    rows = f"u,a,9 u,b,{weight} v,a,1 v,b,1 w,a,1 w,b,1 w,c,1 x,d,1 y,d,1"
    assert sar_lists(whole(rows), similarity)["u"] == ["c"]


@every_similarity
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), threshold=st.integers(1, 3), half_life=st.sampled_from([None, 30]))
def test_lists_agree_with_dense_arithmetic(similarity, seed, threshold, half_life):
    rows = [
        (user, item, weight - 2 * (user % 5 == 0), time) for user, item, weight, time in random_rows(seed)
    ]
    split = whole(rows)
    scores = oracle.affinity_of(split, half_life) @ oracle.similarity_of(
        oracle.edges_of(split), similarity, threshold
    )
    lists = sar_lists(split, similarity, k=5, threshold=threshold, half_life=half_life)
    oracle.assert_top(lists, scores, split, k=5, tolerance=1e-5)


@every_similarity
@pytest.mark.parametrize("items", [90, 900], ids=["dense", "sparse"])
def test_lists_do_not_depend_on_blocks_or_batches(similarity, items, monkeypatch):
    split = whole(random_rows(3, items=items))
    expected = sar_lists(split, similarity, half_life=30)
    monkeypatch.setattr(engine, "NARROWEST_BLOCK", 7)
    monkeypatch.setattr(engine, "WIDEST_BLOCK", 7)
    monkeypatch.setattr(lists, "PLACES_A_BATCH", 250)
    assert sar_lists(split, similarity, half_life=30) == expected


@given(st.lists(st.integers(0, 9), min_size=1, max_size=3000))
def test_blocks_hold_each_training_item_once(degrees):
    degrees = np.array(degrees * math.ceil(1500 / len(degrees)))
    places = np.arange(len(degrees))
    blocks = engine.blocks_of(degrees * 1000)
    assert sorted(place for block in blocks for place in places[block]) == places.tolist()


@pytest.mark.parametrize("model", ["sar_counts_decay", "adamic_adar", "rp3", "sar_tuned"])
@pytest.mark.parametrize("through_users", [False, True])
def test_paths_are_counted_alike_through_items_and_through_users(model, through_users, monkeypatch):
    monkeypatch.setattr(lists, "is_quicker_through_users", lambda walk, training: through_users)
    split = whole(random_rows(4))
    edges = oracle.edges_of(split)
    parameters, scores = {
        "sar_counts_decay": ({}, oracle.affinity_of(split, 30) @ edges.T @ edges),
        "adamic_adar": ({}, oracle.other_scores(edges, "adamic_adar")),
        "rp3": ({"beta": 0.3}, edges @ oracle.tuned_weights(edges, "rp3", 0.3)),
        "sar_tuned": ({"alpha": 0.25}, edges @ oracle.tuned_weights(edges, "sar_tuned", 0.25)),
    }[model]
    oracle.assert_top(model_lists(split, model, **parameters), scores, split, k=5, tolerance=1e-5)


@pytest.mark.parametrize("similarity", ["jaccard", "mi"])
def test_a_wide_block_of_rare_items_gives_the_lists_of_narrow_ones(similarity, monkeypatch):
    """Only in a wide block are a row's few terms visited one by one. Under MI some of them are negative."""
    split = whole(random_rows(5, users=400, items=1500, events=2000))
    expected = sar_lists(split, similarity)
    scores = oracle.affinity_of(split, None) @ oracle.similarity_of(oracle.edges_of(split), similarity, 1)
    oracle.assert_top(expected, scores, split, k=10, tolerance=1e-5)
    for name in ("NARROWEST_BLOCK", "WIDEST_BLOCK"):
        monkeypatch.setattr(engine, name, 7)
    assert sar_lists(split, similarity) == expected
