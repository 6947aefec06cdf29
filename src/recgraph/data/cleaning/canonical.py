"""From events in a file's order to `Interactions`, and its fingerprint."""

import hashlib

import msgspec
import numpy as np

from recgraph.data.cleaning.events import Events
from recgraph.data.columns.ids import joined
from recgraph.data.interactions import Interactions
from recgraph.stats.arrays import Bools, Floats, Ints


def with_test_events(log: Events, test: Events) -> tuple[Events, Bools]:
    """Where the test file lacks a column of the log's, its events weigh 1 and come at the log's last time."""
    count = len(test.users.codes)

    def extended(ours: Floats | None, theirs: Floats | None, default: float) -> Floats | None:
        if ours is None:
            return None
        return np.concatenate([ours, np.full(count, default) if theirs is None else theirs])

    last_time = 0.0 if log.times is None else float(log.times.max())
    both = Events(
        users=joined(log.users, test.users),
        items=joined(log.items, test.items),
        weights=extended(log.weights, test.weights, 1.0),
        times=extended(log.times, test.times, last_time),
        titles=joined(log.titles, test.titles) if log.titles and test.titles else None,
    )
    return both, np.repeat([False, True], [len(log.users.codes), count])


def sort_into_interactions(events: Events, in_test_file: Bools | None) -> Interactions:
    """Reorders the arrays of `events` in place: a second copy of a large log would double the memory."""
    tie_breakers = [values for values in (events.times, events.weights, in_test_file) if values is not None]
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
        in_test_file=in_test_file,
    )


def fingerprint(log: Interactions) -> str:
    """A hash of the events as used. Titles, row order and the file's format have no part in it."""
    digest = hashlib.sha256(msgspec.json.encode([log.user_ids.tolist(), log.item_ids.tolist()]))
    for values in (log.users, log.items, log.weights, log.times, log.in_test_file):
        digest.update(b"-" if values is None else b"+")
        if values is not None:
            digest.update(values.data)
    return digest.hexdigest()[:16]


def _event_order(users: Ints, items: Ints, tie_breakers: list[Floats | Bools]) -> Ints:
    """One sort of the pairs, then a slower one of only the events that share a pair."""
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
