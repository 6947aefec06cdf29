"""Small logs, and running the engine on them."""

import numpy as np

from recgraph.catalogue import MODELS
from recgraph.data.interactions import Interactions
from recgraph.evaluation.experiment import Bench
from recgraph.evaluation.main_split import main_split
from recgraph.evaluation.splits import split_of
from recgraph.evaluation.tuning import candidates_for
from recgraph.models import sar
from recgraph.models.fitting import Candidate, fit_all
from recgraph.pipeline.evaluating import evaluation_of
from recgraph.progress import Progress
from recgraph.ranking.lists import Recommender, lists_of
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import Audience
from recgraph.ranking.workers import open_workers
from recgraph.settings import Settings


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


def everyone(split):
    return Audience(split.training, np.flatnonzero(split.training.user_degrees))


def listed(split, recommender, k):
    """Each trained user's list, by id."""
    audience, log = everyone(split), split.log
    with open_workers() as workers:
        rows = lists_of({"it": recommender}, split.training, audience, k, workers)["it"]
    return {
        log.user_ids[user]: list(log.item_ids[row[row != NO_ITEM]])
        for user, row in zip(audience.users, rows, strict=True)
    }


def model_lists(split, model, k=5, **parameters):
    with open_workers() as workers:
        fitted = fit_all(
            {model: Candidate(MODELS[model], parameters)},
            split.training,
            Settings(),
            workers,
        )
    return listed(split, fitted[model], k)


def sar_lists(split, similarity, k=10, **options):
    return listed(split, Recommender(sar.fit(split.training, similarity, **options)), k)


def evaluated(log, **given):
    settings = Settings(**{"split": "random"} | given)
    with open_workers() as workers:
        main = main_split(log, settings)
        bench = Bench(settings, workers, Progress())
        return (
            main.numbers
            | evaluation_of(main.split, candidates_for(main.split.training, settings), {}, bench).numbers
        )
