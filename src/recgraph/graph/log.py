"""`Log`: a log as `recgraph.read` and plugins give it, in the types of pandas, SciPy and NetworkX."""

from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from recgraph.data.interactions import Interactions
from recgraph.errors import InputError
from recgraph.graph.neighbors import neighbor_graph
from recgraph.graph.structure import HUBS, network_of
from recgraph.stats.arrays import Texts
from recgraph.stats.similarities import SIMILARITIES
from recgraph.text import counted, listed

if TYPE_CHECKING:
    import networkx
    import pandas


class Log:
    """The events of a log, and its graph. Each member is a copy, so changing one changes no result."""

    def __init__(self, log: Interactions, seed: int = 0) -> None:
        self._log, self._seed = log, seed

    @cached_property
    def events(self) -> "pandas.DataFrame":
        """A row for each event: `user` and `item`, with any `weight` and `time` (in seconds)."""
        import pandas

        log = self._log
        columns = {
            "user": log.user_ids[log.users],
            "item": log.item_ids[log.items],
            "weight": log.weights,
            "time": log.times,
        }
        return pandas.DataFrame({name: values for name, values in columns.items() if values is not None})

    @cached_property
    def matrix(self) -> csr_array:
        """B: a row for each user and a column for each item, with a 1 for each edge."""
        return self._log.user_items.astype(np.float64)

    @cached_property
    def user_ids(self) -> Texts:
        """The id of each row of `matrix`."""
        return self._log.user_ids.copy()

    @cached_property
    def item_ids(self) -> Texts:
        """The id of each column of `matrix`."""
        return self._log.item_ids.copy()

    @cached_property
    def titles(self) -> Texts:
        """The title of each column of `matrix`, which is empty where the item has none."""
        titles = np.full(self._log.shape[1], "", np.object_)
        titles[list(self._log.titles)] = list(self._log.titles.values())
        return titles

    def bipartite(self) -> "networkx.Graph":
        """Make the graph of edges. Its nodes are ("user", id) and ("item", id), since ids may be shared.

        `bipartite` is 0 for users and 1 for items, as `networkx.bipartite` expects, and items have a `title`.
        """
        import networkx

        log, graph = self._log, networkx.Graph()
        users, items = [("user", id_) for id_ in log.user_ids], [("item", id_) for id_ in log.item_ids]
        graph.add_nodes_from(users, bipartite=0)
        graph.add_nodes_from(
            (item, {"bipartite": 1, "title": log.titles.get(number, "")}) for number, item in enumerate(items)
        )
        rows, columns = (each.tolist() for each in log.user_items.nonzero())
        graph.add_edges_from((users[row], items[column]) for row, column in zip(rows, columns, strict=True))
        return graph

    def item_network(self, similarity: str = "jaccard") -> "networkx.Graph":
        """Make the article's network, in which each of the most popular items is linked to its nearest.

        A node is an item's id, with its `title` and its `community`, numbered from 0 for the largest. An
        edge's `weight` is the similarity.
        """
        import networkx

        if similarity not in SIMILARITIES:
            raise InputError(f"The similarity must be {listed(SIMILARITIES, 'or')}, not {similarity!r}.")
        log, graph = self._log, networkx.Graph()
        popular = network_of(log).popular
        neighbors = neighbor_graph(log, popular, similarity, HUBS, self._seed)
        community_of = {
            node: number for number, nodes in enumerate(neighbors.communities) for node in nodes.tolist()
        }
        unused_numbers = count(len(neighbors.communities))  # an item in no community is one of its own
        ids, weights = log.item_ids[popular.items], popular.similarity(similarity)
        for node, item in enumerate(popular.items.tolist()):
            community = community_of[node] if node in community_of else next(unused_numbers)
            graph.add_node(ids[node], title=log.titles.get(item, ""), community=community)
        graph.add_weighted_edges_from(
            (ids[one], ids[other], float(weights[one, other])) for one, other in neighbors.edges
        )
        return graph

    def __repr__(self) -> str:
        (users, items), events = self._log.shape, len(self._log.users)
        return f"<Log of {counted(events, 'event')}, {counted(users, 'user')} and {counted(items, 'item')}>"
