"""From events in a file's order to `Interactions`, and its fingerprint."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from recgraph.data.cleaning.events import Events, Values
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.ids import joined
from recgraph.data.interactions import Interactions
from recgraph.data.spelling.time_units import are_dates
from recgraph.stats.arrays import Ints


def with_test_events(log: Events, test: Events) -> Events:
    """Append a test file's events. Where it lacks a column, they weigh 1 and come at the log's last time."""
    count = len(test.users.codes)

    def extended(ours: Values | None, theirs: Values | None, default: float) -> Values | None:
        added = np.full(count, default) if theirs is None else theirs
        return None if ours is None else np.concatenate([ours, added])

    of_no_kind = Coded(np.zeros(count, np.int32), [""])
    return replace(
        log,
        users=joined(log.users, test.users),
        items=joined(log.items, test.items),
        weights=extended(log.weights, test.weights, 1.0),
        times=extended(log.times, test.times, 0.0 if log.times is None else log.times.max()),
        kinds=joined(log.kinds, test.kinds or of_no_kind) if log.kinds else None,
        is_hit=extended(log.is_hit, test.is_hit, True),
        in_test_file=np.repeat([False, True], [len(log.users.codes), count]),
        titles={**test.titles, **log.titles} if log.titles else {},
        all_users=log.all_users + test.all_users,
    )


def sort_into_interactions(events: Events, has_named_weights: bool) -> Interactions:
    """Sort the events, in place: a second copy of a large log would double the memory."""
    kinds = events.kinds.codes if events.kinds and len(events.kinds.texts) > 1 else None
    details = [events.times, events.weights, events.in_test_file, kinds, events.is_hit]
    tie_breakers = [values for values in details if values is not None]
    order = _event_order(events.users.codes, events.items.codes, tie_breakers)
    for values in (events.users.codes, events.items.codes, *tie_breakers):
        values[:] = values[order]
    for numbers in (events.weights, events.times):
        if numbers is not None:
            numbers += 0.0  # -0.0 becomes 0.0, so that equal events have equal bytes
    return Interactions(
        user_ids=np.array(events.users.texts, np.object_),
        item_ids=np.array(events.items.texts, np.object_),
        users=events.users.codes,
        items=events.items.codes,
        weights=events.weights,
        times=events.times,
        in_test_file=events.in_test_file,
        is_hit=events.is_hit,
        kinds=kinds,
        times_are_dates=events.times is not None and are_dates(events.times),
        has_named_weights=has_named_weights,
        items_are_people=events.items_are_people,
    )


def fingerprint(log: Interactions) -> str:
    """Hash the events as used. Titles, row order and the file's format have no part in it."""
    digest = hashlib.sha256(msgspec.json.encode([log.user_ids.tolist(), log.item_ids.tolist()]))
    for values in (log.users, log.items, log.weights, log.times, log.in_test_file):
        digest.update(b"-" if values is None else b"+")
        if values is not None:
            digest.update(values.data)
    if log.is_hit is not None:  # a report may not hold the values of --hits, so only this shows a change
        digest.update(log.is_hit.data)
    return digest.hexdigest()[:16]


def _event_order(users: Ints, items: Ints, tie_breakers: Sequence[NDArray[Any]]) -> Ints:
    """Order events by one sort of the pairs, then a slower one of only the events that share a pair."""
    pairs = users.astype(np.int64)
    pairs <<= 32
    pairs |= items
    order = np.argsort(pairs)
    if tie_breakers:
        pairs.sort()
        tied = np.zeros(len(pairs), np.bool_)
        tied[1:] = pairs[1:] == pairs[:-1]
        tied[:-1] |= tied[1:]
        pairs, rows = pairs[tied], order[tied]
        order[tied] = rows[np.lexsort([*(values[rows] for values in reversed(tie_breakers)), pairs])]
    return order
