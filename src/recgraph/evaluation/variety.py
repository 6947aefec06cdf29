"""Diversity and serendipity, as Recommenders defines them. Both use the cosines between items."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from recgraph.evaluation.metrics import Lists, ratio
from recgraph.ranking.cooccurrence import Paths, Stack, paths_of, sum_cosines
from recgraph.ranking.rows import sparse_rows
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import Training
from recgraph.ranking.workers import Workers
from recgraph.stats.arrays import Bools, Floats, row_lengths

PLACES_AT_ONCE = 5_000_000


def variety(training: Training, lists: Mapping[str, Lists], workers: Workers) -> dict[str, dict[str, Floats]]:
    """For each model and user: one minus the mean cosine within the list, and the mean surprise of its hits.

    All models are done together, since they list many of the same items.
    """
    truth = next(iter(lists.values())).truth
    user_count = truth.history.shape[0]
    paths = paths_of(training.item_users, training.user_items)
    with_list, with_history = np.zeros((2, len(lists), user_count))
    step = max(PLACES_AT_ONCE // (len(lists) * truth.k), 1)
    for start in range(0, user_count, step):
        users = slice(start, start + step)
        items = np.concatenate([each.items[users] for each in lists.values()])
        hits = np.concatenate([each.hits[users] for each in lists.values()])
        stack = Stack(items, hits, sparse_rows(truth.history[users]), *np.zeros((2, *items.shape)))
        _fill(stack, paths, workers)
        with_list[:, users] = stack.with_list.sum(axis=1).reshape(len(lists), -1)
        with_history[:, users] = stack.with_history.sum(axis=1).reshape(len(lists), -1)
    familiarity = with_history / row_lengths(truth.history)
    return {
        model: {
            "diversity": 1 - ratio(with_list[row], each.lengths * (each.lengths - 1) // 2),
            "serendipity": ratio(each.hits.sum(axis=1) - familiarity[row], each.lengths),
        }
        for row, (model, each) in enumerate(lists.items())
    }


def closeness(lists: Lists, is_compared: Bools, history: csr_array, paths: Paths, workers: Workers) -> Floats:
    """For each user, the mean cosine between the chosen places of their list and their row of `history`."""
    stack = Stack(lists.items, is_compared, sparse_rows(history), *np.zeros((2, *lists.items.shape)))
    _fill(stack, paths, workers)
    return ratio(stack.with_history.sum(axis=1), is_compared.sum(axis=1) * row_lengths(history))


def _fill(stack: Stack, paths: Paths, workers: Workers) -> None:
    scales = 1 / np.sqrt(np.maximum(np.diff(paths.item_users.starts), 1))
    places = np.flatnonzero(stack.items != NO_ITEM)
    shape = len(scales), stack.items.size
    item_places = csr_array((np.ones(len(places), np.float32), (stack.items.flat[places], places)), shape)
    listed, by_item = np.flatnonzero(row_lengths(item_places)), sparse_rows(item_places)
    shares = [listed[turn :: workers.count].astype(np.int32) for turn in range(workers.count)]
    list(workers.threads.map(lambda items: sum_cosines(stack, by_item, items, paths, scales), shares))
