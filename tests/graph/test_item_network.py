from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from graph.logs import baskets, clustered, log_of, small_logs
from recgraph.graph import projection
from recgraph.graph.hubs import round_threshold
from recgraph.graph.neighbors import community_names, modularity, nearest_links
from recgraph.graph.structure import structure_of


@pytest.fixture(scope="module")
def small():
    """Degrees a 4, b 3, c 1, d 1. Shared users ab 2, ac 1, bd 1."""
    return structure_of(baskets("ab", "ac", "bd", "a", "ab"), seed=0)


def test_similarities_by_hand(small):
    pairs = [0, 0, 1, 2], [1, 2, 3, 3]
    assert small.heatmaps["counts"][pairs].tolist() == [2, 1, 1, 0]
    assert small.heatmaps["jaccard"][pairs].tolist() == [2 / 5, 1 / 4, 1 / 3, 0]
    assert small.heatmaps["lift"][pairs].tolist() == [1 / 6, 1 / 4, 1 / 3, 0]
    assert small.titles["top15.jaccard.strongest"] == ("a", "b")
    assert small.titles["top15.lift.strongest"] == ("b", "d")
    assert small.numbers["top15.counts.span"] is None
    assert small.numbers["top15.counts.at_max"] == 1
    assert small.numbers["top15.strongest_pairs"] == small.numbers["top15.same_strongest_pairs"] == 3


def test_nearest_by_hand(small):
    assert (small.titles["nearest.jaccard"], small.titles["nearest.lift"]) == (("b", "c"), ("c", "b"))
    assert small.numbers["nearest.lift.median_degree"] == 2


def test_top_twenty_by_hand(small):
    keys = "size", "pairs", "threshold", "edges", "weakest", "strongest", "close_pairs"
    assert [small.numbers[f"top20.{key}"] for key in keys] == [4, 6, 0, 3, 1, 2, 3]


def test_neighbours_by_hand(small):
    # The path c-a-b-d splits in the middle: 2 × (1/3 − (1/2)²).
    keys = "links", "hub_share", "communities", "modularity"
    assert [small.numbers[f"neighbors.counts.{key}"] for key in keys] == pytest.approx([6, 1, 2, 1 / 6])
    assert small.titles["neighbors.counts.communities"] == ("community 1", "community 2")


def test_an_edge_needs_more_users_than_the_threshold():
    numbers = structure_of(baskets(*["ab"] * 6, *["ac"] * 4, *["bc"] * 2), seed=0).numbers
    assert [numbers[f"top20.{key}"] for key in ("threshold", "edges", "weakest")] == [2, 2, 4]
    assert numbers["top15.counts.span"] == 3


def test_popularity_ties_go_to_the_lower_number():
    structure = structure_of(baskets("cb", "bc", "a"), seed=0)
    assert structure.hub_titles == ("b", "c", "a")
    assert (structure.titles["items.most_popular"], structure.numbers["items.at_max"]) == (("b",), 2)


@pytest.mark.parametrize(("median", "threshold"), [(0, 0), (1, 0), (2, 1), (9, 2), (10, 5), (1999, 500)])
def test_threshold_is_round_and_at_most_half_the_median(median, threshold):
    assert round_threshold(median / 2) == threshold


@given(small_logs)
def test_projection_is_the_same_by_dense_and_sparse_rows(pairs):
    user_items = log_of(pairs).user_items
    items = np.arange(user_items.shape[1])[::-2]
    with patch.multiple(projection, DENSE_FROM=3, USERS_PER_BLOCK=2):
        shared = projection.project(user_items, items).shared
    columns = user_items.toarray()[:, items]
    assert shared.tolist() == (columns.T @ columns).tolist()


@pytest.mark.parametrize("size", [1, 7, 11, 40])
def test_links_go_to_the_ten_most_similar_with_ties_to_the_lower_number(size):
    random = np.random.default_rng(size)
    similarity, items = random.integers(0, 4, (size, size)) * (1 - np.eye(size)), random.permutation(size)
    expected = [
        (row, column)
        for row, values in enumerate(similarity)
        for *_, column in sorted((-values[j], items[j], j) for j in np.flatnonzero(values))[:10]
    ]
    assert list(zip(*nearest_links(similarity, items), strict=True)) == expected


def test_modularity_agrees_with_networkx():
    graph = nx.gnm_random_graph(30, 80, seed=0)
    parts = tuple(np.split(np.arange(30), [7, 19]))
    expected = nx.community.modularity(graph, [part.tolist() for part in parts])
    assert modularity(np.array(graph.edges), parts) == pytest.approx(expected)


def test_planted_tastes_are_found_and_named():
    genres = {item: ("Film", "ABCD"[item % 4]) for item in range(120)}
    structure = structure_of(clustered(genres=genres), seed=0)
    assert sorted(structure.titles["neighbors.jaccard.communities"]) == ["A", "B", "C", "D"]
    assert structure.numbers["neighbors.counts.hub_share"] > structure.numbers["neighbors.lift.hub_share"]


def test_communities_get_different_names():
    titles = dict.fromkeys(range(6), "Twin")
    log = log_of([(0, item) for item in range(6)], titles=titles, genres=dict.fromkeys(range(3), ("War",)))
    communities = tuple(np.array([item]) for item in range(3))
    assert community_names(log, np.arange(6), communities) == ("War", "around Twin", "community 3")
