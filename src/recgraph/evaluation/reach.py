"""Whom the advised model serves, and what it misses by listing only items that are new to a user."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from recgraph.data.spelling.times import DAY
from recgraph.evaluation.metrics import Lists, Truth, any_hit
from recgraph.evaluation.splits import Split, sample_of
from recgraph.findings import Numbers
from recgraph.ranking.orders import first_of_each
from recgraph.ranking.top import NO_ITEM, Top
from recgraph.ranking.training import Audience
from recgraph.settings import Settings
from recgraph.stats.arrays import Floats, Ints, row_lengths
from recgraph.stats.intervals import estimate

ListsFor: TypeAlias = Callable[[Audience], Ints]  # the advised model, as a function

LEAST_AGAIN_SHARE = 0.1  # below this, a user's own items are not worth scoring


def reach_numbers(split: Split, advised: Lists | None, plain: Lists) -> Numbers:
    """Newcomers' share of held-out edges, and the share of users hit by the advised and the plain list."""
    newcomer_share = None
    if split.has_trend:
        users = split.log.users[split.in_held_out & split.log.starts_edge]
        newcomer_share = float(np.mean(split.training.user_degrees[users] == 0))
    plain_hits = any_hit(plain.hits)
    _, advised_hits = _ndcg_and_hits(advised, len(plain_hits))
    return {
        "reach.newcomer_share": newcomer_share,
        **estimate("reach.hit_share", advised_hits),
        **estimate("reach.plain_hit_share", plain_hits),
        **estimate("reach.hit_gain", advised_hits - plain_hits),
    }


def again_numbers(split: Split, advised: ListsFor | None, settings: Settings) -> Numbers:
    """How much of what known users do after the cut repeats their past, and how well that predicts it."""
    log, training = split.log, split.training
    own = advised_lists = None
    share = user_count = None
    if split.has_trend:
        is_later = log.hits_among(~split.in_training & (training.user_degrees > 0)[log.users])
        later = log.edges_of(log.first_of_each_edge(is_later))
        share = later.multiply(training.user_items).nnz / later.nnz if later.nnz else None
        if share and share >= LEAST_AGAIN_SHARE:
            users = sample_of(log, np.flatnonzero(row_lengths(later)), settings.eval_users, settings.seed)
            audience, user_count = Audience(training, users), len(users)
            truth = Truth(audience.history, later[users], training.item_degrees, settings.k)
            own = Lists(own_items(audience, settings.k).items, truth)
            advised_lists = Lists(advised(audience), truth) if advised else None
    own_ndcg, own_hits = _ndcg_and_hits(own, user_count or 0)
    advised_ndcg, advised_hits = _ndcg_and_hits(advised_lists, user_count or 0)
    return {
        "again.share": share,
        "again.users": user_count,
        **estimate("again.ndcg", own_ndcg),
        **estimate("again.advised_ndcg", advised_ndcg),
        **estimate("again.gain", own_ndcg - advised_ndcg),
        **estimate("again.hit_share", own_hits),
        **estimate("again.advised_hit_share", advised_hits),
        **estimate("again.hit_gain", own_hits - advised_hits),
    }


def _ndcg_and_hits(lists: Lists | None, user_count: int) -> tuple[Floats, Floats]:
    """Each user's nDCG, and whether their list has a hit. Both are NaN where there are no lists."""
    if lists is None:
        return np.full(user_count, np.nan), np.full(user_count, np.nan)
    return lists.ndcg, any_hit(lists.hits)


def own_items(audience: Audience, k: int) -> Top:
    """Each user's own items, scored by the number of days on which they chose them. Ties go to the latest.

    In a log without times, each event stands for a day.
    """
    log, history, firsts = audience.source.log, audience.history, audience.edge_starts
    times = np.zeros(len(audience.events)) if log.times is None else log.times[audience.events]
    starts_day = (np.diff(times // DAY, prepend=0) != 0) | (log.times is None)
    starts_day[firsts] = True
    days, latest = np.add.reduceat(starts_day, firsts), np.maximum.reduceat(times, firsts)
    rows = np.repeat(np.arange(len(audience.users)), row_lengths(history))
    order = np.lexsort((-latest, -days, rows))
    order = order[~np.isin(history.indices[order], audience.excluded)]
    items, scores = (
        first_of_each(rows[order], each[order], len(audience.users), k) for each in (history.indices, days)
    )
    return Top(items, np.where(items == NO_ITEM, np.nan, scores))
