"""Small logs, and running the engine on them."""

from functools import partial

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.evaluation.contest import evaluation_of
from recgraph.evaluation.experiment import lists_of
from recgraph.evaluation.splits import split_of
from recgraph.progress import Progress
from recgraph.ranking.neighborhood import Variant, neighborhood
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.workers import threads
from recgraph.settings import Settings
from recgraph.stats.similarities import SIMILARITIES


def log_of(train, test=None):
    """Rows are `user,item[,weight[,time]]`, as text with spaces between them or as tuples."""

    def parsed(rows, in_test):
        rows = [row.split(",") for row in rows.split()] if isinstance(rows, str) else rows
        return [(str(user), str(item), *map(float, rest[::-1]), in_test) for user, item, *rest in rows]

    users, items, *middle, in_test = zip(
        *sorted(parsed(train, False) + parsed(test or [], True)), strict=True
    )
    user_ids, user_numbers = np.unique(users, return_inverse=True)
    item_ids, item_numbers = np.unique(items, return_inverse=True)
    return Interactions(
        user_ids.astype(object),
        item_ids.astype(object),
        user_numbers.astype(np.int32),
        item_numbers.astype(np.int32),
        weights=np.array(middle[-1]) if middle else None,
        times=np.array(middle[0]) if len(middle) == 2 else None,
        in_test_file=None if test is None else np.array(in_test),
    )


def random_rows(seed, users=60, items=90, events=900):
    """Skewed on both sides, with repeats, ratings and a year of times."""
    rng = np.random.default_rng(seed)
    return list(
        zip(
            (users * rng.random(events) ** 1.5).astype(int).tolist(),
            (items * rng.random(events) ** 2).astype(int).tolist(),
            rng.integers(1, 6, events).tolist(),
            rng.integers(0, 365 * 86_400, events).tolist(),
            strict=True,
        )
    )


def whole(train):
    """A split that trains on every row."""
    return split_of(log_of(train, test=[]), "random", 0)


def pairs(split, events):
    log = split.log
    return sorted(zip(log.user_ids[log.users[events]], log.item_ids[log.items[events]], strict=True))


def listed(split, scorer_of, k):
    """For each model, each trained user's list, by id."""
    users = np.flatnonzero(split.user_degrees)
    with threads() as workers:
        lists = lists_of(scorer_of, split, users, k, workers)
    log = split.log
    return {
        model: {
            log.user_ids[u]: list(log.item_ids[row[row != NO_ITEM]])
            for u, row in zip(users, rows, strict=True)
        }
        for model, rows in lists.items()
    }


def sar_lists(split, similarity, k=10, **options):
    variants = {"it": Variant(SIMILARITIES[similarity], **options)}
    return listed(split, partial(neighborhood, split, variants=variants), k)["it"]


def evaluated(log, **settings):
    return evaluation_of(log, Settings(**settings), Progress().stage).numbers
