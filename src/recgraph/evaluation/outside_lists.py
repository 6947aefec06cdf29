"""Lists made by another system: cleaning them, and gathering evidence on what they were trained on."""

from dataclasses import dataclass

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.data.list_files import OutsideRows, read_lists
from recgraph.errors import InputError
from recgraph.evaluation.experiment import Outcome
from recgraph.evaluation.metrics import Lists, holds, ratio
from recgraph.evaluation.variety import closeness
from recgraph.findings import Numbers
from recgraph.ranking.cooccurrence import paths_of
from recgraph.ranking.orders import first_of_each
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import Audience
from recgraph.ranking.workers import Workers
from recgraph.stats.arrays import Bools, Ints
from recgraph.stats.intervals import estimate


@dataclass(frozen=True)
class Outside:
    given: Ints  # users × k: each user's first k items, with seen items left in
    cleaned: Ints  # the same without seen items, which a built-in model could not have listed
    counts: Numbers


def matching_rows(name: str, path: str, log: Interactions, encoding: str | None) -> OutsideRows:
    """Read a file of lists, and refuse it if no row fits the log."""
    rows = read_lists(path, log, encoding)
    if not rows.is_known.any():
        raise InputError(
            f"No row of --recs {name} names both a user and an item of the log. "
            "Write the ids of the log, not a library's own numbering."
        )
    return rows


def examined(
    rows: OutsideRows, main: Outcome[str], built_in: list[Lists], workers: Workers
) -> tuple[Lists, Numbers]:
    """The lists in these rows, and the evidence on whether they can have come from the training edges."""
    outside = _outside_of(rows, Audience(main.split.training, main.users), main.truth.k)
    given, cleaned = Lists(outside.given, main.truth), Lists(outside.cleaned, main.truth)
    numbers = outside.counts | _evidence(given, cleaned, built_in)
    if main.split.method == "random":
        numbers |= _leaning(cleaned, main.split.log, workers)
    elif main.split.is_by_time:
        numbers |= _fading(cleaned, main)
    return cleaned, numbers


def cleaned_lists(rows: OutsideRows, audience: Audience, k: int) -> Ints:
    """The audience's lists in these rows."""
    return _outside_of(rows, audience, k).cleaned


def _outside_of(rows: OutsideRows, audience: Audience, k: int) -> Outside:
    """Turn rows into lists for the audience, and count the rows that cannot be scored."""
    training, users = audience.source, audience.users
    is_known = rows.is_known
    best_first = np.lexsort((rows.items[is_known], rows.order[is_known], rows.users[is_known]))
    row_users, items = rows.users[is_known][best_first], rows.items[is_known][best_first]
    pairs = row_users.astype(np.int64) * training.log.shape[1] + items
    firsts = np.sort(np.unique(pairs, return_index=True)[1])
    row_users, items = row_users[firsts], items[firsts]
    is_seen = holds(training.user_items, row_users, items)
    is_trained = training.item_degrees[items] > 0

    def first_k(is_kept: Bools) -> Ints:
        is_kept = is_kept & np.isin(row_users, users)
        return first_of_each(np.searchsorted(users, row_users[is_kept]), items[is_kept], len(users), k)

    cleaned = first_k(is_trained & ~is_seen)
    counts = {
        "rows": len(rows.users) + sum(rows.left_out.values()),
        "unreadable": sum(rows.left_out.values()),
        "unknown_users": (rows.users < 0).sum(),
        "unknown_items": ((rows.users >= 0) & (rows.items < 0)).sum(),
        "repeats": len(pairs) - len(firsts),
        "seen": is_seen.sum(),
        "untrained": (~is_trained).sum(),
        "users_without_list": (cleaned[:, 0] == NO_ITEM).sum(),
    }
    return Outside(first_k(is_trained), cleaned, {key: int(count) for key, count in counts.items()})


def _evidence(given: Lists, cleaned: Lists, built_in: list[Lists]) -> Numbers:
    """Hits beside three yardsticks for lists of the same lengths, and how the lists fall on the split.

    The yardsticks are chance (the same items, shown to any user who has not seen them), the most that any
    built-in model gets, and perfection.
    """
    truth = cleaned.truth
    user_count, item_count = truth.history.shape
    seen_by = np.bincount(truth.history.indices, minlength=item_count)
    held_by = np.bincount(truth.held_out.indices, minlength=item_count)
    is_filled = cleaned.items != NO_ITEM
    listed, listed_as_given = cleaned.items[is_filled], given.items[given.items != NO_ITEM]
    return {
        "hits": int(cleaned.hits.sum()),
        "chance_hits": float(np.sum(held_by[listed] / (user_count - seen_by[listed]))),
        "built_in_hits": max(int((lists.hits & is_filled).sum()) for lists in built_in),
        "possible_hits": int(np.minimum(cleaned.lengths, truth.held_out @ (truth.degrees > 0)).sum()),
        "given.held_out": int(given.hits.sum()),
        "given.seen": int(holds(truth.history, np.arange(user_count)[:, np.newaxis], given.items).sum()),
        "given.held_out_base": float(held_by.sum() / (seen_by + held_by).sum()) if user_count else None,
        "given.chance_edges": float(np.sum((seen_by + held_by)[listed_as_given] / user_count)),
    }


def _leaning(lists: Lists, log: Interactions, workers: Workers) -> Numbers:
    """How much closer the listed non-edges are to their user's training items than to the held-out ones.

    On a random split, the two sets of items differ only in that a fair model saw the training ones. So its
    wrong guesses lean toward those, while the guesses of a model that saw both sets do not.
    """
    paths = paths_of(log.user_items.T.tocsr(), log.user_items)
    is_miss = (lists.items != NO_ITEM) & ~lists.hits
    to_training, to_held_out = (
        closeness(lists, is_miss, edges, paths, workers)
        for edges in (lists.truth.history, lists.truth.held_out)
    )
    return estimate("leaning", to_training - to_held_out)


def _fading(lists: Lists, main: Outcome[str]) -> Numbers:
    """How much better the lists recall the earlier of each user's held-out edges than the later.

    What comes next is easier to foresee than what comes long after, unless a model has seen both.
    """
    log, held_out = main.split.log, lists.truth.held_out
    assert log.times is not None
    times = log.times[main.split.starts_hit_edge & np.isin(log.users, main.users)]
    rows = np.repeat(np.arange(len(main.users)), lists.truth.held_out_counts)
    hit_pairs = np.nonzero(lists.hits)[0] << 32 | lists.items[lists.hits]
    is_listed = np.isin(rows << 32 | held_out.indices, hit_pairs)
    is_early = times < (np.bincount(rows, times) / lists.truth.held_out_counts)[rows]
    early, late = (
        ratio(np.bincount(rows, is_listed & is_in), np.bincount(rows, is_in))
        for is_in in (is_early, ~is_early)
    )
    return estimate("fading", early - late) | estimate("late_recall", np.where(np.isnan(early), np.nan, late))
