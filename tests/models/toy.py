"""A model that the catalogue does not have: ridge regression of each item on all the others."""

import numpy as np

from recgraph.ranking.factors import Factors


def fit(training, power):
    items = training.items_by_popularity
    edges = training.item_users[items].toarray().astype(float)
    inverse = np.linalg.inv(edges @ edges.T + 10.0**power * np.eye(len(items)))
    return Factors(items, -inverse / inverse.diagonal()[:, np.newaxis])
