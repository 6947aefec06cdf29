"""`Training`, the events that a model may learn from, and `Audience`, the users it is asked to serve."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from recgraph.data.interactions import Interactions
from recgraph.ranking.stream import Stream, stream_of
from recgraph.stats.arrays import Bools, Ints, greatest_first, row_lengths

NO_ITEMS: Ints = np.empty(0, np.int32)


@dataclass(frozen=True, eq=False)
class Training:
    """All that a model is given. It holds no reference to the whole log, so no held-out event can leak."""

    log: Interactions  # as `training_on` makes it
    has_trend: bool = False  # whether it ends at one time for everyone, so that "of late" means something

    @property
    def user_items(self) -> csr_array:
        """B, the binary matrix of training edges."""
        return self.log.user_items

    @cached_property
    def item_users(self) -> csr_array:
        item_users = self.user_items.T.tocsr()
        item_users.data = self.user_items.data  # both are all ones
        return item_users

    @cached_property
    def user_degrees(self) -> Ints:
        return row_lengths(self.user_items)

    @cached_property
    def user_count(self) -> int:
        """How many users have an edge."""
        return int(np.count_nonzero(self.user_degrees))

    @cached_property
    def item_degrees(self) -> Ints:
        return row_lengths(self.item_users)

    @cached_property
    def items_by_popularity(self) -> Ints:
        """The items that have an edge, most popular first, ties to the lower number."""
        return greatest_first(self.item_degrees).astype(np.int32)

    @cached_property
    def stream(self) -> Stream:
        return stream_of(self.log)


def training_on(log: Interactions, events: Bools, has_trend: bool = False) -> Training:
    """Copy the chosen events out of a log, for a model to learn from.

    Users and items keep the log's numbers, so that lists can be set beside held-out edges. Those that have
    no event here lose their ids and titles.
    """
    places = slice(None) if events.all() else np.flatnonzero(events)
    users, items = log.users[places], log.items[places]
    has_user, has_item = np.zeros(log.shape[0], np.bool_), np.zeros(log.shape[1], np.bool_)
    has_user[users] = has_item[items] = True
    own_events = Interactions(
        user_ids=np.where(has_user, log.user_ids, ""),
        item_ids=np.where(has_item, log.item_ids, ""),
        users=users,
        items=items,
        weights=None if log.weights is None else log.weights[places],
        times=None if log.times is None else log.times[places],
        is_hit=None if log.is_hit is None else log.is_hit[places],
        times_are_dates=log.times_are_dates,
        has_named_weights=log.has_named_weights,
        titles={item: title for item, title in log.titles.items() if has_item[item]},
    )
    return Training(own_events, has_trend)


@dataclass(frozen=True)
class Audience:
    """Users who want lists. Each has an edge in `source`, which need not be what the model learned from."""

    source: Training
    users: Ints  # in rising order
    excluded: Ints = field(default_factory=lambda: NO_ITEMS)  # items that no list may hold

    @cached_property
    def history(self) -> csr_array:
        """A row of B for each user."""
        return self.source.user_items[self.users]

    @cached_property
    def events(self) -> Ints:
        """The places of their events in the log, which keep the order of `history`."""
        log = self.source.log
        is_chosen = np.zeros(log.shape[0], dtype=np.bool_)
        is_chosen[self.users] = True
        return np.flatnonzero(np.repeat(is_chosen, np.diff(log.user_starts)))

    @cached_property
    def edge_starts(self) -> Ints:
        """The places in `events` at which each edge of `history` starts."""
        return np.flatnonzero(self.source.log.starts_edge[self.events])
