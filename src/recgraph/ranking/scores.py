"""Models that score every item themselves, as those of plugins do."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from recgraph.ranking.engine import Output
from recgraph.ranking.top import NO_ITEM, Top, top_of
from recgraph.ranking.training import Audience
from recgraph.stats.arrays import Floats, Ints

SCORES_AT_ONCE = 2_000_000


@dataclass(frozen=True, eq=False)
class Scores:
    """A fitted model that scores every item.

    `scores_for` takes indices into `users`. It returns a new matrix, with a row for each of those users and a
    column for each of `items`.
    """

    users: Ints  # those that it knows, in rising order
    items: Ints
    scores_for: Callable[[Ints], Floats]


def ranked_by(model: Scores, audience: Audience, outputs: Sequence[Output], k: int) -> dict[Hashable, Top]:
    """For each output and each user, the k unseen items of highest positive score."""
    shape = len(audience.users), k
    tops = {output.name: Top(np.full(shape, NO_ITEM, np.int32), np.full(shape, np.nan)) for output in outputs}
    known, step = (
        np.flatnonzero(np.isin(audience.users, model.users)),
        max(SCORES_AT_ONCE // len(model.items), 1),
    )
    for start in range(0, len(known), step):
        rows = known[start : start + step]
        scores = model.scores_for(np.searchsorted(model.users, audience.users[rows]))
        scores[audience.history[rows][:, model.items].nonzero()] = -np.inf
        merits = _merits(scores)
        for name, scales, _ in outputs:
            scales = np.ones(len(model.items)) if scales is None else scales[model.items]
            columns = _best_columns(merits * scales, k)
            row_places, places = np.nonzero(columns != NO_ITEM)
            best = columns[row_places, places]
            listed = scores[row_places, best]
            tops[name].items[rows[row_places], places] = model.items[best]
            tops[name].scores[rows[row_places], places] = listed * scales[best] ** np.sign(listed)
    return tops


def _merits(scores: Floats) -> Floats:
    """Values from 0 to 1 in the order of each row's scores, with 0 for those that are not to be listed.

    Where all of a row's scores are negative, as logarithms and negated distances are, all can be listed.
    """
    peaks = scores.max(axis=1, keepdims=True)
    with np.errstate(divide="ignore", invalid="ignore"):
        merits: Floats = np.fmax(np.where(peaks < 0, peaks / scores, scores / peaks), 0)
    merits[peaks[:, 0] == 0] = 0
    return merits


def _best_columns(merits: Floats, k: int) -> Ints:
    """Each row's columns of highest positive merit, ties to the lower, padded with NO_ITEM."""
    keys = merits.astype(np.float32).view(np.int32).astype(np.int64) << 32 | NO_ITEM - np.arange(
        merits.shape[1]
    )
    count = min(k, merits.shape[1])
    top = top_of(np.partition(keys, -count)[:, -count:], count)
    return np.where(top.scores > 0, top.items, NO_ITEM)
