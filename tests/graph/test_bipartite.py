from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from graph.logs import baskets, log_of, small_logs
from recgraph.graph import bipartite


def numbers_of(log):
    edges = log.user_items.toarray().astype(int)
    return bipartite.graph_numbers(log.user_items, edges.sum(axis=1), edges.sum(axis=0), len(log.users))


def test_numbers_by_hand():
    assert numbers_of(baskets("aab", "b", "c")) == pytest.approx(
        {
            "users": 3,
            "items": 3,
            "nodes": 6,
            "edges": 4,
            "events": 5,
            "repeat_share": 1 / 5,
            "density": 4 / 9,
            "pairs_per_edge": 9 / 4,
            "components": 2,
            "giant_share": 4 / 6,
            "giant_user_share": 2 / 3,
            "lone_users": 1,
            "assortativity": 0,
        }
    )


@given(small_logs)
def test_components_agree_with_networkx_across_blocks(pairs):
    graph = nx.Graph([(("user", user), ("item", item)) for user, item in pairs])
    sizes = [(len(part), sum(side == "user" for side, _ in part)) for part in nx.connected_components(graph)]
    with patch.object(bipartite, "EDGES_PER_BLOCK", 7):
        numbers = numbers_of(log_of(pairs))
    assert numbers["components"] == len(sizes)
    assert numbers["giant_share"] == max(sizes)[0] / len(graph)
    assert numbers["giant_user_share"] == max(sizes)[1] / numbers["users"]
    users = [node for node in graph if node[0] == "user"]
    assert numbers["lone_users"] == sum(
        all(graph.degree(item) == 1 for item in graph[user]) for user in users
    )


@given(small_logs)
def test_assortativity_is_the_correlation_over_edges(pairs):
    log = log_of(set(pairs))
    ends = np.array([np.bincount(side)[side] for side in (log.users, log.items)])
    expected = np.corrcoef(ends)[0, 1] if ends.std(axis=1).all() else None
    assert numbers_of(log)["assortativity"] == pytest.approx(expected, abs=1e-12)
