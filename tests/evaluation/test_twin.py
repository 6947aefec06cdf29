from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import recgraph
from article.gallery import with_tastes
from graph.logs import baskets, log_of, small_logs
from recgraph.data.load import load
from recgraph.graph.shuffling import shuffled
from recgraph.settings import Settings


def pairs_of(log):
    return list(zip(log.user_ids[log.users], log.item_ids[log.items], strict=True))


@given(small_logs)
def test_the_twin_keeps_every_degree_and_repeats_no_pair(pairs):
    log = log_of(pairs)
    real, dealt = set(pairs_of(log)), pairs_of(shuffled(log, seed=0))
    assert len(set(dealt)) == len(dealt)
    for side in (0, 1):
        assert Counter(pair[side] for pair in dealt) == Counter(pair[side] for pair in real)


def test_the_twin_depends_on_the_seed_and_not_on_the_order_of_rows():
    frame = with_tastes(100, 50)
    first, reordered = (load(rows, Settings()).log for rows in (frame, frame.sample(frac=1, random_state=0)))
    assert pairs_of(shuffled(first, 0)) == pairs_of(shuffled(reordered, 0)) != pairs_of(shuffled(first, 1))


def test_every_graph_with_the_degrees_is_about_as_likely():
    # With users of degree 2, 1 and 1, and items of degree 2, 1 and 1, there are five graphs.
    tally = Counter(tuple(pairs_of(shuffled(baskets("ab", "a", "c"), seed))) for seed in range(1000))
    assert len(tally) == 5
    assert all(160 < count < 240 for count in tally.values())


def test_a_log_with_tastes_has_taste_and_its_twin_has_none():
    frame = with_tastes()
    dealt = pd.DataFrame(pairs_of(shuffled(load(frame, Settings()).log, seed=1)), columns=["user", "item"])
    assert recgraph.measure(frame).claims["twin.has_taste"] is True
    assert recgraph.measure(dealt).claims["twin.has_taste"] is False


def test_past_the_limit_both_sides_are_a_sample_of_whole_users(monkeypatch):
    monkeypatch.setattr("recgraph.evaluation.sampling.MOST_EDGES", 4000)
    monkeypatch.setattr("recgraph.evaluation.sampling.SAMPLE_EDGES", 3000)
    numbers = recgraph.measure(with_tastes()).numbers
    assert 3000 <= numbers["twin.edges"] < 3000 + numbers["users.max"] < numbers["graph.edges"]
    assert numbers["twin.users"] == pytest.approx(3000 / numbers["users.mean"], rel=0.2)


KEYS = (
    "top20.close_pairs",
    "graph.assortativity",
    "neighbors.jaccard.modularity",
    "models.sar_counts.gini",
    "models.sar_cosine.ndcg",
    "models.popularity.ndcg",
)
# From an independent implementation: the real log's values, its twin's, and whether it has taste.
REFERENCE = {
    "ml-1m": ((190, -0.21, 0.71, 0.995, 0.37, 0.23), (190, -0.19, 0.25, 0.995, 0.21, 0.23), True),
    "online-retail/online-retail.csv.gz": (
        (132, -0.11, 0.68, 0.992, 0.22, 0.06),
        (151, -0.09, 0.24, 0.997, 0.06, 0.06),
        True,
    ),
    "lastfm/user_artists.dat": (
        (121, -0.01, 0.66, 0.997, 0.26, 0.10),
        (72, -0.01, 0.35, 0.999, 0.08, 0.08),
        True,
    ),
    "groceries/Groceries_dataset.csv": (
        (116, -0.06, 0.24, 0.922, 0.26, 0.27),
        (112, -0.07, 0.26, 0.923, 0.27, 0.27),
        False,
    ),
}


@pytest.mark.parametrize("name", REFERENCE)
def test_real_logs_and_their_twins_match_the_reference(real_data, name):
    real, dealt, has_taste = REFERENCE[name]
    findings = recgraph.measure(real_data(name))
    for prefix, expected in (("twin.real", real), ("twin", dealt)):
        found = np.array([findings.numbers[f"{prefix}.{key}"] for key in KEYS])
        assert (np.abs(found - expected) <= [15, *[0.03] * 5]).all(), found
    assert findings.claims["twin.has_taste"] is has_taste
