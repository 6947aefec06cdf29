"""`recgraph.read`, and the log that it gives."""

import networkx
import pandas as pd
import pytest

import recgraph
from article.gallery import drifting

ROWS = [("2", "1", 5, 10**9 + 1), ("1", "1", 3, 10**9), ("1", "2", 4, 10**9 + 2), ("1", "1", 1, 10**9 + 9)]
FRAME = pd.DataFrame(ROWS, columns=["user", "item", "rating", "time"])


def test_the_events_and_the_matrix_worked_by_hand(tmp_path):
    (tmp_path / "titles.csv").write_text("item,title\n2,Tea\n")
    log = recgraph.read(FRAME, items=tmp_path / "titles.csv")
    assert list(log.events) == ["user", "item", "weight", "time"]
    assert sorted(log.events.itertuples(index=False, name=None)) == sorted(ROWS)
    assert log.matrix.toarray().tolist() == [[1, 1], [1, 0]]
    assert [list(each) for each in (log.user_ids, log.item_ids, log.titles)] == [
        ["1", "2"],
        ["1", "2"],
        ["", "Tea"],
    ]
    assert repr(log) == "<Log of 4 events, 2 users and 2 items>"


def test_it_takes_the_settings_for_reading_and_no_others():
    assert len(recgraph.read(FRAME, keep="rating>=4", time="none").events.columns) == 3
    with pytest.raises(recgraph.InputError, match="k is not one of them"):
        recgraph.read(FRAME, k=3)


def test_the_bipartite_graph_keeps_a_user_and_an_item_of_one_id_apart():
    log = recgraph.read(FRAME)
    graph = log.bipartite()
    users = [node for node, side in graph.nodes(data="bipartite") if side == 0]
    assert users == [("user", "1"), ("user", "2")]
    assert networkx.bipartite.is_bipartite_node_set(graph, users)
    assert (
        networkx.bipartite.biadjacency_matrix(graph, users, [("item", "1"), ("item", "2")]) != log.matrix
    ).nnz == 0


@pytest.mark.parametrize("similarity", ["counts", "jaccard"])
def test_the_item_network_is_that_of_the_article(similarity):
    frame = drifting()
    graph, numbers = recgraph.read(frame).item_network(similarity), recgraph.measure(frame).numbers
    communities = networkx.utils.groups(dict(graph.nodes(data="community"))).values()
    modularity = networkx.community.modularity(graph, communities, weight=None)
    assert modularity == pytest.approx(numbers[f"neighbors.{similarity}.modularity"], abs=1e-6)

    one, other, weight = next(iter(graph.edges(data="weight")))
    first, second = (set(frame.user[frame["item"] == item]) for item in (one, other))
    assert weight == pytest.approx(
        len(first & second) / (len(first | second) if similarity == "jaccard" else 1)
    )
    assert graph.nodes["i7"]["title"] == "Title 7"


def test_an_unknown_similarity_gets_a_message():
    with pytest.raises(recgraph.InputError, match="must be counts, jaccard"):
        recgraph.read(FRAME).item_network("euclid")
