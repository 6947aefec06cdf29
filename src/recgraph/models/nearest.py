"""Each item's nearest under any model: the list that it gives an imagined user who has that item alone."""

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.models.blend.pairs import MOST_NEIGHBOURS
from recgraph.ranking.lists import Recommender, scored_lists
from recgraph.ranking.rows import Rows
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import Audience, Training
from recgraph.ranking.workers import Workers
from recgraph.stats.arrays import Ints

ITEMS_AT_ONCE = 50_000


def imagined_users(training: Training, items: Ints) -> Audience:
    """An imagined user for each of the items, who has that item alone."""
    users = np.arange(len(items), dtype=np.int32)
    imagined = Interactions(
        users.astype(str).astype(object), training.log.item_ids, users, items.astype(np.int32)
    )
    return Audience(Training(imagined), users)


def nearest_under(recommender: Recommender, training: Training, workers: Workers) -> Rows:
    """A row for each item, with the scores of the items that the model ranks highest for it."""
    item_count, unfilled = training.log.shape[1], recommender._replace(filler=None)
    lengths, columns, scores = [], [], []
    for start in range(0, item_count, ITEMS_AT_ONCE):
        audience = imagined_users(training, np.arange(start, min(start + ITEMS_AT_ONCE, item_count)))
        top = scored_lists(unfilled, training, audience, MOST_NEIGHBOURS, workers)
        is_scored = (top.items != NO_ITEM) & (top.scores > 0)
        lengths.append(is_scored.sum(axis=1))
        columns.append(top.items[is_scored].astype(np.uint32))
        scores.append(top.scores[is_scored].astype(np.float32))
    starts = np.cumulative_sum(np.concatenate(lengths), include_initial=True).astype(np.uint64)
    return Rows(starts, np.concatenate(columns), np.concatenate(scores))
