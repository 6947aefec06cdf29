"""Diversity and serendipity, as Recommenders defines them. Both rest on the cosines between items."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recgraph.arrays import Bools, Floats, Ints
from recgraph.recommend.cooccurrence import Paths, add_column, paths_of, reached_rows
from recgraph.recommend.metrics import Lists, ratio
from recgraph.recommend.rows import Rows, compiled, sparse_rows
from recgraph.recommend.splits import Split
from recgraph.recommend.top import NO_ITEM
from recgraph.recommend.workers import threads

PLACES_AT_ONCE = 5_000_000


class Stack(NamedTuple):
    """Every model's lists for some users, one model after another, and two sums for each place in them."""

    items: Ints
    hits: Bools
    history: Rows
    with_list: Floats  # cosines to the items before it in its list
    with_history: Floats  # for a hit, cosines to the user's training items


def variety(split: Split, lists: Mapping[str, Lists]) -> dict[str, dict[str, Floats]]:
    """For each model and user: one minus the mean cosine within the list, and the mean surprise of its hits.

    All models are done together, since they list many of the same items.
    """
    truth = next(iter(lists.values())).truth
    user_count = truth.history.shape[0]
    paths = paths_of(split.item_users, split.user_items)
    scales = 1 / np.sqrt(np.maximum(truth.degrees, 1))
    with_list, with_history = np.zeros((2, len(lists), user_count))
    step = max(PLACES_AT_ONCE // (len(lists) * truth.k), 1)
    for start in range(0, user_count, step):
        users = slice(start, start + step)
        items = np.concatenate([each.items[users] for each in lists.values()])
        hits = np.concatenate([each.hits[users] for each in lists.values()])
        stack = Stack(items, hits, sparse_rows(truth.history[users]), *np.zeros((2, *items.shape)))
        _fill(stack, paths, scales)
        with_list[:, users] = stack.with_list.sum(axis=1).reshape(len(lists), -1)
        with_history[:, users] = stack.with_history.sum(axis=1).reshape(len(lists), -1)
    familiarity = with_history / np.diff(truth.history.indptr)
    return {
        model: {
            "diversity": 1 - ratio(with_list[row], each.lengths * (each.lengths - 1) // 2),
            "serendipity": ratio(each.hits.sum(axis=1) - familiarity[row], each.lengths),
        }
        for row, (model, each) in enumerate(lists.items())
    }


def _fill(stack: Stack, paths: Paths, scales: Floats) -> None:
    places = np.flatnonzero(stack.items != NO_ITEM)
    shape = len(scales), stack.items.size
    item_places = csr_array((np.ones(len(places), np.float32), (stack.items.flat[places], places)), shape)
    listed, by_item = np.flatnonzero(np.diff(item_places.indptr)), sparse_rows(item_places)
    with threads() as workers:
        shares = [listed[turn :: workers.count].copy() for turn in range(workers.count)]
        list(workers.executor.map(lambda items: _sum_cosines(stack, by_item, items, paths, scales), shares))


@compiled
def _sum_cosines(stack: Stack, item_places: Rows, items: Ints, paths: Paths, scales: Floats) -> None:
    shared = np.zeros(paths.height, np.float32)
    all_rows = np.arange(paths.height, dtype=np.uint32)
    room = np.empty_like(all_rows)
    history = stack.history
    for item in items:
        add_column(paths, item, shared)
        for place in item_places.columns[item_places.starts[item] : item_places.starts[item + 1]]:
            row, rank = divmod(place, stack.items.shape[1])
            total = 0.0
            for other in stack.items[row, :rank]:
                total += shared[other] * scales[other]
            stack.with_list[row, rank] = total * scales[item]
            if stack.hits[row, rank]:
                user = row % (len(history.starts) - 1)
                total = 0.0
                for other in history.columns[history.starts[user] : history.starts[user + 1]]:
                    total += shared[other] * scales[other]
                stack.with_history[row, rank] = total * scales[item]
        for other in reached_rows(paths, item, all_rows, room):
            shared[other] = 0
