"""Popularity: everyone gets the items that most users have."""

from recgraph.ranking.orders import Lister, plain_list
from recgraph.ranking.training import Training


def fit(training: Training) -> Lister:
    return plain_list(training.item_degrees)
