"""A model that the catalogue does not have: two steps on the graph, with the counts raised to a power."""

from recgraph.ranking.factors import Factors


def fit(training, power):
    items = training.items_by_popularity
    edges = training.item_users[items]
    return Factors(items, (edges @ edges.T).toarray() ** power / training.item_degrees[items, None] ** 0.5)
