"""Logs for the tests of the graph and of its figures."""

import numpy as np
from hypothesis import strategies as st

from data.helpers import load_path
from recgraph.data.interactions import Interactions

small_logs = st.lists(st.tuples(st.integers(0, 11), st.integers(0, 24)), min_size=1, max_size=90)

DEGENERATE = {
    "one row": [(0, 0)],
    "one user": [(0, item) for item in range(30)],
    "one item": [(user, 0) for user in range(60)],
    "one edge a user": [(user, user % 7 % 4) for user in range(70)],
    "complete": [(user, item) for user in range(60) for item in range(25)],
    "degrees 8, 8, 3, 1": [(user, item) for item, size in enumerate([8, 8, 3, 1]) for user in range(size)],
    "each row a new item": [(row % 900, row) for row in range(73_000)],
}


def log_of(pairs, **details):
    """A log from (user, item) pairs, which may repeat."""
    users, items = zip(*sorted(pairs), strict=True)
    (user_ids, users), (item_ids, items) = (np.unique(side, return_inverse=True) for side in (users, items))
    ids = (side.astype(str).astype(object) for side in (user_ids, item_ids))
    return Interactions(*ids, users.astype(np.int32), items.astype(np.int32), **details)


def baskets(*users):
    """A log from a string of one-letter items for each user."""
    return log_of([(user, item) for user, items in enumerate(users) for item in items])


def clustered(users=400, items=120, tastes=4, **details):
    """Users choose mostly within one taste, and mostly its first items. Every item is chosen."""
    random = np.random.default_rng(1)
    pairs = [(item % users, item) for item in range(items)]
    for user in range(users):
        size = int(random.integers(3, 25))
        taste = np.where(random.random(size) < 0.85, user % tastes, random.integers(tastes, size=size))
        place = (random.random(size) ** 2 * (items // tastes)).astype(int)
        pairs += [(user, item) for item in (place * tastes + taste).tolist()]
    return log_of(pairs, **details)


def read(data, items=None):
    return load_path(data, items=items and str(items)).log
